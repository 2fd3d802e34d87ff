"""The player's own preferences. Each takes effect at once, and is remembered."""

from collections.abc import Mapping
from typing import Any

from textual.app import ComposeResult

from uno_client.play.client import Client
from uno_client.text.i18n import LANGUAGES, N_, _, in_every_language, language, set_language
from uno_client.tui.dialogs.dialog import Dialog
from uno_client.tui.messages import PreferencesChanged
from uno_client.tui.widgets.menu import Menu, Row, stepped


class PreferencesDialog(Dialog[None]):
    def __init__(self, client: Client) -> None:
        super().__init__(_("Preferences"))
        self._launch = client.launch
        rows = self._rows()
        # Start on Back: a slowly typed word may have opened this dialog, and will end with Enter.
        self._menu = Menu(rows, len(rows) - 1)

    def body(self) -> ComposeResult:
        yield self._menu

    def _rows(self) -> list[Row]:
        switch = {True: _("On"), False: _("Off")}
        glyphs = {"auto": _("Automatic"), "unicode": "Unicode", "ascii": "ASCII"}
        return [
            self._row("language", " / ".join(in_every_language(N_("Language"))), LANGUAGES),
            self._row("theme", _("Theme"), {"dark": _("Dark"), "light": _("Light")}),
            self._row("color_blind", _("Colour-blind"), switch),
            self._row("glyphs", _("Symbols"), glyphs),
            self._row("bell", _("Bell on your turn"), switch),
            self._row("motion", _("Motion"), switch),
            Row(_("Back"), self.action_close, id="back"),
        ]

    def _row(self, name: str, title: str, labels: Mapping[Any, str]) -> Row:
        launch = self._launch
        # What is in use may have come from the locale or from the command line.
        in_use = {"language": language(), "glyphs": launch.ascii and "ascii"}
        value = in_use.get(name) or getattr(launch.preferences, name)

        def step(by: int) -> None:
            setattr(launch.preferences, name, new := stepped(list(labels), value, by))
            if name == "language":
                set_language(new)
            elif name == "glyphs":
                launch.ascii = False
            launch.remember()
            self.post_message(PreferencesChanged())
            self.label_frame(_("Preferences"))
            self._menu.show(self._rows())

        return Row(title, value=labels[value], step=step, id=name)
