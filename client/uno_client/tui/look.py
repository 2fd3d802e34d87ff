"""How things look on this terminal, for this player: one palette and one set of symbols."""

import os
from dataclasses import dataclass

from rich.console import Console
from textual import constants
from textual.theme import Theme

from uno_client.files.preferences import Preferences
from uno_client.text.i18n import pgettext
from uno_client.tui import glyphs, palettes
from uno_protocol.cards import FACE_OF, REVERSE, SHUFFLE_WILD, SKIP, WILD, Card


@dataclass(frozen=True)
class Look:
    palette: palettes.Palette
    ascii: bool = False
    colorless: bool = False  # NO_COLOR
    shades: bool = True  # whether colours between the palette's own can be shown

    @property
    def glyphs(self) -> glyphs.Glyphs:
        return glyphs.ASCII if self.ascii else glyphs.UNICODE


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


def short_name(card: Card) -> str | None:
    """Of an action card or a wild, in at most four cells."""
    return {
        SKIP: pgettext("on a small card", "Skip"),
        REVERSE: pgettext("on a small card", "Rev"),
        WILD: pgettext("on a small card", "Wild"),
        SHUFFLE_WILD: pgettext("on a small card", "Mix"),
    }.get(FACE_OF[card])


def face_symbol(card: Card, look: Look) -> str:
    """What follows the suit's letter: at most two cells."""
    if look.ascii and card != WILD and (name := short_name(card)) and not name.isascii():
        return name[0]  # ASCII's own symbols are English initials
    symbols = {SKIP: look.glyphs.skip, REVERSE: look.glyphs.reverse}
    return look.glyphs.shuffle if card == SHUFFLE_WILD else symbols.get(FACE_OF[card], card[1:])


def chip_text(card: Card, look: Look) -> str:
    label = card[0] + face_symbol(card, look)
    return f"[{label}]" if look.colorless else f" {label} "
