"""Which screen is shown. Once connected, that follows from what the server last said."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

from textual._styles_cache import StylesCache
from textual.app import App
from textual.screen import Screen
from textual.widget import AwaitMount

from uno_client.errors import ClientError
from uno_client.net.connection import Closed, Connection, Update
from uno_client.net.state import State
from uno_client.options import Launch
from uno_client.play.servers import Servers
from uno_client.tui.look import look_for, textual_theme
from uno_client.tui.screens.page import Page
from uno_protocol.messages import Left, Result, Room
from uno_protocol.refusals import Refusal

if TYPE_CHECKING:
    from uno_client.play.solo import SoloGame
    from uno_client.tui.session import Session
    from uno_client.tui.table import TableScreen


class Navigator:
    """The stack is Textual's own blank screen, then the `place`, then any dialogs."""

    def __init__(self, app: App[str], launch: Launch) -> None:
        self.app = app
        self.launch = launch
        self.servers = Servers()
        self.session: Session | None = None
        self.place: Page | TableScreen | None = None
        self.typed_address = ""  # kept, so that a slip can be mended
        self._following = False
        self._result_seen = False
        self.restyle()

    def begin(self, solo: SoloGame | None) -> None:
        launch = self.launch
        if not (solo or launch.address or launch.guest):
            self._show_home()
            return
        from uno_client.tui import journeys

        journeys.follow_command_line(self, solo)

    def restyle(self) -> None:
        """After a change of preferences."""
        self.look = look_for(self.launch.preferences, self.launch.ascii)
        self.app.register_theme(theme := textual_theme(self.look))
        self.app.theme = theme.name
        self.app.set_class(self.look.shades, "-shades")
        self.app.animation_level = "full" if self.launch.preferences.motion else "none"
        if self.session:
            self.session.look = self.look
        if self.place:
            self.place.restyle()

    def show(self, place: Page | TableScreen) -> None:
        while len(self.app.screen_stack) > 2:
            self.app.pop_screen()
        if self.place:
            self.app.switch_screen(place)
        else:
            self.app.push_screen(place)
        self.place = place
        # This cache keeps the drawn lines of the last 1,024 widgets: 75 MB after 50 games.
        StylesCache.get_inner_outer.cache_clear()

    def open(self, dialog: Screen[Any]) -> AwaitMount | None:
        """Unless one like it is open already."""
        if any(type(screen) is type(dialog) for screen in self.app.screen_stack):
            return None
        return self.app.push_screen(dialog)

    def tell(self, sentence: str) -> None:
        if isinstance(self.place, Page):
            self.place.tell(sentence)
        else:
            self.app.notify(sentence, markup=False)

    def attempt(self, work: Callable[[], Awaitable[object]], *, alone: bool = False) -> None:
        """In the background; a failure is told. Work done `alone` cancels all that is under way."""

        async def run() -> None:
            try:
                await work()
            except (ClientError, Refusal) as error:
                from uno_client.text.errors import error_text

                self.tell(error_text(error))

        self.app.run_worker(run, exclusive=alone)  # type: ignore[arg-type]

    async def connect(self, connection: Connection) -> None:
        """The screen stays as it is until `follow`."""
        from uno_client.tui.session import Session

        self.servers.connection = connection
        self.session = Session(connection, self.launch, self.look)
        connection.subscribe(self._hear)
        await connection.open()

    def follow(self) -> None:
        self._following = True
        self._route()

    def show_seats(self) -> None:
        """From a round's result to the waiting room."""
        self._result_seen = True
        self._route()

    def go_home(self, sentence: str | None = None) -> None:
        """Hangs up. A guest has no home, and exits."""
        self._following = False

        async def go() -> None:
            await self.servers.hang_up()
            self.session = None
            if self.launch.guest:
                self.app.exit(sentence, return_code=int(sentence is not None))
                return
            self._show_home()
            if sentence:
                self.tell(sentence)

        self.attempt(go, alone=True)

    def _show_home(self) -> None:
        from uno_client.tui.screens.home import Home

        self.show(Home(self))

    def _hear(self, update: Update) -> None:
        from uno_client.text.errors import error_text
        from uno_client.text.narration import narrate_left

        if isinstance(update, Closed):
            self.go_home(error_text(update.error))
        elif isinstance(update, Room | Result | Left) and self._following:
            self.app.call_later(self._route)
            if isinstance(update, Left) and update.reason != "left":
                self.app.call_later(self.tell, narrate_left(update))

    def _route(self) -> None:
        if not (self._following and (session := self.session)):
            return
        room = session.connection.state.room
        if room is None or room.phase == "playing":
            self._result_seen = False
        if room is None and self.servers.solo:
            self.go_home()
        elif room is None:
            from uno_client.tui.screens.lobby import LobbyScreen

            self._be_at(LobbyScreen, self)
        elif room.phase == "playing" or self._looking_at_result(session.connection.state, room):
            from uno_client.tui.table import TableScreen

            self._be_at(TableScreen, session)
        else:
            from uno_client.tui.screens.waiting_room import WaitingRoom

            self._be_at(WaitingRoom, self)

    def _be_at(self, kind: type[Page | TableScreen], argument: Any) -> None:
        if not isinstance(self.place, kind):
            self.show(kind(argument))

    def _looking_at_result(self, state: State, room: Room) -> bool:
        if self._result_seen:
            return False
        if not isinstance(self.place, Page):
            return bool(state.result or state.table)  # the result follows the round's last table
        # Someone who comes back sees how their round ended; a newcomer sees the seats.
        own_name = room.you is not None and room.seats[room.you].name
        return state.result is not None and own_name in state.result.names
