"""What a key means at the table. A click asks for the same things."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from uno_client.play.available import Command
from uno_client.text.i18n import _
from uno_client.tui.look import Look
from uno_client.tui.messages import View
from uno_protocol.cards import Color


class Intent(Enum):
    """An action that only this screen has. One that all front ends share is a `Command`."""

    NOTHING = auto()
    STEP = auto()
    ROW = auto()
    SEEK = auto()
    EDGE = auto()
    SCROLL = auto()
    CONFIRM = auto()
    CANCEL = auto()
    GATHER = auto()
    SUIT = auto()
    NUMBER = auto()
    CARD = auto()
    SEAT = auto()
    CHAT = auto()
    PHRASES = auto()
    LOG = auto()
    BACKS = auto()
    SCORES = auto()
    SEATS = auto()
    ROOM_MENU = auto()
    PREFERENCES = auto()
    HELP = auto()
    LEAVE = auto()


class Gesture(NamedTuple):
    does: Intent | Command
    value: int = 0


NOTHING = Gesture(Intent.NOTHING)  # does nothing, except take the seat back from a bot
_SUITS = "RYGBW"
# No letter has two meanings that cannot be undone, so a key that comes late does no other harm.
LETTERS: dict[Intent | Command, str] = {
    Command.DRAW: "d",
    Command.PASS: "p",
    Command.CHALLENGE: "x",
    Command.UNO: "u",
    Command.CATCH: "c",
    Command.JUMP_IN: "j",
    Command.START: "s",
    Command.SUGGEST: "s",
    Command.READY: "r",
    Command.NOT_READY: "r",
    Command.SIT: "n",
    Command.QUEUE: "n",
    Command.RESUME: "z",
    Command.PAUSE: "z",
    Command.GIVE_SEAT: "a",
    Intent.CHAT: "t",
    Intent.PHRASES: "e",
    Intent.LOG: "l",
    Intent.BACKS: "k",
    Intent.SCORES: "f",
    Intent.SEATS: "v",
    Intent.ROOM_MENU: "m",
    Intent.PREFERENCES: "o",
    Intent.HELP: "?",
    Intent.LEAVE: "q",
}
VIEWS: dict[Intent | Command, View] = {
    Intent.PHRASES: "phrases",
    Intent.LOG: "log",
    Intent.BACKS: "backs",
    Intent.SCORES: "scores",
    Intent.ROOM_MENU: "room menu",
    Intent.PREFERENCES: "preferences",
    Intent.HELP: "help",
}
_KEYS = {
    **{letter: Gesture(does) for does, letter in LETTERS.items()},  # the later one, if shared
    **{suit.lower(): Gesture(Intent.SUIT, index) for index, suit in enumerate(_SUITS)},
    **{str(number): Gesture(Intent.NUMBER, number) for number in range(1, 10)},
    " ": Gesture(Intent.GATHER),
    "left": Gesture(Intent.STEP, -1),
    "right": Gesture(Intent.STEP, 1),
    "up": Gesture(Intent.ROW, -1),
    "down": Gesture(Intent.ROW, 1),
    "shift+tab": Gesture(Intent.SEEK, -1),
    "tab": Gesture(Intent.SEEK, 1),
    "home": Gesture(Intent.EDGE, 0),
    "end": Gesture(Intent.EDGE, -1),
    "pageup": Gesture(Intent.SCROLL, -3),
    "pagedown": Gesture(Intent.SCROLL, 3),
    "enter": Gesture(Intent.CONFIRM),
    "escape": Gesture(Intent.CANCEL),
}


def gesture_for(key: str, offered: Iterable[Command] = ()) -> Gesture:
    """`key` is a character or a key's name. A shared letter means the command that is on offer."""
    shared = (Gesture(command) for command in offered if LETTERS.get(command) == key)
    return next(shared, _KEYS.get(key, NOTHING))


def answer_key(answer: Color | int, index: int) -> str:
    """A colour's letter. Seats go by number, as do the dark colours, whose letters are taken."""
    return answer.lower() if isinstance(answer, str) and answer in _SUITS else str(index + 1)


def key_name(does: Intent | Command, look: Look) -> str:
    named = {Intent.STEP: look.glyphs.arrows, Intent.GATHER: _("space"), Intent.CANCEL: _("esc")}
    return (LETTERS | named).get(does) or _("enter")


def help_keys(look: Look) -> list[tuple[str, str]]:
    """Every key of the table, with what it does."""
    keys: dict[Intent | Command | str, str] = {
        Intent.STEP: _("choose a card"),
        Intent.CONFIRM: _("play it; or click any card"),
        Intent.GATHER: _("add a card to a set, or take it out"),
        "tab": _("next playable card"),
        "rygbw": _("go to a colour, or name one for a wild"),
        "1-4": _("the same on Flip's dark side: pink, teal, orange, violet"),
        "1-9": _("name a player to swap hands with"),
        Intent.CANCEL: _("back"),
        Command.DRAW: _("draw a card, or take a penalty"),
        Command.PASS: _("keep the card you drew"),
        Command.UNO: _("call UNO, before or just after your next-to-last card"),
        Command.CATCH: _("catch a player who forgot to call UNO"),
        Command.CHALLENGE: _("challenge a bluff"),
        Command.JUMP_IN: _("jump in with the very card that is on top"),
        Command.SUGGEST: _("against bots: suggest a move"),
        Command.PAUSE: _("pause, or resume"),
        Command.READY: _("after a round: say that you are ready"),
        Command.QUEUE: _("when watching: play next round"),
        Intent.BACKS: _("under Flip: the backs of everyone's cards"),
        Intent.CHAT: _("chat"),
        Intent.PHRASES: _("send a quick phrase"),
        Intent.LOG: _("the whole log and chat"),
        "pgup": _("scroll the log"),
        Intent.SCORES: _("the score sheet"),
        Intent.SEATS: _("after a round: seats and rules; in a tournament: the ranking"),
        Command.GIVE_SEAT: _("as host: give a seat back to its player"),
        Intent.ROOM_MENU: _("the room: remove a player, lock, end the game"),
        Intent.PREFERENCES: _("options"),
        Intent.LEAVE: _("leave"),
    }
    return [
        (key_name(key, look) if isinstance(key, Intent | Command) else key, words)
        for key, words in keys.items()
    ]
