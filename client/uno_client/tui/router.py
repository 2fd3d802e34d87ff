"""Which screen is shown. Once connected, that follows from what the server last said."""

from typing import TypeAlias

from textual.app import App

from uno_client.play.client import Client
from uno_client.tui.look import current_look
from uno_client.tui.screens.lobby import LobbyScreen
from uno_client.tui.screens.page import Page
from uno_client.tui.screens.tournament import TournamentScreen
from uno_client.tui.screens.waiting_room import WaitingRoom
from uno_client.tui.table.screen import TableScreen
from uno_client.tui.terminal import internals

Place: TypeAlias = Page | TableScreen


class ScreenRouter:
    """The stack is Textual's own blank screen, then the `place`, then any dialogs."""

    def __init__(self, app: App[str], client: Client) -> None:
        self._app = app
        self._client = client
        self.place: Place | None = None
        self._wants_result: bool | None = None  # rather than the seats; none until they choose

    def show(self, place: Place) -> None:
        self.close_dialogs()
        if self.place:
            self._app.switch_screen(place)
        else:
            self._app.push_screen(place)
        self.place = place
        internals.forget_drawn_lines()

    def close_dialogs(self) -> None:
        while len(self._app.screen_stack) > (2 if self.place else 1):
            self._app.screen.dismiss()

    def choose(self, *, result: bool) -> None:
        self._wants_result = result
        self.follow()

    def follow(self) -> None:
        room, cup = self._client.state.room, self._client.state.tournament
        if room is None or room.phase == "playing":
            self._wants_result = None
        if room is None and cup:
            if not isinstance(self.place, TournamentScreen):
                self.show(TournamentScreen(self._client, cup))
        elif room is None:
            if not isinstance(self.place, LobbyScreen):
                self.show(LobbyScreen(self._client))
        elif cup or room.phase == "playing" or self._at_result():
            if not isinstance(self.place, TableScreen):
                self.show(TableScreen(self._client, current_look()))
        elif not isinstance(self.place, WaitingRoom):
            self.show(WaitingRoom(self._client, room))

    def _at_result(self) -> bool:
        state = self._client.state
        if self._wants_result is not None:
            return self._wants_result and state.result is not None
        if isinstance(self.place, TableScreen):
            return bool(state.result or state.table)  # the result follows the round's last table
        # Someone who comes back sees how their round ended; a newcomer sees the seats.
        room, result = state.room, state.result
        seated = room and room.you is not None and room.seats[room.you].name
        return bool(result and seated in result.names)
