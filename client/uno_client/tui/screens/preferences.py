"""The player's own preferences. Each takes effect at once, and is remembered."""

from collections.abc import Mapping
from typing import Any

from textual.app import ComposeResult

from uno_client.text.i18n import LANGUAGES, N_, _, in_every_language, language, set_language
from uno_client.tui.navigator import Navigator
from uno_client.tui.screens.dialog import Dialog
from uno_client.tui.widgets.menu import Menu, Row, stepped


class PreferencesDialog(Dialog):
    def __init__(self, navigator: Navigator) -> None:
        super().__init__(_("Preferences"))
        self._navigator = navigator
        self._preferences = navigator.launch.preferences
        rows = self._rows()
        # On the harmless row: an `o` in stray chat opens this, and an Enter follows it.
        self._menu = Menu(rows, len(rows) - 1)

    def body(self) -> ComposeResult:
        yield self._menu

    def _rows(self) -> list[Row]:
        switch = {True: _("On"), False: _("Off")}
        return [
            self._row("language", " / ".join(in_every_language(N_("Language"))), LANGUAGES),
            self._row("theme", _("Theme"), {"dark": _("Dark"), "light": _("Light")}),
            self._row("color_blind", _("Colour-blind"), switch),
            self._row("bell", _("Bell on your turn"), switch),
            self._row("motion", _("Motion"), switch),
            Row(_("Back"), self.close, id="back"),
        ]

    def _row(self, name: str, title: str, labels: Mapping[Any, str]) -> Row:
        # The language in use may have come from the locale or from --lang.
        value = language() if name == "language" else getattr(self._preferences, name)

        def step(by: int) -> None:
            setattr(self._preferences, name, new := stepped(list(labels), value, by))
            if name == "language":
                set_language(new)
            self._navigator.launch.remember()
            self._navigator.restyle()
            self.entitle(_("Preferences"))
            self._menu.show(self._rows())

        return Row(title, value=labels[value], step=step, id=name)
