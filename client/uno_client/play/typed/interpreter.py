"""From a typed command to the request that it stands for, or to the lines that answer it."""

from uno_client.net.state import State
from uno_client.play.available import Command, request_for
from uno_client.play.news import News
from uno_client.play.typed import seats
from uno_client.play.typed.moves import TypedMoves, at_table
from uno_client.text import reports
from uno_client.text.card_help import card_effect
from uno_client.text.cards import card_name, face_name
from uno_client.text.i18n import _
from uno_client.text.joining import labelled
from uno_client.text.parse.cards import is_wild, read_cards
from uno_client.text.parse.commands import MOVES, TypedCommand, Verb
from uno_client.text.parse.settings import read_level, read_option, read_phrase, read_settings
from uno_client.text.parse.spelling import UnknownWords, read_page
from uno_client.text.settings import setting_line
from uno_protocol import requests
from uno_protocol.messages import Room
from uno_protocol.requests import Request

_LOG_LINES = 20
_COMMANDS = {
    Verb.HINT: Command.SUGGEST,
    Verb.BACK: Command.BACK,
    Verb.READY: Command.READY,
    Verb.UNREADY: Command.NOT_READY,
    Verb.PAUSE: Command.PAUSE,
    Verb.CONTINUE: Command.RESUME,
    Verb.START: Command.START,
    Verb.SHUFFLE_SEATS: Command.SHUFFLE_SEATS,
    Verb.LOCK: Command.LOCK,
    Verb.UNLOCK: Command.UNLOCK,
    Verb.END: Command.END,
    Verb.HOST: Command.TAKE_HOST,
    Verb.SIT: Command.SIT,
}
_OPTIONS = {Verb.TIMER: "turn_seconds", Verb.PACE: "bot_delay_ms"}


class Interpreter:
    """One player's commands. Going to a server or a room is the front end's business."""

    def __init__(self, state: State, news: News) -> None:
        self._state = state
        self._news = news
        self._moves = TypedMoves(state)

    def interpret(self, command: TypedCommand) -> Request | list[str]:
        """Raises `NotUnderstood` or `Refusal`."""
        verb, rest = command.verb, command.rest
        match verb:
            case _ if verb in MOVES:
                return self._moves.interpret(command)
            case Verb.HAND:
                return reports.hand_lines(at_table(self._state)[2])
            case Verb.LEAVE:
                return requests.Leave()
            case Verb.SAY:
                return requests.Say(rest)
            case Verb.PHRASE:
                return _phrase(rest)
            case Verb.STANDINGS:
                return requests.ListStandings(read_page(rest))
            case Verb.BOT:
                return requests.AddBot(read_level(rest))
            case Verb.RULES | Verb.SETTINGS if rest:
                return read_settings(rest)
            case Verb.TIMER | Verb.PACE if rest:
                return read_option(_OPTIONS[verb], rest)
        room = seats.room_of(self._state)
        if verb is Verb.CONTINUE and not room.paused:
            return [_("The game is not paused.")]
        if verb in _COMMANDS and not rest and (request := request_for(_COMMANDS[verb], room)):
            return request
        return self._about_room(verb, rest, room)

    def _about_room(self, verb: Verb, rest: str, room: Room) -> Request | list[str]:
        match verb:
            case Verb.TABLE:
                return reports.overview(room, self._state.table, solo=self._state.solo)
            case Verb.RULES:
                return reports.rules_report(room)
            case Verb.SETTINGS:
                return reports.settings_report(room)
            case Verb.TIMER | Verb.PACE:
                return [setting_line(_OPTIONS[verb], getattr(room.options, _OPTIONS[verb]))]
            case Verb.EXPLAIN | Verb.HELP:
                return [_explanation(rest, room)]
            case Verb.SHEET | Verb.SCORE if not rest:
                return reports.sheet_lines(self._state.sheet)
            case Verb.LOG:
                lines = [line.sentence() for line in self._news.log(_LOG_LINES)]
                return lines or [_("Nothing has happened here yet.")]
            case Verb.MUTE | Verb.UNMUTE:
                return seats.mute(room, self._news, rest, muted=verb is Verb.MUTE)
            case Verb.SIT:
                return requests.Join(room.room, seat=seats.named_seat(room, rest))
            case Verb.MOVE:
                return seats.move(room, rest)
            case Verb.TEAM:
                return seats.change_team(room, rest)
            case Verb.SCORE:
                return seats.set_score(room, rest)
            case Verb.MAKE_HOST:
                return requests.MakeHost(room.seats[seats.named_seat(room, rest)].name)
            case Verb.REMOVE:
                return requests.Remove(room.seats[seats.named_seat(room, rest)].name)
        raise UnknownWords(_("That cannot be done here."))


def _phrase(typed: str) -> Request | list[str]:
    phrase = read_phrase(typed)
    return requests.React(phrase) if phrase else reports.phrase_lines()


def _explanation(typed: str, room: Room) -> str:
    play = read_cards(typed.rstrip("?？"))
    if not (play and (face := play.cards[0].face)):
        raise UnknownWords(_('Name a card, as in "explain skip".'))
    card = face if is_wild(face) else room.rules.cards.colors[0] + face
    name = card_name(card) if is_wild(face) else face_name(card)
    return labelled(name, card_effect(card, room.rules))
