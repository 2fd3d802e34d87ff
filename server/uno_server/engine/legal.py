"""What a seat may do now, and the reason for whatever it may not."""

from uno_protocol.cards import DRAW_FOUR, Card
from uno_protocol.messages import Hand
from uno_protocol.refusals import Code
from uno_server.engine import stacking
from uno_server.engine.jump_in import jump_in_cards
from uno_server.engine.matching import holds_match_besides_four, matching, would_bluff
from uno_server.engine.moving_hands import swap_targets, swaps
from uno_server.engine.round import Round


def allowed_cards(round: Round) -> frozenset[Card]:
    """The cards that the player on turn may play, if they hold them."""
    if round.penalty:
        return stacking.answers(round)
    if round.drawn:
        return frozenset((round.drawn,))
    if round.rules.draw_four_bluff == "refused" and would_bluff(round):
        return matching(round) - {DRAW_FOUR}
    return matching(round)


def why_not_allowed(round: Round, card: Card) -> Code:
    """The refusal for a held card that `allowed_cards` leaves out."""
    if round.penalty:
        return Code.PENALTY_PENDING
    if round.drawn:
        return Code.DRAWN_CARD_ONLY
    return Code.BLUFF_REFUSED if card == DRAW_FOUR else Code.NO_MATCH


def why_not_draw(round: Round) -> Code | None:
    if round.drawn:
        return Code.ALREADY_DREW
    if round.draw_pile or round.penalty or len(round.pile) > 1:
        return None
    return Code.NOTHING_TO_DRAW if holds_match_besides_four(round) else None


def why_not_pass(round: Round) -> Code | None:
    if not round.drawn:
        return Code.CANNOT_PASS
    if round.rules.after_draw != "must_play":
        return None
    return None if round.drawn == DRAW_FOUR and would_bluff(round) else Code.MUST_PLAY


def hand_of(round: Round, seat: int) -> Hand:
    """A seat's cards, with exactly the plays and actions that would be accepted from it."""
    cards = round.hands[seat].copy()
    if round.over:
        return Hand(seat, cards, [], ())
    actions: tuple[str, ...] = ()
    bluff, drawn = False, None
    if seat == round.turn:
        playable = sorted(allowed_cards(round).intersection(cards))
        if round.open_four:
            actions = ("draw", "challenge")
        elif not why_not_draw(round):
            actions = ("draw",)
        elif not why_not_pass(round):
            actions = ("pass",)
        bluff, drawn = DRAW_FOUR in cards and would_bluff(round), round.drawn
    else:
        playable = jump_in_cards(round, seat)
    if round.rules.seven_zero and (sevens := _swapping(round, seat, playable)):
        return Hand(seat, cards, playable, actions, bluff, drawn, sevens, swap_targets(round, seat))
    return Hand(seat, cards, playable, actions, bluff, drawn)


def _swapping(round: Round, seat: int, cards: list[Card]) -> list[Card]:
    return [card for card in cards if swaps(round, seat, card)]
