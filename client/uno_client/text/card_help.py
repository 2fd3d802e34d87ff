"""What each card does under a room's rules, and what a play would do now, in one short line."""

from collections.abc import Sequence
from itertools import cycle

from uno_client.text.cards import card_list, card_name, face_name
from uno_client.text.i18n import N_, _
from uno_client.text.joining import listed
from uno_client.text.marked import fill
from uno_protocol.cards import Card, Kind, KindName, color_of, face_of, sort_cards
from uno_protocol.matching import stacking_on
from uno_protocol.messages import Hand, Table
from uno_protocol.settings import KNOCKED_OUT_POINTS, LOST_CHALLENGE_EXTRA, Rules

_EFFECTS: dict[KindName, str] = {
    "number": N_("Goes on the same colour or number."),
    "skip": N_("The next player loses the turn."),
    "skip_all": N_("Everyone else is skipped, so you go again."),
    "reverse": N_("Changes direction. With two players, it skips."),
    "draw": N_("The next player draws {count} and loses the turn."),
    "discard_all": N_("Your other cards of this colour go with it."),
    "flip": N_("Every card turns over to its other side."),
    "wild": N_("Goes on any card, and you name the colour."),
    "wild_draw": N_("Name a colour; the next player draws {count}."),
    "reverse_draw": N_("Changes direction; the next draws {count}. With two, that is you."),
    "draw_color": N_("Name a colour; the next player draws until it comes."),
    "roulette": N_("The next player names a colour, and draws until it comes."),
    "shuffle": N_("Name a colour; all hands are dealt again."),
    "swap": N_("Name a colour, and swap hands with a player."),
}
_IF_STACKED_ON: dict[KindName, str] = {
    "draw": N_("The next player draws {count}, or stacks."),
    "wild_draw": N_("Name a colour; the next player draws {count}, or stacks."),
}
_IF_DEFLECTING: dict[KindName, str] = {
    "skip": N_("Skips the next player, or sends a penalty on."),
    "reverse": N_("Changes direction, or sends a penalty back."),
}
_SEVEN_ZERO = {
    "swap": N_("Swap hands with a player you choose."),
    "rotate": N_("Every hand moves on to the next player."),
}


def card_effect(card: Card, rules: Rules, penalty: int = 0) -> str:
    """Says what a card does, without naming it. Empty for an unknown card.

    A `penalty` is said in place of the card's own, as for a stack.
    """
    kind, sentences = rules.kinds[card], _EFFECTS
    if kind.name == "number" and kind.moves_hands:
        return _(_SEVEN_ZERO[kind.moves_hands])
    if kind.name in _IF_STACKED_ON and _can_be_stacked_on(card, rules):
        sentences = _IF_STACKED_ON
    elif kind.name in _IF_DEFLECTING and rules.deflect:
        sentences = _IF_DEFLECTING
    if kind.name not in sentences:
        return ""
    return _(sentences[kind.name]).format(count=penalty or kind.penalty)


def _can_be_stacked_on(card: Card, rules: Rules) -> bool:
    return card in rules.cards.faces and bool(stacking_on(rules.cards, rules.stacking, card))


def play_effect(cards: Sequence[Card], rules: Rules, hand: Hand, table: Table) -> str:
    """Says what laying these cards together would do now, counting any waiting penalty."""
    card, kind = cards[0], rules.kinds[cards[0]]
    if card in hand.takes:
        return fill(_("These go with it: {cards}"), cards=card_list(hand.takes[card]))
    waiting = table.penalty if card in hand.playable else 0
    total, is_last = waiting + kind.penalty * len(cards), len(cards) == len(hand.cards)
    if is_last and card in hand.playable:
        return _("You go out.")
    if kind.penalty and kind.reverses:
        if sum(map(bool, table.counts)) == 2:
            return _("With two players it comes back: you draw {count}.").format(count=total)
        return _("Changes direction; the next draws {count}.").format(count=total)
    if waiting and not kind.penalty:
        sentence = _("Sends the +{count} back.") if kind.reverses else _("Sends the +{count} on.")
        return sentence.format(count=total)
    return card_effect(card, rules, total)


def card_help(rules: Rules) -> list[tuple[Card, str]]:
    """One card of each kind in the deck, with its effect. The light side comes first."""
    samples: dict[Kind, Card] = {}
    for side in rules.cards.sides:
        colors = cycle(side.colors)
        for card in sorted(sort_cards(side.points), key=lambda card: _place_in_help(card, rules)):
            if rules.kinds[card] not in samples:
                samples[rules.kinds[card]] = next(colors) + card[1:] if color_of(card) else card
    return [(card, card_effect(card, rules)) for card in samples.values()]


def _place_in_help(card: Card, rules: Rules) -> tuple[bool, bool]:
    """A sort key that makes a 5 stand for the numbers, and puts a hand-moving 7 and 0 last."""
    kind = rules.kinds[card]
    return kind.name == "number" and bool(kind.moves_hands), face_of(card) != "5"


def points_help(rules: Rules) -> list[str]:
    """Sentences on what the cards that are left in a hand score."""
    faces: dict[int, dict[str, None]] = {}
    for card in rules.cards.faces:
        if rules.kinds[card].name != "number":
            name = face_name(card) if color_of(card) else card_name(card)
            faces.setdefault(rules.cards.points[card], {})[name] = None
    said = [_("A number is worth its face.")]
    said += [
        _("{points} points: {cards}.").format(points=points, cards=listed(names))
        for points, names in sorted(faces.items())
    ]
    if rules.knockout:
        said.append(_("A knocked-out hand is worth {points}.").format(points=KNOCKED_OUT_POINTS))
    return said


def challenge_help(rules: Rules) -> list[str]:
    """Sentences on which cards can be challenged, and what a wrong challenge costs."""
    if not (rules.challenges and rules.cards.bluff_cards):
        return []
    sentence = _("Whoever challenges an honest {cards} draws {extra} more and loses the turn.")
    cards = " / ".join(map(card_name, sort_cards(rules.cards.bluff_cards)))
    return [sentence.format(cards=cards, extra=LOST_CHALLENGE_EXTRA)]
