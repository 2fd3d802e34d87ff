"""Saved, then shown: every frame waits here until the changes made before it are on the disk.

One commit is under way at a time. All that happens meanwhile shares the next, so a slow disk makes
batches larger, not the server slower. Each link gets one write a batch.
"""

import logging
import math
from collections.abc import Callable

from uno_protocol.codec import encode
from uno_protocol.messages import Message
from uno_server.rooms.clock import Clock
from uno_server.rooms.person import Link, Person
from uno_server.storage.store import Store

log = logging.getLogger(__name__)

_RETRY_SECONDS = 1
_STALL_SECONDS = 3  # a commit that takes longer pauses play, so that no timer runs out unseen


class Outbox:
    def __init__(self, clock: Clock, store: Store, on_pause_change: Callable[[], None]) -> None:
        self.paused = False  # the latest commit failed or hangs, and its frames are still held
        self._clock = clock
        self._store = store
        self._on_pause_change = on_pause_change
        self._committing: dict[Link, bytes] = {}  # wait for the commit that is under way
        self._waiting: dict[Link, bytes] = {}  # wait for the next
        self._ending: set[Link] = set()
        self._commit_began = math.inf
        self._flush_due = False
        store.on_change = self._flush_soon

    def send(self, link: Link, frames: bytes) -> None:
        self._waiting[link] = self._waiting.get(link, b"") + frames
        if not self._flush_due:
            self._flush_soon()

    def tell(self, player: Person, message: Message) -> None:
        if player.link:
            self.send(player.link, encode(message))

    def send_ahead(self, link: Link, frames: bytes) -> None:
        """Sends frames that show no game state, so wait only for their link's earlier frames."""
        if self.paused:
            link.write(frames)
        elif link in self._waiting:
            self._waiting[link] += frames
        elif link in self._committing:
            self._committing[link] += frames
        else:
            link.write(frames)

    def send_last(self, link: Link, frames: bytes) -> None:
        if self.paused:
            self._waiting.pop(link, None)
            self._committing.pop(link, None)
        self.send_ahead(link, frames)
        if self.held_for(link):
            self._ending.add(link)
        else:
            link.end_output()

    def held_for(self, link: Link) -> int:
        """How many bytes are waiting to be written to `link`."""
        return len(self._committing.get(link, b"")) + len(self._waiting.get(link, b""))

    def check_for_stall(self) -> None:
        if self._clock.time() - self._commit_began > _STALL_SECONDS:
            self._pause("the disk does not answer")

    def flush_now(self) -> bool:
        """Commits and waits for the disk. Returns whether everything is saved."""
        self._store.wait()
        self._flush()
        self._store.wait()
        return not self._store.has_changes

    def _flush_soon(self) -> None:
        if not self._flush_due:
            self._flush_due = True
            if self._commit_began == math.inf:  # otherwise the running commit starts the next
                self._clock.call_soon(self._flush)

    def _flush(self) -> None:
        if self._commit_began < math.inf:
            return
        self._flush_due = False
        self._committing, self._waiting = self._waiting, {}
        if self._store.has_changes:
            self._commit_began = self._clock.time()
            self._store.commit(self._committed)
        else:
            self._committed(None)

    def _committed(self, error: Exception | None) -> None:
        batch, self._committing, self._commit_began = self._committing, {}, math.inf
        if error:
            later = self._waiting
            self._waiting = later | {link: batch[link] + later.get(link, b"") for link in batch}
            self._flush_due = True
            self._clock.call_at(self._clock.time() + _RETRY_SECONDS, self._flush)
            self._pause(repr(error))
            return
        if self._flush_due:
            self._clock.call_soon(self._flush)
        for link, frames in batch.items():
            try:
                link.write(frames)
            except Exception:  # a fault on one link must hold up no other
                log.exception("a write failed")
        if self._ending:
            for link in [link for link in self._ending if not self.held_for(link)]:
                self._ending.remove(link)
                link.end_output()
        if self.paused:
            log.info("saving works again, and play goes on")
            self.paused = False
            self._on_pause_change()

    def _pause(self, reason: str) -> None:
        if not self.paused:
            log.error("cannot save (%s): play is paused until that works again", reason)
            self.paused = True
            self._on_pause_change()
