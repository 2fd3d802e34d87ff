"""`--ascii` for whatever is drawn, Textual's own borders, scrollbars and ellipses included."""

from dataclasses import astuple

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from uno_client.tui import glyphs

# Every replacement is as wide as what it replaces.
_PLAIN = {
    **str.maketrans("".join(astuple(glyphs.UNICODE)), "".join(astuple(glyphs.ASCII))),
    **dict.fromkeys(range(ord("▀"), ord("▟") + 1), ord(" ")),
    **str.maketrans("╭╮╯╰┏┓┛┗─━│┃╌╎↑↓←→‘’“”–—×", "++++####-=|#-:^v<>''\"\"--x"),
}


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(_PLAIN), *rest) for text, *rest in segments]  # type: ignore[arg-type]
