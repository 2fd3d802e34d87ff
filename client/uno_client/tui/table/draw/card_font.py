"""The big faces in the middle of a card, in three sizes, by what `card_art` calls each design."""

BACK = "back"
_NUMBERS = tuple("0123456789")

Font = dict[str, tuple[str, ...]]


def _font(faces: tuple[str, ...], sheet: str) -> Font:
    rows = [line.strip().strip("|").split("|") for line in sheet.strip().splitlines()]
    return dict(zip(faces, zip(*rows, strict=True), strict=True))


_DIGITS = _font(
    _NUMBERS,
    """
    |▄▄▄| ▄ |▄▄▄|▄▄▄|▄ ▄|▄▄▄|▄▄▄|▄▄▄|▄▄▄|▄▄▄|
    |█ █|▀█ |▄▄█| ▄█|█▄█|█▄▄|█▄▄|  █|█▄█|█▄█|
    |█▄█|▄█▄|█▄▄|▄▄█|  █|▄▄█|█▄█|  █|█▄█|▄▄█|
    """,
)
# A small Skip has its name instead: at this size a ring with a stroke reads as a slashed zero.
NARROW = _DIGITS | {"reverse": ("━━►", "   ", "◄━━")}
SMALL = _DIGITS | _font(
    ("reverse", "+2", "+4", "shuffle", "swap", "wild"),
    """
    |━━━━►|  ▄▄▄|  ▄ ▄|┏━━━►|▄▄ ━►|▄   ▄|
    |     |▟▖▄▄█|▟▖█▄█|┃   ┃|██ ██|█ ▄ █|
    |◄━━━━|▝ █▄▄|▝   █|◄━━━┛|◄━ ▀▀|▀▄▀▄▀|
    """,
)

LARGE = _font(
    _NUMBERS,
    """
    |▄█▀▀█▄| ▄██  |▄█▀▀█▄|▄█▀▀█▄|  ▄██ |██▀▀▀▀| ▄█▀▀ |▀▀▀▀██|▄█▀▀█▄|▄█▀▀█▄|
    |██  ██|  ██  |   ▄█▀|  ▄▄█▀|▄█▀██ |██▄▄▄ |██▄▄▄ |   ▄█▀|▀█▄▄█▀|██  ██|
    |██  ██|  ██  | ▄█▀  |    ██|██▄██▄|    ██|██  ██|  ▄█▀ |██  ██| ▀▀▀██|
    |▀█▄▄█▀| ▄██▄ |██▄▄▄▄|▀█▄▄█▀|   ██ |▀█▄▄█▀|▀█▄▄█▀|  ██  |▀█▄▄█▀| ▄▄█▀ |
    """,
) | _font(
    ("skip", "reverse", "+2", "+4", "shuffle", BACK, "swap", "wild"),
    """
    | ▄████▄ | ▄▄▄▄█▄ |    ▟▀▀▙|    █ ▐▌|▄▄   ▄█▄|▖ ▖▄ ▗ ▄▄ |███ ━━━►|██    ██|
    |████▀ ▄█| ▀▀▀▀█▀ |▄█▄   ▟▛|▄█▄ █ ▐▌|  ▚▄▞ ▀ |▌ ▌▛▖▐▐  ▌|███  ▄▄▄|██ ▄▄ ██|
    |█▀ ▄████| ▄█▄▄▄▄ | ▀  ▗█▀ | ▀  ▀▀▜▛|  ▞▀▚ ▄ |▌ ▌▌▝▟▐  ▌|▀▀▀  ███|██▐██▌██|
    | ▀████▀ | ▀█▀▀▀▀ |    █▙▄▄|      ▐▌|▀▀   ▀█▀|▝▀ ▘ ▝ ▀▀ |◄━━━ ███|▝██▘▝██▘|
    """,
)
