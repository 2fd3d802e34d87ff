"""UNO! spelt in four cards, in half-block pixels."""

from itertools import groupby

from textual.content import Content

from uno_client.tui.look import Look, current_look
from uno_client.tui.widgets.drawing import centered

_LETTERS = {
    "R": ("#...#", "#...#", "#...#", "#...#", "#...#", ".###."),
    "Y": ("#...#", "##..#", "#.#.#", "#.#.#", "#..##", "#...#"),
    "G": (".###.", "#...#", "#...#", "#...#", "#...#", ".###."),
    "B": ("..#..", "..#..", "..#..", "..#..", ".....", "..#.."),
}
_DROPS = (2, 0, 0, 2)  # the outer cards sit lower, as in a fan


def logo(width: int, large: bool) -> list[Content]:
    look = current_look()
    outlined = look.ascii or look.colorless
    cards = [
        _outlined(look, suit) if outlined else _filled(look, suit, drop, 1 + large)
        for suit, drop in zip(_LETTERS, _DROPS, strict=True)
    ]
    gap = Content(" " * (1 + large))
    return [centered(gap.join(parts), width) for parts in zip(*cards, strict=True)]


def _filled(look: Look, suit: str, drop: int, scale: int) -> list[Content]:
    face = ["." * 9] * 3 + [f"..{row}.." for row in _LETTERS[suit]] + ["." * 9] * 3
    face = ["".join(pixel * scale for pixel in row) for row in face for _ in range(scale)]
    face[0] = face[-1] = f" {face[0][2:]} "
    blank = [" " * 9 * scale]
    rows = blank * drop + face + blank * (max(_DROPS) - drop)
    palette = look.palette
    color = {" ": palette.background, ".": palette.suits[suit], "#": palette.inks[suit]}
    return [
        Content.assemble(
            *(
                ((" " if up == down else "▄") * len(list(run)), f"{color[down]} on {color[up]}")
                for (up, down), run in groupby(zip(upper, lower, strict=True))
            )
        )
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]


def _outlined(look: Look, suit: str) -> list[Content]:
    rows = [row.replace(".", " ") for index, row in enumerate(_LETTERS[suit]) if index != 2]
    if not look.ascii:
        rows = [row.replace("#", "█") for row in rows]
    box = look.glyphs.box
    edge, sides = box.across * 7, (f"{box.upright} {row} {box.upright}" for row in rows)
    lines = [box.top_left + edge + box.top_right, *sides, box.bottom_left + edge + box.bottom_right]
    return [Content.styled(line, f"bold {look.palette.tints[suit]}") for line in lines]
