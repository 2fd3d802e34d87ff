"""A server's rooms, as they change, above its standings."""

from functools import partial

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from uno_client.net.connection import Update
from uno_client.play.invitation import join_command
from uno_client.play.room_setup import with_remembered_rules
from uno_client.text.i18n import _
from uno_client.text.safe import safe
from uno_client.text.settings import changes_summary, phase_label, setting_line
from uno_client.tui.joining import join_room, try_to_join
from uno_client.tui.navigator import Navigator
from uno_client.tui.screens.dialog import Question
from uno_client.tui.screens.page import Page, Shortcut
from uno_client.tui.screens.standings import StandingsDialog, draw_standings
from uno_client.tui.widgets.drawing import MUTED, Drawing, wrap
from uno_client.tui.widgets.invitation_lines import InvitationLines
from uno_client.tui.widgets.menu import Menu, Row
from uno_protocol.labels import checked_room_id
from uno_protocol.messages import Listing, Lobby, Welcome
from uno_protocol.requests import Create, Join, ListRooms, ListStandings
from uno_protocol.settings import Rules

_NO_ROOMS = Lobby([], 0, 1)


class LobbyScreen(Page):
    DEFAULT_CSS = """
    LobbyScreen #rooms Menu { height: 1fr; }
    LobbyScreen #about { height: 4; padding: 0 1; border-top: solid $panel; }
    LobbyScreen Horizontal { height: 7; }
    LobbyScreen.-narrow Horizontal { height: 5; }
    LobbyScreen.-tall.-wide Horizontal { height: 14; }
    LobbyScreen Horizontal .panel { width: 1fr; height: 100%; }
    LobbyScreen #standings { padding: 0 1; }
    LobbyScreen.-narrow #standings { display: none; }
    """

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        assert navigator.session
        self._session = navigator.session
        self._state = navigator.session.connection.state
        self._state.lobby = None  # it has not been followed since this player was last here
        self._rooms = Menu()
        self._about = Drawing(self._draw_about, id="about")
        self._rooms_panel = Vertical(self._rooms, self._about, id="rooms", classes="panel")
        self._standings = Drawing(partial(draw_standings, self._state), id="standings")
        self._new = Menu().add_class("panel")

    @property
    def _page(self) -> Lobby:
        return self._state.lobby or _NO_ROOMS

    @property
    def _pointed_at(self) -> Listing | None:
        row = self._rooms.current
        return next((room for room in self._page.rooms if row and room.room == row.id), None)

    def body(self) -> ComposeResult:
        route = self._session.connection.route
        hosting = route is self.navigator.servers.hosted
        yield InvitationLines(self, join_command(route, None) if hosting else "")
        yield self._rooms_panel
        yield Horizontal(self._new, self._standings.add_class("panel"))

    def on_mount(self) -> None:
        self._turn_to(0)
        self._session.send(ListStandings())

    def heading(self) -> str:
        if self.navigator.launch.guest:
            return _("Lobby")
        return _("Lobby") + " · " + safe(str(self._session.connection.route))

    def shortcuts(self) -> list[Shortcut]:
        keys = [Shortcut("w", _("watch"), self._watch)] if self._page.rooms else []
        if self._page.pages > 1:
            keys.append(Shortcut("[", _("previous page"), partial(self._turn_by, -1)))
            keys.append(Shortcut("]", _("next page"), partial(self._turn_by, 1)))
        leave = _("quit") if self.navigator.launch.guest else _("home")
        return [
            *keys,
            Shortcut("s", _("standings"), self._show_standings),
            *super().shortcuts(),
            Shortcut("q", leave, self.navigator.go_home),
        ]

    def hear(self, update: Update) -> None:
        if isinstance(update, Welcome):
            self._turn_to(self._page.page)
        super().hear(update)

    def redraw(self) -> None:
        page, panel = self._page, self._rooms_panel
        panel.border_title = Content(_("Rooms"))
        panel.border_subtitle = f"{page.page + 1}/{page.pages}" if page.pages > 1 else ""
        self._standings.border_title = Content(_("Standings"))
        first = Row(_("No rooms yet. Create the first!"), self._ask_id_to_create)
        was_empty = not any(row.id for row in self._rooms.rows)
        self._rooms.show([self._row(room) for room in page.rooms] or [first])
        if was_empty:  # start on a room that Enter can join
            self._rooms.point(next((i for i, row in enumerate(self._rooms.rows) if row.marked), 0))
        self._new.border_title = Content(_("Another room"))
        self._new.show(
            [
                Row(_("Create a room"), self._ask_id_to_create, key="c"),
                Row(_("Create a private room"), self._create_private, key="v"),
                Row(_("Join by number or name"), self._ask_id_to_join, key="j"),
            ]
        )
        super().redraw()

    def on_menu_moved(self) -> None:
        self._about.refresh()

    def _row(self, room: Listing) -> Row:
        phase = _("Locked") if room.locked else phase_label(room.phase)
        facts = [phase, f"{len(room.names)}/{room.max_players}"]
        if self.has_class("-wide"):
            facts.insert(0, changes_summary(room.preset, len(room.changes)))
        return Row(
            safe(room.room),
            partial(join_room, self.navigator, self._join(room.room)),
            detail=", ".join(map(safe, room.names)),
            value=" · ".join(facts),
            marked=room.phase != "playing"
            and not room.locked
            and len(room.names) < room.max_players,
            id=room.room,
        )

    def _join(self, room: str) -> Join:
        return Join(room, watch=self.navigator.launch.watch)

    def _draw_about(self, width: int) -> list[Content]:
        if not (room := self._pointed_at):
            return []
        rules = [
            safe(setting_line(name, value))
            for name, value in room.changes.items()
            if name in Rules.__struct_fields__ and isinstance(value, str | int)
        ]
        summary = Content.styled(changes_summary(room.preset, len(room.changes)), "bold")
        about = wrap(Content(" · ").join([summary, *rules]), width, most=2)
        names = Content.styled(", ".join(map(safe, room.names)), MUTED)
        return about + wrap(names, width, most=3 - len(about))

    def _turn_to(self, page: int) -> None:
        self._session.send(ListRooms(page, follow=True))

    def _turn_by(self, by: int) -> None:
        self._turn_to((self._page.page + by) % self._page.pages)

    def _watch(self) -> None:
        if room := self._pointed_at:
            join_room(self.navigator, Join(room.room, watch=True))

    def _show_standings(self) -> None:
        self.navigator.open(StandingsDialog(self._session))

    async def _create(self, typed: str, private: bool = False) -> None:
        async def create(remembered: Create) -> None:
            room = checked_room_id(typed) if typed.strip() else None
            options = {**(remembered.options or {}), "private": private}
            await self._session.connection.ask(replace(remembered, room=room, options=options))

        await with_remembered_rules(self.navigator.launch, create)

    def _create_private(self) -> None:
        self.navigator.attempt(partial(self._create, "", private=True))

    def _ask_id_to_create(self) -> object:
        words = _("Give it a number or name, or leave this empty to get a number.")
        return self.navigator.open(Question(_("Create a room"), words, self._create))

    def _ask_id_to_join(self) -> object:
        async def join(typed: str) -> None:
            await try_to_join(self.navigator, self._join(checked_room_id(typed)))

        words = _("Type the room's number or name. A private room is joined this way too.")
        return self.navigator.open(Question(_("Join a room"), words, join))
