"""`?`: the keys of the screen beneath, and how to play by this room's rules."""

from itertools import zip_longest

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.content import Content

from uno_client.play.room_setup import Setup
from uno_client.text.i18n import _
from uno_client.text.settings import rules_help, rules_summary, setting_sentence
from uno_client.tui.navigator import Navigator
from uno_client.tui.screens.dialog import Reading
from uno_client.tui.screens.page import Page
from uno_client.tui.widgets.drawing import KEY, Drawing, Words, fit, wrap
from uno_client.tui.widgets.menu import Menu

_TWO_COLUMNS = 64


class Help(Reading):
    def __init__(self, navigator: Navigator) -> None:
        super().__init__(_("Help"))
        self._navigator = navigator

    async def ask_for_help(self) -> None:
        self.close()

    def text(self) -> ComposeResult:
        session = self._navigator.session
        room = session and session.connection.state.room
        setup = Setup.of(room) if room else Setup.remembered(self._navigator.launch)
        paragraphs = rules_help(setup.rules)
        if room:
            paragraphs.append(setting_sentence("turn_seconds", room.options.turn_seconds))
        title = _("Rules: {summary}").format(summary=rules_summary(setup.preset, setup.rules))
        yield Words(Content.styled(_("Keys"), "bold underline"))
        yield Drawing(self._draw_keys)
        yield Words(Content(), Content.styled(title, "bold underline"))
        yield Words(*Content("\n\n".join(paragraphs)).split(allow_blank=True))

    def _keys(self) -> list[tuple[str, str]]:
        place = self._navigator.place
        if not isinstance(place, Page):
            from uno_client.tui.table import help_keys

            return [*help_keys(self._navigator.look), ("ctrl+c", _("quit"))]
        rows = (row for menu in place.query(Menu) for row in menu.rows)
        return [
            ("↑↓", _("choose")),
            ("←→", _("change a setting")),
            ("enter", _("do what is chosen")),
            ("tab", _("next panel")),
            *((row.key, row.label) for row in rows if row.key.isalpha()),
            *((key.key_label, key.label) for key in place.shortcuts()),
            ("ctrl+c", _("quit")),
        ]

    def _draw_keys(self, width: int) -> list[Content]:
        keys = self._keys()
        if width < _TWO_COLUMNS:
            return _column(keys, width)
        half = (len(keys) + 1) // 2
        left, right = _column(keys[:half], width // 2 - 2), _column(keys[half:], width // 2)
        pairs = zip_longest(left, right, fillvalue=Content())
        return [fit(one, width // 2) + other for one, other in pairs]


def _column(keys: list[tuple[str, str]], width: int) -> list[Content]:
    indent = max(cell_len(key) for key, _label in keys) + 1
    return [
        fit(Content.styled("" if number else key, KEY), indent) + line
        for key, label in keys
        for number, line in enumerate(wrap(Content(label), width - indent))
    ]
