import itertools
from pathlib import Path

import pytest
from rich.color import Color, ColorSystem

from tests.client.tui.table.stage import Stage
from uno_client.files.preferences import Preferences
from uno_client.tui import glyphs
from uno_client.tui.look import look_for

EVERY_CHOICE = [
    Preferences(theme=theme, color_blind=blind)
    for theme, blind in itertools.product(["dark", "light"], [False, True])
]


@pytest.mark.parametrize("preferences", EVERY_CHOICE)
@pytest.mark.parametrize(
    ("term", "system"),
    [("xterm", ColorSystem.STANDARD), ("xterm-256color", ColorSystem.EIGHT_BIT)],
)
def test_suits_stay_apart_in_a_terminal_with_few_colours(monkeypatch, preferences, term, system):
    monkeypatch.setenv("TERM", term)
    monkeypatch.delenv("COLORTERM", raising=False)
    palette = look_for(preferences, ascii=False).palette

    def shown(*colors):
        return {Color.parse(color).downgrade(system).number for color in colors}

    assert len(shown(*palette.suits.values(), palette.background)) == 10
    assert len(shown(*palette.tints.values(), palette.background)) == 10
    for suit, fill in palette.suits.items():
        assert len(shown(fill, palette.inks[suit])) == 2


def test_no_color_outlines_the_cards_and_leaves_only_greys(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    stage = Stage(look=look_for(Preferences(), ascii=False)).table(["R7"], ["R7"])
    colors = {color for row in stage.canvas().rows for cell in row for color in cell[1:3] if color}
    assert all(len(set(Color.parse(color).triplet)) == 1 for color in colors)
    assert "╭B 5" in stage.text()


def test_every_symbol_drawn_has_a_form_in_the_linux_consoles_font():
    folder = Path(glyphs.__file__).parent
    drawn = {symbol for file in folder.rglob("*.py") for symbol in file.read_text("utf-8")}
    symbols = "".join(symbol for symbol in drawn if "\xa0" < symbol < "\u2e80") + "┏┓┛┗━┃╭╮╯╰"
    lacking = {c for c in symbols.translate(glyphs.CONSOLE) if not c.encode("cp437", "ignore")}
    # The codec has controls where the font has these. Quotes are only asked where lines break.
    assert lacking <= set("►◄▲▼←→↓↔♥•○" + "“”")
