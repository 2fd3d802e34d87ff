"""The big faces in the middle of a card, in three sizes."""

from uno_protocol.cards import (
    DRAW_FOUR,
    DRAW_TWO,
    NUMBERS,
    REVERSE,
    SHUFFLE_WILD,
    SKIP,
    SWAP_WILD,
    WILD,
)

BACK = "back"

Font = dict[str, tuple[str, ...]]


def _font(faces: tuple[str, ...], sheet: str) -> Font:
    rows = [line.strip().strip("|").split("|") for line in sheet.strip().splitlines()]
    return dict(zip(faces, zip(*rows, strict=True), strict=True))


_DIGITS = _font(
    NUMBERS,
    """
    |▄▄▄| ▄ |▄▄▄|▄▄▄|▄ ▄|▄▄▄|▄▄▄|▄▄▄|▄▄▄|▄▄▄|
    |█ █|▀█ |▄▄█| ▄█|█▄█|█▄▄|█▄▄|  █|█▄█|█▄█|
    |█▄█|▄█▄|█▄▄|▄▄█|  █|▄▄█|█▄█|  █|█▄█|▄▄█|
    """,
)
# A small Skip has its name instead: at this size a ring with a stroke reads as a slashed zero.
NARROW = _DIGITS | {REVERSE: ("━━►", "   ", "◄━━")}
SMALL = _DIGITS | _font(
    (REVERSE, DRAW_TWO, DRAW_FOUR, SHUFFLE_WILD, SWAP_WILD, WILD),
    """
    |━━━━►|  ▄▄▄|  ▄ ▄|┏━━━►|▄▄ ━►|▄   ▄|
    |     |▟▖▄▄█|▟▖█▄█|┃   ┃|██ ██|█ ▄ █|
    |◄━━━━|▝ █▄▄|▝   █|◄━━━┛|◄━ ▀▀|▀▄▀▄▀|
    """,
)

LARGE = _font(
    NUMBERS,
    """
    |▄█▀▀█▄| ▄██  |▄█▀▀█▄|▄█▀▀█▄|  ▄██ |██▀▀▀▀| ▄█▀▀ |▀▀▀▀██|▄█▀▀█▄|▄█▀▀█▄|
    |██  ██|  ██  |   ▄█▀|  ▄▄█▀|▄█▀██ |██▄▄▄ |██▄▄▄ |   ▄█▀|▀█▄▄█▀|██  ██|
    |██  ██|  ██  | ▄█▀  |    ██|██▄██▄|    ██|██  ██|  ▄█▀ |██  ██| ▀▀▀██|
    |▀█▄▄█▀| ▄██▄ |██▄▄▄▄|▀█▄▄█▀|   ██ |▀█▄▄█▀|▀█▄▄█▀|  ██  |▀█▄▄█▀| ▄▄█▀ |
    """,
) | _font(
    (SKIP, REVERSE, DRAW_TWO, DRAW_FOUR, SHUFFLE_WILD, BACK, SWAP_WILD, WILD),
    """
    | ▄████▄ | ▄▄▄▄█▄ |    ▟▀▀▙|    █ ▐▌|▄▄   ▄█▄|▖ ▖▄ ▗ ▄▄ |███ ━━━►|██    ██|
    |████▀ ▄█| ▀▀▀▀█▀ |▄█▄   ▟▛|▄█▄ █ ▐▌|  ▚▄▞ ▀ |▌ ▌▛▖▐▐  ▌|███  ▄▄▄|██ ▄▄ ██|
    |█▀ ▄████| ▄█▄▄▄▄ | ▀  ▗█▀ | ▀  ▀▀▜▛|  ▞▀▚ ▄ |▌ ▌▌▝▟▐  ▌|▀▀▀  ███|██▐██▌██|
    | ▀████▀ | ▀█▀▀▀▀ |    █▙▄▄|      ▐▌|▀▀   ▀█▀|▝▀ ▘ ▝ ▀▀ |◄━━━ ███|▝██▘▝██▘|
    """,
)
