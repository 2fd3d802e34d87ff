"""Where each part of the table goes. It depends on the window and the seats alone.

A narrow window stacks the parts; from 72 columns the log stands beside the felt; and in a large
one the seats stand round the felt:

    header                header                  header
    seats                 seats                     seat  seat     │
    felt                  felt  │ log             seat  felt  seat │ log
    log                   prompt                       you         │
    prompt                hand                    prompt
    hand                  hints                   hand
    hints                                         hints

With two-sided cards the seats stand one below another, each with its backs beside it, if there
are rows enough. Round the felt, the backs go above the log.
"""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from textual.geometry import Region, Size

from uno_client.tui.look import WIDE

SMALLEST = Size(30, 16)
PLATE = Size(20, 3)
# A plate's least width and its height, the best first.
_PLATES_IN_ROWS = ((15, PLATE.height), (14, 2), (13, 2), (19, 1), (9, 1))
_RING_FROM = Size(110, 27)
_LEAST_LOG = 6  # rows, under the backs
_WIDEST = 180
_TALLEST = 52


class Layout(NamedTuple):
    window: Region  # the part in use, which is all of it unless the window is very large
    header: Region
    seats: tuple[Region, ...]  # clockwise, from the player's own
    backs: tuple[Region, ...]  # in the order of `seats`; empty where they don't fit
    felt: Region
    log: Region
    prompt: Region
    hand: Region
    hints: Region
    narrow: bool
    ring: bool

    @property
    def reading_order(self) -> list[int]:
        """The indexes of `seats` as the eye reads them: round the felt, or a row at a time."""
        corners = [(0, 0) if self.ring else (seat.y, seat.x) for seat in self.seats]
        return sorted(range(len(corners)), key=corners.__getitem__)


@lru_cache(8)
def lay_out(
    size: Size, players: int, seated: bool, two_sided: bool = False, in_heat: bool = False
) -> Layout:
    width, height = min(size.width, _WIDEST), min(size.height, _TALLEST)
    window = Region((size.width - width) // 2, size.height - height, width, height)
    narrow, ring = width < WIDE, width >= _RING_FROM.width and height >= _RING_FROM.height
    if narrow:
        hand_rows = min(9 if height >= 28 else 8, height - (18 if height >= 24 else 15))
    else:
        hand_rows = 13 if height >= 37 else 11 if height >= 30 else min(8, height - 16)
    if ring:
        prompt_rows = 2 if height < 33 else 3 if height < 40 else 4
    else:
        prompt_rows = 4 if (narrow or height >= 36) and height >= 24 else 3
    header, rest = window.split_horizontal(1 + (in_heat and narrow))
    rest, hints = rest.split_horizontal(-2 if narrow and height >= 24 else -1)
    rest, hand = rest.split_horizontal(rest.height - max(hand_rows, 3) * seated)
    rest, prompt = rest.split_horizontal(-prompt_rows)
    backs: list[Region] = []
    if ring:
        stage, log = rest.split_vertical(-min(44, max(28, width - 88)))
        seats, felt = _ring(stage, players)
        log = log.shrink((1, 1, 1, 1))
        if two_sided and seated:
            backs, log = _above_log(log, players)
    else:
        spare = rest.height - (9 if narrow else 7)
        if two_sided and seated and players <= spare:
            seats, backs, rest = _column(rest, players, min(2, spare // players), narrow)
        else:
            seats, rest = _rows(rest, players, spare)
        if narrow:
            felt, log = rest.split_horizontal(min(7, rest.height))
            log = log.shrink((0, 1, 0, 1))
        else:
            felt, log = rest.split_vertical(max(44, width * 11 // 20))
            felt, log = felt.shrink((0, 1, 0, 1)), log.shrink((0, 1, 0, 1))
            felt = felt.shrink((felt.height == 8, 0, 0, 0))  # an odd height centres the piles
    return Layout(
        window, header, tuple(seats), tuple(backs), felt, log, prompt, hand, hints, narrow, ring
    )


def _above_log(area: Region, players: int) -> tuple[list[Region], Region]:
    height = min(3, (area.height - _LEAST_LOG) // (players - 1))
    if height < 2:
        return [], area
    others = [area._replace(y=area.y + at * height, height=height) for at in range(players - 1)]
    return [Region(), *others], area.split_horizontal(len(others) * height + 1)[1]


def _column(
    area: Region, players: int, height: int, narrow: bool
) -> tuple[list[Region], list[Region], Region]:
    width = 15 if narrow else 24
    seats = [Region(area.x + 1, area.y + at * height, width, height) for at in range(players)]
    backs = [seat._replace(x=seat.right + 2, width=area.width - width - 3) for seat in seats]
    return seats, backs, area.split_horizontal(players * height)[1]


def _rows(area: Region, players: int, spare: int) -> tuple[list[Region], Region]:
    """Places seats in rows that run back and forth, so that neighbours stay side by side."""
    for least_width, height in _PLATES_IN_ROWS:
        rows = ceil(players / max(1, area.width // least_width))
        if rows * height <= max(spare, 2) + (height == 1) * 3:
            break
    columns = ceil(players / rows)
    pitch = min((area.width - 1) // columns, PLATE.width + 4)
    left = area.x + (area.width - pitch * columns + 1) // 2
    seats = []
    for index in range(players):
        row, column = divmod(index, columns)
        column = columns - 1 - column if row % 2 else column
        seats.append(Region(left + column * pitch, area.y + row * height, pitch - 1, height))
    return seats, area.split_horizontal(min(rows * height, area.height))[1]


def _ring(stage: Region, players: int) -> tuple[list[Region], Region]:
    """Places the seats round the felt. In a low window they lie on its rim."""
    others = players - 1
    side = min(others // 3, 2)  # seats on the left, and as many on the right
    beside_you = others >= 8
    top = others - 2 * side - 2 * beside_you
    roomy = stage.height >= 22
    stage = stage.shrink((roomy, 1, 0, 1))
    width, height = min(PLATE.width, stage.width // 5), PLATE.height
    middle = stage.y + (stage.height - height) // 2
    levels = [[], [middle], [middle + 2, middle - 2]][side]

    def row(count: int, y: int) -> list[tuple[int, int]]:
        pitch = width + (4 if count > 2 else 8)
        first = stage.x + (stage.width - width - pitch * (count - 1)) // 2
        return [(first + index * pitch, y) for index in range(count)]

    foot = row(1 + 2 * beside_you, stage.bottom - height)
    corners = [
        *reversed(foot[: 1 + beside_you]),
        *((stage.x, y) for y in levels),
        *row(top, stage.y),
        *((stage.right - width, y) for y in reversed(levels)),
        *foot[2:],
    ]
    beside = width + roomy if side else width // 2
    margins = (height, beside, height, beside) if roomy else (2, beside, 1, beside)
    return [Region(x, y, width, height) for x, y in corners], stage.shrink(margins)
