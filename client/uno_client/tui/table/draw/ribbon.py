"""The band that names a winner."""

from uno_client.tui.table.draw.canvas import Pen, Sprite, cells, wrap
from uno_client.tui.table.draw.scene import Scene


def ribbon(scene: Scene, words: str, width: int, color: str, stars: int) -> Sprite:
    look = scene.look
    pen = Pen(look.palette.background, color, bold=True)
    end = cells(f" {look.glyphs.star * stars} ", pen)
    lines = wrap(cells(words, pen), width - 2 * len(end))
    length = max(map(len, lines))
    band = [end + line + cells(" " * (length - len(line)), pen) + end for line in lines]
    above, below = (cells(" " if look.ascii else half, Pen(color)) * len(band[0]) for half in "▄▀")
    return [above, *band, below]
