"""One game on the real engine. Built-in players move at once; it stops when a file has the turn."""

from collections.abc import Callable, Sequence
from random import Random

from msgspec.structs import replace

from uno_arena.contestants import Contestant
from uno_client.bot.turn import TurnFields, turn_fields
from uno_protocol.events import Event
from uno_protocol.messages import Hand, Table
from uno_protocol.requests import Action, Draw, NameColor, Play
from uno_protocol.settings import Rules
from uno_server import engine
from uno_server.bots import Bot, timeout_move


class RandomPlayer:
    """Picks evenly among its playable cards, the sets that they lead, colours and targets."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def choose(self, hand: Hand, table: Table) -> Action:
        rng = self._rng
        if table.naming:
            return NameColor(0, rng.choice(table.colors))
        if not hand.playable:
            return Draw(0)
        card = rng.choice([card for card in hand.cards if card in hand.playable])
        more = [mate for mate in hand.sets.get(card, ()) if rng.random() < 0.5]
        if card in hand.no_finish:
            del more[len(hand.cards) - 2 :]
        color, target = rng.choice(table.colors), rng.choice(hand.targets or [0])
        return Play(0, card, color, target, more=more)


class ArenaGame:
    """The same `deal` gives the same cards to the same seats, whoever sits there."""

    def __init__(
        self,
        rules: Rules,
        seats: list[Contestant],
        deal: str,
        number: int,
        on_move: Callable[["ArenaGame", Sequence[Event]], None] | None = None,
    ) -> None:
        self.rules, self.seats, self.number, self.on_move = rules, seats, number, on_move
        self.winners: list[int] | None = None  # once it is over
        self.moves = self.round_number = 0
        self.scores = [0] * len(seats)
        self._deal, self._rng = deal, Random(f"{deal} game {number}")
        self._deal_round()
        self._play_built_ins()

    def question(self) -> TurnFields:
        """The `Turn` of the file that is to move, with the events since it was last asked."""
        round = self.round
        news, self._told[round.turn] = self._events[self._told[round.turn] :], len(self._events)
        hand, table = engine.hand_of(round, round.turn), engine.table_of(round, 0)
        return turn_fields(hand, table, self.scores, news)

    def answer(self, action: Action) -> None:
        """Plays a file's move, or raises `Refusal` and changes nothing."""
        self._apply(action)
        if self._built_in:
            self._play_built_ins()

    def time_out(self) -> None:
        """Plays a file's turn for it, as a room does for a player who runs out of time."""
        round, seat = self.round, self.round.turn
        while True:
            hand, table = engine.hand_of(round, seat), engine.table_of(round, 0)
            self._apply(timeout_move(self.rules, hand, table, self._rng))
            # The turn goes on while a drawn card waits to be kept, or a colour to be named.
            if round.over or round.turn != seat or not (round.drawn or round.naming):
                break
        self._play_built_ins()

    def _play_built_ins(self) -> None:
        while self.winners is None and (player := self._built_in.get(self.round.turn)):
            action = player.choose(engine.hand_of(self.round, self.round.turn), self._table)
            assert action, "a bot always moves on its turn"
            # With no clock there is no race to catch anyone, so UNO is called for all.
            self._apply(replace(action, uno=True) if isinstance(action, Play) else action)

    def _deal_round(self) -> None:
        players, rules = len(self.seats), self.rules
        shuffle = Random(f"{self._deal} round {self.round_number}").shuffle
        self.round, events = engine.deal(rules, players, self.round_number % players, shuffle)
        self.round_number += 1
        self._events: list[Event] = []
        self._told = [0] * players
        self._built_in = {
            seat: RandomPlayer(self._rng)
            if who.level == "random"
            else Bot(who.level, rules, self._rng)
            for seat, who in enumerate(self.seats)
            if who.level
        }
        self._tell(events)

    def _apply(self, action: Action) -> None:
        round, seat = self.round, self.round.turn
        events = engine.apply(round, seat, action)
        self.moves += 1
        if self._built_in and (shown := engine.take_shown(round)):
            challenger = self._built_in.get(seat)
            if isinstance(challenger, Bot):
                challenger.see(shown)
        self._tell(events)
        if round.over:
            self._score()

    def _tell(self, events: list[Event]) -> None:
        self._events += events
        if self._built_in:
            self._table = engine.table_of(self.round, self.moves, events)
            for player in self._built_in.values():
                if isinstance(player, Bot):
                    player.watch(self._table)
        if self.on_move:
            self.on_move(self, events)

    def _score(self) -> None:
        round = self.round
        self.scores = [sum(pair) for pair in zip(self.scores, engine.gains(round), strict=True)]
        won = engine.champions(self.rules, self.scores, self.round_number, engine.winners(round))
        if won:
            self.winners = won
            self._tell([])
        else:
            self._deal_round()
