"""Why a seat may not play, draw or pass. Validation and hints both ask here, so they agree."""

from collections.abc import Sequence

from uno_protocol.cards import Card, color_of
from uno_protocol.matching import bluffing, deflecting, matching, no_finish, set_mates, stacking_on
from uno_protocol.refusals import Code
from uno_server.engine.round import Round


def why_not_play(round: Round, seat: int, cards: Sequence[Card]) -> Code | None:
    """The first reason against laying these cards in this order, on turn or out of it."""
    rules, deck = round.rules, round.deck
    hand, first, is_set = round.hands[seat], cards[0], len(cards) > 1
    if seat != round.turn and (is_set or not _jumps_in(round, seat, first)):
        return Code.NOT_YOUR_TURN
    if round.naming:
        return Code.COLOR_NEEDED
    if first not in hand or (is_set and any(cards.count(c) > hand.count(c) for c in cards)):
        return Code.NOT_IN_HAND
    if round.until or (round.penalty and first not in answers(round)):
        return Code.PENALTY_PENDING
    if round.drawn and (is_set or first != round.drawn):
        return Code.DRAWN_CARD_ONLY
    if not round.penalty and first not in matching(deck, round.top, round.color):
        return Code.NO_MATCH
    if rules.draw_four_bluff == "refused" and first in deck.bluff_cards and would_bluff(round):
        return Code.BLUFF_REFUSED
    if is_set:
        deflects = round.penalty and not deck.kinds[first].penalty
        if deflects or not set_mates(deck, rules.multi_play, first).issuperset(cards):
            return Code.NOT_A_SET
    if rules.last_card != "any" and first in no_finish(deck, rules.last_card):
        return None if cards_left(round, seat, cards) else Code.CANNOT_FINISH
    return None


def answers(round: Round) -> frozenset[Card]:
    """The cards that the settings allow on the waiting penalty."""
    if round.until:
        return frozenset()
    cards = stacking_on(round.deck, round.rules.stacking, round.deflected or round.pile[-1])
    return cards | deflecting(round.deck, round.color) if round.rules.deflect else cards


def cards_left(round: Round, seat: int, cards: Sequence[Card]) -> int:
    """How many cards the hand would hold after this play."""
    left = len(round.hands[seat]) - len(cards)
    if round.deck.kinds[cards[0]].takes_color:
        return left - len(taken_along(round.hands[seat], cards[0]))
    return left


def taken_along(hand: list[Card], card: Card) -> list[Card]:
    """The other cards that go under a Discard All from this hand."""
    same_color = [other for other in hand if color_of(other) == color_of(card)]
    same_color.remove(card)
    return same_color


def _jumps_in(round: Round, seat: int, card: Card) -> bool:
    if not round.rules.jump_in or round.penalty or round.drawn:
        return False
    return card == round.top and not round.deck.kinds[card].wild and card in round.hands[seat]


def playable(round: Round, seat: int) -> list[Card]:
    """Each card that the seat could play by itself, once."""
    likely = answers(round) if round.penalty else matching(round.deck, round.top, round.color)
    held = sorted(likely.intersection(round.hands[seat]))
    if seat != round.turn or _more_than_a_match_counts(round):
        held = [card for card in held if not why_not_play(round, seat, (card,))]
    return [*map(str, held)] if round.deck.two_sided else held


def _more_than_a_match_counts(round: Round) -> bool:
    """Whether `why_not_play` could refuse a held card that matches or answers the penalty."""
    rules, waiting = round.rules, round.drawn or round.naming or round.until
    # A Discard All can be the last play from a hand of any size.
    few = len(round.hands[round.turn]) == 1 or round.deck.takes_color
    could_be_last = few and rules.last_card != "any"
    return bool(waiting) or could_be_last or rules.draw_four_bluff == "refused"


def would_bluff(round: Round) -> bool:
    """Whether a card that can be a bluff would now be one. A stacked one never is."""
    cards = bluffing(round.deck, round.rules.draw_four_test, round.top, round.color)
    free_turn = not (round.penalty or round.until or round.naming)
    return free_turn and not cards.isdisjoint(round.hands[round.turn])


def why_not_draw(round: Round) -> Code | None:
    if round.naming:
        return Code.COLOR_NEEDED
    if round.drawn:
        return Code.ALREADY_DREW
    none_left = not round.draw_pile and len(round.pile) <= 1
    if round.penalty or not (none_left or round.rules.forced_play):
        return None
    if round.deck.bluff_cards.issuperset(playable(round, round.turn)):
        return None
    return Code.NOTHING_TO_DRAW if none_left else Code.MUST_PLAY


def why_not_pass(round: Round) -> Code | None:
    if not round.drawn:
        return Code.COLOR_NEEDED if round.naming else Code.CANNOT_PASS
    if round.rules.after_draw != "must_play":
        return None
    return None if round.drawn in round.deck.bluff_cards and would_bluff(round) else Code.MUST_PLAY
