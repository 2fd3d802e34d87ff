"""The engine's rounds, strung into games: the phase, the move number, pauses and the score."""

from collections.abc import Sequence
from random import Random

from msgspec import Struct, field

from uno_protocol.events import Event
from uno_protocol.messages import UNDER_WAY, Message, Notice, Phase, Result, ScoreSet, Shown
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Action, CallUno, Catch
from uno_protocol.settings import Rules
from uno_server import engine
from uno_server.engine import Round
from uno_server.rooms.room.score_sheet import ScoreSheet
from uno_server.rooms.room.seats import Seat

_NOT_MOVES = (CallUno, Catch)


class Move(Struct, frozen=True, gc=False):
    """A deal or an action, which the room has yet to tell of."""

    events: Sequence[Event]
    seat: int | None = None  # none for a deal
    shown: Shown | None = None  # for that seat alone

    @property
    def is_deal(self) -> bool:
        return self.seat is None


class Match(Struct, dict=True):
    phase: Phase = "waiting"
    move: int = 0  # while there is a round, the number saved with it is the newer
    round_number: int = 0
    first: int = 0  # the seat that opened the round
    dealt_to: list[bytes] = []  # the seats' owners at the latest deal
    people: int = 0  # dealt into this game, less those whom the host removed
    result: Result | None = None
    paused_by: str | None = None
    pauses_used: tuple[bytes, ...] = ()  # by whom, in this round
    sheet: ScoreSheet = field(default_factory=ScoreSheet)

    def __post_init__(self) -> None:
        # Saved apart, or not at all:
        self.round: Round | None = None  # kept after it ends, until the seats or rules change
        self._untold_move: Move | None = None
        self._untold_news: list[Message] = []

    def restore(self, move: int, round: Round) -> None:
        self.move, self.round = move, round

    @property
    def under_way(self) -> bool:
        return self.phase in UNDER_WAY

    @property
    def turn(self) -> int | None:
        return self.round.turn if self.round and not self.round.over else None

    def take_move(self) -> Move | None:
        move, self._untold_move = self._untold_move, None
        return move

    def take_news(self) -> list[Message]:
        news, self._untold_news = self._untold_news, []
        return news

    def deal(self, rules: Rules, seats: Sequence[Seat], rng: Random) -> None:
        """The first round, the next one of a match, or a rematch."""
        if self.phase == "between":
            self.first = (self.first + 1) % len(seats)
        else:
            self.first = rng.randrange(len(seats))
            self._clear_game()
        self.round, events = engine.deal(rules, len(seats), self.first, rng.shuffle)
        self.phase, self.result, self.paused_by, self.pauses_used = "playing", None, None, ()
        self.move += 1
        self.round_number += 1
        self.dealt_to = [seat.owner for seat in seats]
        self.people = max(self.people, sum(not seat.bot for seat in seats))
        self._untold_move = Move(events)

    def act(self, seats: Sequence[Seat], seat: int, action: Action, *lead_in: Event) -> None:
        round = self.round
        if round is None:
            raise Refusal(Code.NO_GAME if self.phase == "waiting" else Code.ROUND_OVER)
        if self.paused_by is not None:
            raise Refusal(Code.PAUSED)
        if action.move != self.move:
            raise Refusal(Code.STALE)
        events = engine.apply(round, seat, action)
        self.move += not isinstance(action, _NOT_MOVES)
        four, round.shown = round.shown, None
        shown = Shown(four.seat, four.rest_of_hand) if four else None
        self._untold_move = Move([*lead_in, *events] if lead_in else events, seat, shown)
        if round.over:
            self._score(round, seats)

    def end(self, rules: Rules, seats: Sequence[Seat]) -> None:
        """Early, with no winner."""
        if not self.under_way:
            raise Refusal(Code.NO_GAME)
        if (round := self.round) and not round.over:
            round.over = True
            self._untold_news.append(engine.table_of(round, self.move))
        scores = self.sheet.scores(seats)
        leaders = engine.leaders(rules, scores) if len(set(scores)) > 1 else []
        names, score = [seats[seat].name for seat in leaders], scores[leaders[0]] if leaders else 0
        self._untold_news.append(Notice("game_ended", names, score))
        self._clear_game()
        self.phase, self.round, self.result, self.paused_by = "waiting", None, None, None

    def may_pause(self, id: bytes, host: bytes) -> bool:
        return self.under_way and (id == host or id not in self.pauses_used)

    def pause(self, seat: Seat, host: bytes) -> None:
        if self.paused_by is not None:
            return
        if not self.may_pause(seat.owner, host):
            raise Refusal(Code.PAUSE_USED if self.under_way else Code.NO_GAME)
        self.paused_by = seat.name
        if seat.owner != host:
            self.pauses_used += (seat.owner,)

    def resume(self) -> None:
        self.paused_by = None

    def set_score(
        self, rules: Rules, seats: Sequence[Seat], seat: int, score: int, by: str
    ) -> None:
        """Partners share one total."""
        if self.phase == "playing":
            raise Refusal(Code.NOT_BETWEEN_ROUNDS)
        for partner in engine.side(rules, seat, len(seats)):
            self.sheet.set_score(seats[partner], score, handicap=not self.under_way)
        self._untold_news.append(ScoreSet(seats[seat].name, score, by))

    def welcome(self, rules: Rules, seats: Sequence[Seat], seat: int) -> None:
        """For someone who sits down between rounds, and never gets the score of a bot."""
        scores = self.sheet.scores(seats)
        if partners := [other for other in engine.side(rules, seat, len(seats)) if other != seat]:
            self.sheet.set_score(seats[seat], scores[partners[0]])
        elif rules.lowest_wins and seats[seat].owner not in self.dealt_to:
            self.sheet.set_score(seats[seat], max(scores))  # or missing rounds would win

    def discount_person(self) -> None:
        """Beating the bot in the seat of someone who was removed is not beating them."""
        self.people -= 1

    def fit(self, rules: Rules, seats: Sequence[Seat]) -> None:
        """Forgets what no longer goes with the seats and the rules."""
        self.sheet.forget_unplayed(seats)
        owners = [seat.owner for seat in seats]
        if self.round and (self.round.rules != rules or self.dealt_to != owners):
            self.round = None

    def _clear_game(self) -> None:
        self.round_number = self.people = 0
        self.sheet.clear_scores()

    def _score(self, round: Round, seats: Sequence[Seat]) -> None:
        winners, gains = engine.winners(round), engine.gains(round)
        scores = [sum(pair) for pair in zip(self.sheet.scores(seats), gains, strict=True)]
        champions = engine.champions(round.rules, scores, self.round_number, winners)
        self.result = Result(
            out=list(round.out),
            winners=winners,
            names=[seat.name for seat in seats],
            hands=round.hands,
            points=engine.points(round),
            scores=scores,
            round=self.round_number,
            final=bool(champions),
            gains=gains,
            champions=champions,
        )
        self.phase = "over" if champions else "between"
        self.sheet.add(seats, self.result)
        self._untold_news += [self.result, self.sheet.message()]
