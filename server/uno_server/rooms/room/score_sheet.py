"""The evening's scores. Filed by player, they follow one who moves, leaves or returns."""

from collections.abc import Sequence

from msgspec import Struct

from uno_protocol.messages import Result, Sheet, SheetRow, Total
from uno_server.rooms.room.seats import Seat

_MOST_ROWS = 100
_MOST_PLAYERS = 64  # past this, a round's end forgets those who played longest ago


class Tally(Struct, gc=False, omit_defaults=True):
    name: str = ""  # empty until they have finished a round
    # In this game:
    score: int = 0
    earned: int = 0  # from the rounds that they won, whatever the scoring or a handicap
    handicap: bool = False  # the score was set for the game to come
    # In this room:
    wins: int = 0
    rounds: int = 0
    points: int = 0


class ScoreSheet(Struct):
    tallies: dict[bytes, Tally] = {}
    rows: list[SheetRow] = []
    games: int = 0

    def of(self, seat: Seat) -> Tally:
        return self.tallies.get(seat.owner) or Tally()

    def scores(self, seats: Sequence[Seat]) -> list[int]:
        return [self.of(seat).score for seat in seats]

    def set_score(self, seat: Seat, score: int, *, handicap: bool = False) -> None:
        tally = self._open(seat)
        tally.score, tally.handicap = score, handicap

    def forget_unplayed(self, seats: Sequence[Seat]) -> None:
        """Those who were given a score and left again, without ever finishing a round."""
        seated = {seat.owner for seat in seats}
        self.tallies = {id: t for id, t in self.tallies.items() if t.name or id in seated}

    def clear_scores(self) -> None:
        for tally in self.tallies.values():
            tally.score, tally.earned, tally.handicap = tally.score * tally.handicap, 0, False

    def add(self, seats: Sequence[Seat], result: Result) -> None:
        for number, seat in enumerate(seats):
            tally = self._open(seat)
            tally.name, tally.score = seat.name, result.scores[number]
            if seat.vacated:  # the score is kept for its player; the honours are not theirs
                continue
            tally.wins += number in result.champions
            if number in result.winners:
                tally.rounds += 1
                tally.earned += result.points
                tally.points += result.points
        self.tallies = dict([*self.tallies.items()][-_MOST_PLAYERS:])
        self.games += result.round == 1 or not self.games
        winners = [result.names[number] for number in result.winners]
        champions = [result.names[number] for number in result.champions]
        row = SheetRow(self.games, result.round, winners, result.names, [*result.gains], champions)
        self.rows = [*self.rows, row][-_MOST_ROWS:]

    def message(self) -> Sheet:
        totals = [
            Total(t.name, t.wins, t.rounds, t.points) for t in self.tallies.values() if t.name
        ]
        totals.sort(key=lambda total: (-total.wins, -total.rounds, -total.points))
        return Sheet(self.rows, totals)

    def _open(self, seat: Seat) -> Tally:
        tally = self.tallies.pop(seat.owner, Tally())
        self.tallies[seat.owner] = tally  # the latest last
        return tally
