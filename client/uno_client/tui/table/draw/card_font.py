"""The big faces in the middle of a card, in three sizes, keyed by `card_labels.design_of`."""

from collections.abc import Sequence

BACK = "back"
_NUMBERS = tuple("0123456789")

Font = dict[str, tuple[str, ...]]


def _font(designs: Sequence[str], sheet: str) -> Font:
    rows = [line.strip().strip("|").split("|") for line in sheet.strip().splitlines()]
    return dict(zip(designs, zip(*rows, strict=True), strict=True))


def _amounts(plus: tuple[str, ...], figures: Font) -> Font:
    return {f"+{amount}": tuple(map(str.__add__, plus, rows)) for amount, rows in figures.items()}


_DIGITS = _font(
    _NUMBERS,
    """
    |▄▄▄| ▄ |▄▄▄|▄▄▄|▄ ▄|▄▄▄|▄▄▄|▄▄▄|▄▄▄|▄▄▄|
    |█ █|▀█ |▄▄█| ▄█|█▄█|█▄▄|█▄▄|  █|█▄█|█▄█|
    |█▄█|▄█▄|█▄▄|▄▄█|  █|▄▄█|█▄█|  █|█▄█|▄▄█|
    """,
)
_NARROW_FIGURES = _font(
    ("10", "?"),
    """
    |▖▄▄▄|▄▄▄|
    |▌█ █| ▄█|
    |▌█▄█| ▄ |
    """,
)
NARROW = _DIGITS | {"reverse": ("━━►", "   ", "◄━━")}
# The other small cards have their names instead: a ring with a stroke would read as a slashed zero.
SMALL = (
    _DIGITS
    | _amounts(("  ", "▟▖", "▝ "), _DIGITS | _NARROW_FIGURES)
    | _font(
        ("reverse", "shuffle", "swap", "wild"),
        """
        |━━━━►|┏━━━►|▄▄ ━►|▄   ▄|
        |     |┃   ┃|██ ██|█ ▄ █|
        |◄━━━━|◄━━━┛|◄━ ▀▀|▀▄▀▄▀|
        """,
    )
)

LARGE = _font(
    _NUMBERS,
    """
    |▄█▀▀█▄| ▄██  |▄█▀▀█▄|▄█▀▀█▄|  ▄██ |██▀▀▀▀| ▄█▀▀ |▀▀▀▀██|▄█▀▀█▄|▄█▀▀█▄|
    |██  ██|  ██  |   ▄█▀|  ▄▄█▀|▄█▀██ |██▄▄▄ |██▄▄▄ |   ▄█▀|▀█▄▄█▀|██  ██|
    |██  ██|  ██  | ▄█▀  |    ██|██▄██▄|    ██|██  ██|  ▄█▀ |██  ██| ▀▀▀██|
    |▀█▄▄█▀| ▄██▄ |██▄▄▄▄|▀█▄▄█▀|   ██ |▀█▄▄█▀|▀█▄▄█▀|  ██  |▀█▄▄█▀| ▄▄█▀ |
    """,
)
LARGE |= _amounts(
    ("   ", "▄█▄", " ▀ ", "   "),
    _font(
        ("1", "2", "4", "5", "6", "10", "?"),
        """
        | ▗▟▌ | ▟▀▀▙| █ ▐▌| █▀▀▀| ▟▀▀▘|▟▌▟▀▙| ▟▀▀▙|
        |  ▐▌ |   ▟▛| █ ▐▌| █▄▄▖| █▄▄▖|▐▌█ █|   ▟▛|
        |  ▐▌ | ▗█▀ | ▀▀▜▛|   ▐█| █  █|▐▌█ █|  ▝▘ |
        | ▗▟▙▖| █▙▄▄|   ▐▌| ▜▄▟▛| ▜▄▄▛|▐▌▜▄▛|  ▐▌ |
        """,
    ),
)
LARGE |= _font(
    ("skip", "reverse", "shuffle", BACK, "swap", "wild"),
    """
    | ▄████▄ | ▄▄▄▄█▄ |▄▄   ▄█▄|▖ ▖▄ ▗ ▄▄ |███ ━━━►|██    ██|
    |████▀ ▄█| ▀▀▀▀█▀ |  ▚▄▞ ▀ |▌ ▌▛▖▐▐  ▌|███  ▄▄▄|██ ▄▄ ██|
    |█▀ ▄████| ▄█▄▄▄▄ |  ▞▀▚ ▄ |▌ ▌▌▝▟▐  ▌|▀▀▀  ███|██▐██▌██|
    | ▀████▀ | ▀█▀▀▀▀ |▀▀   ▀█▀|▝▀ ▘ ▝ ▀▀ |◄━━━ ███|▝██▘▝██▘|
    """,
)
LARGE |= _font(
    ("skip_all", "discard_all", "flip", "roulette"),
    """
    |▗█▀▀▀▙▟▌|▄▄▄  ▐▌ |▟███▀▀▀▙|▗▟██▀▀▚▖|
    |█▌  ▗██▌|▄▄▄  ▐▌ |████   █|████  ▝▌|
    |█▌    ▗▖|▄▄▄ ▜██▛|████   █|▐▖  ████|
    |▝█▄▄▄▟▛ |▄▄▄  ▜▛ |▜███▄▄▄▛|▝▚▄▄██▛▘|
    """,
)
