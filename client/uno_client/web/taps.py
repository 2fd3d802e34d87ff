"""What each button of the page does. `tap` is the button's name, and `value` its value."""

import contextlib

import msgspec

from uno_client.errors import ClientError
from uno_client.play import leaving, room_setup
from uno_client.play.available import Command, Offer, room_menu, seat_menu
from uno_client.play.entering import create_room, join_room
from uno_client.play.room_setup import Setup
from uno_client.text.errors import error_text
from uno_client.text.parse.score import read_score, score_needed
from uno_client.text.phrases import PHRASES
from uno_client.text.settings import LEVELS
from uno_client.web.guest import Dialog, Guest
from uno_protocol import requests
from uno_protocol.labels import checked_chat, checked_room_id
from uno_protocol.languages import LANGUAGES
from uno_protocol.refusals import Refusal
from uno_protocol.requests import Configure, Join

_TYPED = frozenset({"say", "join", "create", "score", "save_rules"})


class Tap(msgspec.Struct, frozen=True):
    tap: str
    value: str = ""
    move: int = -1  # of the table that the page was showing; none is never the latest


async def obey(guest: Guest, tap: Tap) -> None:
    guest.notice, guest.acted = "", False
    guest.controls.complain(None)
    dialog = guest.dialog
    try:
        with contextlib.suppress(ValueError, OverflowError):  # a value that no button of ours has
            _at_the_table(guest, tap)
            _on_the_page(guest, tap)
            await _in_the_lobby(guest, tap)
            await _in_the_room(guest, tap)
            await _about_the_rules(guest, tap)
        guest.accepted = tap.value if tap.tap in _TYPED and not guest.notice else None
    except (ClientError, Refusal) as error:
        guest.notice = error_text(error)
    if dialog and not guest.dialog:  # a double tap must not play the card that lay beneath
        guest.controls.guard.hold_plays()
    guest.taps += 1
    if not guest.acted:  # or a chosen card would drop back into the hand just before it flies
        guest.changed.set()


def _at_the_table(guest: Guest, tap: Tap) -> None:
    controls, hand = guest.controls, guest.state.hand
    match tap.tap:
        case "card":
            gathering = controls.draft and controls.draft.gathering
            lay = controls.add if gathering or (hand and tap.value in hand.sets) else controls.play
            lay(tap.value, tap.move)
        case "drop":
            controls.drop(tap.value, tap.move)
        case "color":
            controls.choose_color(tap.value, tap.move)
        case "target":
            controls.choose_target(int(tap.value), tap.move)
        case "do":
            controls.do(Command(tap.value), tap.move)
        case "cancel":
            controls.cancel()


def _on_the_page(guest: Guest, tap: Tap) -> None:
    preferences = guest.preferences
    match tap.tap:
        case "open":
            guest.dialog = Dialog(tap.value)
        case "close":
            guest.dialog = None
        case "seat":
            guest.dialog, guest.seat_name = Dialog.SEAT, tap.value
        case "wide" | "narrow":
            guest.wide = tap.tap == "wide"
        case "language" if tap.value in LANGUAGES:
            guest.language = preferences.language = tap.value
        case "bell":
            preferences.bell = not preferences.bell
        case "motion":
            preferences.motion = not preferences.motion
        case "mute":
            _toggle_mute(guest, tap.value)


def _toggle_mute(guest: Guest, name: str) -> None:
    if room := guest.state.room:
        guest.news.mute(name, name not in guest.news.muted)
        guest.preferences.muted = {room.room: sorted(guest.news.muted)}


async def _in_the_lobby(guest: Guest, tap: Tap) -> None:
    connection = guest.connection
    match tap.tap:
        case "rooms":
            await connection.ask(requests.ListRooms(int(tap.value), follow=True))
        case "standings":
            await connection.ask(requests.ListStandings(int(tap.value)))
            guest.dialog = Dialog.STANDINGS
        case "join" | "watch":
            join = Join(checked_room_id(tap.value), watch=tap.tap == "watch")
            guest.tell(await join_room(connection, join))
        case "instead" if guest.no_seat and (offered := dict(guest.no_seat.offers).get(tap.value)):
            guest.tell(await join_room(connection, offered))
        case "create" | "create_private":
            room = checked_room_id(tap.value) if tap.value.strip() else None
            create = requests.Create(room, options={"private": tap.tap == "create_private"})
            await create_room(connection, guest.launch, create)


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
        case "offer":
            # By its words, which name the player: a menu may have changed since it was shown.
            offers = [*room_menu(state), *seat_menu(state, guest.seat, guest.news.muted)]
            if offer := next((each for each in offers if each.words == tap.value), None):
                await _take(guest, offer)
        case "confirm" if guest.dialog is Dialog.CONFIRM and guest.asking:
            await _take(guest, guest.asking._replace(warning=None))
        case "score" if (score := read_score(tap.value)) is not None:
            await connection.ask(requests.SetScore(guest.seat_name, score))
            guest.dialog = None
        case "score":
            guest.notice = score_needed()
        case "leave" if leaving.before_leaving(state, seat_kept=True):
            guest.dialog = Dialog.LEAVE
        case "leave" | "give_up":
            await leaving.give_up_seat(connection)
        case "step_away":
            guest.dialog = None
            await leaving.step_away(connection)


async def _take(guest: Guest, offer: Offer) -> None:
    if offer.warning:
        guest.dialog, guest.asking = Dialog.CONFIRM, offer
        return
    if offer.command not in (Command.MOVE_UP, Command.MOVE_DOWN):  # these are often repeated
        guest.dialog = None
    if offer.request:
        await guest.connection.ask(offer.request)
    elif offer.command in (Command.MUTE, Command.UNMUTE):
        _toggle_mute(guest, guest.seat_name)


async def _about_the_rules(guest: Guest, tap: Tap) -> None:
    launch, room, change = guest.launch, guest.state.room, None
    match tap.tap:
        case "preset":
            change = Configure(tap.value)
        case "setting":
            name, value = msgspec.json.decode(tap.value, type=tuple[str, str | int | bool])
            change = room_setup.change_to(name, value)
        case "use_rules":
            change = room_setup.find_rules(launch, tap.value)
        case "save_rules" if room:
            room_setup.save_rules(launch, tap.value, Setup.of(room))
        case "forget_rules":
            room_setup.forget_rules(launch, tap.value)
    if change:
        await room_setup.configure(guest.connection, launch, change)
