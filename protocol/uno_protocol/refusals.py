"""Every reason for saying no: a stable code, and its sentence in English."""

from enum import StrEnum, auto
from typing import Self


def N_(message: str) -> str:
    """Marks a sentence for the client's translation catalogues."""
    return message


class Code(StrEnum):
    UNSUPPORTED_VERSION = auto()
    FRAME_TOO_LARGE = auto()
    MALFORMED_FRAME = auto()
    UNKNOWN_TYPE = auto()
    BAD_FIELD = auto()
    HELLO_NEEDED = auto()
    ALREADY_GREETED = auto()
    HELLO_TIMEOUT = auto()
    SILENT = auto()
    REPLACED = auto()
    TLS_NEEDED = auto()
    NEEDS_UPDATE = auto()
    SERVER_ERROR = auto()
    SAVING_PAUSED = auto()
    RATE_LIMITED = auto()
    CHAT_TOO_FAST = auto()
    SERVER_FULL = auto()
    TOO_MANY_CONNECTIONS = auto()
    TOO_MANY_TRIES = auto()
    TOO_MANY_ROOMS = auto()
    TOO_MANY_OWN_ROOMS = auto()
    TOO_MANY_SPECTATORS = auto()
    TOO_MANY_TOURNAMENTS = auto()
    TOURNAMENT_FULL = auto()
    BAD_NAME = auto()
    BAD_ROOM_ID = auto()
    BAD_CHAT = auto()
    NO_SUCH_ROOM = auto()
    ROOM_TAKEN = auto()
    PRIVATE_ID = auto()
    ALREADY_IN_ROOM = auto()
    NOT_IN_ROOM = auto()
    NOT_SEATED = auto()
    ROOM_FULL = auto()
    ROOM_LOCKED = auto()
    REMOVED = auto()
    GAME_RUNNING = auto()
    NO_GAME = auto()
    NOT_HOST = auto()
    NO_SUCH_SEAT = auto()
    BAD_ORDER = auto()
    WAS_HOST = auto()
    NOT_BETWEEN_ROUNDS = auto()
    PAUSED = auto()
    PAUSE_USED = auto()
    NOT_ALONE = auto()
    SEAT_TAKEN = auto()
    NOT_OFFLINE = auto()
    NAME_TAKEN = auto()
    UNKNOWN_PRESET = auto()
    BAD_SETTING = auto()
    TOO_MANY_SEATED = auto()
    TOO_FEW_PLAYERS = auto()
    DECK_TOO_SMALL = auto()
    TEAMS_UNEVEN = auto()
    TEAMS_WITH_PLACES = auto()
    TEAMS_WITH_KNOCKOUT = auto()
    STALE = auto()
    ROUND_OVER = auto()
    NOT_YOUR_TURN = auto()
    NOT_IN_HAND = auto()
    PENALTY_PENDING = auto()
    DRAWN_CARD_ONLY = auto()
    NO_MATCH = auto()
    BLUFF_REFUSED = auto()
    NOT_A_SET = auto()
    CANNOT_FINISH = auto()
    COLOR_NEEDED = auto()
    TARGET_NEEDED = auto()
    ALREADY_DREW = auto()
    NOTHING_TO_DRAW = auto()
    CANNOT_PASS = auto()
    MUST_PLAY = auto()
    NOTHING_TO_CHALLENGE = auto()
    NOBODY_TO_CATCH = auto()
    NO_CALL_DUE = auto()
    NOTHING_TO_NAME = auto()

    @classmethod
    def _missing_(cls, value: object) -> Self:
        """A newer server's code passes as its own text."""
        code = str.__new__(cls, value)
        code._name_ = code._value_ = str(value)
        return code


MESSAGES: dict[str, str] = {
    # The line
    Code.UNSUPPORTED_VERSION: N_(
        "This server speaks protocol version {versions}. Update the game."
    ),
    Code.FRAME_TOO_LARGE: N_("A message may be at most {limit} bytes."),
    Code.MALFORMED_FRAME: N_("That message could not be read: {detail}"),
    Code.UNKNOWN_TYPE: N_("This server knows no message of type {detail}."),
    Code.BAD_FIELD: N_("That message has a wrong field: {detail}"),
    Code.HELLO_NEEDED: N_("The first message must be hello."),
    Code.ALREADY_GREETED: N_("This connection has already said hello."),
    Code.HELLO_TIMEOUT: N_("No hello came within {limit} seconds."),
    Code.SILENT: N_("Nothing was heard from you for {limit} seconds."),
    Code.REPLACED: N_("You have connected from somewhere else, so this connection was closed."),
    Code.TLS_NEEDED: N_("This server uses TLS. Connect with --tls."),
    Code.NEEDS_UPDATE: N_("To play this, {names} must update the game."),
    Code.SERVER_ERROR: N_("The server could not do that. The fault is in its log."),
    Code.SAVING_PAUSED: N_("Play is paused until the server can save again. Its disk may be full."),
    # Limits
    Code.RATE_LIMITED: N_("Too many messages: the limit is {limit} a second."),
    Code.CHAT_TOO_FAST: N_("You are chatting too fast: the limit is {limit} line a second."),
    Code.SERVER_FULL: N_("The server is full: it takes {limit} connections."),
    Code.TOO_MANY_CONNECTIONS: N_("Your address has too many connections: the limit is {limit}."),
    Code.TOO_MANY_TRIES: N_("Too many tries from your address: the limit is {limit} a minute."),
    Code.TOO_MANY_ROOMS: N_("The server has no space for another room: the limit is {limit}."),
    Code.TOO_MANY_OWN_ROOMS: N_("Your address has opened too many rooms: the limit is {limit}."),
    Code.TOO_MANY_SPECTATORS: N_("This room already has {limit} spectators."),
    Code.TOO_MANY_TOURNAMENTS: N_(
        "Your address has opened too many tournaments: the limit is {limit}."
    ),
    Code.TOURNAMENT_FULL: N_("That tournament is full: it takes {limit} players."),
    Code.BAD_NAME: N_("A name needs 1 to {limit} characters."),
    Code.BAD_ROOM_ID: N_("A room's number or name needs 1 to {limit} characters."),
    Code.BAD_CHAT: N_("A chat line needs 1 to {limit} characters."),
    # Rooms
    Code.NO_SUCH_ROOM: N_("There is no room with that number or name."),
    Code.ROOM_TAKEN: N_("A room with that number or name already exists."),
    Code.PRIVATE_ID: N_("A private room gets its id from the server. Leave the id out."),
    Code.ALREADY_IN_ROOM: N_("You are already in a room. Leave it first."),
    Code.NOT_IN_ROOM: N_("You are not in a room."),
    Code.NOT_SEATED: N_("You are only watching."),
    Code.ROOM_FULL: N_("That room is full."),
    Code.ROOM_LOCKED: N_(
        "The host has locked that room. If you had a seat there, ask them to unlock it."
    ),
    Code.REMOVED: N_("The host removed you from that room."),
    Code.GAME_RUNNING: N_("A game is under way in that room."),
    Code.NO_GAME: N_("No game is under way."),
    Code.NOT_HOST: N_("Only the host can do that."),
    Code.NO_SUCH_SEAT: N_("Nobody else is in that seat."),
    Code.BAD_ORDER: N_("Name every seat once, in its new order."),
    Code.WAS_HOST: N_("You took over from that player, so you cannot put them out."),
    Code.NOT_BETWEEN_ROUNDS: N_("A score can be set before a match, or between its rounds."),
    Code.PAUSED: N_("The game is paused."),
    Code.PAUSE_USED: N_("You have already paused this round. The host can pause at any time."),
    Code.NOT_ALONE: N_("Moves are suggested only in a game against bots alone."),
    Code.SEAT_TAKEN: N_("That seat is not a bot's to give."),
    Code.NOT_OFFLINE: N_("Only the seat of someone who is offline can be given away."),
    Code.NAME_TAKEN: N_("Someone here already has that name."),
    # Settings
    Code.UNKNOWN_PRESET: N_("There is no such preset. Choose from: {choices}."),
    Code.BAD_SETTING: N_("That setting is not possible: {detail}"),
    Code.TOO_MANY_SEATED: N_("There are already {count} players here."),
    Code.TOO_FEW_PLAYERS: N_("It takes two to play. Wait for a friend, or add a bot."),
    Code.DECK_TOO_SMALL: N_(
        "The deck is too small to deal {hand_size} cards to {count} players. Deal fewer cards."
    ),
    Code.TEAMS_UNEVEN: N_("Teams need an even number of players, at least four."),
    Code.TEAMS_WITH_PLACES: N_("Teams cannot play on for places. Turn one of the two off."),
    Code.TEAMS_WITH_KNOCKOUT: N_("Teams cannot play with knock-outs. Turn one of the two off."),
    # Moves
    Code.STALE: N_("Too late: the table has moved on."),
    Code.ROUND_OVER: N_("The round is over."),
    Code.NOT_YOUR_TURN: N_("It is not your turn."),
    Code.NOT_IN_HAND: N_("You do not hold that card."),
    Code.PENALTY_PENDING: N_("That card does not answer the penalty."),
    Code.DRAWN_CARD_ONLY: N_("After drawing, only the card you drew may be played."),
    Code.NO_MATCH: N_("That card matches neither the colour nor the top card."),
    Code.BLUFF_REFUSED: N_("In this room that card may not be played as a bluff."),
    Code.NOT_A_SET: N_("Those cards cannot be played together."),
    Code.CANNOT_FINISH: N_("In this room you cannot finish on that card."),
    Code.COLOR_NEEDED: N_("Name one of the colours in play first."),
    Code.TARGET_NEEDED: N_("Name another player to swap hands with."),
    Code.ALREADY_DREW: N_("You have already drawn."),
    Code.NOTHING_TO_DRAW: N_("There is nothing to draw, and you hold a card that matches."),
    Code.CANNOT_PASS: N_("You can pass only after drawing a card that you could play."),
    Code.MUST_PLAY: N_("In this room you must play a card when you can."),
    Code.NOTHING_TO_CHALLENGE: N_("There is nothing to challenge."),
    Code.NOBODY_TO_CATCH: N_("There is nobody to catch."),
    Code.NO_CALL_DUE: N_("You have no UNO to call."),
    Code.NOTHING_TO_NAME: N_("You have no colour to name."),
}


class Refusal(Exception):
    """A request was refused, and changed nothing. `values` fill in the code's sentence."""

    ref: int | None = None  # of a request that could not be read, whose sender still waits

    def __init__(self, code: Code, /, **values: str | int) -> None:
        super().__init__(code)
        self.code = code
        self.values = values

    def __str__(self) -> str:
        # A newer server may send a code that this side has no sentence for.
        return MESSAGES[self.code].format(**self.values) if self.code in MESSAGES else self.code
