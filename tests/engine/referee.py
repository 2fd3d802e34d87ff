"""A second reading of the rules that shares no code with the engine: every reason to refuse."""

import re
from collections import Counter

from uno_protocol.requests import CallUno, Catch, Challenge, Draw, NameColor, Pass, Play

BLUFF_CARDS = {"W+4", "W+2", "W+C"}


def first_reason(round, seat, action):
    """The code that is due, or None if the action must be accepted."""
    if round.over:
        return "round_over"
    needs_turn = isinstance(action, Draw | Pass | Challenge | NameColor)
    if not round.hands[seat] or (seat != round.turn and needs_turn):
        return "not_your_turn"
    if round.naming and seat == round.turn and isinstance(action, Play | Draw | Pass | Challenge):
        return "color_needed"
    return next((code for code, applies in _reasons(round, seat, action) if applies), None)


def _reasons(round, seat, action):
    rules, hand, colors = round.rules, round.hands[seat], list("PTOV" if round.side else "RYGB")
    match action:
        case Play():
            cards = [action.card, *action.more]
            yield from _against_cards(round, seat, cards)
            asks = cards[0][0] == "W" and cards[0] != "WC"
            yield "color_needed", asks and action.color not in colors
            others = [s for s, held in enumerate(round.hands) if held and s != seat]
            named = others[0] if action.target is None and len(others) == 1 else action.target
            swaps = cards[0] == "WH" or (rules.seven_zero and cards[0][1:] == "7")
            yield "target_needed", swaps and len(cards) < len(hand) and named not in others
        case Draw():
            yield "already_drew", round.drawn
            could_play = not round.penalty and any(
                not any(applies for _, applies in _against_cards(round, seat, [card]))
                for card in set(hand) - BLUFF_CARDS
            )
            yield "nothing_to_draw", could_play and not round.draw_pile + round.pile[:-1]
            yield "must_play", could_play and rules.forced_play
        case Pass():
            yield "cannot_pass", not round.drawn
            excused = round.drawn in BLUFF_CARDS and _is_bluff(round, hand)
            yield "must_play", rules.after_draw == "must_play" and not excused
        case Challenge():
            yield "nothing_to_challenge", not round.suspect
        case NameColor():
            yield "nothing_to_name", not round.naming
            yield "color_needed", action.color not in colors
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
    yield "penalty_pending", round.until
    deflects = round.penalty and rules.deflect and first in (round.color + "S", round.color + "R")
    if round.penalty:
        stacks = _stacks(rules.stacking, first, round.deflected or round.pile[-1])
        yield "penalty_pending", not deflects and not stacks
    else:
        yield "drawn_card_only", round.drawn and cards != [round.drawn]
        yield "no_match", not _matches(round, first)
        bluffs = first in BLUFF_CARDS and _is_bluff(round, hand)
        yield "bluff_refused", bluffs and rules.draw_four_bluff == "refused"
    one_face = all(card[0] != "W" and card[1:] == first[1:] not in "FD" for card in cards)
    together = {
        "off": False,
        "identical": one_face and len(set(cards)) == 1,
        "numbers": one_face and number,
        "faces": one_face,
    }
    yield "not_a_set", len(cards) > 1 and (deflects or not together[rules.multi_play])
    banned = {"any": False, "no_wild": wild, "number": not number}
    discards_all = first[1:] == "D" and all(card[0] == first[0] for card in hand)
    yield "cannot_finish", (len(cards) == len(hand) or discards_all) and banned[rules.last_card]


def _stacks(stacking, card, under):
    if not (found := re.search(r"\+(\d+)", card)):
        return False
    more = int(found[1]) - int(under.partition("+")[2])
    return {
        "off": False,
        "twos": more == 0 and "W" not in card + under,
        "same": more == 0,
        "higher": more >= 0,
        "any": True,
    }[stacking]


def _matches(round, card):
    if card[0] == "W" or round.color in (None, card[0]):
        return True
    return round.pile[-1][0] != "W" and card[1:] == round.pile[-1][1:]


def _is_bluff(round, hand):
    if round.rules.draw_four_test == "color":
        return any(card[0] == round.color for card in hand)
    return any(card not in BLUFF_CARDS and _matches(round, card) for card in hand)
