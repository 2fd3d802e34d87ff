"""Saved, then shown: every frame waits here until the changes made before it are committed.

All that one turn of the loop did shares one commit, and each link gets one write.
"""

import logging
from collections.abc import Callable

from uno_protocol.codec import encode
from uno_protocol.messages import Message
from uno_server.errors import CannotSave
from uno_server.rooms.clock import Clock
from uno_server.rooms.player import Link, Player
from uno_server.storage.store import Store

log = logging.getLogger(__name__)

_RETRY_SECONDS = 1


class Outbox:
    def __init__(self, clock: Clock, store: Store, on_pause_change: Callable[[], None]) -> None:
        self.paused = False  # the last commit failed, and its frames are still held
        self.after_delivery: Callable[[], None] = lambda: None
        self._clock = clock
        self._store = store
        self._on_pause_change = on_pause_change
        self._waiting: list[Link] = []
        self._flush_due = False

    def send(self, link: Link, frames: bytes) -> None:
        if link.unsent:
            link.unsent += frames
            return
        link.unsent = frames
        self._waiting.append(link)
        if not self._flush_due:
            self.flush_soon()

    def tell(self, player: Player, message: Message) -> None:
        if player.link:
            self.send(player.link, encode(message))

    def send_ahead(self, link: Link, frames: bytes) -> None:
        """For frames that say nothing of a game: they overtake what a pause is holding back."""
        if link.unsent and not self.paused:
            link.unsent += frames
            return
        held, link.unsent = link.unsent, frames
        link.deliver()
        link.unsent = held

    def flush_soon(self) -> None:
        if not self._flush_due:
            self._flush_due = True
            self._clock.call_soon(self.flush)

    def flush(self) -> None:
        try:
            self._store.commit()
        except CannotSave as error:
            self._clock.call_at(self._clock.time() + _RETRY_SECONDS, self.flush)
            if not self.paused:
                log.error("cannot save (%s): play is paused until that works again", error)
                self.paused = True
                self._on_pause_change()
            return
        self._flush_due = False
        waiting, self._waiting = self._waiting, []
        for link in waiting:
            link.deliver()
        self.after_delivery()
        if self.paused:
            log.info("saving works again, and play goes on")
            self.paused = False
            self._on_pause_change()
