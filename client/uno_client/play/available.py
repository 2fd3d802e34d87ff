"""What this player can do now, as data. It follows the server's hints, and knows no rule."""

import random
from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple
from urllib.parse import quote

from uno_client.net.state import State
from uno_client.text.cards import color_name
from uno_client.text.i18n import _, pgettext
from uno_client.text.narration import seat_names
from uno_client.text.settings import TOURNAMENT_SETTINGS
from uno_protocol import requests
from uno_protocol.cards import Card, kind_of
from uno_protocol.messages import UNDER_WAY, Hand, Room, Table
from uno_protocol.requests import Request
from uno_protocol.settings import Options, Rules
from uno_protocol.tournaments import Bell, Tournament


class Command(StrEnum):
    # At the table
    PLAY = auto()
    DRAW = auto()
    PASS = auto()
    CHALLENGE = auto()
    JUMP_IN = auto()
    UNO = auto()
    CATCH = auto()
    SUGGEST = auto()
    BACK = auto()
    # In the room
    START = auto()
    READY = auto()
    NOT_READY = auto()
    PAUSE = auto()
    RESUME = auto()
    SIT = auto()
    QUEUE = auto()
    TAKE_HOST = auto()
    LOCK = auto()
    UNLOCK = auto()
    SHUFFLE_SEATS = auto()
    END = auto()
    # In a tournament
    WATCH = auto()
    BELL = auto()
    # In a person's menu
    RENAME = auto()
    GIVE_SEAT = auto()
    MOVE_UP = auto()
    MOVE_DOWN = auto()
    CHANGE_TEAM = auto()
    SET_SCORE = auto()
    MAKE_HOST = auto()
    TAKE_SEAT = auto()
    MUTE = auto()
    UNMUTE = auto()
    REMOVE = auto()


class Tone(StrEnum):
    QUIET = auto()  # possible, and not worth pointing out
    PLAIN = auto()
    MAIN = auto()  # what the player most likely wants
    URGENT = auto()  # the chance is about to pass


class Offer(NamedTuple):
    command: Command
    words: str
    tone: Tone = Tone.PLAIN
    request: Request | None = None  # none where it needs more: a card, a score, a name
    warning: str | None = None  # of a harmful offer: show it and ask first, defaulting to no
    about: tuple[str, ...] = ()  # the names of those whom it concerns, the menu's person first

    @property
    def id(self) -> str:
        """Identifies the offer to `people.find_offer`, in any language and any order of seats."""
        return ":".join([self.command, *(quote(name, safe="") for name in self.about)])


def moves(state: State) -> list[Offer]:
    """What can be done in the round, the most pressing first. `Controls.do` carries them out."""
    room, table, hand = state.room, state.table, state.hand
    if is_away(state):
        return [Offer(Command.BACK, _("Take my seat back"), Tone.URGENT)]
    if not (room and table and hand and hand.cards) or table.over or state.halted:
        return []
    return [*_calls(state, room, table, hand), *_turn(state, room, table, hand)]


def _calls(state: State, room: Room, table: Table, hand: Hand) -> Iterator[Offer]:
    if table.exposed == hand.seat:
        yield Offer(Command.UNO, _("Call UNO, before you are caught!"), Tone.URGENT)
    elif table.exposed is not None:
        words = _("{name} forgot UNO. Catch them: +{count}!")
        words = words.format(name=seat_names(room)[table.exposed], count=room.rules.catch_penalty)
        yield Offer(Command.CATCH, words, Tone.URGENT)
    if may_call_early(state):
        yield Offer(Command.UNO, _("Call UNO first!"), Tone.MAIN if hand.playable else Tone.QUIET)


def _turn(state: State, room: Room, table: Table, hand: Hand) -> Iterator[Offer]:
    if hand.playable and not state.my_turn:
        yield Offer(Command.JUMP_IN, _("jump in"), Tone.URGENT)
    if hand.drawn:
        yield Offer(Command.PLAY, pgettext("a card", "play"), Tone.MAIN)
    if "pass" in hand.actions:
        yield Offer(Command.PASS, _("keep"))
    if "draw" in hand.actions:
        words = _("take {count}").format(count=table.penalty) if table.penalty else _("draw")
        if table.until:
            words = _("draw until {color}").format(color=color_name(table.until))
        tone = Tone.PLAIN if table.penalty or table.until else Tone.QUIET
        yield Offer(Command.DRAW, words, tone if hand.playable else Tone.MAIN)
    if "challenge" in hand.actions:
        yield Offer(Command.CHALLENGE, _("challenge"))
    if state.my_turn and _only_bots(room):
        yield Offer(Command.SUGGEST, _("suggest"), Tone.QUIET)


def next_steps(state: State) -> list[Offer]:
    """What gets this player playing. The first is the one for Enter or the big button."""
    if not ((place := state.place) and state.online):
        return []
    if isinstance(place, Tournament):
        return _with_requests(_tournament_steps(state, place), place)
    return _with_requests(_room_steps(state, place), place)


def _room_steps(state: State, room: Room) -> Iterator[Offer]:
    if room.you is None:
        if state.nameless:
            yield Offer(Command.RENAME, _("Type a name to play"), Tone.MAIN)
        elif room.phase != "playing":
            yield Offer(Command.SIT, _("Sit down and play"), Tone.MAIN)
        elif not room.queued:
            yield Offer(Command.QUEUE, _("Play next round"), Tone.MAIN)
        return
    if room.paused:
        yield Offer(Command.RESUME, _("Resume"), Tone.MAIN)
    if room.phase == "playing":
        return
    words = {"between": _("Deal the next round"), "over": _("Play again")}
    start = Offer(Command.START, words.get(room.phase, _("Start the game")), Tone.MAIN)
    if state.is_host:
        yield start
    if state.is_host and _only_bots(room):
        return
    if room.seats[room.you].ready:
        yield Offer(Command.NOT_READY, _("Not ready after all"), Tone.QUIET)
    else:
        yield Offer(Command.READY, _("I am ready"), Tone.PLAIN if state.is_host else Tone.MAIN)
    if state.may_stand_in:
        yield start._replace(tone=Tone.PLAIN)


def _tournament_steps(state: State, cup: Tournament) -> Iterator[Offer]:
    if cup.organising and cup.paused:
        yield Offer(Command.RESUME, _("Resume"), Tone.MAIN)
    if cup.organising and cup.phase in ("waiting", "between"):
        words = _("Start heat {heat} of {heats}").format(heat=cup.heat + 1, heats=cup.heats)
        yield Offer(Command.START, words, Tone.MAIN)
    if state.room is None:  # at a table, it is in the menu
        yield from _taking_over(cup)
    if cup.you is not None or cup.phase == "over":
        return
    if state.nameless:
        yield Offer(Command.RENAME, _("Type a name to play"), Tone.MAIN)
    elif not cup.organising:
        yield Offer(Command.SIT, _("Enter the tournament"), Tone.MAIN)
    elif cup.phase != "playing":  # or a spare Enter after starting a heat would enter them
        yield Offer(Command.SIT, _("Play too"))


def _taking_over(cup: Tournament) -> Iterator[Offer]:
    if cup.organiser_idle and cup.you is not None:
        yield Offer(Command.TAKE_HOST, _("Take over as organiser"))


def room_menu(state: State) -> list[Offer]:
    """What can be done to the room, or the tournament, as a whole."""
    if not ((place := state.place) and state.online):
        return []
    if isinstance(place, Tournament):
        return _with_requests(_tournament_menu(state, place), place)
    return _with_requests(_room_menu(state, place), place)


def _tournament_menu(state: State, cup: Tournament) -> Iterator[Offer]:
    if cup.phase == "over":
        return
    if not cup.organising:
        yield from _taking_over(cup) if state.room else ()
        return
    if cup.phase == "playing" and not cup.paused:
        yield Offer(Command.PAUSE, _("Pause every table"))
    if cup.locked:
        yield Offer(Command.UNLOCK, _("Let newcomers in"))
    else:
        yield Offer(Command.LOCK, _("Keep newcomers out"))
    if cup.you is not None and cup.phase != "playing":
        yield Offer(Command.WATCH, _("Organise without playing"))
    if cup.phase == "playing" and not cup.overtime:
        warning = _("No new rounds are dealt. Those under way have a moment to finish.")
        yield Offer(Command.BELL, _("Ring the bell now"), warning=warning)
    warning = _("The ranking as it stands is final.") if cup.heat else _("It closes for everyone.")
    yield Offer(Command.END, _("End the tournament"), warning=warning)


def _room_menu(state: State, room: Room) -> Iterator[Offer]:
    if room.may_pause and not room.paused:
        yield Offer(Command.PAUSE, _("Pause"))
    if not state.is_host:
        if state.may_host:
            yield Offer(Command.TAKE_HOST, _("Take over as host"))
        return
    if room.phase not in UNDER_WAY and len(room.seats) > 2:
        yield Offer(Command.SHUFFLE_SEATS, _("Shuffle the seats"))
    if room.locked:
        yield Offer(Command.UNLOCK, _("Unlock the room"))
    elif not state.solo:
        yield Offer(Command.LOCK, _("Lock the room"))
    if room.phase in UNDER_WAY:
        warning = _("It ends for everyone, with no winner.")
        yield Offer(Command.END, _("End the game"), warning=warning)


def exchange(room: Room, seat: int, other: int) -> requests.Arrange:
    order = [each.name for each in room.seats]
    order[seat], order[other] = order[other], order[seat]
    return requests.Arrange(order)


def may_add_bot(state: State) -> bool:
    room = state.room
    has_space = room and len(room.seats) < room.options.max_players
    return bool(has_space and state.is_host and not state.in_game)


def changeable_settings(state: State) -> tuple[str, ...]:
    """The names of the rules and options that this player may change now."""
    if cup := state.tournament:
        open_now = cup.organising and cup.phase in ("waiting", "between")
        return tuple(name for name in TOURNAMENT_SETTINGS if open_now and name != "private")
    if not (state.room and state.is_host):
        return ()
    if state.room.phase in UNDER_WAY:
        return ("turn_seconds", "bot_delay_ms")
    return Rules.__struct_fields__ + Options.__struct_fields__


_FIXED_REQUESTS: dict[Command, Request] = {
    Command.SUGGEST: requests.Suggest(),
    Command.BACK: requests.Back(),
    Command.START: requests.Start(),
    Command.READY: requests.Ready(True),
    Command.NOT_READY: requests.Ready(False),
    Command.PAUSE: requests.Pause(True),
    Command.RESUME: requests.Pause(False),
    Command.TAKE_HOST: requests.TakeHost(),
    Command.LOCK: requests.Lock(True),
    Command.UNLOCK: requests.Lock(False),
    Command.END: requests.End(),
    Command.BELL: Bell(),
}


def request_for(command: Command, room: Room | Tournament) -> Request | None:
    """The request for a command that needs no card, seat or move, even if it is not on offer."""
    if command in (Command.SIT, Command.QUEUE):
        return requests.Join(room.room, queue=command is Command.QUEUE)
    if command is Command.WATCH:
        return requests.Join(room.room, watch=True)
    if command is Command.SHUFFLE_SEATS and isinstance(room, Room):
        names = [seat.name for seat in room.seats]
        return requests.Arrange(random.sample(names, len(names)))
    return _FIXED_REQUESTS.get(command)


def _with_requests(offers: Iterator[Offer], place: Room | Tournament) -> list[Offer]:
    return [offer._replace(request=request_for(offer.command, place)) for offer in offers]


def is_away(state: State) -> bool:
    """Whether a bot is playing this player's seat."""
    room = state.room
    return bool(room and room.you is not None and room.seats[room.you].away and not state.result)


def is_bluff(state: State, card: Card | None) -> bool:
    """Whether playing this card now would be a bluff that can be challenged."""
    room, hand = state.room, state.hand
    playable = card and hand and hand.bluff and card in hand.playable and kind_of(card).can_bluff
    return bool(playable and room and room.rules.challenges)


def may_call_early(state: State) -> bool:
    """Whether the next play could leave one card, so that the call can go with it."""
    room, hand = state.room, state.hand
    if not (room and hand and room.rules.uno_call):
        return False
    longest = 1 + max(map(len, hand.sets.values()), default=0)
    left = len(hand.cards) - 1
    return 1 <= left <= longest or any(left - len(more) == 1 for more in hand.takes.values())


def _only_bots(room: Room) -> bool:
    return all(seat.bot for index, seat in enumerate(room.seats) if index != room.you)
