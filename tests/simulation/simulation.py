"""One seed: a room lives through a storm of faults, and then its game has to end."""

from tests.simulation.absence import RoomClosedError
from tests.simulation.audit import Audit
from tests.simulation.person import Person
from tests.simulation.storm import Storm

_STUCK_SECONDS = 300  # with no move: longer than all the server's waits in a row
_MOST_CALM_MOVES = 200_000


class Simulation(Storm):
    def __init__(self, seed, folder, faults=True):
        super().__init__(seed, folder, faults)
        rng, self.audit = self.rng, Audit(self)
        self.seats = rng.choice([2, 2, 2, 3, 3, 4, 4, 4, rng.randint(5, 10)])
        roles = ["player"] * rng.randrange(self.seats + 1)
        roles += [role for role in ("spectator", "looker") if not faults or rng.random() < 0.3]
        names = {"player": ["mei", "ravi", "芽衣", "kim"]}
        self.people = [
            Person(self, rng.choice(names.get(role, [role])), role, folder / f"client {number}")
            for number, role in enumerate(["founder", *roles])
        ]
        for latecomer in self.people[1:]:
            latecomer.offline_until = self.clock.now + rng.choice([0, 0, 0, rng.uniform(0, 60)])

    def _finish(self):
        self._finish_game()
        self._settle()
        self.audit.check_games_recorded(self.games())
        self.tally.update(games=self.games(), moves=self.audit.ledger.move)

    def _finish_game(self):
        ledger, games = self.audit.ledger, self.games()
        first = last = ledger.move
        moved_at = self.clock.now
        while self.games() == games:
            self._second()
            if ledger.move != last:
                last, moved_at = ledger.move, self.clock.now
            if self.clock.now - moved_at >= _STUCK_SECONDS and self._is_deserted():
                raise RoomClosedError
            assert self.clock.now - moved_at < _STUCK_SECONDS, "the game is stuck"
            assert last - first < _MOST_CALM_MOVES, "the game does not end"

    def _is_deserted(self):
        """All who were seated have gone for good, while the founder slept."""
        rooms = [person.state.room for person in self.people]
        return all(room is None or room.you is None for room in rooms)
