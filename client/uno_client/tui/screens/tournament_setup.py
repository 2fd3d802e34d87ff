"""Planning a tournament. From the home screen, opening it also hosts a server."""

from typing import ClassVar

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from uno_client.play.client import Client
from uno_client.play.outcomes import NotEntered, Outcome
from uno_client.play.room_setup import RoomChoices
from uno_client.text import tournaments as words
from uno_client.text.i18n import N_, _
from uno_client.text.settings import TOURNAMENT_SETTINGS
from uno_client.tui.messages import ChangeSetup, Connect, EnterRoom
from uno_client.tui.screens.page import OPTIONS, Page
from uno_client.tui.screens.rules_panel import RulesPanel
from uno_client.tui.widgets.drawing import Drawing, centered, set_title, wrap
from uno_client.tui.widgets.menu import Buttons, Menu, Row, stepped
from uno_protocol.refusals import Refusal
from uno_protocol.settings import DEFAULT_PRESET, Options, differences, preset_rules
from uno_protocol.tournaments import DEFAULT_SCORING, DEFAULT_TURN_SECONDS, CreateTournament


class TournamentSetup(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "open", N_("Open the tournament"), show=False),
        OPTIONS,
        Binding("escape", "back", N_("back"), key_display=N_("esc")),
        Binding("q", "back"),
    ]

    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._plan = CreateTournament()
        rules = replace(preset_rules(DEFAULT_PRESET), scoring=DEFAULT_SCORING)
        self._setup = RoomChoices(DEFAULT_PRESET, rules, Options(turn_seconds=DEFAULT_TURN_SECONDS))
        self._buttons = Buttons()
        self._menu = Menu().add_class("panel")
        self._rules = RulesPanel(client.launch, self._setup, tournament=True)

    def body(self) -> ComposeResult:
        yield from (self._buttons, Drawing(self._draw_plan), self._menu, self._rules)

    def heading(self) -> str:
        return _("Run a tournament")

    def redraw(self) -> None:
        self._buttons.show([self.row("s")])
        set_title(self._menu, _("Tournament"))
        self._menu.show([self._row(name) for name in words.PLAN])
        self._rules.show(self._setup, TOURNAMENT_SETTINGS)
        super().redraw()

    def _row(self, name: str) -> Row:
        (title, steps), value = words.PLAN[name], getattr(self._plan, name)

        def step(by: int) -> None:
            self._plan = replace(self._plan, **{name: stepped(steps, value, by)})
            self.redraw()

        return Row(_(title), value=words.plan_label(name, value), step=step, repeats=True)

    def _draw_plan(self, width: int) -> list[Content]:
        lines = wrap(Content.styled(words.plan_sentence(self._plan), "bold"), width)
        return [centered(line, width) for line in lines]

    def on_change_setup(self, message: ChangeSetup) -> None:
        message.stop()  # there is no tournament yet
        change = message.change
        if change.preset:  # a preset's own scoring is meant for matches
            change = replace(change, rules={"scoring": DEFAULT_SCORING} | (change.rules or {}))
        self._setup = self._setup.after(change)
        self.redraw()

    def action_back(self) -> None:
        self.action_show("lobby" if self.client.connection else "home")

    def action_open(self) -> None:
        rules, options = self._setup.rules, self._setup.options
        plan = replace(
            self._plan,
            preset=self._setup.preset,
            rules=self._setup.rule_changes() | {"scoring": rules.scoring},
            options=differences(Options(), options) | {"turn_seconds": options.turn_seconds},
        )
        if self.client.connection:
            self.post_message(EnterRoom(plan))
        else:
            self.post_message(Connect(_("Setting the table"), lambda: self._host(plan)))

    async def _host(self, plan: CreateTournament) -> Outcome:
        """Hosts a server and opens the tournament, unless the player has a game to return to."""
        await self.client.host()
        leave = not self.client.state.committed
        try:
            return await self.client.create_tournament(replace(plan, leave=leave))
        except Refusal as refusal:
            return NotEntered(refusal)
