"""Shows what the people of seeded games and tournaments were sent, through every front end.

Nothing may raise, or show a `{placeholder}` or a `None`. What is looked at depends on the seeds
before, so a failure is repeated from the run's first seed.
"""

import itertools
import math
import re
from collections import Counter
from functools import partial
from random import Random
from unittest import mock

from tests.simulation.front_ends import FRONT_ENDS, SIZES, Replay
from tests.simulation.seeds import run_for_seconds
from tests.simulation.simulation import Simulation
from tests.simulation.tournament import TournamentSimulation
from uno_client.net.connection import LineDown
from uno_client.net.state import State
from uno_client.text.i18n import LANGUAGES, speaking
from uno_protocol.messages import Hand, Table, Welcome
from uno_protocol.requests import Leave, Remove

_UNFILLED = re.compile(r".*(\{\w*\}|None).*")


class _Departures:
    """After the end, people linger over the result, change things, and leave; so do bots."""

    def _finish(self):
        super()._finish()
        for person in self.people:
            person.idle_until = math.inf
        for leaver in self.rng.sample(self.people, len(self.people)):
            for person in self.rng.choices(self.people, k=3):
                if person.greeted:
                    person.send(person.whim())
                    self._second()
            if leaver.greeted and leaver.state.is_host:
                for bot in (seat for seat in leaver.state.room.seats if seat.bot):
                    leaver.send(Remove(bot.name))
            if leaver.greeted:
                leaver.send(Leave())
                self._second()


class _Game(_Departures, Simulation):
    pass


class _Tournament(_Departures, TournamentSimulation):
    pass


def record(seed, folder):
    """For each run of each person's client, its updates with their times."""
    recordings = []

    class RecordingState(State):
        def __init__(self):
            super().__init__()
            self.heard = []
            recordings.append(self.heard)

        def absorb(self, message, now):
            if self.heard and isinstance(message, Welcome):
                self.heard.append((LineDown(), now))
            self.heard.append((message, now))
            super().absorb(message, now)

    with mock.patch("tests.simulation.person.State", RecordingState):
        (_Tournament if seed % 4 == 3 else _Game)(seed, folder).run()
    return recordings


def _facts(state, update):
    """What a picture's shape depends on."""
    room, cup, table, result = state.room, state.tournament, state.table, state.result
    yield "update", type(update)
    yield "held", bool(room), bool(cup), bool(table), bool(state.hand), bool(result)
    yield "halted", state.online, state.halted
    if room:
        yield "room", room.phase, room.you is None, state.is_host, room.host is None
        yield "seats", min(len(room.seats), 3), len(room.seats) > 6, room.you is None
        yield "rules", room.rules.deck, bool(room.rules.teams), room.rules.is_match
    if table:
        yield "table", table.over, state.my_turn, bool(table.out), bool(table.knocked_out)
    if room and result:
        gone = set(result.names) - {seat.name for seat in room.seats}
        yield "result", result.final, result.podium, bool(gone), state.my_name in result.names
    if cup:
        yield "cup", cup.phase, cup.you is None, cup.organising, min(len(cup.entrants), 2)
    if isinstance(update, Table):
        yield from (("event", type(event)) for event in update.events)


class Novelty:
    """Drawing is slow and most states are alike, so this picks those with a new pair of facts."""

    def __init__(self):
        self._seen = set()

    def is_new(self, state, update):
        count = len(self._seen)
        self._seen.update(itertools.combinations(_facts(state, update), 2))
        return len(self._seen) > count


def check(text):
    assert not (found := _UNFILLED.search(text)), f"shown: {found[0]}"


def replay(recording, novelty, rng, ways):
    """Tells each front end every update, and looks at the novel ones in so many `ways`."""
    connections, tally = [Replay() for _ in FRONT_ENDS], Counter()
    front_ends = [kind(each, rng) for kind, each in zip(FRONT_ENDS, connections, strict=True)]
    pace = rng.choice([1, 0])  # 0: all in a burst, so that nothing passing has time to end
    for update, now in recording:
        with speaking(rng.choice(list(LANGUAGES))):
            for connection in connections:
                connection.tell(update, now * pace)
            tally["updates"] += 1
            if not isinstance(update, Hand) and novelty.is_new(connections[0].state, update):
                for front_end in front_ends:
                    for text in front_end.shown(partial(rng.sample, k=ways)):
                        check(text)
                        tally[f"looks at {type(front_end).__name__}"] += 1
    return tally


def show_seed(seed, folder, novelty):
    rng, ways = Random(seed), len(SIZES)
    return sum((replay(each, novelty, rng, ways) for each in record(seed, folder)), Counter())


if __name__ == "__main__":
    run_for_seconds("tests.simulation.screens", __doc__, partial(show_seed, novelty=Novelty()))
