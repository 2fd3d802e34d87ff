"""Splitting a typed line into its verb and the rest, whichever language it is typed in."""

from enum import StrEnum, auto
from typing import NamedTuple

from uno_client.text.i18n import _
from uno_client.text.parse import vocabulary
from uno_client.text.parse.spelling import NearMiss, NotUnderstood, splits_a_word, squash
from uno_protocol.labels import clean, fold

LINE_LENGTH = 1000
_VERB_LENGTH = 24
_END_MARKS = "!.。~～！． \u3000"


class Verb(StrEnum):
    # In a round
    PLAY = auto()
    DRAW = auto()
    PASS = auto()
    CHALLENGE = auto()
    COLOR = auto()
    UNO = auto()
    CATCH = auto()
    HAND = auto()
    BACKS = auto()
    TABLE = auto()
    HINT = auto()
    EXPLAIN = auto()
    # Company and scores
    SAY = auto()
    PHRASE = auto()
    MUTE = auto()
    UNMUTE = auto()
    LOG = auto()
    SHEET = auto()
    STANDINGS = auto()
    WATCHERS = auto()
    RENAME = auto()
    # Rooms
    ROOMS = auto()
    CREATE = auto()
    JOIN = auto()
    WATCH = auto()
    QUEUE = auto()
    SIT = auto()
    BACK = auto()
    LEAVE = auto()
    READY = auto()
    UNREADY = auto()
    PAUSE = auto()
    # For the host
    RULES = auto()
    SETTINGS = auto()
    TIMER = auto()
    PACE = auto()
    BOT = auto()
    START = auto()
    MOVE = auto()
    TEAM = auto()
    SHUFFLE_SEATS = auto()
    SCORE = auto()
    GIVE = auto()
    MAKE_HOST = auto()
    REMOVE = auto()
    LOCK = auto()
    UNLOCK = auto()
    END = auto()
    HOST = auto()
    # Tournaments
    TOURNAMENT = auto()
    BELL = auto()
    EXPORT = auto()
    # This computer's rules, servers and doors
    SAVE = auto()
    SAVED = auto()
    FORGET = auto()
    INVITE = auto()
    QR = auto()
    OPEN = auto()
    CLOSE = auto()
    SERVERS = auto()
    CONNECT = auto()
    SOLO = auto()
    CONTINUE = auto()
    WAIT = auto()
    HELP = auto()
    QUIT = auto()


VERBS = {word: Verb(verb) for word, verb in vocabulary.entries("verbs")}
MOVES = frozenset(
    {Verb.PLAY, Verb.DRAW, Verb.PASS, Verb.CHALLENGE, Verb.COLOR, Verb.UNO, Verb.CATCH}
)
_YES = vocabulary.words("yes")
# Followed by more words, these are no command: "start later", 不要吵.
_ALONE = frozenset({
    Verb.PASS, Verb.CHALLENGE, Verb.UNO, Verb.HAND, Verb.TABLE, Verb.HINT, Verb.LOG, Verb.SHEET,
    Verb.BACK, Verb.LEAVE, Verb.READY, Verb.UNREADY, Verb.PAUSE, Verb.START, Verb.SHUFFLE_SEATS,
    Verb.LOCK, Verb.UNLOCK, Verb.END, Verb.HOST, Verb.SAVED, Verb.INVITE, Verb.SERVERS, Verb.WAIT,
    Verb.QR, Verb.QUIT, Verb.BACKS, Verb.WATCHERS, Verb.BELL,
})  # fmt: skip


class TypedCommand(NamedTuple):
    """A typed line. One with no verb, such as a card alone, is a `PLAY` with nothing `spoken`."""

    verb: Verb
    rest: str = ""  # as typed
    spoken: str = ""  # the verb as typed
    run_on: bool = False  # no space follows the verb, as in 出红5, but also in 出去

    @property
    def names_uno(self) -> bool:
        return "uno" in squash(self.spoken)

    def mended(self, miss: NearMiss) -> "TypedCommand":
        return self._replace(rest=miss.mended) if self.spoken else parse(miss.mended)


def is_yes(line: str) -> bool:
    return squash(line).strip(_END_MARKS) in _YES


def parse(line: str) -> TypedCommand:
    if len(line) > LINE_LENGTH or len(fold(line)) > LINE_LENGTH:  # one character can become 18
        raise NotUnderstood(
            _("A line may have at most {limit} characters.").format(limit=LINE_LENGTH)
        )
    line = clean(line).removeprefix("/").removeprefix("／")
    for cut in range(min(len(line), _VERB_LENGTH), 0, -1):
        spoken, rest = line[:cut], line[cut:]
        verb = None if spoken[-1].isspace() or splits_a_word(line, cut) else _verb(squash(spoken))
        if verb and verb is not Verb.SAY and not rest.strip(_END_MARKS):
            return TypedCommand(verb, "", spoken)
        if verb and verb not in _ALONE:
            run_on = bool(rest) and not rest[0].isspace()
            return TypedCommand(
                verb, (rest.lstrip(":：") if run_on else rest).strip(), spoken, run_on
            )
    return TypedCommand(Verb.PLAY, line)


def _verb(word: str) -> Verb | None:
    """Looks a verb up, ignoring the game's name in it, as in 创建uno房间 and "uno help"."""
    if word in VERBS:
        return VERBS[word]
    if word.startswith("uno"):
        return _verb(word.removeprefix("uno"))
    # After a Latin verb, or one for saying, "uno" is the start of the rest of the line.
    verb = None if word.isascii() else VERBS.get(word.replace("uno", "", 1))
    return None if verb is Verb.SAY else verb
