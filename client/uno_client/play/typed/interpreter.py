"""From a typed command to the request that it stands for, or to the lines that answer it."""

from collections.abc import Awaitable, Callable

from uno_client.net.connection import Update
from uno_client.net.state import State
from uno_client.play.available import Command, request_for
from uno_client.play.news import News
from uno_client.play.typed import seats
from uno_client.play.typed.moves import TypedMoves, at_table
from uno_client.play.typed.plays import words_in_play
from uno_client.play.typed.tournament import TypedTournament
from uno_client.text import reports
from uno_client.text.card_help import card_effect
from uno_client.text.cards import card_name, face_name
from uno_client.text.i18n import _
from uno_client.text.joining import labelled
from uno_client.text.parse.cards import is_wild, read_cards, words_for
from uno_client.text.parse.commands import MOVES, TypedCommand, Verb
from uno_client.text.parse.players import people_by_number
from uno_client.text.parse.settings import read_level, read_option, read_phrase, read_settings
from uno_client.text.parse.spelling import UnknownWords, read_page
from uno_client.text.settings import setting_line
from uno_protocol import requests
from uno_protocol.cards import face_of
from uno_protocol.messages import Room, Table
from uno_protocol.requests import Request
from uno_protocol.settings import Rules
from uno_protocol.tournaments import Tournament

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
    Verb.BELL: Command.BELL,
}
_OPTIONS = {Verb.TIMER: "turn_seconds", Verb.PACE: "bot_delay_ms"}


class Interpreter:
    """Interprets one player's commands, except those that go to a server or a room.

    Every update must be passed to `hear`. `scripted` says that a program types, not a person.
    """

    def __init__(
        self, state: State, news: News, send: Callable[[Request], bool], *, scripted: bool = False
    ) -> None:
        self._state = state
        self._news = news
        self._moves = TypedMoves(state, send, scripted=scripted)
        self._tournament = TypedTournament(state)

    def hear(self, update: Update) -> None:
        self._moves.hear(update)

    def note_seen(self) -> None:
        """Takes the next line as meant for the current table, however soon it comes."""
        self._moves.note_seen()

    async def carry_out(
        self, command: TypedCommand, ask: Callable[[Request], Awaitable[None]]
    ) -> list[str]:
        """Sends the command's request with `ask`, or else returns the lines that answer it."""
        answer = self.interpret(command)
        if isinstance(answer, requests.Back) and command.verb in MOVES:
            await ask(answer)  # takes the seat back from a bot, so that the move can follow
            answer = self.interpret(command)
        if isinstance(answer, list):
            return answer
        await ask(answer)
        return []

    def interpret(self, command: TypedCommand) -> Request | list[str]:
        """Returns the request to send, or lines to show. Raises `NotUnderstood` or `Refusal`."""
        verb, rest, cup = command.verb, command.rest, self._state.tournament
        if cup and (answer := self._tournament.interpret(verb, rest, cup)):
            return answer
        match verb:
            case _ if verb in MOVES:
                return self._moves.interpret(command)
            case Verb.HAND:
                return reports.hand_lines(at_table(self._state)[2])
            case Verb.BACKS:
                return reports.backs_lines(*at_table(self._state))
            case Verb.RENAME:
                return seats.rename(rest)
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
        return self._about_place(verb, rest, cup or seats.room_of(self._state))

    def _about_place(self, verb: Verb, rest: str, place: Room | Tournament) -> Request | list[str]:
        if verb is Verb.CONTINUE and not place.paused:
            return [_("The game is not paused.")]
        if verb in _COMMANDS and not rest and (request := request_for(_COMMANDS[verb], place)):
            return request
        match verb:
            case Verb.RULES:
                return reports.rules_report(place)
            case Verb.SETTINGS:
                return reports.settings_report(place)
            case Verb.TIMER | Verb.PACE:
                return [setting_line(_OPTIONS[verb], getattr(place.options, _OPTIONS[verb]))]
            case Verb.EXPLAIN | Verb.HELP:
                return [_explanation(rest, place.rules, self._state.table)]
            case Verb.LOG:
                lines = [line.sentence() for line in self._news.log(_LOG_LINES)]
                return lines or [_("Nothing has happened here yet.")]
        return self._about_room(verb, rest, seats.room_of(self._state))

    def _about_room(self, verb: Verb, rest: str, room: Room) -> Request | list[str]:
        match verb:
            case Verb.TABLE:
                return reports.overview(self._state, room)
            case Verb.SHEET | Verb.SCORE if not rest:
                return reports.sheet_lines(self._state.sheet)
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
                return requests.Remove(seats.named_person(room, rest))
            case Verb.GIVE:
                return seats.give(people_by_number(room, yours=True), rest)
            case Verb.WATCHERS:
                return reports.watcher_lines(room)
        raise UnknownWords(_("That cannot be done here."))


def _phrase(typed: str) -> Request | list[str]:
    phrase = read_phrase(typed)
    return requests.React(phrase) if phrase else reports.phrase_lines()


def _explanation(typed: str, rules: Rules, table: Table | None) -> str:
    typed, deck = typed.rstrip("?？"), rules.cards
    in_play, in_deck = words_in_play(rules, table), words_for(deck.faces)
    play = read_cards(typed, in_play) or read_cards(typed, in_deck) or read_cards(typed)
    if not (play and (face := play.cards[0].face)):
        raise UnknownWords(_('Name a card, as in "explain skip".'))
    if is_wild(face):
        return labelled(card_name(face), card_effect(face, rules))
    card = next((card for card in deck.faces if face_of(card) == face), deck.colors[0] + face)
    return labelled(face_name(card), card_effect(card, rules))
