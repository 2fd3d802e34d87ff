"""Typed moves. The same `Controls` make them as for keys and taps, and the server judges them."""

from collections.abc import Callable
from functools import partial

from uno_client.net.connection import Update
from uno_client.net.state import State
from uno_client.play.available import Command
from uno_client.play.controls import Controls
from uno_client.play.guard import Area
from uno_client.play.typed.plays import Incomplete, answered, draft_of, which_color, words_in_play
from uno_client.play.typed.seats import named_seat, room_of
from uno_client.text.i18n import _
from uno_client.text.parse.cards import TypedCard, TypedPlay, read_cards, read_count
from uno_client.text.parse.commands import TypedCommand, Verb
from uno_client.text.parse.plays import read_play, unknown_words
from uno_client.text.parse.spelling import NotUnderstood, UnknownWords, squash
from uno_protocol.cards import kind_of
from uno_protocol.messages import Hand, Room, Table
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Request


def at_table(state: State) -> tuple[Room, Table, Hand]:
    room = room_of(state)
    if room.you is None:
        raise Refusal(Code.NOT_SEATED)
    if state.table is None or state.hand is None:
        raise Refusal(Code.NO_GAME)
    return room, state.table, state.hand


class TypedMoves:
    """Every update must be passed to `hear`, which may `send` a call of UNO that came late."""

    def __init__(self, state: State, send: Callable[[Request], bool], *, scripted: bool) -> None:
        self._state = state
        self._send = send
        self._scripted = scripted
        self._controls = Controls(state, self._take)
        self._made: list[Request] = []  # by the controls, and not yet passed on
        self._asked: tuple[int, TypedPlay] | None = None  # a move, and a play left incomplete at it

    def hear(self, update: Update) -> None:
        self._controls.hear(update)
        if self._made:
            self._send(self._made.pop())

    def note_seen(self) -> None:
        self._controls.guard.release()

    def interpret(self, command: TypedCommand) -> Request | list[str]:
        verb, rest = command.verb, command.rest
        if verb is Verb.PLAY:
            return self._play(self._with_pink(command), called=command.names_uno)
        if verb is Verb.COLOR:
            return self._color(command)
        if verb is Verb.DRAW and rest:
            return self._draw_some(command)
        suspect = named_seat(room_of(self._state), rest) if rest else None
        _room, table, _hand = at_table(self._state)
        if suspect not in (None, table.exposed):
            raise Refusal(Code.NOBODY_TO_CATCH)
        if table.over:
            raise Refusal(Code.ROUND_OVER)
        return self._press(partial(self._controls.do, Command(verb)))

    def _press(self, control: Callable[[], None]) -> Request | list[str]:
        """Works a control, and returns its request for the front end to send and wait for."""
        guard = self._controls.guard
        # A line cannot bounce as a key does, and a script has no reaction time. That leaves the
        # person whose line was typed for a table that another player has just changed.
        if self._scripted or not (guard.overtaken and guard.surprised(Area.CARDS)):
            guard.release()
        control()
        if self._made:
            return self._made.pop()
        if complaint := self._controls.complaint:
            raise NotUnderstood(complaint)
        return [_("UNO will be called with your next card.")]

    def _take(self, request: Request) -> bool:
        self._made.append(request)
        return True

    def _with_pink(self, command: TypedCommand) -> str:
        """The cards typed. `p` is short for "play", but on Flip's dark side `p5` is the pink 5."""
        room, table, hand = self._state.room, self._state.table, self._state.hand
        if not (room and table and hand and squash(command.spoken) == "p" and "P" in table.colors):
            return command.rest
        known, whole = words_in_play(room.rules, table), f"p {command.rest}"
        if not command.rest:
            return whole if self._wants_color(table, hand) else ""
        if read_cards(whole, known) and not read_cards(command.rest, known):
            return whole
        play = read_play(command.rest, room, known)
        card = play.cards[0] if play else TypedCard()
        if card.card and (card.color is None or card.color in table.colors):
            return command.rest
        return whole if read_play(whole, room, known) else command.rest

    def _wants_color(self, table: Table, hand: Hand) -> bool:
        asked = self._question(table)
        return "name_color" in hand.actions or bool(
            asked and asked.cards[0].face and asked.cards[0].color is None
        )

    def _question(self, table: Table) -> TypedPlay | None:
        return self._asked[1] if self._asked and self._asked[0] == table.move else None

    def _color(self, command: TypedCommand) -> Request | list[str]:
        typed, whole = command.rest, f"{command.spoken} {command.rest}"
        if (card := read_cards(whole)) and card.cards[0].face:
            return self._play(whole)  # "Colour Roulette" begins as this command does
        if typed and not read_cards(typed):
            raise UnknownWords(_('Name a colour, as in "colour red".'))
        _room, table, hand = at_table(self._state)
        if not self._wants_color(table, hand):
            raise Refusal(Code.NOTHING_TO_NAME)
        if not typed:
            raise NotUnderstood(which_color(table))
        return self._play(typed)

    def _draw_some(self, command: TypedCommand) -> Request | list[str]:
        """Decides whether `draw 2` takes a penalty of two, or plays the card of that name."""
        typed = f"{command.spoken} {command.rest}"
        count, is_card = read_count(command.rest), read_cards(typed)
        if count is None and not is_card:
            raise unknown_words(typed)
        room, table, hand = at_table(self._state)
        takes = count == (table.penalty or 1)
        # With no penalty waiting, "draw 1" and 摸1 draw a card, whatever is held.
        stacks = table.penalty and any(kind_of(card).penalty == count for card in hand.playable)
        if takes and not (stacks and is_card):
            return self._press(partial(self._controls.do, Command.DRAW))
        if not takes and read_cards(typed, words_in_play(room.rules, table)):
            return self._play(typed)
        raise NotUnderstood(_('To draw, type "draw" alone. To play a draw card, type +2 or +4.'))

    def _play(self, typed: str, *, called: bool = False) -> Request | list[str]:
        if self._state.hand is None and typed and not read_cards(typed):
            raise unknown_words(typed)
        room, table, hand = at_table(self._state)
        known = words_in_play(room.rules, table)
        play = None if typed else TypedPlay((TypedCard(),))
        if typed and (asked := self._question(table)):
            play = answered(asked, typed, room, known)
        if (play := play or read_play(typed, room, known)) is None:
            raise unknown_words(typed)
        if "name_color" in hand.actions:
            color, face = play.cards[0]
            if face or color is None or color not in table.colors:
                raise NotUnderstood(which_color(table))
            return self._press(partial(self._controls.choose_color, color))
        play = play._replace(uno=play.uno or called)
        try:
            draft = draft_of(play, room, table, hand)
        except Incomplete as question:
            self._asked = table.move, question.play
            raise
        self._asked = None
        return self._press(partial(self._controls.submit, draft, uno=play.uno))
