"""The latest finished round, and the result that it makes together with the score book."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from uno_protocol.cards import Card, sort_cards
from uno_protocol.messages import Placing, Result
from uno_protocol.settings import Rules
from uno_server import engine
from uno_server.rooms.room.score_book import ScoreBook, Tally
from uno_server.rooms.room.seats import SeatState


class Finisher(Struct, gc=False):
    """A seat as the round left it."""

    owner: bytes
    name: str
    tint: int
    cards: list[Card]
    worth: int
    gain: int
    vacated: bool = False


class EndedRound(Struct):
    """A copy of all that a result needs, since seats and rules may change before the next deal."""

    rules: Rules
    game: int
    round: int
    finishers: list[Finisher]  # by seat
    out: list[int]
    winners: list[int]
    points: int
    final: bool
    champions: list[int] = []
    knocked_out: list[int] = []
    card: Card | None = None

    def result(self, book: ScoreBook, seats: Sequence[SeatState]) -> Result:
        """Builds the result: for those seated now in mid-match, or as a finished game ended."""
        if self.final:
            holders, latecomers = {f.owner for f in self.finishers if not f.vacated}, []
        else:
            holders, dealt = {s.owner for s in seats if not s.vacated}, self._owners()
            latecomers = [n for n, s in enumerate(seats) if not (s.vacated or s.owner in dealt)]
        totals = book.totals_of(self.game)
        scores = {owner: totals.get(owner, Tally()).score for owner in holders}
        rows = [self._row(n, book, scores.get(f.owner)) for n, f in enumerate(self.finishers)]
        for number in latecomers:
            seat, team = seats[number], self.rules.team_of(number)
            rows.append(
                Placing(0, seat.name, None, [], 0, 0, scores[seat.owner], team=team, tint=seat.tint)
            )
        return Result(
            out=self.out,
            winners=self.winners,
            names=[row.name for row in rows[: len(self.finishers)]],
            hands=[finisher.cards for finisher in self.finishers],
            points=self.points,
            scores=[scores.get(owner, 0) for owner in self._owners()],
            round=self.round,
            final=self.final,
            gains=[finisher.gain for finisher in self.finishers],
            champions=self.champions,
            game=self.game,
            placings=self._ranked(rows),
            card=self.card,
            match=self.rules.is_match,
            lowest_wins=self.rules.lowest_wins,
            podium=self.final and self.rules.is_match,
        )

    def _owners(self) -> list[bytes]:
        return [finisher.owner for finisher in self.finishers]

    def _row(self, seat: int, book: ScoreBook, score: int | None) -> Placing:
        finisher = self.finishers[seat]
        return Placing(
            rank=0,
            name=book.shown_names().get(finisher.owner, finisher.name),
            seat=seat,
            cards=sort_cards(finisher.cards),
            worth=finisher.worth,
            gain=finisher.gain,
            score=score,
            won_round=seat in self.winners,
            champion=seat in self.champions,
            knocked_out=seat in self.knocked_out,
            team=self.rules.team_of(seat),
            tint=finisher.tint,
        )

    def _ranked(self, rows: list[Placing]) -> list[Placing]:
        """Ranks and sorts the rows. A team takes one place, whatever its size."""
        keys = [
            self._match_key(row) if self.rules.is_match else self._round_key(row) for row in rows
        ]
        rivals = set(keys) if self.rules.teams else keys
        ranked = [
            replace(row, rank=1 + sum(rival < key for rival in rivals))
            for row, key in zip(rows, keys, strict=True)
        ]
        return sorted(ranked, key=lambda row: (row.rank, row.team or 0, not row.won_round))

    def _match_key(self, row: Placing) -> tuple[int, ...]:
        if row.score is None:
            return (1,)
        return 0, row.score if self.rules.lowest_wins else -row.score

    def _round_key(self, row: Placing) -> tuple[int, ...]:
        """Those who went out come first, then the rest by their cards, then the knocked out."""
        assert row.seat is not None
        if row.won_round:
            return (0,)
        if row.seat in self.out:
            return 1, self.out.index(row.seat)
        if row.knocked_out:
            return 3, -self.knocked_out.index(row.seat)  # the first knocked out is last
        side = engine.side(self.rules, row.seat, len(self.finishers))
        return 2, sum(self.finishers[seat].worth for seat in side)
