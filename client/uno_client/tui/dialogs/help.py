"""`?`: this room's cards in pictures, its rules as they are set, and the screen's keys."""

from itertools import zip_longest
from typing import ClassVar

from rich.cells import cell_len
from textual.binding import BindingType
from textual.content import Content

from uno_client.play.client import Client
from uno_client.play.room_setup import RoomChoices
from uno_client.text.i18n import N_, _
from uno_client.text.settings import rules_help, rules_summary, setting_sentence
from uno_client.tui.dialogs.dialog import TabbedDialog
from uno_client.tui.look import current_look
from uno_client.tui.table.card_guide import card_guide
from uno_client.tui.widgets.drawing import KEY, fit, paragraphs, wrap

_TWO_COLUMNS = 64


class Help(TabbedDialog):
    HEADING = N_("Help")
    TABS = (N_("Cards"), N_("Rules"), N_("Keys"))
    BINDINGS: ClassVar[list[BindingType]] = [("question_mark", "close")]

    def __init__(self, client: Client, keys: list[tuple[str, str]]) -> None:
        super().__init__(client)
        self._keys = [*keys, ("ctrl+c", _("quit"))]

    def draw(self, width: int) -> list[Content]:
        room = self.client.state.place
        setup = RoomChoices.of(room) if room else RoomChoices.remembered(self.client.launch)
        if self.tab == "Cards":
            aim = wrap(Content.styled(_("Match the pile. Empty your hand."), "bold"), width)
            return [*aim, Content(), *card_guide(setup.rules, current_look(), width)]
        if self.tab == "Keys":
            return _draw_keys(self._keys, width)
        in_cup = self.client.state.tournament is not None
        rules = rules_help(setup.rules, cards=False, tournament=in_cup)
        if room:
            rules.append(setting_sentence("turn_seconds", room.options.turn_seconds))
        title = Content.styled(rules_summary(setup.preset, setup.rules, tournament=in_cup), "bold")
        text = [title, *paragraphs("\n\n".join(rules))]
        return [line for paragraph in text for line in wrap(paragraph, width)]


def _draw_keys(keys: list[tuple[str, str]], width: int) -> list[Content]:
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
