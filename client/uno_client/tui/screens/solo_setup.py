"""Choosing the bots and the rules for a game alone. What is chosen stays for the next one."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from uno_client.files.preferences import MOST_BOTS
from uno_client.play.client import Client
from uno_client.play.room_setup import RoomChoices
from uno_client.text.i18n import N_, _
from uno_client.text.settings import LEVELS, level_label
from uno_client.tui.messages import ChangeSetup, Connect
from uno_client.tui.screens.page import OPTIONS, Page
from uno_client.tui.screens.rules_panel import RulesPanel
from uno_client.tui.screens.splash import shuffling
from uno_client.tui.widgets.drawing import set_title
from uno_client.tui.widgets.menu import Buttons, Menu, Row, stepped
from uno_protocol.settings import Options, Rules


class SoloSetup(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "start", N_("Start the game"), show=False),
        OPTIONS,
        Binding("escape", "show('home')", N_("back"), key_display=N_("esc")),
        Binding("q", "show('home')"),
    ]

    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._launch = client.launch
        self._preferences = client.launch.preferences
        self._setup = RoomChoices.remembered(client.launch)
        self._buttons = Buttons()
        self._bots = Menu().add_class("panel")
        self._rules = RulesPanel(client.launch, self._setup, solo=True)

    def body(self) -> ComposeResult:
        yield from (self._buttons, self._bots, self._rules)

    def heading(self) -> str:
        return _("Against bots")

    def redraw(self) -> None:
        self._buttons.show([self.row("s")])
        level = level_label(self._preferences.bot_level)
        set_title(self._bots, _("Bots"))
        self._bots.show(
            [
                Row(
                    _("How many"),
                    value=str(self._preferences.bots),
                    step=self._step_count,
                    repeats=True,
                ),
                Row(_("How good"), value=level, step=self._step_level),
            ]
        )
        self._rules.show(self._setup, Rules.__struct_fields__ + Options.__struct_fields__)
        super().redraw()

    def action_start(self) -> None:
        self.post_message(Connect(shuffling(), self.client.solo))

    def _step_count(self, by: int) -> None:
        self._preferences.bots = stepped(range(1, MOST_BOTS + 1), self._preferences.bots, by)
        self._launch.remember()
        self.redraw()

    def _step_level(self, by: int) -> None:
        self._preferences.bot_level = stepped(list(LEVELS), self._preferences.bot_level, by)
        self._launch.remember()
        self.redraw()

    def on_change_setup(self, message: ChangeSetup) -> None:
        message.stop()  # there is no room yet
        self._setup = self._setup.after(message.change)
        self._setup.remember(self._launch, message.change)
        self.redraw()
