"""The symbols that the screens share, each one cell wide, and their forms under `--ascii`."""

from typing import NamedTuple


class Box(NamedTuple):
    top_left: str
    top_right: str
    bottom_right: str
    bottom_left: str
    across: str
    upright: str


class Glyphs(NamedTuple):
    dot: str  # between the parts of a line
    ellipsis: str
    online: str
    offline: str
    star: str
    pointer: str  # marks the chosen row
    turn: str  # marks the player whose turn it is
    onward: str  # the direction of play: to the right, then to the left
    left: str
    right: str
    up: str
    down: str
    arrows: str  # the left and right keys
    card: str
    partner: str
    skip: str
    reverse: str
    shuffle: str
    swap: str
    discard: str
    flip: str
    roulette: str
    no_finish: str
    bar: str
    bar_empty: str
    box: Box
    heavy_box: Box
    dashed_box: Box
    double_box: Box
    check: str
    changed: str  # beside a rule that differs from its preset


UNICODE = Glyphs(
    dot="·",
    ellipsis="…",
    online="●",
    offline="○",
    star="★",
    pointer="►",
    turn="►",
    onward="»«",
    left="◄",
    right="►",
    up="▲",
    down="▼",
    arrows="←→",
    card="▮",
    partner="♥",
    skip="⊘",
    reverse="⇄",
    shuffle="↻",
    swap="↔",
    discard="↓",
    flip="◐",
    roulette="◎",
    no_finish="×",
    bar="━",
    bar_empty="─",
    box=Box(*"╭╮╯╰─│"),
    heavy_box=Box(*"┏┓┛┗━┃"),
    dashed_box=Box(*"╭╮╯╰╌╎"),
    double_box=Box(*"╔╗╝╚═║"),
    check="✓",
    changed="•",
)
ASCII = Glyphs(
    dot="-",
    ellipsis="~",
    online="*",
    offline="o",
    star="*",
    pointer=">",
    turn="*",
    onward="><",
    left="<",
    right=">",
    up="^",
    down="v",
    arrows="<>",
    card="|",
    partner="&",
    skip="S",
    reverse="R",
    shuffle="S",
    swap="H",
    discard="v",
    flip="F",
    roulette="@",
    no_finish="x",
    bar="=",
    bar_empty="-",
    box=Box(*"..''-|"),
    heavy_box=Box(*"######"),
    dashed_box=Box(*"..''.:"),
    double_box=Box(*"++++=H"),
    check="+",
    changed="*",
)


# The font of Linux's own console has only code page 437. Textual draws some of these itself, so
# they are replaced on their way to the terminal.
_FOR_THE_CONSOLE = {
    "╭╮╯╰╌╎": "┌┐┘└─│",
    "┏┓┛┗━┃": "╔╗╝╚═║",
    "▘▝▖▗▚▞▛▜▙▟": "▀▀▄▄▒▒████",
    "▮▪●★✓…×": "■■•*√~x",
    "⊘⇄↻◐◎": "SRSF@",
}
CONSOLE = str.maketrans("".join(_FOR_THE_CONSOLE), "".join(_FOR_THE_CONSOLE.values()))
