"""Rankings as CSV files that a spreadsheet opens as they are."""

import csv
import io
import unicodedata
from collections.abc import Iterable

_FORMULA_MARKS = ("=", "+", "-", "@")


def csv_bytes(rows: Iterable[Iterable[str | float]]) -> bytes:
    """With the byte order mark by which Excel knows UTF-8. Numbers stay numbers, and text text."""
    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
    return file.getvalue().encode("utf-8-sig", "replace")


def _cell(value: str | float) -> str | float:
    # Japanese Excel also starts a formula at a full-width mark.
    if isinstance(value, str) and (
        unicodedata.normalize("NFKC", value).lstrip().startswith(_FORMULA_MARKS)
    ):
        return "'" + value
    return value
