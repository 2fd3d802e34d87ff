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
"""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from textual.geometry import Region, Size

SMALLEST = Size(30, 16)
_PLATE = Size(20, 4)
_WIDEST = 180
_TALLEST = 52


class Layout(NamedTuple):
    header: Region
    seats: tuple[Region, ...]  # clockwise, from the player's own
    felt: Region
    log: Region
    prompt: Region
    hand: Region
    hints: Region
    narrow: bool
    ring: bool


@lru_cache(8)
def lay_out(size: Size, players: int, seated: bool) -> Layout:
    width, height = min(size.width, _WIDEST), min(size.height, _TALLEST)
    window = Region((size.width - width) // 2, size.height - height, width, height)
    narrow, ring = width < 72, width >= 124 and height >= 40
    if narrow:
        hand_rows = min(9 if height >= 28 else 8, height - (18 if height >= 24 else 15))
    else:
        hand_rows = 13 if height >= 35 else 11 if height >= 30 else min(8, height - 16)
    hand_rows = max(hand_rows, 3)
    header, rest = window.split_horizontal(1)
    rest, hints = rest.split_horizontal(-2 if narrow and height >= 24 else -1)
    rest, hand = rest.split_horizontal(rest.height - hand_rows * seated)
    rest, prompt = rest.split_horizontal(-4 if (narrow or height >= 36) and height >= 24 else -3)
    if ring:
        stage, log = rest.split_vertical(-min(44, width - 94))
        seats, felt = _ring(stage, players)
        log = log.shrink((1, 1, 1, 1))
    else:
        seats, rest = _rows(rest, players, narrow)
        if narrow:
            felt, log = rest.split_horizontal(min(7, rest.height))
            log = log.shrink((0, 1, 0, 1))
        else:
            felt, log = rest.split_vertical(max(44, width * 11 // 20))
            felt, log = felt.shrink((0, 1, 0, 1)), log.shrink((0, 1, 0, 1))
    return Layout(header, tuple(seats), felt, log, prompt, hand, hints, narrow, ring)


def _rows(area: Region, players: int, narrow: bool) -> tuple[list[Region], Region]:
    """Seats in rows that run back and forth, so that neighbours stay side by side."""
    spare = area.height - (9 if narrow else 7)
    for least_width, height in ((15, 4), (14, 2), (13, 2), (19, 1), (9, 1)):
        rows = ceil(players / max(1, area.width // least_width))
        if rows * height <= max(spare, 2) + (height == 1) * 3:
            break
    columns = ceil(players / rows)
    pitch = min((area.width - 1) // columns, _PLATE.width + 4)
    left = area.x + (area.width - pitch * columns + 1) // 2
    seats = []
    for index in range(players):
        row, column = divmod(index, columns)
        column = columns - 1 - column if row % 2 else column
        seats.append(Region(left + column * pitch, area.y + row * height, pitch - 1, height))
    return seats, area.split_horizontal(min(rows * height, area.height))[1]


def _ring(stage: Region, players: int) -> tuple[list[Region], Region]:
    others = players - 1
    side = 0 if others < 3 else 1 if others < 7 else 2
    top = others - 2 * side
    width, height = min(_PLATE.width, (stage.width - 2) // 5 - 1), _PLATE.height
    stage = stage.shrink((1 if stage.height > 24 else 0, 1, 0, 1))
    middle = stage.y + (stage.height - height) // 2
    levels = [[], [middle], [middle + 3, middle - 3]][side]
    pitch = min(stage.width // top, width + 8)
    first = stage.x + (stage.width - pitch * top + pitch - width) // 2
    corners = [
        (stage.x + (stage.width - width) // 2, stage.bottom - height),
        *((stage.x, y) for y in levels),
        *((first + index * pitch, stage.y) for index in range(top)),
        *((stage.right - width, y) for y in reversed(levels)),
    ]
    felt = stage.shrink((height, width + 1, height, width + 1))
    return [Region(x, y, width, height) for x, y in corners], felt
