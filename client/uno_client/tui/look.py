"""How things look on this terminal, for this player: one palette and one set of symbols."""

import os
from typing import NamedTuple

from rich.console import Console
from textual import constants
from textual.theme import Theme

from uno_client.files.preferences import Preferences
from uno_client.text.marked import Span
from uno_client.tui import glyphs, palettes
from uno_client.tui.terminal import internals

WIDE = 72  # columns, from which panels stand side by side


class Look(NamedTuple):
    palette: palettes.Palette
    ascii: bool = False
    colorless: bool = False  # NO_COLOR
    shades: bool = True  # whether colours between the palette's own can be shown

    @property
    def glyphs(self) -> glyphs.Glyphs:
        return glyphs.ASCII if self.ascii else glyphs.UNICODE

    def color_of(self, span: Span) -> str | None:
        """A card has its suit's, and a player their own."""
        if span.tint is not None:
            return self.palette.player(span.tint)
        return self.palette.tints.get(span.suit or "")


def current_look() -> Look:
    """The running app's, which nearly every widget draws by."""
    look: Look = vars(internals.current_app())["look"]
    return look


def look_for(preferences: Preferences, ascii: bool) -> Look:
    dark = preferences.theme == "dark"
    sixteen = palettes.DARK_16 if dark else palettes.LIGHT_16
    if "NO_COLOR" in os.environ:  # Textual's own test, which counts an empty value
        return Look(palettes.colorless(sixteen), ascii, colorless=True, shades=False)
    console = Console(color_system=constants.COLOR_SYSTEM, force_terminal=True)  # type: ignore[arg-type]
    richer = {
        "truecolor": palettes.DARK if dark else palettes.LIGHT,
        "256": palettes.DARK_256 if dark else palettes.LIGHT_256,
    }
    palette = richer.get(console.color_system or "", sixteen)
    shades = palette is not sixteen
    if preferences.color_blind:
        palette = palettes.color_blind(palette, sixteen=not shades)
    return Look(palette, ascii, shades=shades)


def textual_theme(look: Look) -> Theme:
    """Named after its palette, so that setting `App.theme` to a new one takes effect."""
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
