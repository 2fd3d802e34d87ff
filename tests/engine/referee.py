"""A second reading of the rules that shares no code with the engine: every reason to refuse."""

from collections import Counter

from uno_protocol.requests import CallUno, Catch, Challenge, Draw, Pass, Play

STACKS = {
    "off": [],
    "twos": ["+2 on +2"],
    "same": ["+2 on +2", "+4 on +4"],
    "higher": ["+2 on +2", "+4 on +4", "+4 on +2"],
    "any": ["+2 on +2", "+4 on +4", "+4 on +2", "+2 on +4"],
}


def first_reason(round, seat, action):
    """The code that is due, or None if the action must be accepted."""
    if round.over:
        return "round_over"
    if seat in round.out or (seat != round.turn and isinstance(action, Draw | Pass | Challenge)):
        return "not_your_turn"
    return next((code for code, applies in _reasons(round, seat, action) if applies), None)


def _reasons(round, seat, action):
    rules, hand = round.rules, round.hands[seat]
    match action:
        case Play():
            cards = [action.card, *action.more]
            yield from _against_cards(round, seat, cards)
            yield "color_needed", cards[0][0] == "W" and action.color not in list("RYGB")
            others = [s for s, held in enumerate(round.hands) if held and s != seat]
            named = others[0] if action.target is None and len(others) == 1 else action.target
            swaps = cards[0] == "WH" or (rules.seven_zero and cards[0][1:] == "7")
            yield "target_needed", swaps and len(cards) < len(hand) and named not in others
        case Draw():
            yield "already_drew", round.drawn
            could_play = not round.penalty and any(
                not any(applies for _, applies in _against_cards(round, seat, [card]))
                for card in set(hand) - {"W+4"}
            )
            yield "nothing_to_draw", could_play and not round.draw_pile + round.pile[:-1]
            yield "must_play", could_play and rules.forced_play
        case Pass():
            yield "cannot_pass", not round.drawn
            excused = round.drawn == "W+4" and _is_bluff(round, hand)
            yield "must_play", rules.after_draw == "must_play" and not excused
        case Challenge():
            yield "nothing_to_challenge", not round.open_four
        case Catch():
            yield "nobody_to_catch", round.exposed in (None, seat)
        case CallUno():
            yield "no_call_due", round.exposed != seat


def _against_cards(round, seat, cards):
    rules, hand, first = round.rules, round.hands[seat], cards[0]
    wild, number = first[0] == "W", first[1:].isdigit()
    twin = cards == round.pile[-1:] and first in hand and not wild
    jumps = rules.jump_in and twin and not round.penalty and not round.drawn
    yield "not_your_turn", seat != round.turn and not jumps
    yield "not_in_hand", not Counter(cards) <= Counter(hand)
    deflects = round.penalty and rules.deflect and first in (round.color + "S", round.color + "R")
    if round.penalty:
        stacks = f"{first[1:]} on {(round.deflected or round.pile[-1])[1:]}"
        yield "penalty_pending", not deflects and stacks not in STACKS[rules.stacking]
    else:
        yield "drawn_card_only", round.drawn and cards != [round.drawn]
        yield "no_match", not _matches(round, first)
        bluffs = first == "W+4" and _is_bluff(round, hand)
        yield "bluff_refused", bluffs and rules.draw_four_bluff == "refused"
    one_face = all(card[0] != "W" and card[1:] == first[1:] for card in cards)
    together = {
        "off": False,
        "identical": one_face and len(set(cards)) == 1,
        "numbers": one_face and number,
        "faces": one_face,
    }
    yield "not_a_set", len(cards) > 1 and (deflects or not together[rules.multi_play])
    banned = {"any": False, "no_wild": wild, "number": not number}
    yield "cannot_finish", len(cards) == len(hand) and banned[rules.last_card]


def _matches(round, card):
    if card[0] == "W" or round.color in (None, card[0]):
        return True
    return round.pile[-1][0] != "W" and card[1:] == round.pile[-1][1:]


def _is_bluff(round, hand):
    if round.rules.draw_four_test == "color":
        return any(card[0] == round.color for card in hand)
    return any(card != "W+4" and _matches(round, card) for card in hand)
