"""From a typed card to a play, asking for whatever is missing. The server judges the play."""

import re
from typing import NamedTuple

from uno_client.text.cards import card_list, card_name
from uno_client.text.i18n import _
from uno_client.text.parse.cards import Wish, card_of, read_card
from uno_client.text.parse.players import find_seat, numbered
from uno_client.text.parse.spelling import NotUnderstood, splits_a_word
from uno_protocol.cards import COLOR_OF, FACE_OF, WILDS, Card
from uno_protocol.messages import Hand, Room
from uno_protocol.requests import Play

# The words around a name: "with Mei uno", 和小明换, メイと交換.
_AROUND_NAME = re.compile(
    r"(?:swap )?(?:with |to |[和跟与换]|交换)?(?P<name>.+?)"
    r"(?:交换|换牌|换|と交換|と)?(?P<uno> ?uno!?)?",
    re.IGNORECASE,
)


class Intent(NamedTuple):
    wish: Wish
    target: int | None = None


class Question(NotUnderstood):
    """The next line may supply what `intent` lacks."""

    def __init__(self, text: str, intent: Intent) -> None:
        super().__init__(text)
        self.intent = intent


def read_play(typed: str, room: Room) -> Intent | None:
    """`CARD [COLOUR] [PLAYER] [uno]`"""
    if wish := read_card(typed):
        return Intent(wish)
    for cut in range(1, len(typed)):
        wish = None if splits_a_word(typed, cut) else read_card(typed[:cut])
        if wish and wish.face and (intent := _with_target(wish, typed[cut:].strip(), room)):
            return intent
    return None


def _with_target(wish: Wish, typed: str, room: Room) -> Intent | None:
    others = [seat for seat in range(len(room.seats)) if seat != room.you]
    if (seat := find_seat(typed, room, others)) is not None:
        return Intent(wish, seat)
    parts = _AROUND_NAME.fullmatch(typed)
    if parts and (seat := find_seat(parts["name"], room, others)) is not None:
        return Intent(wish._replace(uno=wish.uno or bool(parts["uno"])), seat)
    return None


def read_answer(typed: str, asked: Intent, room: Room, hand: Hand) -> Intent | None:
    """None if `typed` doesn't just fill the gap, and so is a new play."""
    if card_of(asked.wish) in hand.swaps:
        return _with_target(asked.wish, typed, room)
    old, new = asked.wish, read_card(typed)
    if new is None or (old.color and new.color) or (old.face and new.face):
        return None
    if old.color and new.face in WILDS:
        return None
    wish = Wish(old.color or new.color, old.face or new.face, old.uno or new.uno)
    return Intent(wish, asked.target)


def play_for(intent: Intent, room: Room, hand: Hand, move: int) -> Play:
    card = _held_card(intent, hand)
    color, target = None if COLOR_OF[card] else intent.wish.color, intent.target
    if card in hand.playable:
        if card in WILDS and not color:
            raise Question(_("Which colour: red, yellow, green or blue?"), intent)
        if card in hand.swaps and target is None and len(hand.targets) > 1:
            question = _("Swap hands with whom: {names}?").format(
                names=numbered(room, hand.targets)
            )
            raise Question(
                question, Intent(intent.wish._replace(color=COLOR_OF[card], face=FACE_OF[card]))
            )
        if target is not None and card not in hand.swaps:
            # `r5 3` is more likely a slip than a play.
            raise NotUnderstood(
                _("{card} swaps no hands: type it alone.").format(card=card_name(card))
            )
    return Play(move, card, color, target, intent.wish.uno)


def _held_card(intent: Intent, hand: Hand) -> Card:
    wish = intent.wish
    if card := card_of(wish):
        if card in hand.cards:
            return card
        raise NotUnderstood(_("You do not hold {card}.").format(card=card_name(card)))
    held = [
        card
        for card in dict.fromkeys(hand.cards)
        if wish.face in (None, FACE_OF[card]) and wish.color in (None, COLOR_OF[card])
    ]
    if not held:
        raise NotUnderstood(_("You hold no such card."))
    playable = [card for card in held if card in hand.playable]
    if not playable and not (wish.color or wish.face):
        raise NotUnderstood(_("You have no card that can be played now."))
    if not playable:
        return held[0]  # for the server to say why not
    if len(playable) == 1 and (wish.face or hand.drawn):
        return playable[0]
    raise Question(_("Which card: {cards}?").format(cards=card_list(playable)), intent)
