"""A server and its people, under faults of every kind until the calm comes."""

import contextlib
import math
from collections import Counter
from random import Random

from tests.simulation.absence import RoomClosedError
from tests.simulation.fault_log import FaultLog
from tests.simulation.server import Crash, Server
from tests.support.world import FakeClock, World
from uno_protocol.requests import Leave

_SETTLING_SECONDS = 60


class Storm:
    """A subclass gives it `people`, an `audit`, and `_finish`, which runs in the calm."""

    def __init__(self, seed, folder, faults):
        self.rng = rng = Random(seed)
        self.clock, self._folder = FakeClock(), folder
        self.tally = Counter()
        self.stormy = faults
        self._first_deal_at = self.clock.now + 3
        self._calm_at = self.clock.now + rng.uniform(20, 300)
        self._faults_a_second = rng.choice([0.05, 0.2, 0.6])
        self._disk_full_until = self._down_until = math.inf

    def run(self):
        """Raises `AssertionError` at the first broken promise."""
        with self.audit.watching(), FaultLog() as self._log:
            self._boot()
            try:
                while self.stormy and self.clock.now < self._calm_at:
                    awake = any(person.wire for person in self.people)
                    if awake and self.server.alive and self.rng.random() < self._faults_a_second:
                        self._fault()
                    self._second()
                self._calm_down()
                self._finish()
            except RoomClosedError:
                self.tally["rooms that everyone left"] += 1
            finally:
                self.server.die()
                for person in self.people:
                    person.quit()
        return self

    def wants_a_deal(self):
        return self.clock.now >= self._first_deal_at

    def games(self):
        return self.server.sql.execute("SELECT coalesce(max(key), 0) FROM results").fetchone()[0]

    def _boot(self):
        self.server = Server(self.clock, self._folder, self.rng.random())
        self._disk_full_until = self._down_until = math.inf
        self.audit.restarted()

    def _stop_server(self):
        self.server.die()
        self._disk_full_until = math.inf
        self._down_until = self.clock.now + self.rng.choice([0, 0, 3, 30])

    def _second(self):
        if self.clock.now >= self._down_until:
            self._boot()
        if self.clock.now >= self._disk_full_until:
            self.server.free_disk()
            self._disk_full_until = math.inf
        for person in self.people:
            person.tick()
        try:
            self.clock.advance(1)
        except Crash:
            self.tally[f"crashes {self.server.disk.crash_at} a commit"] += 1
            self._stop_server()
        finally:  # a fault that the server survived is the cause of whatever followed
            self._log.raise_first()
        self.audit.check_each_second()

    def _fault(self):
        rng, now, person = self.rng, self.clock.now, self.rng.choice(self.people)
        if rng.random() < 0.15:
            self._server_fault()
            return
        if not person.greeted:
            return
        kinds = ["drops", "late closes", "stalls", "killed clients", "idle spells", "dead lines"]
        kinds += ["wrong servers", "changed addresses", "sleeps", "sleeps", "gifts"]
        kinds += ["nights"] * (rng.random() < 0.1)
        kinds += ["whims"] * 5 + ["leavings"] * (person.role != "founder")
        kind, seconds = rng.choice(kinds), rng.choice([0, 2, 15, 25, 70]) * rng.uniform(0.5, 1.5)
        self.tally[kind] += 1
        match kind:
            case "drops" | "killed clients" | "wrong servers" | "changed addresses":
                person.wire.dead = True
                person.hang_up()
                person.offline_until = now + seconds
                if kind == "changed addresses":
                    person.address = f"192.0.2.{rng.randrange(256)}"
                if kind != "drops":
                    person.restart()
                if kind == "wrong servers":
                    with contextlib.closing(
                        World(self._folder / "wrong", rng.random())
                    ) as stranger:
                        person.visit(stranger)
            case "sleeps":
                self._put_to_sleep(person, rng.choice([1, 70, 600]))
            case "nights":
                seconds = rng.choice([600, 600, 3700])
                self._calm_at += seconds
                for sleeper in self.people:
                    self._put_to_sleep(sleeper, seconds + rng.uniform(0, 90))
            case "gifts":
                for host in self.people:
                    if host.greeted and (gift := host.gift()):
                        host.send(gift)
            case "late closes":
                person.wire.stall(rng.uniform(0, 5))
                person.send(person.whim())
                person.hang_up(late_by=seconds)
            case "dead lines":
                person.wire.dead = True
            case "stalls":
                person.wire.stall(seconds / 2)
            case "idle spells":
                person.idle_until = now + seconds * 2
            case "whims":
                person.send(person.whim())
            case "leavings" if rng.random() < 0.3:  # for good, and without a word
                person.hang_up()
                person.quit()
                self.people.remove(person)
            case "leavings":
                person.send(Leave())
                person.idle_until = now + seconds

    def _put_to_sleep(self, person, seconds):
        """As a phone whose screen is locked."""
        person.hang_up()
        person.offline_until = self.clock.now + seconds

    def _server_fault(self):
        kind = self.rng.choice(["before", "before", "after", "full disks", "kills", "shutdowns"])
        if kind in ("before", "after"):
            self.server.disk.crash_at = kind
            return
        self.tally[kind] += 1
        if kind == "full disks":
            self.server.fill_disk(self.rng)
            self._disk_full_until = self.clock.now + self.rng.choice([1, 5, 40])
            return
        if kind == "shutdowns":
            self.server.disk.crash_at = None
            self.server.sessions.shut_down()
        self._stop_server()

    def _calm_down(self):
        self.stormy, self.server.disk.crash_at = False, None
        for person in self.people:
            person.idle_until = 0
            person.offline_until = min(person.offline_until, self.clock.now + 70)
        while not self.server.alive or self.clock.now < self._disk_full_until < math.inf:
            self._second()

    def _settle(self):
        """In the end, everyone who is there has been held to the server's truth."""
        unchecked = [person for person in self.people if person.wire]
        for _ in range(_SETTLING_SECONDS):
            unchecked = [person for person in unchecked if not person.compare()]
            if not unchecked:
                return
            self._second()
        raise AssertionError(f"{unchecked[0].name} never got back")
