"""A score that the host types into a field."""

import contextlib

from uno_client.text.i18n import _
from uno_protocol.labels import fold
from uno_protocol.limits import MOST_SCORE


def read_score(typed: str) -> int | None:
    """In any width, and with any minus sign. For None, say `score_needed`."""
    with contextlib.suppress(ValueError):
        if abs(score := int(fold(typed).replace("−", "-").replace(" ", ""))) <= MOST_SCORE:
            return score
    return None


def score_needed() -> str:
    return _("Type a whole number from -{most} to {most}.").format(most=MOST_SCORE)
