"""A round as messages: the table that everyone sees, and each seat's hand with its hints."""

from collections.abc import Sequence

from uno_protocol.cards import Card, sort_cards
from uno_protocol.events import SIDES, Event
from uno_protocol.matching import no_finish, set_mates
from uno_protocol.messages import Hand, Table
from uno_server.engine.flipping import back_of
from uno_server.engine.legal import (
    playable,
    taken_along,
    why_not_draw,
    why_not_pass,
    why_not_play,
    would_bluff,
)
from uno_server.engine.round import Round


def table_of(
    round: Round, move: int, events: Sequence[Event] = (), turn_ms: int | None = None
) -> Table:
    shows_a_back = round.deck.two_sided and round.draw_pile
    # By position: this is made at every move, and twenty keywords would double its cost.
    return Table(
        move,
        None if round.over else round.turn,
        round.direction,
        round.top,
        round.color,
        [*map(len, round.hands)],
        round.penalty,
        round.exposed,
        len(round.draw_pile),
        len(round.pile),
        round.over,
        events,
        round.out,
        turn_ms,
        round.colors,
        SIDES[round.side],
        back_of(round.draw_pile[-1]) if shows_a_back else None,
        round.until,
        round.naming is not None,
        round.knocked_out,
    )


def cards_of(round: Round, seat: int) -> list[Card]:
    """The faces in play of a seat's cards."""
    hand = round.hands[seat]
    return [*map(str, hand)] if round.deck.two_sided else hand.copy()


def may_act(round: Round, seat: int) -> bool:
    """Whether the seat's `Hand` may have hints or backs. Otherwise only its cards change it."""
    may_jump = round.rules.jump_in and round.top in round.hands[seat]
    return seat == round.turn or round.deck.two_sided or may_jump


def hand_of(round: Round, seat: int) -> Hand:
    """A seat's cards, with exactly the plays and actions that would be accepted from it."""
    rules, deck, cards, on_turn = round.rules, round.deck, cards_of(round, seat), seat == round.turn
    banned = rules.last_card != "any" and no_finish(deck, rules.last_card)
    not_last = sorted(banned.intersection(cards)) if banned else ()
    backs = _backs(round, seat) if deck.two_sided else ()
    if round.over or not (on_turn or (rules.jump_in and round.top in cards)):
        return Hand(seat, cards, [], (), no_finish=not_last, backs=backs)
    plays, swaps, takes = playable(round, seat), [], {}
    for card in plays:
        kind = deck.kinds[card]
        if kind.moves_hands == "swap" and len(cards) > 1:
            swaps.append(card)
        elif kind.takes_color and (under := taken_along(cards, card)):
            takes[card] = sort_cards(under)
    return Hand(
        seat,
        cards,
        plays,
        actions=_actions(round) if on_turn else (),
        bluff=on_turn and not deck.bluff_cards.isdisjoint(cards) and would_bluff(round),
        drawn=round.drawn if on_turn else None,
        swaps=swaps or (),
        targets=round.others(seat) if swaps else (),
        sets={} if rules.multi_play == "off" else _sets(round, seat, cards, plays),
        no_finish=not_last,
        backs=backs,
        takes=takes,
    )


def _backs(round: Round, seat: int) -> list[list[Card]]:
    """The backs of the other hands, sorted so as not to tell which card was drawn or played."""
    return [
        [] if other == seat else sort_cards(map(back_of, hand))
        for other, hand in enumerate(round.hands)
    ]


def _actions(round: Round) -> tuple[str, ...]:
    if round.naming:
        return ("name_color",)
    if round.suspect:
        return ("draw", "challenge")
    if not why_not_draw(round):
        return ("draw",)
    return () if why_not_pass(round) else ("pass",)


def _sets(round: Round, seat: int, cards: list[Card], leads: list[Card]) -> dict[Card, list[Card]]:
    """The cards that may follow each lead. If one mate can then all can, so one is tried."""
    sets = {}
    for lead in leads:
        mates = set_mates(round.deck, round.rules.multi_play, lead)
        rest = [*filter(mates.__contains__, cards)]
        if len(rest) > 1:
            rest.remove(lead)
            if not why_not_play(round, seat, (lead, rest[0])):
                sets[lead] = rest
    return sets
