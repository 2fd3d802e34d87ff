"""The ways from the command line or the home screen to a room or a lobby."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from uno_client.errors import ClientError
from uno_client.net.address import Address
from uno_client.play.room_setup import with_remembered_rules
from uno_client.text.errors import error_text
from uno_client.text.i18n import _
from uno_client.text.safe import safe
from uno_client.tui.screens.splash import Splash
from uno_protocol.labels import fold
from uno_protocol.refusals import Refusal
from uno_protocol.requests import Create, Join, ListRooms

if TYPE_CHECKING:
    from uno_client.files.kept_seats import KeptSeat
    from uno_client.net.discovery import FoundServer
    from uno_client.play.solo import SoloGame
    from uno_client.tui.navigator import Navigator

RECENT_SERVERS = 4


def follow_command_line(navigator: Navigator, solo: SoloGame | None) -> None:
    if solo:
        _play_solo(navigator, lambda: solo, bots=3)
        return
    connection = navigator.launch.first_connection()
    assert connection, "without a server, the client opens at home"

    async def go() -> None:
        await navigator.connect(connection)
        if navigator.launch.address:
            _remember_server(navigator, navigator.launch.address)
        await _enter_named_room(navigator)

    _travel(navigator, _connecting_to(str(connection.route)), go, or_exit=True)


def play_solo(navigator: Navigator, *, resume: bool = False) -> None:
    from uno_client.play.solo import SoloGame

    _play_solo(navigator, lambda: SoloGame(resume=resume), navigator.launch.preferences.bots)


def _play_solo(navigator: Navigator, start: Callable[[], SoloGame], bots: int) -> None:
    launch = navigator.launch
    levels = [launch.preferences.bot_level] * bots

    async def go() -> None:
        navigator.servers.solo = solo = start()
        connection = solo.connection(launch.name)
        import uno_client.tui.table  # noqa: F401 (loads while the server starts)

        async def deal(create: Create) -> None:
            options = {**(create.options or {}), "max_players": 10, "turn_seconds": 0}
            await solo.deal(connection, replace(create, options=options), levels)

        await navigator.connect(connection)
        await with_remembered_rules(launch, deal)

    _travel(navigator, _("Shuffling the deck…"), go)


def host(navigator: Navigator) -> None:
    async def go() -> None:
        connection = await navigator.servers.host(navigator.launch.name)
        await navigator.connect(connection)
        if navigator.launch.room:
            await _enter_named_room(navigator)
        elif connection.state.room is None:
            await connection.ask(ListRooms())
            if connection.state.lobby and not connection.state.lobby.rooms:
                await with_remembered_rules(navigator.launch, connection.ask)

    _travel(navigator, _("Setting the table…"), go)


def visit(
    navigator: Navigator,
    address: Address,
    announced_as: str | None = None,
    *,
    room: str | None = None,
    tls: bool = False,
) -> None:
    async def go() -> None:
        await navigator.connect(navigator.launch.connection_to(address, announced_as, tls=tls))
        # Otherwise the seat is filed under a name or under TLS, not under this address.
        if announced_as is None and (navigator.launch.tls or not tls):
            _remember_server(navigator, address)
        navigator.launch.room = room or navigator.launch.room
        await _enter_named_room(navigator)

    _travel(navigator, _connecting_to(announced_as or str(address)), go)


def go_back(navigator: Navigator, seat: KeptSeat, nearby: Sequence[FoundServer]) -> None:
    from uno_client.text.narration import seat_is_gone

    async def go() -> None:
        if seat.address is None:
            connection = await navigator.servers.host(seat.name)
        else:
            connection = navigator.launch.connection_back_to(seat, nearby)
        await navigator.connect(connection)
        if connection.state.room is None:
            navigator.follow()
            navigator.tell(seat_is_gone(seat.room))

    _travel(navigator, _("Back to room {room}").format(room=safe(seat.room)), go)


def _connecting_to(server: str) -> str:
    return _("Connecting to {server}…").format(server=safe(server))


def _travel(
    navigator: Navigator, words: str, go: Callable[[], Awaitable[None]], *, or_exit: bool = False
) -> None:
    async def travel() -> None:
        try:
            await go()
        except (ClientError, Refusal) as error:
            connection = navigator.servers.connection
            state = connection and connection.state
            # Having got as far as a lobby or a room, the player is told there.
            if state and state.online and (state.room or not navigator.servers.solo):
                navigator.follow()
                raise
            if or_exit:
                navigator.app.exit(error_text(error), return_code=1)
            else:
                navigator.go_home(error_text(error))
        else:
            navigator.follow()

    navigator.show(Splash(navigator, words))
    navigator.attempt(travel, alone=True)


def _remember_server(navigator: Navigator, address: Address) -> None:
    preferences = navigator.launch.preferences
    latest_first = dict.fromkeys([str(address), *preferences.recent_servers])
    preferences.recent_servers = list(latest_first)[:RECENT_SERVERS]
    navigator.launch.remember()


async def _enter_named_room(navigator: Navigator) -> None:
    """`--room`, on the first server that is reached."""
    from uno_client.tui.joining import offer_to_watch

    launch, connection = navigator.launch, navigator.servers.connection
    assert connection
    room, launch.room = launch.room, None
    if room is None:
        return
    if kept := connection.state.room:
        navigator.follow()
        if fold(kept.room) != fold(room):
            words = _("You still have a seat here. Leave it to join room {room}.")
            navigator.tell(words.format(room=safe(room)))
        return
    join = Join(room, watch=launch.watch)
    try:
        created = await with_remembered_rules(
            launch, lambda create: connection.join_or_create(join, create)
        )
    except Refusal as refusal:
        navigator.follow()
        offer_to_watch(navigator, join, refusal)
        return
    navigator.follow()
    if created:
        navigator.tell(_("There was no room {room}, so it was created.").format(room=safe(room)))
