"""What each button of the page does. `tap` is the button's name, and `value` its value."""

import re
from typing import Annotated, TypeAlias

import msgspec
from msgspec.structs import replace

from uno_client.errors import ClientError
from uno_client.play import leaving, room_setup
from uno_client.play.available import Command, Offer
from uno_client.play.people import find_offer
from uno_client.play.room_setup import RoomChoices
from uno_client.text.errors import error_text
from uno_client.text.narration import PHRASES
from uno_client.text.parse.players import read_score, score_needed
from uno_client.text.settings import LEVELS
from uno_client.text.tournaments import PLAN
from uno_client.web.arriving import enter
from uno_client.web.guest import Guest, Overlay, PageAddress
from uno_protocol import requests
from uno_protocol.labels import checked_chat, checked_name, checked_room_id
from uno_protocol.languages import LANGUAGES
from uno_protocol.refusals import Refusal
from uno_protocol.requests import Configure, Join
from uno_protocol.settings import PRESETS

_Setting: TypeAlias = tuple[str, str | bool | Annotated[int, msgspec.Meta(ge=0, le=10**9)]]
_TYPED = frozenset({"say", "join", "create", "score", "save_rules"})
_COMMANDS = {command.value: command for command in Command}
_OVERLAYS = {dialog.value: dialog for dialog in Overlay}


class Tap(msgspec.Struct, frozen=True):
    """A button that was tapped. A name or a value that no button has does nothing."""

    tap: str
    value: str = ""
    move: int = -1  # of the table that the page was showing; none is never the latest

    @property
    def number(self) -> int | None:
        return int(self.value) if re.fullmatch("[0-9]{1,6}", self.value) else None

    @property
    def room(self) -> str | None:
        """The id typed for a new room, or None to let the server choose."""
        return checked_room_id(self.value) if self.value.strip() else None

    @property
    def setting(self) -> _Setting | None:
        try:
            return msgspec.json.decode(self.value, type=_Setting)
        except (msgspec.DecodeError, RecursionError):
            return None


async def obey(guest: Guest, tap: Tap) -> None:
    guest.acted = False
    if tap.tap not in ("check", "wide", "narrow"):  # which the page sends by itself
        guest.say("")
        guest.controls.complain(None)
    try:
        if not guest.seat_was_given:
            _at_the_table(guest, tap)
        await _on_the_page(guest, tap)
        await _in_the_lobby(guest, tap)
        await _in_the_room(guest, tap)
        await _about_the_rules(guest, tap)
        guest.accepted = tap.value if tap.tap in _TYPED and not guest.notice else None
    except (ClientError, Refusal) as error:
        guest.say(error_text(error))
    if not guest.acted:  # or a chosen card would drop back into the hand just before it flies
        guest.changed.set()


def _at_the_table(guest: Guest, tap: Tap) -> None:
    controls = guest.controls
    match tap.tap:
        case "card":
            controls.pick(tap.value, tap.move)
        case "drop":
            controls.drop(tap.value, tap.move)
        case "color":
            controls.choose_color(tap.value, tap.move)
        case "target" if (seat := tap.number) is not None:
            controls.choose_target(seat, tap.move)
        case "do" if tap.value in _COMMANDS:
            controls.do(_COMMANDS[tap.value], tap.move)
        case "cancel":
            controls.cancel()


async def _on_the_page(guest: Guest, tap: Tap) -> None:
    preferences = guest.preferences
    match tap.tap:
        case "open":
            guest.dialog = _OVERLAYS.get(tap.value)
        case "close":
            guest.dialog = None
        case "back" if guest.controls.draft and not guest.dialog:
            guest.controls.cancel()
        case "back":
            guest.dialog = Overlay.LEAVE if guest.room_id and not guest.dialog else None
        case "seat":
            guest.dialog, guest.subject = Overlay.SEAT, tap.value
        case "wide" | "narrow":
            guest.wide = tap.tap == "wide"
        case "language" if tap.value in LANGUAGES:
            guest.language = preferences.language = tap.value
        case "bell":
            preferences.bell = not preferences.bell
        case "motion":
            preferences.motion = not preferences.motion
        case "mute":
            guest.news.mute(tap.value, tap.value not in guest.news.muted)
        case "rename":
            await guest.connection.ask(requests.Rename(name := checked_name(tap.value)))
            guest.connection.name, guest.dialog = name, None
            if not guest.watching:
                preferences.name = name
        case "rename_other":
            await guest.connection.ask(requests.Rename(checked_name(tap.value), guest.subject))
            guest.dialog = None
        case "take_part" if guest.watching:
            address = PageAddress(guest.room_id)
            if not guest.seat_was_given:
                await leaving.give_up_seat(guest.connection)
            guest.going_to = address


async def _in_the_lobby(guest: Guest, tap: Tap) -> None:
    connection, doorstep = guest.connection, guest.doorstep
    match tap.tap:
        case "rooms":
            await connection.ask(requests.ListRooms(tap.number or 0, follow=True))
        case "standings":
            await connection.ask(requests.ListStandings(tap.number or 0))
            guest.dialog = Overlay.STANDINGS
        case "join" | "watch":
            await enter(guest, Join(checked_room_id(tap.value), watch=tap.tap == "watch"))
        case "instead" if doorstep and tap.value in doorstep.ways:
            await enter(guest, doorstep.ways[tap.value][1])
        case "create" | "create_private":
            private = tap.tap == "create_private"
            await enter(guest, requests.Create(tap.room, options={"private": private}))
        case "plan" if setting := tap.setting:
            name, value = setting
            if value in (PLAN[name].steps if name in PLAN else PRESETS if name == "preset" else ()):
                guest.plan = replace(guest.plan, **{name: value})
        case "create_tournament":
            await enter(guest, replace(guest.plan, room=tap.room))
        case "lobby":
            guest.awaited = guest.doorstep = None


async def _in_the_room(guest: Guest, tap: Tap) -> None:
    connection, state = guest.connection, guest.state
    match tap.tap:
        case "say":
            await connection.ask(requests.Say(checked_chat(tap.value)))
        case "react" if tap.value in PHRASES:
            await connection.ask(requests.React(tap.value))
            guest.dialog = None
        case "add_bot" if tap.value in LEVELS:
            guest.dialog = None
            await connection.ask(requests.AddBot(tap.value))
        case "offer" if offer := find_offer(state, tap.value, guest.news.muted):
            await _take(guest, offer)
        case "confirm" if guest.dialog is Overlay.CONFIRM and guest.asking:
            await _take(guest, guest.asking._replace(warning=None))
        case "score" if (score := read_score(tap.value)) is not None:
            await connection.ask(requests.SetScore(guest.subject, score))
            guest.dialog = None
        case "score":
            guest.say(score_needed())
        case "leave" if leaving.before_leaving(state, seat_kept=True):
            guest.dialog = Overlay.LEAVE
        case "leave" | "give_up":
            await leaving.give_up_seat(connection)
        case "step_away":
            guest.dialog = None
            await leaving.step_away(connection)


async def _take(guest: Guest, offer: Offer) -> None:
    if offer.warning:
        guest.dialog, guest.asking = Overlay.CONFIRM, offer
        return
    if offer.command not in (Command.MOVE_UP, Command.MOVE_DOWN):  # these are often repeated
        guest.dialog = None
    if offer.request:
        await guest.connection.ask(offer.request)
    elif offer.command in (Command.MUTE, Command.UNMUTE):
        guest.news.mute(offer.about[0], offer.command is Command.MUTE)


async def _about_the_rules(guest: Guest, tap: Tap) -> None:
    launch, room, change = guest.launch, guest.state.place, None
    match tap.tap:
        case "preset":
            change = Configure(tap.value)
        case "setting" if setting := tap.setting:
            change = room_setup.change_to(*setting)
        case "use_rules":
            change = room_setup.find_rules(launch, tap.value)
        case "save_rules" if room:
            room_setup.save_rules(launch, tap.value, RoomChoices.of(room))
        case "forget_rules":
            room_setup.forget_rules(launch, tap.value)
    if change:
        await room_setup.configure(guest.connection, launch, change)
