"""Who plays each deal, so that all play as often and meet each other as often."""

from array import array
from collections import Counter
from random import Random

from uno_arena.contestants import Contestant, filler


class Rota:
    """Each deal is played once for each rotation, in which everyone moves on by one seat.

    A chair is one bot's place in one deal, whichever seat the rotation gives it.
    """

    def __init__(
        self, contestants: list[Contestant], players: int, deals: int, rng: Random
    ) -> None:
        self._contestants, self._players, self._rng = contestants, players, rng
        # By chair: the index of its contestant (-1 for nobody yet), and their games and wins in it.
        self._who = array("h", [-1]) * (players * deals)
        self._games, self._wins = bytearray(players * deals), bytearray(players * deals)
        self._deals: Counter[int] = Counter()
        self._meetings: Counter[tuple[int, int]] = Counter()

    def seat(self, deal: int, rotation: int) -> list[Contestant]:
        """The bots of a game, by seat. Fills each chair that is new or whose bot was set aside."""
        chairs = self._chairs(deal, rotation)
        empty = [c for c in chairs if self._who[c] < 0 or self._contestants[self._who[c]].set_aside]
        seated = [self._who[chair] for chair in chairs if chair not in empty]
        self._rng.shuffle(empty)
        for chair in empty:
            seated.append(newcomer := self._choose(seated))
            self._who[chair], self._games[chair], self._wins[chair] = newcomer, 0, 0
        return [self._contestants[self._who[chair]] for chair in chairs]

    def record(self, deal: int, rotation: int, winners: list[int]) -> None:
        for seat, chair in enumerate(self._chairs(deal, rotation)):
            who, won = self._contestants[self._who[chair]], seat in winners
            who.record.add(won, self._games[chair], self._wins[chair])
            self._games[chair] += 1
            self._wins[chair] += won

    def _chairs(self, deal: int, rotation: int) -> list[int]:
        players = self._players
        return [deal * players + (seat + rotation) % players for seat in range(players)]

    def _choose(self, seated: list[int]) -> int:
        """Of the bots that have had the fewest deals, the one that has met `seated` least."""
        contestants = self._contestants
        free = [n for n, each in enumerate(contestants) if not each.set_aside and n not in seated]
        if not free:
            free = [len(contestants)]
            contestants.append(filler(contestants))
        fewest = min(self._deals[n] for n in free)
        due = [n for n in free if self._deals[n] <= fewest + 1]
        self._rng.shuffle(due)
        chosen = min(due, key=lambda n: (sum(self._meetings[n, m] for m in seated), self._deals[n]))
        self._deals[chosen] += 1
        self._meetings.update(pair for m in seated for pair in ((chosen, m), (m, chosen)))
        return chosen
