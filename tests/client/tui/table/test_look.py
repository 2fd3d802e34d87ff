import itertools

import pytest
from rich.color import Color, ColorSystem

from uno_client.files.preferences import Preferences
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

    assert len(shown(*palette.suits.values(), palette.background)) == 6
    for suit, fill in palette.suits.items():
        assert len(shown(fill, palette.inks[suit])) == 2


def test_no_color_outlines_the_cards(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert look_for(Preferences(), ascii=False).colorless
