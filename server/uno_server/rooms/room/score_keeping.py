"""What goes into the score book, who leads by it, and for whom a won game counts.

A vacated seat has no score and no title. It gains nothing while its player is gone, but its losses
are still theirs, so that nobody escapes a bad hand by leaving and coming back.
"""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from uno_protocol.settings import Rules
from uno_server import engine
from uno_server.engine import Round
from uno_server.rooms.room.score_book import Entry, ScoreBook, Tally
from uno_server.rooms.room.score_result import EndedRound, Finisher
from uno_server.rooms.room.seats import SeatState
from uno_server.storage.standings import Outcome, Share

_PLAYER_ID_BYTES = 16  # any other id is a bot's, or stands for a seat that was left behind


def enter_round(
    book: ScoreBook, round: Round, number: int, seats: Sequence[SeatState], *, endless: bool
) -> EndedRound:
    rules, winners, points = round.rules, engine.winners(round), engine.points(round)
    holders = _holders(seats)
    gains = _gains(round, holders, to_a_target=rules.goal == "points" and not endless)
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


def _gains(round: Round, holders: list[int], *, to_a_target: bool) -> list[int]:
    """What the round adds to each seat's score, given that a vacated seat wins nothing."""
    gains = [
        gain if seat in holders or round.rules.lowest_wins else min(gain, 0)
        for seat, gain in enumerate(engine.gains(round))
    ]
    if to_a_target and set(holders).isdisjoint(engine.winners(round)):
        # Points that went to nobody would sink everyone, and the target never be reached.
        return [max(gain, 0) for gain in gains]
    return gains


def leaders(book: ScoreBook, rules: Rules, seats: Sequence[SeatState]) -> list[int]:
    holders = _holders(seats)
    scores = [book.score(seats[seat]) for seat in holders]
    return [holders[place] for place in engine.leaders(_apart(rules), scores)]


def starting_score(
    book: ScoreBook, rules: Rules, seats: Sequence[SeatState], seat: int, missed_a_round: bool
) -> int:
    """The score that someone starts with who sits down in the middle of a match."""
    holders = _holders(seats)
    for partner in engine.side(rules, seat, len(seats)):
        if partner != seat and partner in holders:
            return book.score(seats[partner])
    if rules.lowest_wins and missed_a_round:  # or sitting rounds out would win the match
        return max(book.score(seats[other]) for other in holders)
    return book.score(seats[seat])


def handicaps_by_side(
    handicaps: Mapping[bytes, int], rules: Rules, seats: Sequence[SeatState]
) -> dict[bytes, int]:
    """Gives each handicap to its owner's whole team. Of two in a team, the later holds."""
    owners, scores = [seat.owner for seat in seats], {}
    for owner, score in handicaps.items():
        if owner in owners:
            for partner in engine.side(rules, owners.index(owner), len(seats)):
                scores[owners[partner]] = score
    return {owner: scores[owner] for owner in owners if scores.get(owner)}


class MoveCount(Struct, frozen=True, gc=False, array_like=True):
    own: int = 0  # made by the seat's person
    covered: int = 0  # made by a bot, or by the clock

    def __add__(self, other: "MoveCount") -> "MoveCount":
        return MoveCount(self.own + other.own, self.covered + other.covered)

    @property
    def played(self) -> bool:
        """Whether the person made at least half of the moves."""
        return self.own >= self.covered


class MoveLog(Struct, dict=True):
    """Who made each seat's moves in one game, and so for whom the game counts."""

    by_owner: dict[bytes, MoveCount] = {}  # in its finished rounds

    def __post_init__(self) -> None:
        # By seat, in the round being played. Every move changes them, so they are saved with it.
        self.own: list[int] = []
        self.covered: list[int] = []

    def of(self, owner: bytes) -> MoveCount:
        return self.by_owner.get(owner, MoveCount())

    def start_round(self, seats: int) -> None:
        self.own, self.covered = [0] * seats, [0] * seats

    def end_round(self, owners: Sequence[bytes]) -> None:
        for owner, own, covered in zip(owners, self.own, self.covered, strict=True):
            self.by_owner[owner] = self.of(owner) + MoveCount(own, covered)
        self.start_round(len(owners))

    def refile(self, old: bytes, new: bytes) -> None:
        if old in self.by_owner:
            self.by_owner[new] = self.of(new) + self.by_owner.pop(old)


def outcome(book: ScoreBook, moves: MoveLog, ended: EndedRound | None) -> Outcome:
    """Sums up a game for all who made a move. Only those who stayed and played can have won.

    `ended` is the game's last round, or None if everyone left before that.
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
    """The numbers of the seats that are not vacated."""
    return [number for number, seat in enumerate(seats) if not seat.vacated]


def _apart(rules: Rules) -> Rules:
    """The rules without teams. Partners' scores are level, so seats can be ranked singly."""
    return replace(rules, teams=False)


def _is_person(id: bytes) -> bool:
    return len(id) == _PLAYER_ID_BYTES
