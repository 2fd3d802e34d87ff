"""Typed moves, with a question for whatever is missing. The server judges the move."""

from collections import Counter

from uno_client.net.state import State
from uno_client.play.available import Command, may_call_early
from uno_client.play.controls import ACTIONS
from uno_client.play.draft import Draft, Need
from uno_client.play.typed.seats import named_seat, room_of
from uno_client.text.cards import card_list, card_name
from uno_client.text.i18n import _
from uno_client.text.parse.cards import TypedCard, TypedPlay, is_wild, read_cards, read_count
from uno_client.text.parse.commands import TypedCommand, Verb
from uno_client.text.parse.near_misses import unknown_words
from uno_client.text.parse.players import names_by_seat, numbered
from uno_client.text.parse.plays import read_play
from uno_client.text.parse.spelling import NotUnderstood
from uno_protocol.cards import Card, color_of, face_of
from uno_protocol.messages import Hand, Room, Table
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Action, Draw, Play


class _Incomplete(NotUnderstood):
    """The next line may supply what the play lacks."""

    def __init__(self, question: str, play: TypedPlay) -> None:
        super().__init__(question)
        self.play = play


def at_table(state: State) -> tuple[Room, Table, Hand]:
    room = room_of(state)
    if room.you is None:
        raise Refusal(Code.NOT_SEATED)
    if state.table is None or state.hand is None:
        raise Refusal(Code.NO_GAME)
    return room, state.table, state.hand


class TypedMoves:
    """It remembers a question that it asked, and an early UNO call."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._asked: tuple[int, TypedPlay] | None = None  # at that move
        self._called_holding: list[Card] | None = None

    def interpret(self, command: TypedCommand) -> Action | list[str]:
        verb, rest = command.verb, command.rest
        if verb is Verb.PLAY:
            return self._play(rest, called=command.names_uno)
        if verb is Verb.DRAW and rest:
            return self._draw_some(command)
        suspect = named_seat(room_of(self._state), rest) if rest else None
        _room, table, hand = at_table(self._state)
        if suspect not in (None, table.exposed):
            raise Refusal(Code.NOBODY_TO_CATCH)
        if verb is Verb.UNO and may_call_early(self._state) and not table.over:
            self._called_holding = hand.cards
            return [_("UNO will be called with your next card.")]
        return ACTIONS[Command(verb)](table.move)

    def _draw_some(self, command: TypedCommand) -> Action:
        """`draw 2` takes a penalty of two, but is also what a card is called."""
        typed = f"{command.spoken} {command.rest}"
        count, play = read_count(command.rest), read_cards(typed)
        if count is None and play is None:
            raise unknown_words(typed)
        _room, table, hand = at_table(self._state)
        takes = count == (table.penalty or 1)
        stacks = play and any(face_of(card) == play.cards[0].face for card in hand.playable)
        if takes and not stacks:
            return Draw(table.move)
        if play and not takes:
            return self._play(typed)
        raise NotUnderstood(_('To draw, type "draw" alone. To play a draw card, type +2 or +4.'))

    def _play(self, typed: str, *, called: bool = False) -> Play:
        if self._state.hand is None and typed and not read_cards(typed):
            raise unknown_words(typed)
        room, table, hand = at_table(self._state)
        play = None if typed else TypedPlay((TypedCard(),))
        if self._asked and self._asked[0] == table.move and typed:
            play = _answered(self._asked[1], typed, room)
        if (play := play or read_play(typed, room)) is None:
            raise unknown_words(typed)
        play = play._replace(uno=play.uno or called or hand.cards == self._called_holding)
        try:
            draft = _draft(play, room, hand)
        except _Incomplete as question:
            self._asked = table.move, question.play
            raise
        self._asked = None
        return draft.request(table.move, uno=play.uno)


def _answered(asked: TypedPlay, typed: str, room: Room) -> TypedPlay | None:
    """None if `typed` doesn't just fill a gap, and so is a new play."""
    alone = read_cards(typed)
    if alone and is_wild(alone.cards[0].face):
        return None
    so_far = ",".join(map(_spelt, asked.cards))
    play = read_play(f"{so_far},{typed}", room)
    if play is None or len(play.cards) != len(asked.cards):
        return None
    target = asked.target if play.target is None else play.target
    return TypedPlay(play.cards, asked.uno or play.uno, target)


def _spelt(card: TypedCard) -> str:
    face = "reverse" if card.face == "R" else card.face  # "R" alone is a colour
    return f"{card.color or ''} {face or ''}"


def _draft(play: TypedPlay, room: Room, hand: Hand) -> Draft:
    cards = [typed.card or _card_meant(play, hand) for typed in play.cards]
    if missing := Counter(cards) - Counter(hand.cards):
        card = next(iter(missing))
        sentence = (
            _("You do not hold {card} that often.")
            if card in hand.cards
            else _("You do not hold {card}.")
        )
        raise NotUnderstood(sentence.format(card=card_name(card)))
    color = None if color_of(cards[0]) else play.cards[0].color
    draft = Draft(hand, cards, color=color, target=play.target)
    if play.target is not None and cards[0] in hand.playable and cards[0] not in hand.swaps:
        # `r5 3` is more likely a slip than a play.
        sentence = _("{card} swaps no hands: type it alone.")
        raise NotUnderstood(sentence.format(card=card_name(cards[0])))
    known = play._replace(cards=tuple(TypedCard(color_of(c) or color, face_of(c)) for c in cards))
    if draft.need is Need.COLOR:
        raise _Incomplete(_("Which colour: red, yellow, green or blue?"), known)
    if draft.need is Need.TARGET:
        names = numbered(names_by_seat(room), hand.targets)
        raise _Incomplete(_("Swap hands with whom: {names}?").format(names=names), known)
    return draft


def _card_meant(play: TypedPlay, hand: Hand) -> Card:
    """By a colour or a face alone, or by nothing."""
    ((color, face),) = play.cards
    held = [
        card
        for card in dict.fromkeys(hand.cards)
        if face in (None, face_of(card)) and color in (None, color_of(card))
    ]
    if not held:
        raise NotUnderstood(_("You hold no such card."))
    playable = [card for card in held if card in hand.playable]
    if not playable and not (color or face):
        raise NotUnderstood(_("You have no card that can be played now."))
    if not playable:
        return held[0]  # for the server to say why not
    if len(playable) == 1 and (face or hand.drawn):
        return playable[0]
    raise _Incomplete(_("Which card: {cards}?").format(cards=card_list(playable)), play)
