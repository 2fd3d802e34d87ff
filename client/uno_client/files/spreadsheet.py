"""Rankings as CSV files that a spreadsheet opens as they are."""

import contextlib
import csv
import io
import unicodedata
from collections.abc import Iterable
from pathlib import Path

_FORMULA_MARKS = ("=", "+", "-", "@")


def csv_bytes(rows: Iterable[Iterable[str | float]]) -> bytes:
    """With the byte order mark by which Excel knows UTF-8. Numbers stay numbers, and text text."""
    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
    return file.getvalue().encode("utf-8-sig", "replace")


def save_csv(rows: Iterable[Iterable[str | float]], path: Path = Path("uno-ranking.csv")) -> Path:
    """Replaces no file: if the name is taken, it is numbered. Returns where the file is."""
    free, number = path, 1
    while True:
        with contextlib.suppress(FileExistsError), free.open("xb") as file:
            file.write(csv_bytes(rows))
            return free.absolute()
        number += 1
        free = path.with_stem(f"{path.stem}-{number}")


def _cell(value: str | float) -> str | float:
    # Japanese Excel also starts a formula at a full-width mark.
    if isinstance(value, str) and (
        unicodedata.normalize("NFKC", value).lstrip().startswith(_FORMULA_MARKS)
    ):
        return "'" + value
    return value
