"""A round as messages: the table that everyone sees, and each seat's hand with its hints."""

from collections.abc import Sequence

from uno_protocol.cards import Card
from uno_protocol.events import Event
from uno_protocol.matching import no_finish, set_mates
from uno_protocol.messages import Hand, Table
from uno_server.engine.legal import (
    playable,
    why_not_draw,
    why_not_pass,
    why_not_play,
    would_bluff,
)
from uno_server.engine.round import Round


def table_of(
    round: Round, move: int, events: Sequence[Event] = (), turn_ms: int | None = None
) -> Table:
    return Table(
        move=move,
        turn=None if round.over else round.turn,
        direction=round.direction,
        top=round.top,
        color=round.color,
        counts=[*map(len, round.hands)],
        penalty=round.penalty,
        exposed=round.exposed,
        draw_count=len(round.draw_pile),
        pile_count=len(round.pile),
        over=round.over,
        events=events,
        out=round.out,
        turn_ms=turn_ms,
    )


def may_act(round: Round, seat: int) -> bool:
    """If not, its hand has no hints, and changes only with its cards."""
    return seat == round.turn or (round.rules.jump_in and round.top in round.hands[seat])


def hand_of(round: Round, seat: int) -> Hand:
    """A seat's cards, with exactly the plays and actions that would be accepted from it."""
    rules, cards, on_turn = round.rules, round.hands[seat].copy(), seat == round.turn
    banned = no_finish(round.deck, rules.last_card)
    not_last = sorted(banned.intersection(cards)) if banned else ()
    if round.over or not may_act(round, seat):
        return Hand(seat, cards, [], (), no_finish=not_last)
    plays, kinds = playable(round, seat), round.deck.kinds
    swaps = [card for card in plays if kinds[card].moves_hands == "swap" and len(cards) > 1]
    return Hand(
        seat,
        cards,
        plays,
        actions=_actions(round) if on_turn else (),
        bluff=on_turn and not round.deck.bluff_cards.isdisjoint(cards) and would_bluff(round),
        drawn=round.drawn if on_turn else None,
        swaps=swaps or (),
        targets=round.others(seat) if swaps else (),
        sets={} if rules.multi_play == "off" else _sets(round, seat, plays),
        no_finish=not_last,
    )


def _actions(round: Round) -> tuple[str, ...]:
    if round.open_four:
        return ("draw", "challenge")
    if not why_not_draw(round):
        return ("draw",)
    return () if why_not_pass(round) else ("pass",)


def _sets(round: Round, seat: int, leads: list[Card]) -> dict[Card, list[Card]]:
    """If one of a lead's mates can follow it then all can, so one pair is tried."""
    sets = {}
    for lead in leads:
        mates = set_mates(round.deck, round.rules.multi_play, lead)
        rest = [*filter(mates.__contains__, round.hands[seat])]
        if len(rest) > 1:
            rest.remove(lead)
            if not why_not_play(round, seat, (lead, rest[0])):
                sets[lead] = rest
    return sets
