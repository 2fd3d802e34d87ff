"""The engine's rounds, strung into games: the phase, the move number, pauses and the score."""

from collections.abc import Sequence
from random import Random

from msgspec import Struct, field
from msgspec.structs import replace

from uno_protocol.events import Event, TimedOut
from uno_protocol.labels import fold
from uno_protocol.messages import UNDER_WAY, Message, Notice, Phase, Result, ScoreSet, Sheet, Shown
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Action, CallUno, Catch
from uno_protocol.settings import Rules
from uno_server import engine
from uno_server.engine import Round
from uno_server.rooms.room import score_keeping
from uno_server.rooms.room.score_book import ScoreBook
from uno_server.rooms.room.score_keeping import MoveLog
from uno_server.rooms.room.score_result import EndedRound
from uno_server.rooms.room.seats import SeatState
from uno_server.storage.standings import Outcome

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
    move: int = 0  # on loading, the number saved with the round overrides this
    round_number: int = 0
    first: int = 0  # the seat that opened the round
    dealt_to: list[bytes] = []  # the seats' owners at the latest deal
    ended: EndedRound | None = None  # the finished round, until the next deal
    paused_by: str | None = None
    pauses_used: tuple[bytes, ...] = ()  # the players who have paused this round
    book: ScoreBook = field(default_factory=ScoreBook)
    handicaps: dict[bytes, int] = {}  # for the next game, by the owner whom the host named
    moves: MoveLog = field(default_factory=MoveLog)
    endless: bool = False  # no score wins the game, as at a tournament's table

    def __post_init__(self) -> None:
        # Saved apart, or not at all:
        self.round: Round | None = None  # kept after it ends, until the seats or rules change
        self.result: Result | None = None
        self.score_sheet = Sheet([], [])
        self._fitted_to: object = None
        self._untold_move: Move | None = None
        self._untold_news: list[Message] = []
        self._unrecorded: Outcome | None = None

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

    def take_finished(self) -> Outcome | None:
        """Returns the outcome of a game that was won or abandoned, once."""
        outcome, self._unrecorded = self._unrecorded, None
        return outcome

    def deal(self, rules: Rules, seats: Sequence[SeatState], rng: Random) -> None:
        """Deals a game's first round, the next round of a match, or a rematch."""
        if self.phase == "between":
            self.first = (self.first + 1) % len(seats)
        else:
            self.first = rng.randrange(len(seats))
            self._enter_handicaps(rules, seats)
            self.round_number, self.handicaps, self.moves = 0, {}, MoveLog()
        self.round, events = engine.deal(rules, len(seats), self.first, rng.shuffle)
        self.phase, self.ended, self.paused_by, self.pauses_used = "playing", None, None, ()
        self.move += 1
        self.round_number += 1
        self.dealt_to = [seat.owner for seat in seats]
        self.moves.start_round(len(seats))
        self._untold_move = Move(events)
        self._show_scores(seats)

    def act(
        self,
        seats: Sequence[SeatState],
        seat: int,
        action: Action,
        by_person: bool,
        timed_out: bool,
    ) -> None:
        """Applies the action and scores the round if it ends, or refuses and changes nothing."""
        round = self.round
        if round is None:
            raise Refusal(Code.NO_GAME if self.phase == "waiting" else Code.ROUND_OVER)
        if self.paused_by is not None:
            raise Refusal(Code.PAUSED)
        if action.move != self.move:
            raise Refusal(Code.STALE)
        events = engine.apply(round, seat, action)
        if not isinstance(action, _NOT_MOVES):
            self.move += 1
            (self.moves.own if by_person else self.moves.covered)[seat] += 1
        shown = engine.take_shown(round)
        self._untold_move = Move([TimedOut(seat), *events] if timed_out else events, seat, shown)
        if round.over:
            self._score(round, seats)

    def end(self, rules: Rules, seats: Sequence[SeatState]) -> None:
        """Ends the game early, with no winner."""
        if not self.under_way:
            raise Refusal(Code.NO_GAME)
        if self.round and not self.round.over:
            table = engine.table_of(self.round, self.move)
            self._untold_news.append(replace(table, turn=None, over=True))
        leaders = [seats[number] for number in score_keeping.leaders(self.book, rules, seats)]
        if len(leaders) == sum(not seat.vacated for seat in seats):
            leaders = []  # all are level
        score = self.book.score(leaders[0]) if leaders else 0
        self._untold_news.append(Notice("game_ended", [seat.name for seat in leaders], score))
        self.book.turn_page()
        self.phase, self.round_number, self.paused_by = "waiting", 0, None
        self.round = self.ended = None
        self._show_scores(seats)

    def abandon(self) -> None:
        """Counts a closing room's unfinished game as played, so that leaving erases no loss."""
        if self.phase == "playing":
            self.moves.end_round(self.dealt_to)
        if self.under_way:
            self._unrecorded = score_keeping.outcome(self.book, self.moves, None)

    def may_pause(self, id: bytes, host: bytes) -> bool:
        return self.under_way and (id == host or id not in self.pauses_used)

    def pause(self, seat: SeatState, host: bytes) -> None:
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
        self, rules: Rules, seats: Sequence[SeatState], seat: int, score: int, by: str
    ) -> None:
        """Corrects a side's score or, outside a game, sets its handicap for the next."""
        if self.phase == "playing":
            raise Refusal(Code.NOT_BETWEEN_ROUNDS)
        if seats[seat].vacated:
            raise Refusal(Code.NO_SUCH_SEAT)
        side = [seats[partner].owner for partner in engine.side(rules, seat, len(seats))]
        if self.under_way:
            self.book.set_scores("correction", self.round_number, side, score)
        else:
            self.handicaps = {id: given for id, given in self.handicaps.items() if id not in side}
            self.handicaps[seats[seat].owner] = score
            self._enter_handicaps(rules, seats)
        self._untold_news.append(ScoreSet(seats[seat].name, score, by))
        self._show_scores(seats)

    def welcome(self, rules: Rules, seats: Sequence[SeatState], seat: int) -> None:
        """Gives someone who sits down between rounds a starting score, never the bot's."""
        missed_a_round = seats[seat].owner not in self.dealt_to
        score = score_keeping.starting_score(self.book, rules, seats, seat, missed_a_round)
        self.book.set_scores("handicap", self.round_number, [seats[seat].owner], score)
        self._show_scores(seats)

    def reassign(self, old: bytes, new: bytes) -> bytes:
        """Moves all that is filed under `old` to `new`, so that a given seat keeps its score.

        Returns the unused id under which `new`'s own part in this game is put aside.
        """
        aside = new + b" before"
        while aside in self.dealt_to or aside in self.book.names:
            aside += b"'"
        if new in self.dealt_to or self.book.is_in_game(new):
            self._refile(new, aside)
        self._refile(old, new)
        return aside

    def reclaim(self, seats: Sequence[SeatState], id: bytes, name: str) -> None:
        """Gives a seat vacated under 0.1.0, which saved no owner, to the player of that name."""
        for seat in seats:
            nameless = seat.vacated and seat.owner.startswith(b"bot ")
            if nameless and fold(seat.name) == fold(name) and not self.book.is_in_game(id):
                self._refile(seat.owner, id)
                seat.owner = id

    def rename(self, id: bytes, name: str) -> None:
        """Renames whoever paused the game. `fit` renames them in the result and the sheet."""
        if self.paused_by is not None and self.paused_by == self.book.names.get(id):
            self.paused_by = name

    def fit(self, rules: Rules, seats: Sequence[SeatState]) -> None:
        """Brings the round, handicaps and scores into line with changed seats or rules."""
        now = rules, [(seat.owner, seat.name, seat.vacated) for seat in seats]
        if now == self._fitted_to:
            return
        self._fitted_to = now
        owners = [seat.owner for seat in seats]
        if self.round and (self.round.rules != rules or self.dealt_to != owners):
            self.round = None
        if self.handicaps:
            self.handicaps = {id: given for id, given in self.handicaps.items() if id in owners}
            self._enter_handicaps(rules, seats)
        self._show_scores(seats)

    def _enter_handicaps(self, rules: Rules, seats: Sequence[SeatState]) -> None:
        self.book.start_game(score_keeping.handicaps_by_side(self.handicaps, rules, seats))

    def _refile(self, old: bytes, new: bytes) -> None:
        self.book.refile(old, new)
        self.moves.refile(old, new)
        self.dealt_to = [new if id == old else id for id in self.dealt_to]
        self.pauses_used = tuple(new if id == old else id for id in self.pauses_used)
        self.handicaps = {new if id == old else id: given for id, given in self.handicaps.items()}
        for finisher in self.ended.finishers if self.ended else ():
            if finisher.owner == old:
                finisher.owner = new

    def _score(self, round: Round, seats: Sequence[SeatState]) -> None:
        self.moves.end_round([seat.owner for seat in seats])
        self.ended = score_keeping.enter_round(
            self.book, round, self.round_number, seats, endless=self.endless
        )
        self.phase = "over" if self.ended.final else "between"
        if self.ended.final:
            self._unrecorded = score_keeping.outcome(self.book, self.moves, self.ended)
        self._show_scores(seats)

    def _show_scores(self, seats: Sequence[SeatState]) -> None:
        """Works out the result and the sheet, and tells of each if it has changed."""
        self.book.note_seats(seats)
        result = self.ended.result(self.book, seats) if self.ended else None
        sheet = self.book.message()
        if result and result != self.result:
            self._untold_news.append(result)
        if sheet != self.score_sheet:
            self._untold_news.append(sheet)
        self.result, self.score_sheet = result, sheet
