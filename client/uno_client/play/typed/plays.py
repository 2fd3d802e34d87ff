"""From the cards that were typed to those that are held, with a question for what is missing."""

from collections import Counter

from uno_client.play.draft import Draft, Need
from uno_client.text.cards import card_list, card_name, color_name
from uno_client.text.i18n import _
from uno_client.text.joining import listed
from uno_client.text.parse.cards import (
    CardWords,
    TypedCard,
    TypedPlay,
    is_wild,
    read_cards,
    words_for,
)
from uno_client.text.parse.players import names_by_seat, numbered
from uno_client.text.parse.plays import read_play
from uno_client.text.parse.spelling import NotUnderstood
from uno_protocol.cards import Card, color_of, face_of, kind_of
from uno_protocol.messages import Hand, Room, Table
from uno_protocol.settings import Rules


class Incomplete(NotUnderstood):
    """A question about what the play lacks, which the next line may answer."""

    def __init__(self, question: str, play: TypedPlay) -> None:
        super().__init__(question)
        self.play = play


def words_in_play(rules: Rules, table: Table | None) -> CardWords:
    sides = rules.cards.sides
    side = next((side for side in sides if table and table.colors[0] in side.colors), sides[0])
    return words_for(tuple(side.points))


def which_color(table: Table) -> str:
    *others, last = (color_name(color).lower() for color in table.colors)
    return _("Which colour: {colors} or {last}?").format(colors=listed(others), last=last)


def answered(asked: TypedPlay, typed: str, room: Room, known: CardWords) -> TypedPlay | None:
    """The `asked` play with its gap filled by `typed`, or None if `typed` is a new play."""
    alone = read_cards(typed, known)
    if alone and is_wild(alone.cards[0].face):
        return None
    so_far = ",".join(known.spell(card) for card in asked.cards)
    play = read_play(f"{so_far},{typed}", room, known)
    if play is None or len(play.cards) != len(asked.cards):
        return None
    if asked.cards[0].face not in (None, play.cards[0].face):
        return None  # "+4" and then "reverse"
    target = asked.target if play.target is None else play.target
    return TypedPlay(play.cards, asked.uno or play.uno, target)


def draft_of(play: TypedPlay, room: Room, table: Table, hand: Hand) -> Draft:
    """Matches a typed play to the hand. Raises `Incomplete`, or `NotUnderstood` if it cannot."""
    cards = [typed.card or _card_meant(play, hand) for typed in play.cards]
    if len(cards) == 1 and cards[0] not in hand.cards:
        cards = _wilds_like(face_of(cards[0]), hand) or cards  # "+4 blue", with no Blue +4
    if missing := Counter(cards) - Counter(hand.cards):
        card = next(iter(missing))
        sentence = _("You do not hold {card}.")
        if card in hand.cards:
            sentence = _("You do not hold {card} that often.")
        raise NotUnderstood(sentence.format(card=card_name(card)))
    named = play.cards[0].color
    color = named if kind_of(cards[0]).asks_color and named in table.colors else None
    draft = Draft(hand, cards, color=color, target=play.target)
    if play.target is not None and cards[0] in hand.playable and cards[0] not in hand.swaps:
        # `r5 3` is more likely a slip than a play.
        sentence = _("{card} swaps no hands: type it alone.")
        raise NotUnderstood(sentence.format(card=card_name(cards[0])))
    known = play._replace(cards=tuple(TypedCard(color_of(c) or color, face_of(c)) for c in cards))
    if draft.need is Need.COLOR:
        raise Incomplete(which_color(table), known)
    if draft.need is Need.TARGET:
        names = numbered(names_by_seat(room), hand.targets)
        raise Incomplete(_("Swap hands with whom: {names}?").format(names=names), known)
    return draft


def _wilds_like(face: str | None, hand: Hand) -> list[Card]:
    """The held wilds that `face` may mean: in No Mercy, "+4" is a coloured card and a wild."""
    wilds = (card for card in dict.fromkeys(hand.cards) if kind_of(card).wild)
    return [card for card in wilds if face == f"+{kind_of(card).penalty}"]


def _card_meant(play: TypedPlay, hand: Hand) -> Card:
    """The held card that is meant by a colour alone, a face alone, or a bare "play"."""
    ((color, face),) = play.cards
    held = [
        card
        for card in dict.fromkeys(hand.cards)
        if face in (None, face_of(card)) and color in (None, color_of(card))
    ]
    if not (held := held + _wilds_like(face, hand)):
        raise NotUnderstood(_("You hold no such card."))
    playable = [card for card in held if card in hand.playable]
    if not playable and not (color or face):
        raise NotUnderstood(_("You have no card that can be played now."))
    if not playable:
        return held[0]  # for the server to say why not
    if len(playable) == 1 and (face or hand.drawn):
        return playable[0]
    raise Incomplete(_("Which card: {cards}?").format(cards=card_list(playable)), play)
