"""What a key means at the table. A click asks for the same things."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from uno_client.play.available import Command
from uno_client.text.i18n import _
from uno_client.tui.look import Look
from uno_protocol.cards import Color


class Verb(Enum):
    """What only this screen has. What every front end has is a `Command`."""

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
    does: Verb | Command
    value: int = 0


NOTHING = Gesture(Verb.NOTHING)  # still a sign of life
SUITS = "RYGBW"
# No letter does two things that cannot be undone, so a key that comes late does no other harm.
LETTERS: dict[Verb | Command, str] = {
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
    Verb.CHAT: "t",
    Verb.PHRASES: "e",
    Verb.LOG: "l",
    Verb.BACKS: "k",
    Verb.SCORES: "f",
    Verb.SEATS: "v",
    Verb.ROOM_MENU: "m",
    Verb.PREFERENCES: "o",
    Verb.HELP: "?",
    Verb.LEAVE: "q",
}
_KEYS = {
    **{letter: Gesture(does) for does, letter in LETTERS.items()},  # of two, the later
    **{suit.lower(): Gesture(Verb.SUIT, index) for index, suit in enumerate(SUITS)},
    **{str(number): Gesture(Verb.NUMBER, number) for number in range(1, 10)},
    " ": Gesture(Verb.GATHER),
    "left": Gesture(Verb.STEP, -1),
    "right": Gesture(Verb.STEP, 1),
    "up": Gesture(Verb.ROW, -1),
    "down": Gesture(Verb.ROW, 1),
    "shift+tab": Gesture(Verb.SEEK, -1),
    "tab": Gesture(Verb.SEEK, 1),
    "home": Gesture(Verb.EDGE, 0),
    "end": Gesture(Verb.EDGE, -1),
    "pageup": Gesture(Verb.SCROLL, -3),
    "pagedown": Gesture(Verb.SCROLL, 3),
    "enter": Gesture(Verb.CONFIRM),
    "escape": Gesture(Verb.CANCEL),
}


def gesture_for(key: str, offered: Iterable[Command]) -> Gesture:
    """`key` is a character or a key's name. Where two share a letter, the one on offer has it."""
    shared = (Gesture(command) for command in offered if LETTERS.get(command) == key)
    return next(shared, _KEYS.get(key, NOTHING))


def color_key(color: Color, index: int) -> str:
    """Its letter; or its number, for the dark side's colours, whose letters do other things."""
    return color.lower() if color in SUITS else str(index + 1)


def key_name(does: Verb | Command, look: Look) -> str:
    named = {Verb.STEP: look.glyphs.arrows, Verb.GATHER: _("space"), Verb.CANCEL: _("esc")}
    return (LETTERS | named).get(does) or _("enter")


def help_keys(look: Look) -> list[tuple[str, str]]:
    """Every key of the table, with what it does."""
    keys: dict[Verb | Command | str, str] = {
        Verb.STEP: _("choose a card"),
        Verb.CONFIRM: _("play it; or click any card"),
        Verb.GATHER: _("add a card to a set, or take it out"),
        "tab": _("next playable card"),
        "rygbw": _("go to a colour, or name one for a wild"),
        "1-4": _("the same on Flip's dark side: pink, teal, orange, violet"),
        "1-9": _("name a player to swap hands with"),
        Verb.CANCEL: _("back"),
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
        Verb.BACKS: _("under Flip: the backs of everyone's cards"),
        Verb.CHAT: _("chat"),
        Verb.PHRASES: _("send a quick phrase"),
        Verb.LOG: _("the whole log and chat"),
        "pgup": _("scroll the log"),
        Verb.SCORES: _("the score sheet"),
        Verb.SEATS: _("after a round: seats and rules; in a tournament: the ranking"),
        Command.GIVE_SEAT: _("as host: give a seat back to its player"),
        Verb.ROOM_MENU: _("the room: remove a player, lock, end the game"),
        Verb.PREFERENCES: _("options"),
        Verb.LEAVE: _("leave"),
    }
    return [
        (key_name(key, look) if isinstance(key, Verb | Command) else key, words)
        for key, words in keys.items()
    ]
