"""Which screen is shown. Once connected, that follows from what the server last said."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

from textual.app import App
from textual.screen import Screen
from textual.widget import AwaitMount

from uno_client.connection import Closed, Connection, Update
from uno_client.errors import ClientError
from uno_client.launch import Launch
from uno_client.tui.look import look_for, textual_theme
from uno_client.tui.screens.page import Page
from uno_client.tui.servers import Servers
from uno_protocol.messages import Left, Result, Room
from uno_protocol.refusals import Refusal

if TYPE_CHECKING:
    from uno_client.solo import SoloGame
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
        if not (self._following and self.session):
            return
        if self.servers.solo and not self.session.connection.state.room:
            self.go_home()
            return
        wanted = self._wanted(self.session)
        if not isinstance(self.place, wanted):
            self.show(wanted(self) if issubclass(wanted, Page) else wanted(self.session))

    def _wanted(self, session: Session) -> type[Page | TableScreen]:
        state = session.connection.state
        if state.room is None:
            from uno_client.tui.screens.lobby import LobbyScreen

            self._result_seen = False
            return LobbyScreen
        if state.room.phase == "playing":
            self._result_seen = False
        # A round's last table counts too, as its result may be a moment behind the room's news.
        if state.room.phase == "playing" or (
            (state.result or state.table) and not self._result_seen
        ):
            from uno_client.tui.table import TableScreen

            return TableScreen
        from uno_client.tui.screens.waiting_room import WaitingRoom

        return WaitingRoom
