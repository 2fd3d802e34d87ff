"""A bot's contract: the `Turn` that `choose` is given, and the move that its answer stands for."""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

from msgspec import Struct

from uno_protocol.cards import KNOWN_COLORS, Card, Color, kind_of
from uno_protocol.events import Event, Played
from uno_protocol.messages import Hand, Table
from uno_protocol.requests import Challenge, Draw, NameColor, Pass, Play
from uno_protocol.settings import Rules

BotMove: TypeAlias = Play | Draw | Pass | Challenge | NameColor
TurnFields: TypeAlias = tuple[Any, ...]

_COLOR_WORDS = {
    **{word: word[0] for word in ("RED", "YELLOW", "GREEN", "BLUE")},
    **{word: word[0] for word in ("PINK", "TEAL", "ORANGE", "VIOLET")},
    "PURPLE": "V",
}


class Turn(Struct, array_like=True, gc=False):
    """All that one seat may know. It is a copy: changing it changes nothing in the game."""

    hand: list[Card]
    playable: Sequence[Card]
    actions: Sequence[str]  # which of draw, pass, challenge and name_color are open
    top: Card | None
    color: Color | None  # in force
    colors: Sequence[Color]  # that can be named
    seat: int
    direction: int
    counts: list[int]  # cards held, by seat
    scores: list[int]  # in a match, by seat
    draw_count: int
    penalty: int  # cards waiting to be drawn
    until: Color | None  # the colour that a waiting penalty draws for
    drawn: Card | None
    bluff: bool
    swaps: Sequence[Card]
    targets: Sequence[int]
    sets: dict[Card, list[Card]]
    backs: Sequence[Sequence[Card]]
    draw_back: Card | None
    history: list[Event]  # of this round, oldest first
    rules: Rules = Rules()

    @property
    def next_seat(self) -> int:
        """The next player who still holds cards."""
        players = len(self.counts)
        ring = ((self.seat + step * self.direction) % players for step in range(1, players))
        return next(seat for seat in ring if self.counts[seat])

    @property
    def played(self) -> list[Card]:
        """The cards played in this round, oldest first."""
        return [event.card for event in self.history if isinstance(event, Played)]


def turn_fields(hand: Hand, table: Table, scores: list[int], news: Sequence[Event]) -> TurnFields:
    """A `Turn` as it is sent. Its process adds the rules, and the history from before `news`."""
    return (
        hand.cards,
        hand.playable,
        hand.actions,
        table.top,
        table.color,
        table.colors,
        hand.seat,
        table.direction,
        table.counts,
        scores,
        table.draw_count,
        table.penalty,
        table.until,
        hand.drawn,
        hand.bluff,
        hand.swaps,
        hand.targets,
        hand.sets,
        hand.backs,
        table.draw_back,
        news,
    )


def move_for(answer: object, turn: Turn) -> BotMove | None:
    """The move that `choose` meant, or None. Whether it is allowed is for the engine to say."""
    if answer == "draw":
        return _drawing(turn)
    if type(answer) is str and answer in turn.playable:
        return _play([answer], None, None, turn)
    parts = list(_parts(answer))
    if parts in (["DRAW"], ["PASS"], ["KEEP"]):
        return _drawing(turn)
    if parts == ["CHALLENGE"]:
        return Challenge(0)
    words = [_COLOR_WORDS.get(part, part) for part in parts if isinstance(part, str)]
    colors = [word for word in words if word in KNOWN_COLORS]
    cards = [word for word in words if word not in colors]
    seats = [part for part in parts if type(part) is int]
    if len(words) + len(seats) < len(parts) or len(colors) > 1 or len(seats) > 1:
        return None
    color, target = next(iter(colors), None), next(iter(seats), None)
    if not cards:
        return NameColor(0, color) if color else None
    known = all(len(card) <= 4 for card in cards) and len(cards) <= 60
    return _play(cards, color, target, turn) if known and (target or 0) in range(100) else None


def _parts(answer: object, depth: int = 0) -> Iterator[object]:
    """`("R3", ["B3"])` and `"r3, b3"` both give R3 and B3."""
    if isinstance(answer, str) and answer.isprintable():
        yield from unicodedata.normalize("NFKC", answer).upper().replace(",", " ").split()
    elif isinstance(answer, tuple | list) and depth < 2:
        for part in answer:
            yield from _parts(part, depth + 1)
    elif answer is not None:
        yield answer if type(answer) is int else ...


def _drawing(turn: Turn) -> BotMove:
    if "name_color" in turn.actions:
        return NameColor(0, _longest_color(turn))
    return Pass(0) if turn.drawn else Draw(0)


def _play(cards: list[Card], color: Color | None, target: int | None, turn: Turn) -> Play:
    if target is None and cards[0] in turn.swaps:
        target = min(turn.targets, key=lambda seat: _swap_cost(seat, turn), default=None)
    if color is None and kind_of(cards[0]).asks_color:
        color = _longest_color(turn)
    return Play(0, cards[0], color, target, True, cards[1:])


def _swap_cost(seat: int, turn: Turn) -> tuple[bool, int]:
    partner = turn.rules.teams and turn.rules.team_of(seat) == turn.rules.team_of(turn.seat)
    return partner, turn.counts[seat]


def _longest_color(turn: Turn) -> Color:
    return max(turn.colors, key=[card[0] for card in turn.hand].count)
