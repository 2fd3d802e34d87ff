"""Before the deal and between rounds: who is here, by which rules, and the way to start."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content

from uno_client.play.room_setup import Setup
from uno_client.text.i18n import _, ngettext
from uno_client.text.safe import safe
from uno_client.tui.invitation import invitation
from uno_client.tui.navigator import Navigator
from uno_client.tui.room_tools import RoomTools
from uno_client.tui.screens.page import Page, Shortcut
from uno_client.tui.widgets.chat_panel import ChatPanel
from uno_client.tui.widgets.drawing import Drawing
from uno_client.tui.widgets.invitation_lines import InvitationLines
from uno_client.tui.widgets.menu import BigButton, Row
from uno_client.tui.widgets.rules_panel import SOLO_OPTIONS, RulesPanel
from uno_client.tui.widgets.seats import draw_seats
from uno_protocol.messages import Room
from uno_protocol.requests import Configure, Join, Start, TakeHost


class WaitingRoom(Page):
    DEFAULT_CSS = """
    WaitingRoom #panels { height: 1fr; }
    WaitingRoom.-wide #panels { layout: horizontal; }
    WaitingRoom.-wide.-short RulesPanel { width: 3fr; }
    WaitingRoom.-wide.-short ChatPanel { width: 2fr; }
    WaitingRoom.-narrow .panel { min-height: 4; }
    WaitingRoom.-narrow .panel:focus-within { height: 4fr; }
    WaitingRoom.-narrow RulesPanel Words { display: none; }
    WaitingRoom.-narrow RulesPanel:focus-within Words { display: block; }
    WaitingRoom.-tall InvitationLines, WaitingRoom.-tall BigButton { margin: 1 0; }
    """

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        assert navigator.session
        assert navigator.session.connection.state.room
        self._session = navigator.session
        self._room: Room = navigator.session.connection.state.room
        self._tools = RoomTools(navigator)
        self._alone = navigator.servers.solo is not None
        self._invitation = InvitationLines(self)
        self._button = BigButton()
        self._rules = RulesPanel(SOLO_OPTIONS) if self._alone else RulesPanel()
        self._chat = ChatPanel(self._session)

    @property
    def _hosting(self) -> bool:
        return self._room.you == self._room.host

    def body(self) -> ComposeResult:
        yield self._invitation
        yield Drawing(self._seats, self._seat_clicked)
        yield self._button
        with Container(id="panels"):
            yield self._rules
            yield self._chat

    def heading(self) -> str:
        room = self._room
        parts = [self._session.title(room)]
        if self._alone:
            return parts[0]
        parts.append(f"{len(room.seats)}/{room.options.max_players}")
        parts += [_("locked")] * room.locked + [_("private")] * room.options.private
        if room.spectators:
            watching = ngettext("{count} watching", "{count} watching", room.spectators)
            parts.append(watching.format(count=room.spectators))
        return " · ".join(parts)

    def shortcuts(self) -> list[Shortcut]:
        if self.typing:
            return [
                Shortcut("enter", _("send"), self._chat.input.action_submit),
                Shortcut("escape", _("stop typing"), self._button.focus),
            ]
        keys = []
        if self._hosting:
            keys.append(Shortcut("b", _("add bot"), self._tools.add_bot))
            keys.append(Shortcut("m", _("manage"), self._tools.open_menu))
        keys.append(Shortcut("t", _("chat"), partial(self.set_focus, self._chat.input)))
        if not self._alone:
            keys.append(Shortcut("i", _("copy invite"), self._invitation.copy))
        leave = Shortcut("q", _("leave"), partial(self.app.run_action, "leave"))
        return [*keys, *super().shortcuts(), leave]

    def redraw(self) -> None:
        self._room = room = self._session.connection.state.room or self._room
        if not self._alone:  # a room that is made private gets a new id
            self._invitation.to_pass_on = invitation(self._session, room.room)
        self._button.show([self._next_step()])
        self._rules.show(Setup.of(room), self._configure if self._hosting else None)
        self._chat.redraw()
        super().redraw()

    def on_descendant_focus(self) -> None:
        self.query("#foot").refresh(layout=True)

    def on_input_blurred(self) -> None:
        if self.focused is None and self.app.app_focus:
            self._button.focus()

    def _next_step(self) -> Row:
        room, sending = self._room, self._tools.sending
        if room.you is None:
            return Row(_("Sit down and play"), sending(Join(room.room)), key="s")
        if self._hosting:
            words = {"between": _("Deal the next round"), "over": _("Play again")}
            return Row(words.get(room.phase, _("Start the game")), sending(Start()), key="s")
        if room.host_idle:
            return Row(_("Take over as host"), sending(TakeHost()), key="h")
        host = safe(room.seats[room.host].name)
        return Row(_("Waiting for {name} to start").format(name=host))

    def _configure(self, change: Configure) -> None:
        async def configure() -> None:
            connection = self._session.connection
            await connection.ask(change)
            if connection.state.room:
                Setup.of(connection.state.room).remember(self.navigator.launch, change)

        self.navigator.attempt(configure)

    def _seats(self, width: int) -> list[Content]:
        return draw_seats(self._room, self.navigator.look, width, self.roomy)

    def _seat_clicked(self, index: int) -> None:
        room = self._room
        seat = room.seats[index] if index < len(room.seats) else None
        if room.you is None:
            self._session.send(Join(room.room, seat=index if seat and seat.bot else None))
        elif self._hosting and seat is None:
            self._tools.add_bot()
        elif self._hosting and seat and index != room.you:
            self._tools.remove(seat.name)
