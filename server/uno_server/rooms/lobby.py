"""Sends the list of rooms to the players who follow it, with bursts of changes merged."""

from collections.abc import Callable

from uno_protocol import messages
from uno_protocol.codec import encode
from uno_protocol.requests import ListRooms
from uno_server.rooms.clock import Clock
from uno_server.rooms.outbox import Outbox
from uno_server.rooms.person import Person

_MERGE_SECONDS = 0.5
# A crowd is told a few at a time, so that moves get their turns in between.
_BATCH_SIZE = 50
_BATCH_SECONDS = 0.005


class LobbyFeed:
    def __init__(self, clock: Clock, outbox: Outbox, page: Callable[[int], messages.Lobby]) -> None:
        self._clock = clock
        self._outbox = outbox
        self._page = page
        self._followers: dict[Person, tuple[int, bytes]] = {}  # their page, as they last saw it
        self._frames: dict[int, bytes] = {}
        self._stale = self._refreshing = False

    def show(self, player: Person, request: ListRooms) -> None:
        assert player.link
        frame = self._frame(request.page)
        self._outbox.send(player.link, frame)
        self.forget(player)
        if request.follow:
            self._followers[player] = (request.page, frame)

    def forget(self, player: Person) -> None:
        self._followers.pop(player, None)

    def changed(self) -> None:
        self._frames.clear()
        self._stale = True
        if self._followers and not self._refreshing:
            self._refreshing = True
            self._clock.call_at(self._clock.time() + _MERGE_SECONDS, self._refresh)

    def _frame(self, number: int) -> bytes:
        if number not in self._frames:
            page = self._page(number)
            number = page.page  # so that asking for pages past the end fills no cache
            self._frames[number] = encode(page)
        return self._frames[number]

    def _refresh(self, waiting: list[Person] | None = None) -> None:
        if waiting is None:
            waiting, self._stale = list(self._followers), False
        for player in waiting[-_BATCH_SIZE:]:
            if player.link and player in self._followers:
                number, seen = self._followers[player]
                if (frame := self._frame(number)) != seen:
                    self._followers[player] = (number, frame)
                    self._outbox.send(player.link, frame)
        del waiting[-_BATCH_SIZE:]
        if waiting:
            self._clock.call_at(self._clock.time() + _BATCH_SECONDS, self._refresh, waiting)
            return
        self._refreshing = False
        if self._stale:
            self.changed()
