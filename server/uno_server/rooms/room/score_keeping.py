"""What goes into the score book, who leads by it, and for whom a won game counts.

A vacated seat has no score and no title. It gains nothing while its player is gone, but its losses
are still theirs, so that nobody escapes a bad hand by leaving and coming back.
"""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from uno_protocol.settings import Rules
from uno_server import engine
from uno_server.engine import Round
from uno_server.rooms.room.score_book import Entry, ScoreBook, Tally
from uno_server.rooms.room.score_moves import MoveLog
from uno_server.rooms.room.score_result import EndedRound, Finisher
from uno_server.rooms.room.seats import SeatState
from uno_server.storage.standings import Outcome, Share

_PLAYER_ID_BYTES = 16  # any other id is a bot's, or stands for a seat that was left behind


def enter_round(
    book: ScoreBook, round: Round, number: int, seats: Sequence[SeatState], *, endless: bool
) -> EndedRound:
    rules, winners, points = round.rules, engine.winners(round), engine.points(round)
    holders = _holders(seats)
    gains = [
        gain if seat in holders or rules.lowest_wins else min(gain, 0)
        for seat, gain in enumerate(engine.gains(round))
    ]
    champions = []
    if not endless:
        scores = [book.score(seats[seat]) + gains[seat] for seat in holders]
        firsts = [n for n, seat in enumerate(holders) if seat in winners]
        champions = [holders[n] for n in engine.champions(_apart(rules), scores, number, firsts)]
    tallies = {}
    for seat, holder in enumerate(seats):
        won = int(seat in winners and seat in holders)
        tallies[holder.owner] = Tally(gains[seat], won, int(seat in champions), won * points)
    book.lowest_wins = rules.lowest_wins
    book.add(Entry("round", book.game, number, tallies))
    finishers = [
        Finisher(
            holder.owner,
            holder.name,
            holder.tint,
            engine.cards_of(round, seat),
            engine.worth(round, seat),
            gains[seat],
            holder.vacated,
        )
        for seat, holder in enumerate(seats)
    ]
    return EndedRound(
        rules,
        book.game,
        number,
        finishers,
        out=list(round.out),
        winners=winners,
        points=points,
        final=bool(champions) or not (rules.is_match or endless),
        champions=champions,
        knocked_out=list(round.knocked_out),
        card=round.top,
    )


def leaders(book: ScoreBook, rules: Rules, seats: Sequence[SeatState]) -> list[int]:
    holders = _holders(seats)
    scores = [book.score(seats[seat]) for seat in holders]
    return [holders[place] for place in engine.leaders(_apart(rules), scores)]


def starting_score(
    book: ScoreBook, rules: Rules, seats: Sequence[SeatState], seat: int, missed_a_round: bool
) -> int:
    """Of someone who sits down in the middle of a match."""
    holders = _holders(seats)
    for partner in engine.side(rules, seat, len(seats)):
        if partner != seat and partner in holders:
            return book.score(seats[partner])
    if rules.lowest_wins and missed_a_round:  # or missing rounds would win
        return max(book.score(seats[other]) for other in holders)
    return book.score(seats[seat])


def handicaps_by_side(
    handicaps: Mapping[bytes, int], rules: Rules, seats: Sequence[SeatState]
) -> dict[bytes, int]:
    """A handicap goes with whoever was named, to their team. Of two in a team, the later holds."""
    owners, scores = [seat.owner for seat in seats], {}
    for owner, score in handicaps.items():
        if owner in owners:
            for partner in engine.side(rules, owners.index(owner), len(seats)):
                scores[owners[partner]] = score
    return {owner: scores[owner] for owner in owners if scores.get(owner)}


def outcome(book: ScoreBook, moves: MoveLog, ended: EndedRound | None) -> Outcome:
    """It counts for all who made a move. Only those who stayed and played can have won it.

    `ended` is its last round; none if everyone left before that.
    """
    champions = [ended.finishers[seat].owner for seat in ended.champions] if ended else []
    shares = [
        Share(
            id,
            book.names[id],
            won=count.played and id in champions,
            points=book.tally(id).earned if count.played else 0,
        )
        for id, count in moves.by_owner.items()
        if count.own and _is_person(id) and id in book.names
    ]
    if ended is None:
        return Outcome([], [], shares, abandoned=True)
    won = {share.player for share in shares if share.won}
    winners = [book.names[id] for id in champions if id in won or not _is_person(id)]
    return Outcome(winners, [finisher.name for finisher in ended.finishers], shares)


def _holders(seats: Sequence[SeatState]) -> list[int]:
    return [number for number, seat in enumerate(seats) if not seat.vacated]


def _apart(rules: Rules) -> Rules:
    """Partners' scores are level, so any of the seats can be ranked without the others."""
    return replace(rules, teams=False)


def _is_person(id: bytes) -> bool:
    return len(id) == _PLAYER_ID_BYTES
