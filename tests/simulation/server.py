"""The real sessions, rooms and storage, on a machine that crashes and whose disk fills up."""

import contextlib
import sqlite3
from random import Random

from tests.support.world import FakeDisk
from uno_server.network.sessions import Sessions
from uno_server.rooms.hub import Hub
from uno_server.storage.store import open_store


class Crash(BaseException):
    """The process dies here: no handler in the server may catch it."""


class DoomedDisk(FakeDisk):
    crash_at = None  # "before" or "after" the next commit

    def run(self, job):
        if self.crash_at == "before":
            raise Crash
        job()
        if self.crash_at == "after":
            raise Crash


class Server:
    """One run of the process. It is also its own clock, whose alarms die with it."""

    def __init__(self, clock, folder, seed):
        self._clock, self.time, self.alive = clock, clock.time, True
        self._files = contextlib.ExitStack()
        rng = Random(seed)
        self.disk = DoomedDisk(self)
        self.disk.seconds = rng.choice([0, 0, 0.03, 0.2])
        self.store = self._files.enter_context(open_store(folder, self.disk))
        self.sql = self.store.sql
        self.hub = Hub(self, self.store, rng)
        self.sessions = Sessions(self, self.hub, max_rate=10_000)

    def call_soon(self, callback, *args):
        return self.call_at(self.time(), callback, *args)

    def call_at(self, when, callback, *args):
        return self._clock.call_at(when, self._if_alive, callback, args)

    def _if_alive(self, callback, args):
        if self.alive:
            callback(*args)

    @property
    def place(self):
        """The simulation has only one."""
        return next(iter(self.hub.directory), None)

    @property
    def room(self):
        """The state of that room or tournament."""
        return place.state if (place := self.place) else None

    def fill_disk(self, rng):
        """SQLite refuses every write, or one table's, or only the commit that follows them."""
        tables = [row[0] for row in self.sql.execute("SELECT tbl_name FROM sqlite_master")]
        refused = rng.choice([tables, tables, [rng.choice(tables)], ["COMMIT"]])
        writes = (sqlite3.SQLITE_INSERT, sqlite3.SQLITE_DELETE, sqlite3.SQLITE_TRANSACTION)
        self.sql.set_authorizer(
            lambda action, subject, *_: (
                sqlite3.SQLITE_DENY
                if action in writes and subject in refused
                else sqlite3.SQLITE_OK
            )
        )

    def free_disk(self):
        self.sql.set_authorizer(None)

    def die(self):
        self.alive = False
        self._files.close()
