"""Which screen or dialog is shown. Once connected, the screen follows what the server last said.

Importing this loads every screen, so the app puts that off until the home screen is drawn.
"""

import time
from collections.abc import Callable
from typing import Any, TypeAlias, cast

from textual import events
from textual.message import Message
from textual.screen import Screen

from uno_client.play.client import Client
from uno_client.tui.dialogs.help import Help
from uno_client.tui.dialogs.invitation import InvitationDialog
from uno_client.tui.dialogs.log import BacksDialog, LogDialog
from uno_client.tui.dialogs.preferences import PreferencesDialog
from uno_client.tui.dialogs.question import PhrasesDialog
from uno_client.tui.dialogs.room_menu import RoomMenu
from uno_client.tui.dialogs.scores import RankingDialog, ScoresDialog, StandingsDialog
from uno_client.tui.look import current_look
from uno_client.tui.messages import View
from uno_client.tui.screens.lobby import LobbyScreen
from uno_client.tui.screens.page import Page
from uno_client.tui.screens.solo_setup import SoloSetup
from uno_client.tui.screens.splash import Splash
from uno_client.tui.screens.tournament import TournamentScreen
from uno_client.tui.screens.tournament_setup import TournamentSetup
from uno_client.tui.screens.waiting_room import WaitingRoom
from uno_client.tui.table.input.keys import help_keys
from uno_client.tui.table.screen import TableScreen
from uno_client.tui.terminal import internals, presses
from uno_client.tui.terminal.full_screen import FullScreenApp
from uno_client.tui.word_watch import key_of
from uno_protocol.requests import Phrase, React

Place: TypeAlias = Page | TableScreen

_DIALOGS: dict[View, Callable[[Client], Screen[Any]]] = {
    "backs": BacksDialog,
    "invitation": InvitationDialog,
    "log": LogDialog,
    "preferences": PreferencesDialog,
    "ranking": RankingDialog,
    "room menu": RoomMenu,
    "scores": ScoresDialog,
    "standings": StandingsDialog,
}


class ScreenRouter:
    """The stack is Textual's own blank screen, then the `place`, then any dialogs."""

    def __init__(self, app: FullScreenApp, client: Client) -> None:
        self._app = app
        self._client = client
        self._wants_result: bool | None = None  # rather than the seats; none until they choose

    @property
    def place(self) -> Place | None:
        """None at start-up, while there is at most the splash screen."""
        stack = self._app.screen_stack
        return None if len(stack) < 2 or isinstance(stack[1], Splash) else cast(Place, stack[1])

    def show(self, place: Place) -> None:
        self.close_dialogs()
        if self.place:
            self._app.switch_screen(place)
        else:
            self._app.push_screen(place)
        internals.forget_drawn_lines()

    def close_dialogs(self) -> None:
        while len(self._app.screen_stack) > (2 if self.place else 1):
            self._app.screen.dismiss()

    def show_view(self, view: View) -> None:
        client, place = self._client, self.place
        match view:
            case "solo setup":
                self.show(SoloSetup(client))
            case "tournament setup":
                self.show(TournamentSetup(client))
            case "lobby":
                self.follow()
            case "seats" | "result":
                self._wants_result = view == "result"
                self.follow()
            case "help":
                keys = place.keys() if isinstance(place, Page) else help_keys(current_look())
                self._open(Help(client, keys))
            case "phrases":
                self._app.push_screen(PhrasesDialog(), self._say)
            case _:
                self._open(_DIALOGS[view](client))

    def _open(self, dialog: Screen[Any]) -> None:
        """Opens the dialog unless one like it is open, and posts the message that it returns."""

        def follow_up(message: Message | None) -> None:
            if message:
                self._app.post_message(message)

        if not any(type(screen) is type(dialog) for screen in self._app.screen_stack):
            self._app.push_screen(dialog, follow_up)

    def _say(self, phrase: Phrase | None) -> None:
        if phrase:
            self._client.send(React(phrase))

    def watch_for_word(self, event: events.Key) -> None:
        """A dialog opens at once, and gives way to chat if its letter turns out to begin a word."""
        place = self.place
        if not isinstance(place, TableScreen | WaitingRoom):
            return
        if word := place.words.hear_in_dialog(key_of(event), time.monotonic()):
            event.prevent_default()
            self.close_dialogs()
            place.take_text(word)

    def follow_update(self, *, asked: bool) -> None:
        """Follows the server. After a change that nobody `asked` for, presses wait a moment."""
        before = self.place
        self.follow()
        if self.place is before:
            return
        if isinstance(self.place, TableScreen):  # which has a guard of its own against late keys
            self._app.clear_notifications()  # any notice from before the deal is out of date
        elif not (asked or isinstance(before, LobbyScreen)):  # only the player leaves the lobby
            self._app.presses.changed_at = presses.now()

    def follow(self) -> None:
        """Shows the screen for wherever the server says that the player is."""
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
