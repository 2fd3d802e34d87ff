"""The first screen: play alone, host, or join friends."""

from functools import partial
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical
from textual.content import Content

from uno_client.net import discovery
from uno_client.net.discovery import FoundServer
from uno_client.play.client import Client
from uno_client.play.records import Record, load_records
from uno_client.text.i18n import N_, _
from uno_client.text.parse.invitation import Invitation, read_invitation
from uno_client.text.safe import safe
from uno_client.text.settings import LEVELS, level_label
from uno_client.tui.dialogs.question import TextPrompt
from uno_client.tui.look import current_look
from uno_client.tui.messages import Connect
from uno_client.tui.screens.page import OPTIONS, Page
from uno_client.tui.screens.splash import connecting_to, shuffling
from uno_client.tui.widgets.drawing import KEY, MUTED, Drawing, centered, flow, set_title, wrap
from uno_client.tui.widgets.logo import logo
from uno_client.tui.widgets.menu import Menu, Row
from uno_protocol.settings import Level


class Home(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("r", "resume"),
        Binding("p", "play", N_("Play against bots"), show=False),
        Binding("c", "continue", N_("Continue your game"), show=False),
        Binding("b", "show('solo setup')", N_("Choose bots and rules"), show=False),
        Binding("h", "host", N_("Host a game"), show=False),
        Binding("t", "show('tournament setup')", N_("Run a tournament"), show=False),
        Binding("n", "rename", N_("Change your name"), show=False),
        Binding("a", "address", N_("Type an address"), show=False),
        *(Binding(str(number), f"server({number - 1})") for number in range(1, 10)),
        OPTIONS,
        Binding("q", "app.quit", N_("quit")),
    ]

    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._play = Menu(id="play")
        self._servers = Menu()
        search = Drawing(self._draw_search, id="search")
        self._join = Vertical(self._servers, search, id="join", classes="panel")
        self._found: list[FoundServer] = []
        self._can_continue = client.can_continue()
        self._seat = client.kept_seat()
        self._records = load_records()
        self._typed_address = ""  # offered again, so that a typo can be corrected

    def body(self) -> ComposeResult:
        yield Drawing(self._draw_logo)
        with Container(id="panels"):
            yield self._play.add_class("panel")
            yield self._join
        yield Drawing(self._draw_records)

    def on_mount(self) -> None:
        self.set_timer(0.1, self._browse)  # loading zeroconf would hold up the first frame

    @work
    async def _browse(self) -> None:
        await discovery.browse(self._show_found)

    def _show_found(self, found: list[FoundServer]) -> None:
        self._found = found
        self.redraw()

    def heading(self) -> str:
        return _("Hello, {name}").format(name=safe(self.client.launch.name))

    def redraw(self) -> None:
        set_title(self._play, _("Play"))
        self._play.show(
            [
                *([self.row("r", self._back_to_room())] if self._seat else []),
                *map(self.row, "pcb" if self._can_continue else "pb"),
                self.row("h", _("Back to your hosted game") if self.client.hosting else ""),
                *map(self.row, "tn"),
            ]
        )
        set_title(self._join, _("Join friends"))
        self._servers.show([*self._server_rows(), self.row("a")])
        super().redraw()

    def _back_to_room(self) -> str:
        return _("Back to room {room}").format(room=safe(self._seat.room)) if self._seat else ""

    def _server_rows(self) -> list[Row]:
        def row(name: str, server: FoundServer | Invitation, about: str, live: bool) -> Row:
            return Row(name, partial(self._connect, server, name), value=about, marked=live)

        rows = [row(safe(one.name), one, _about(one), True) for one in self._found]
        for address in self.client.launch.recent_servers():
            rows.append(row(str(address), Invitation(address), _("recent"), False))
        return [row._replace(key=str(n) if n < 10 else "") for n, row in enumerate(rows, 1)]

    def _draw_logo(self, width: int) -> list[Content]:
        motto = Content.styled(_("Match the pile. Empty your hand."), MUTED)
        return [*logo(width, self.roomy), Content(), centered(motto, width)]

    def _draw_search(self, width: int) -> list[Content]:
        if self._found:
            return []
        words = _("No games found nearby yet. If yours doesn't appear, type its address.")
        lines = wrap(Content.styled(words, MUTED), width)
        return [Content(), *lines] if len(self._servers.rows) < 3 else lines

    def _draw_records(self, width: int) -> list[Content]:
        levels = [level for level in LEVELS if level in self._records]
        lead = [Content.styled(_("Your wins"), MUTED)] if levels else []
        records = (_record(level, self._records[level]) for level in levels)
        return [centered(line, width) for line in flow([*lead, *records], width, gap=3)]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"continue": self._can_continue, "resume": bool(self._seat)}.get(action, True)

    def take_text(self, text: str) -> bool:
        """A paste here is most likely an invitation."""
        if pasted := len(text) > 1:
            self._typed_address = text
            self.action_address()
        return pasted

    def action_resume(self) -> None:
        assert self._seat
        self.post_message(Connect(self._back_to_room(), partial(self.client.resume, self._seat)))

    def action_play(self) -> None:
        self.post_message(Connect(shuffling(), self.client.solo))

    def action_continue(self) -> None:
        self.post_message(Connect(shuffling(), self.client.continue_solo))

    def action_host(self) -> None:
        self.post_message(Connect(_("Setting the table"), self.client.host))

    def action_server(self, index: int) -> None:
        rows = self._server_rows()
        if index < len(rows) and (connect := rows[index].choose):
            connect()

    def _connect(self, server: FoundServer | Invitation, name: object) -> None:
        self.post_message(Connect(connecting_to(name), partial(self.client.connect, server)))

    @work
    async def action_rename(self) -> None:
        async def rename(typed: str) -> None:
            self.client.launch.rename(typed)

        words, name = _("What should the others call you?"), safe(self.client.launch.name)
        await self.app.push_screen_wait(TextPrompt(_("Your name"), words, rename, name))
        self._seat = self.client.kept_seat()
        self.redraw()

    @work
    async def action_address(self) -> None:
        async def read(typed: str) -> Invitation:
            self._typed_address = typed
            return read_invitation(typed)

        words = _(
            "The host's screen shows it, such as 192.168.1.20. Or paste the whole invitation."
        )
        question = TextPrompt(_("Type an address"), words, read, self._typed_address)
        if invitation := await self.app.push_screen_wait(question):
            self._connect(invitation, invitation.address)


def _about(server: FoundServer) -> str:
    whose = _("{name}'s game").format(name=safe(server.host)) if server.host else _("nearby")
    return f"{current_look().glyphs.online} {whose}"


def _record(level: Level, record: Record) -> Content:
    line = Content.assemble(level_label(level), (f" {record.won}/{record.played}", "bold"))
    if record.streak > 1:
        streak = _("{count} in a row").format(count=record.streak)
        line += Content.styled(f" {current_look().glyphs.star} {streak}", KEY)
    return line
