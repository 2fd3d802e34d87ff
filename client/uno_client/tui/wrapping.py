"""Where lines break. Textual breaks only at spaces, which Chinese and Japanese do without."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Any, TypeVar

from rich.cells import cell_len

Part = TypeVar("Part")

_NEVER_FIRST = frozenset("、。，：；！？）」』”ー…ぁぃぅぇぉっゃゅょァィゥェォッャュョ,.:;!?)")
_NEVER_LAST = frozenset("（「『“(")


def line_spans(characters: Sequence[str], width: int) -> Iterator[slice]:
    """Yields each line's slice. Lines break at a space, which is dropped, or by a wide glyph."""
    edges = [0, *accumulate(map(cell_len, characters))]
    start, width = 0, max(width, 2)
    while edges[-1] - edges[start] > width:
        full = bisect_right(edges, edges[start] + width) - 1
        end = next((at for at in range(full, start, -1) if _may_break(characters, at)), full)
        yield slice(start, end)
        start = end + (characters[end] == " ")
    yield slice(start, len(characters))


def flow(
    parts: Iterable[Part], width: int, gap: int, measure: Callable[[Any], int] = len
) -> list[list[tuple[int, Part]]]:
    """Packs whole parts into lines of at most `width`, and pairs each part with its column."""
    lines: list[list[tuple[int, Part]]] = []
    x = 0
    for part in parts:
        if not lines or x + measure(part) > width:
            lines.append([])
            x = 0
        lines[-1].append((x, part))
        x += measure(part) + gap
    return lines


def _may_break(characters: Sequence[str], at: int) -> bool:
    # On a canvas, an empty cell follows each wide character.
    before, after = characters[at - 1] or characters[at - 2], characters[at]
    if after == " ":
        return not _parts_an_option(characters, at)
    if before == " " or not cell_len(after) or before in _NEVER_LAST or after in _NEVER_FIRST:
        return False
    return 2 in (cell_len(before), cell_len(after))


def _parts_an_option(characters: Sequence[str], space: int) -> bool:
    """Whether the space stands between an option and its value, as in `--room 42`."""
    return (
        re.search(r"--[a-z-]+ [^-]$", "".join(characters[max(0, space - 12) : space + 2]))
        is not None
    )
