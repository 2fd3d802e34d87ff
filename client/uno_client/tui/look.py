"""How things look on this terminal, for this player: one palette and one set of symbols."""

import os
from functools import lru_cache
from typing import NamedTuple

from rich.console import Console
from textual import constants
from textual.theme import Theme

from uno_client.files.preferences import Preferences
from uno_client.text.marked import Span
from uno_client.tui import glyphs, palettes
from uno_client.tui.terminal import internals
from uno_protocol.cards import DARK_COLORS, USUAL_COLORS, Color

WIDE = 72  # columns, from which panels stand side by side

_SIXTEEN: tuple[palettes.Palette, ...] = palettes.DARK_16, palettes.LIGHT_16
_THEMES = {
    "truecolor": (palettes.DARK, palettes.LIGHT),
    "256": (palettes.DARK_256, palettes.LIGHT_256),
}


class Look(NamedTuple):
    palette: palettes.Palette
    ascii: bool = False
    colorless: bool = False  # NO_COLOR
    shades: bool = True  # whether colours between the palette's own can be shown
    night: palettes.Palette | None = None  # the dark theme's palette, even in the light theme
    deck: str = ""
    dark_side: bool = False  # whether cards are drawn as Flip's dark faces

    @property
    def glyphs(self) -> glyphs.Glyphs:
        return glyphs.ASCII if self.ascii else glyphs.UNICODE

    @property
    def colors(self) -> tuple[Color, ...]:
        """The colours that a wild shows."""
        return DARK_COLORS if self.dark_side else USUAL_COLORS

    def turned_over(self) -> "Look":
        """The look for the backs of two-sided cards."""
        return self._replace(dark_side=not self.dark_side)

    def color_of(self, span: Span) -> str | None:
        """The colour of the player or the suit that the span names, if it names one."""
        if span.tint is not None:
            return self.palette.player(span.tint)
        return self.palette.tints.get(span.suit or "")


def current_look() -> Look:
    """The look of the running app."""
    look: Look = vars(internals.current_app())["look"]
    return look


def look_for(preferences: Preferences, ascii: bool) -> Look:
    colorless = "NO_COLOR" in os.environ  # Textual's own test, which counts an empty value
    console = Console(color_system=constants.COLOR_SYSTEM, force_terminal=True)  # type: ignore[arg-type]
    themes = _THEMES.get("" if colorless else console.color_system or "", _SIXTEEN)
    if colorless or preferences.color_blind:
        themes = tuple(map(palettes.colorless if colorless else palettes.color_blind, themes))
    dark, light = themes
    palette = dark if preferences.theme == "dark" else light
    return Look(palette, ascii, colorless, shades=not palette.sixteen, night=dark)


@lru_cache(8)
def table_look(look: Look, deck: str, dark_side: bool) -> Look:
    """The look for a table with that deck. Flip's dark side is dark in either theme."""
    palette = look.palette
    if dark_side:
        palette = palettes.dark_side(look.night or palette)
    elif deck == "no_mercy":
        palette = palettes.merciless(palette)
    return look._replace(palette=palette, deck=deck, dark_side=dark_side)


def textual_theme(look: Look) -> Theme:
    """Builds a theme named after the palette, as Textual notices only a change of name."""
    palette = look.palette
    return Theme(
        name=f"uno-{palette.name}",
        primary=palette.accent,
        secondary=palette.tints["B"],
        accent=palette.accent,
        warning=palette.accent,
        error=palette.danger,
        success=palette.good,
        foreground=palette.text,
        background=palette.background,
        surface=palette.surface,
        panel=palette.panel,
        dark=palette.dark,
        text_alpha=1,
        variables={
            "text-muted": palette.muted,
            "block-cursor-background": palette.accent,
            "block-cursor-foreground": palette.background,
            "footer-key-foreground": palette.accent,
        },
    )
