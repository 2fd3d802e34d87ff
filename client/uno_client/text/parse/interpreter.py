"""From a command to the request that it stands for, or to the lines that answer it."""

from collections.abc import Callable

from msgspec.structs import replace

from uno_client.net.state import State
from uno_client.text import reports
from uno_client.text.i18n import _
from uno_client.text.parse import moves
from uno_client.text.parse.cards import CARD_WORDS, Wish, read_card, read_count, respelt
from uno_client.text.parse.commands import VERBS, Command, parse
from uno_client.text.parse.players import find_seat, numbered
from uno_client.text.parse.settings import read_level, read_settings
from uno_client.text.parse.spelling import NearMiss, NotUnderstood, UnknownWords, nearest, squash
from uno_client.text.safe import safe
from uno_protocol import requests
from uno_protocol.cards import FACE_OF
from uno_protocol.messages import Hand, Room, Table
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Action, Request

_FIXED: dict[str, Request] = {
    "start": requests.Start(),
    "leave": requests.Leave(),
    "lock": requests.Lock(True),
    "unlock": requests.Lock(False),
    "end": requests.End(),
    "host": requests.TakeHost(),
    "back": requests.Back(),
    "standings": requests.ListStandings(),
}
_ACTIONS: dict[str, Callable[[int], Action]] = {
    "draw": requests.Draw,
    "pass": requests.Pass,
    "challenge": requests.Challenge,
    "uno": requests.CallUno,
    "catch": requests.Catch,
}
MOVES = frozenset({"play", *_ACTIONS})


def create_request(typed: str) -> requests.Create:
    """`[ID] [PRESET] [SETTING VALUE]...`: the id is whatever comes before the rules."""
    words = typed.split()
    for count in range(len(words)):
        try:
            chosen = read_settings(" ".join(words[count:]))
        except UnknownWords:
            continue
        room = " ".join(words[:count]) or None
        return requests.Create(room, chosen.preset, chosen.rules, chosen.options)
    return requests.Create(typed or None)


class Interpreter:
    """One player's commands. It remembers a question that it asked, and an early UNO call."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._asked: tuple[int, moves.Intent] | None = None  # at that move
        self._called_holding: list[str] | None = None

    def interpret(self, command: Command) -> Request | list[str]:
        """Raises `NotUnderstood` or `Refusal`. Entering a room is the front end's business."""
        match command:
            case Command(verb) if verb in _FIXED:
                return _FIXED[verb]
            case Command("play", typed):
                return self._play(typed, called=command.names_uno)
            case Command("draw", rest) if rest:
                return self._draw_some(command)
            case Command("catch", name) if name:
                return self._catch(name)
            case Command("uno") if self._calls_early():
                return [_("UNO will be called with your next card.")]
            case Command(verb) if verb in _ACTIONS:
                return _ACTIONS[verb](self._seat()[1].move)
            case Command("say", text):
                return requests.Say(text)
            case Command("bot", level):
                return requests.AddBot(read_level(level))
            case Command("rules" | "settings", rest) if rest:
                return read_settings(rest)
            case Command("rules"):
                return reports.rules_report(self._room())
            case Command("settings"):
                return reports.settings_report(self._room())
            case Command("remove", name):
                return requests.Remove(self._room().seats[self._other_seat(name)].name)
            case Command("sit", name):
                seat = self._other_seat(name) if name else None
                return requests.Join(self._room().room, seat=seat)
            case Command("hand"):
                return [reports.hand_line(self._seat()[2])]
            case Command("table"):
                return reports.overview(self._room(), self._state.table, solo=self._state.solo)
        raise UnknownWords(_("That cannot be done here."))

    def _room(self) -> Room:
        if self._state.room is None:
            raise Refusal(Code.NOT_IN_ROOM)
        return self._state.room

    def _seat(self) -> tuple[Room, Table, Hand]:
        room, table, hand = self._room(), self._state.table, self._state.hand
        if room.you is None:
            raise Refusal(Code.NOT_SEATED)
        if table is None or hand is None:
            raise Refusal(Code.NO_GAME)
        return room, table, hand

    def _other_seat(self, typed: str) -> int:
        room = self._room()
        others = [seat for seat in range(len(room.seats)) if seat != room.you]
        if not others:
            raise Refusal(Code.NO_SUCH_SEAT)
        if (seat := find_seat(typed, room, others)) is None:
            raise UnknownWords(_("Name one of: {names}.").format(names=numbered(room, others)))
        return seat

    def _catch(self, name: str) -> Request:
        seat, table = self._other_seat(name), self._seat()[1]
        if seat != table.exposed:
            raise Refusal(Code.NOBODY_TO_CATCH)
        return requests.Catch(table.move)

    def _calls_early(self) -> bool:
        _room, table, hand = self._seat()
        early = len(hand.cards) == 2 and not table.over
        self._called_holding = hand.cards if early else None
        return early

    def _draw_some(self, command: Command) -> Request:
        """`draw 2` takes a penalty of two, but is also what a card is called."""
        typed = f"{command.spoken} {command.rest}"
        count, wish = read_count(command.rest), read_card(typed)
        if count is None and wish is None:
            raise _unknown(typed)
        _room, table, hand = self._seat()
        takes = count == (table.penalty or 1)
        stacks = wish and any(FACE_OF[card] == wish.face for card in hand.playable)
        if takes and not stacks:
            return requests.Draw(table.move)
        if wish and not takes:
            return self._play(typed)
        raise NotUnderstood(_('To draw, type "draw" alone. To play a draw card, type +2 or +4.'))

    def _play(self, typed: str, *, called: bool = False) -> requests.Play:
        if self._state.hand is None and typed and not read_card(typed):
            raise _unknown(typed)
        room, table, hand = self._seat()
        intent = None if typed else moves.Intent(Wish())
        if self._asked and self._asked[0] == table.move and typed:
            intent = moves.read_answer(typed, self._asked[1], room, hand)
        if (intent := intent or moves.read_play(typed, room)) is None:
            raise _unknown(typed)
        try:
            play = moves.play_for(intent, room, hand, table.move)
        except moves.Question as question:
            self._asked = table.move, question.intent
            raise
        self._asked = None
        return replace(play, uno=play.uno or called or hand.cards == self._called_holding)


def _unknown(typed: str) -> NotUnderstood:
    first, _space, rest = typed[:60].partition(" ")
    word = nearest(squash(first), [*VERBS, *CARD_WORDS])
    line = f"{word} {rest}".strip()
    # "had fun" is no slip for "hand fun", which is no command either.
    if word in VERBS and word != squash(first) and parse(line).spoken:
        return NearMiss(line)
    if guess := respelt(typed):
        return NearMiss(guess)
    sentence = _('"{typed}" is no card or command. Try "play red 5", or "help".')
    return UnknownWords(sentence.format(typed=safe(typed[:60])))
