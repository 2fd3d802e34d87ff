"""The lobby: a live list of the server's rooms, above its standings."""

from functools import partial
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content

from uno_client.play.client import Client
from uno_client.play.outcomes import Outcome
from uno_client.text.i18n import N_, _
from uno_client.text.joining import listed
from uno_client.text.safe import safe
from uno_client.text.settings import (
    listed_players,
    listing_is_open,
    listing_summary,
    listing_tag,
    setting_line,
)
from uno_client.tui.dialogs.invitation import InvitationLines
from uno_client.tui.dialogs.question import TextPrompt
from uno_client.tui.dialogs.scores import draw_standings
from uno_client.tui.look import current_look
from uno_client.tui.messages import EnterRoom, ShowOutcome, Updated
from uno_client.tui.screens.page import OPTIONS, Page
from uno_client.tui.widgets.drawing import MUTED, Drawing, dotted, set_title, wrap
from uno_client.tui.widgets.menu import Menu, Row
from uno_protocol.labels import checked_room_id
from uno_protocol.messages import Listing, Lobby, Welcome
from uno_protocol.requests import Create, Join, ListRooms, ListStandings

_NO_ROOMS = Lobby([], 0, 1)


class LobbyScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "create", N_("Create a room"), show=False),
        Binding("v", "create_private", N_("Create a private room"), show=False),
        Binding("j", "join", N_("Join by number or name"), show=False),
        Binding("t", "show('tournament setup')", N_("Run a tournament"), show=False),
        Binding("w", "watch", N_("watch")),
        Binding("left_square_bracket", "turn(-1)", N_("previous page"), key_display="["),
        Binding("right_square_bracket", "turn(1)", N_("next page"), key_display="]"),
        Binding("s", "show('standings')", N_("standings")),
        Binding("i", "show('invitation')", N_("invite")),
        OPTIONS,
        Binding("q", "show('home')", N_("leave")),
    ]

    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._page = _NO_ROOMS
        self._rooms = Menu()
        self._about = Drawing(self._draw_about).add_class("footnote")
        self._rooms_panel = Vertical(self._rooms, self._about, id="rooms", classes="panel")
        self._standings = Drawing(partial(draw_standings, client.state), id="standings")
        self._new = Menu().add_class("panel")

    @property
    def _pointed_at(self) -> Listing | None:
        row = self._rooms.current
        return next((room for room in self._page.rooms if row and room.room == row.id), None)

    def body(self) -> ComposeResult:
        yield InvitationLines(self.client)
        yield self._rooms_panel
        yield Horizontal(self._new, self._standings.add_class("panel"))

    def on_mount(self) -> None:
        self.action_turn(0)

    def on_screen_resume(self) -> None:
        self.client.send(ListStandings())  # the standings dialog may have turned their page

    def on_updated(self, message: Updated) -> None:
        if isinstance(message.update, Welcome):
            self.action_turn(0)
            self._ask_for_standings()
        elif isinstance(message.update, Lobby):
            before, self._page = self._page, message.update
            if _playing(before) - _playing(self._page):
                self._ask_for_standings()

    def _ask_for_standings(self) -> None:
        shown = self.client.state.standings
        self.client.send(ListStandings(shown.page if shown else 0))

    def heading(self) -> str:
        connection = None if self.client.launch.guest else self.client.connection
        return dotted(_("Lobby"), safe(str(connection.route)) if connection else "")

    def redraw(self) -> None:
        page = self._page
        numbers = f"{page.page + 1}/{page.pages}" if page.pages > 1 else ""
        set_title(self._rooms_panel, dotted(_("Rooms"), numbers))
        set_title(self._standings, _("Standings"))
        first = Row(_("No rooms yet. Create the first!"), self.action_create)
        was_empty = not any(row.id for row in self._rooms.rows)
        self._rooms.show([self._row(room) for room in page.rooms] or [first])
        if was_empty:  # start on a room that Enter can join
            self._rooms.point(next((i for i, row in enumerate(self._rooms.rows) if row.marked), 0))
        set_title(self._new, _("Another room"))
        self._new.show([self.row(key) for key in "cvjt"])
        super().redraw()

    def on_menu_moved(self) -> None:
        self._about.redraw()

    def _row(self, room: Listing) -> Row:
        rules = listing_summary(room) if self.has_class("-wide") else ""
        count = f"{listed_players(room)}" + ("" if room.tournament else f"/{room.max_players}")
        return Row(
            safe(room.room),
            lambda: self.post_message(EnterRoom(Join(room.room))),
            detail=_names(room),
            value=dotted(rules, listing_tag(room), count),
            marked=listing_is_open(room),
            id=room.room,
        )

    def _draw_about(self, width: int) -> list[Content]:
        if not (room := self._pointed_at):
            return []
        summary = listing_summary(room)
        rules = (safe(setting_line(name, value)) for name, value in room.changes.items())
        about = Content(dotted(summary, *rules)).stylize("bold", 0, len(summary))
        lines = wrap(about, width, most=2)
        names = Content.styled(_names(room), MUTED)
        return lines + wrap(names, width, most=3 - len(lines))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {"watch": bool(self._page.rooms), "turn": self._page.pages > 1}.get(action, True)

    def action_turn(self, by: int) -> None:
        self.client.send(ListRooms((self._page.page + by) % self._page.pages, follow=True))

    def action_watch(self) -> None:
        if room := self._pointed_at:
            self.post_message(EnterRoom(Join(room.room, watch=True)))

    def action_create_private(self) -> None:
        self.post_message(EnterRoom(Create(options={"private": True})))

    def action_create(self) -> None:
        async def create(typed: str) -> Outcome:
            room = checked_room_id(typed) if typed.strip() else None
            return await self.client.create(Create(room))

        words = _("Give it a number or name, or leave this empty to get a number.")
        self.app.push_screen(TextPrompt(_("Create a room"), words, create))

    @work
    async def action_join(self) -> None:
        async def join(typed: str) -> Outcome:
            return await self.client.join(Join(checked_room_id(typed)))

        words = _("Type the room's number or name. A private room is joined this way too.")
        if outcome := await self.app.push_screen_wait(TextPrompt(_("Join a room"), words, join)):
            self.post_message(ShowOutcome(outcome))


def _names(room: Listing) -> str:
    """The players' names, with an ellipsis if the server sent only a tournament's first few."""
    more = current_look().glyphs.ellipsis * (listed_players(room) > len(room.names))
    return listed(map(safe, room.names)) + more


def _playing(lobby: Lobby) -> set[str]:
    return {room.room for room in lobby.rooms if room.phase == "playing"}
