"""Reading a score that the host types: `50`, `to -20`, `100分`."""

import re

from uno_client.text.i18n import _
from uno_client.text.parse import vocabulary
from uno_client.text.parse.spelling import any_of, squash
from uno_protocol.limits import MOST_SCORE

_BEFORE = any_of({*vocabulary.words("before_name"), *":="})
_AFTER = any_of({*vocabulary.words("unit"), *".。!"})
_SCORE = re.compile(f"(?:{_BEFORE})?([-+]?[0-9]{{1,9}})(?:{_AFTER}){{0,2}}")
_MINUS_SIGN = "[\u2212\u2013ー]"  # an input method types ー for it


def read_score(typed: str) -> int | None:
    """For None, say `score_needed`."""
    found = _SCORE.fullmatch(re.sub(_MINUS_SIGN, "-", squash(typed)).replace(",", ""))
    return int(found[1]) if found and abs(int(found[1])) <= MOST_SCORE else None


def score_needed() -> str:
    return _("Type a whole number from -{most} to {most}.").format(most=MOST_SCORE)
