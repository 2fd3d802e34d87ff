"""One group's room: its QQ players and its reporter. It lasts while it has a QQ player."""

import asyncio
import contextlib
from collections.abc import Callable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from uno_client.errors import ClientError, Disconnected, Unreachable
from uno_client.net.connection import Closed, Connection, Update
from uno_client.play.leaving import give_up_seat
from uno_client.qq.clients import QqPlayer, Reporter
from uno_client.qq.config import PluginConfig
from uno_client.qq.outbox import ChatOutboxes, in_background
from uno_client.text.i18n import _
from uno_client.text.parse.spelling import NotUnderstood
from uno_client.text.safe import safe
from uno_protocol.messages import Left, Refused, Room
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Create, End, Join, Leave

_REPORTER_NAME = "QQ"
_RETRY_SECONDS = 2
_RETURN_SECONDS = 2  # how long a command waits for the seats to be retaken, after a restart


class SavedGroup(Struct):
    bot: str
    room: str
    names: dict[int, str]  # by QQ number
    server: str | None = None  # the server's key; version 0.1.0 saved none


class GroupGame:
    def __init__(
        self,
        config: PluginConfig,
        outboxes: ChatOutboxes,
        group: int,
        saved: SavedGroup,
        save: Callable[[], None],
    ) -> None:
        self.group = group
        self.saved = saved
        self.players: dict[int, QqPlayer] = {}
        self._config = config
        self._outboxes = outboxes
        self._save = save
        self._outbox = outboxes.open(saved.bot, "group", group)
        connection = config.connection(_REPORTER_NAME, f"group {group}", saved.server)
        self.reporter = Reporter(connection, self._outbox)
        self._stop_hearing: dict[int, Callable[[], None]] = {}  # by player
        self._connected = not saved.names
        self._returning: asyncio.Task[None] | None = None
        self._met_another_server = False  # on the latest try to return
        for user, name in saved.names.items():
            self._admit(self._new_player(user, name))

    @property
    def host(self) -> QqPlayer | None:
        """The QQ player who is the room's host. None while a player in a terminal is."""
        return next((player for player in self.players.values() if player.state.is_host), None)

    @property
    def wrong_server(self) -> bool:
        """Whether a server with another key answers at the address."""
        return self._met_another_server or self.reporter.state.wrong_server

    async def seat(
        self, user: int, name: str, create: Create | None = None, *, coming_from: "GroupGame | None"
    ) -> QqPlayer:
        """Seats a player, or in mid-round queues them. With `create`, makes the room first.

        A seat in another group is given up only if this room takes them.
        """
        request = replace(create or Join(self.saved.room, queue=True), leave=True)
        async with contextlib.AsyncExitStack() as undo:
            if create:
                undo.push_async_callback(self.reporter.connection.close)
                await self.reporter.connection.open()
            if coming_from and (player := coming_from.players.get(user)):
                await coming_from._send_off(player, request)
                undo.push_async_callback(player.connection.close)
            else:
                player = self._new_player(user, name)
                undo.push_async_callback(player.connection.close)
                await player.connection.open()
                await player.connection.ask(request)
            assert player.state.room
            if create:
                await self.reporter.connection.ask(Join(player.state.room.room, watch=True))
            elif not self.players:  # the last one left meanwhile, which ended this game
                await player.connection.ask(Leave())
                raise NotUnderstood(no_room())
            undo.pop_all()
        self._admit(player)
        self._note_room(player, player.state.room)
        return player

    async def _send_off(self, player: QqPlayer, request: Create | Join) -> None:
        """Moves a player's connection to another group's room. If it raises, they stay here."""
        self._stop_hearing.pop(player.user)()
        try:
            await player.connection.ask(request)
        except BaseException as error:
            player.may_have_moved = isinstance(error, Disconnected)
            self._admit(player)
            if player.state.room is None:
                self._drop(player)
            raise
        self._forget(player)

    async def unseat(self, player: QqPlayer) -> None:
        """Gives up a player's seat, and returns once their token is free for another."""
        try:
            await player.connection.ask(Leave())
        except Disconnected:
            if self.players.get(player.user) is player:  # else `_drop` hung up on hearing `Left`
                raise
        await player.connection.close()

    async def end(self, by: QqPlayer | None) -> None:
        """Ends the game and unseats every QQ player. Any players in terminals keep the room."""
        if by := by or next(iter(self.players.values()), None):
            with contextlib.suppress(Refusal):  # nothing is under way, or a terminal is the host
                await by.connection.ask(End())
        self.reporter.quiet = True
        try:
            for player in list(self.players.values()):
                await self.unseat(player)
        finally:
            self.reporter.quiet = not self.players

    def forget(self) -> None:
        """Drops every player without asking the server, for when that is out of reach."""
        for player in list(self.players.values()):
            self._drop(player)

    def use_account(self, bot: str) -> None:
        if bot != self.saved.bot:
            self.saved.bot = self._outbox.bot = bot
            for player in self.players.values():
                player.outbox.bot = bot
            self._save()
            self.resume()

    def resume(self) -> None:
        """Retakes the seats after a restart, and sends hands again. For when QQ connects."""
        if not self._connected:
            self._connected = True
            self._returning = in_background(self._return_to_seats())
        for player in self.players.values():
            player.remind()

    async def wait_for_return(self) -> None:
        if self._returning and not self._met_another_server:
            await asyncio.wait([self._returning], timeout=_RETURN_SECONDS)

    async def hang_up(self) -> None:
        """Closes every connection, and keeps the seats."""
        if self._returning:
            self._returning.cancel()
        await self.reporter.connection.close()
        for player in list(self.players.values()):
            await player.connection.close()

    def _new_player(self, user: int, name: str) -> QqPlayer:
        outbox = self._outboxes.open(self.saved.bot, "private", user)
        return QqPlayer(user, self._config.connection(name, str(user), self.saved.server), outbox)

    def _admit(self, player: QqPlayer) -> None:
        self.players[player.user] = player
        player.outbox.on_trouble = partial(self._report_trouble, player)
        self._stop_hearing[player.user] = player.connection.subscribe(partial(self._hear, player))

    def _hear(self, player: QqPlayer, update: Update) -> None:
        if isinstance(update, Left | Closed):
            self._drop(player)
        elif isinstance(update, Room) and player.may_have_moved and update.room != self.saved.room:
            player.connection.try_send(Leave())  # the move went through, but was reported as failed
        elif isinstance(update, Room):
            player.may_have_moved = False
            self.reporter.follow(update)
            self._note_room(player, update)
        elif isinstance(update, Refused) and update.code == Code.ROOM_FULL:
            player.connection.try_send(Leave())  # they waited for a seat, and none came free

    def _note_room(self, player: QqPlayer, room: Room) -> None:
        """Saves the room's id, and the player's name as shown there, which mentions stand for."""
        names = self.saved.names | {player.user: player.state.my_name or player.connection.name}
        saved = SavedGroup(self.saved.bot, room.room, names, player.connection.server)
        if saved != self.saved:
            self.saved = saved
            self._save()

    def _drop(self, player: QqPlayer) -> None:
        if self.players.get(player.user) is player:
            in_background(player.connection.close())
            self._forget(player)

    def _forget(self, player: QqPlayer) -> None:
        del self.players[player.user], self.saved.names[player.user]
        if stop_hearing := self._stop_hearing.pop(player.user, None):
            stop_hearing()
        player.outbox.on_trouble = None
        if not self.players:
            self.reporter.quiet = True
            in_background(self._close())
            self._outbox.post(_('The room is closed. Send "uno create" for a new one.'))
        self._save()

    async def _close(self) -> None:
        """Takes the reporter out, then hangs up. A room that lives on would keep its place."""
        await give_up_seat(self.reporter.connection)
        await self.hang_up()

    async def _report_trouble(self, player: QqPlayer) -> None:
        name = self.saved.names[player.user]
        if (is_friend := await player.outbox.is_friend()) is not None:
            sentence = _("{name}: QQ is not delivering your cards just now. I will keep trying.")
            self._outbox.post(sentence.format(name=safe(name)) if is_friend else befriend(name))

    async def _return_to_seats(self) -> None:
        players = list(self.players.values())
        for player in players:
            await self._open_patiently(player.connection)
        for player in players:
            if player.state.room is None:
                self._drop(player)
        if self.players:
            await self._open_patiently(self.reporter.connection)
            if room := next((p.state.room for p in self.players.values()), None):
                self.reporter.follow(room)

    async def _open_patiently(self, connection: Connection) -> None:
        search = False
        while True:
            try:
                await connection.open(search=search)
            except (ClientError, Refusal) as error:
                cause = error.cause if isinstance(error, Unreachable) else None
                self._met_another_server = cause == "other_server"
                search = True
                await asyncio.sleep(_RETRY_SECONDS)
            else:
                self._met_another_server = False
                return


def no_room() -> str:
    return _('There is no room yet. Send "uno create" in a group to make one.')


def befriend(name: str) -> str:
    sentence = _(
        "{name}: I cannot message you in private, where your cards go. "
        "Add me as a friend, then try again."
    )
    return sentence.format(name=safe(name))
