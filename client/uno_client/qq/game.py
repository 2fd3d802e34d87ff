"""One group's room: its QQ players and its spectator. It lasts while it has a QQ player."""

import asyncio
import contextlib
from collections.abc import Callable
from functools import partial

from msgspec import Struct

from uno_client.errors import ClientError, Disconnected, Unreachable
from uno_client.files.tokens import TokenFile
from uno_client.net.connection import Closed, Connection, Update
from uno_client.qq.background import in_background
from uno_client.qq.config import Config
from uno_client.qq.outbox import Outboxes
from uno_client.qq.player import Player
from uno_client.qq.spectator import Spectator
from uno_client.qq.words import befriend, no_room, undelivered
from uno_client.text.i18n import _
from uno_client.text.parse.spelling import NotUnderstood
from uno_protocol.messages import Left, Refused, Room
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Create, End, Join, Leave

_RETRY_SECONDS = 2
_RETURN_SECONDS = 2  # that a command waits for the seats to be taken again, after a restart


class Saved(Struct):
    bot: str
    room: str
    names: dict[int, str]  # by QQ number
    server: str | None = None  # its key; version 0.1.0 saved none


class Game:
    def __init__(
        self, config: Config, outboxes: Outboxes, group: int, saved: Saved, save: Callable[[], None]
    ) -> None:
        self.group = group
        self.saved = saved
        self.players: dict[int, Player] = {}
        self._config = config
        self._outboxes = outboxes
        self._save = save
        self._outbox = outboxes.open(saved.bot, "group", group)
        self.spectator = Spectator(
            Connection(config.route(), "QQ", server=saved.server), self._outbox
        )
        self._connected = not saved.names
        self._returning: asyncio.Task[None] | None = None
        self._met_another_server = False  # on the latest try to return
        for user, name in saved.names.items():
            self._admit(self._new_player(user, name))

    @property
    def host(self) -> Player | None:
        """None while a player in a terminal is the host."""
        return next((player for player in self.players.values() if player.state.is_host), None)

    @property
    def wrong_server(self) -> bool:
        """A server with another key answers at the address."""
        return self._met_another_server or self.spectator.state.wrong_server

    async def seat(self, user: int, name: str, create: Create | None = None) -> Player:
        """With `create`, the game's first step. In mid-round, the player waits for the next."""
        player = self._new_player(user, name)
        async with contextlib.AsyncExitStack() as undo:
            undo.push_async_callback(player.connection.close)
            await player.connection.open()
            if player.state.room:  # from a game that this bot has no record of
                await player.connection.ask(Leave())
            await player.connection.ask(create or Join(self.saved.room, queue=True))
            assert player.state.room
            if create:
                undo.push_async_callback(self.spectator.connection.close)
                await self.spectator.connection.open()
                await self.spectator.connection.ask(Join(player.state.room.room, watch=True))
            elif not self.players:  # the last one left meanwhile, which ended this game
                await player.connection.ask(Leave())
                raise NotUnderstood(no_room())
            undo.pop_all()
        self._admit(player)
        self._note_room(player, player.state.room)
        return player

    async def unseat(self, player: Player) -> None:
        """Returns with the player's token free for their next seat."""
        try:
            await player.connection.ask(Leave())
        except Disconnected:
            if self.players.get(player.user) is player:  # else `_drop` hung up on hearing `Left`
                raise
        await player.connection.close()

    async def end(self, by: Player | None) -> None:
        """Any players in terminals keep the room."""
        if by := by or next(iter(self.players.values()), None):
            with contextlib.suppress(Refusal):  # nothing is under way, or a terminal is the host
                await by.connection.ask(End())
        self.spectator.quiet = True
        try:
            for player in list(self.players.values()):
                await self.unseat(player)
        finally:
            self.spectator.quiet = not self.players

    def forget(self) -> None:
        """Without the server, which is out of reach."""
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
        """When QQ connects: after the bot's restart, or after messages could not be sent."""
        if not self._connected:
            self._connected = True
            self._returning = in_background(self._return_to_seats())
        for player in self.players.values():
            player.remind()

    async def wait_for_return(self) -> None:
        if self._returning and not self._met_another_server:
            await asyncio.wait([self._returning], timeout=_RETURN_SECONDS)

    async def hang_up(self) -> None:
        """Keeps the seats."""
        if self._returning:
            self._returning.cancel()
        await self.spectator.connection.close()
        for player in list(self.players.values()):
            await player.connection.close()

    def _new_player(self, user: int, name: str) -> Player:
        route = self._config.route()
        tokens = TokenFile(str(route), str(user), self._config.uno_data_dir / "tokens")
        connection = Connection(route, name, tokens, self.saved.server)
        return Player(user, connection, self._outboxes.open(self.saved.bot, "private", user))

    def _admit(self, player: Player) -> None:
        self.players[player.user] = player
        player.outbox.on_trouble = partial(self._report_trouble, player)
        player.connection.subscribe(partial(self._hear, player))

    def _hear(self, player: Player, update: Update) -> None:
        if isinstance(update, Left | Closed):
            self._drop(player)
        elif isinstance(update, Room):
            self.spectator.follow(update)
            self._note_room(player, update)
        elif isinstance(update, Refused) and update.code == Code.ROOM_FULL:
            player.connection.try_send(Leave())  # they waited for a seat, and none came free

    def _note_room(self, player: Player, room: Room) -> None:
        """The seat's name is kept, which the server may have numbered: a mention stands for it."""
        name = player.connection.name if room.you is None else room.seats[room.you].name
        names = self.saved.names | {player.user: name}
        saved = Saved(self.saved.bot, room.room, names, player.connection.server)
        if saved != self.saved:
            self.saved = saved
            self._save()

    def _drop(self, player: Player) -> None:
        if self.players.get(player.user) is not player:
            return
        del self.players[player.user], self.saved.names[player.user]
        player.outbox.on_trouble = None
        in_background(player.connection.close())
        if not self.players:
            self.spectator.quiet = True
            in_background(self.hang_up())
            self._outbox.post(_('The room is closed. Send "uno create" for a new one.'))
        self._save()

    async def _report_trouble(self, player: Player) -> None:
        name = self.saved.names[player.user]
        if (is_friend := await player.outbox.is_friend()) is not None:
            self._outbox.post(undelivered(name) if is_friend else befriend(name))

    async def _return_to_seats(self) -> None:
        players = list(self.players.values())
        for player in players:
            await self._open_patiently(player.connection)
        for player in players:
            if player.state.room is None:
                try:  # before the first deal, the server frees the seats of those who are offline
                    await player.connection.ask(Join(self.saved.room, queue=True))
                except (Refusal, Disconnected):
                    self._drop(player)
        if self.players:
            await self._open_patiently(self.spectator.connection)
            with contextlib.suppress(Refusal, Disconnected):  # `follow` tries again
                await self.spectator.connection.ask(Join(self.saved.room, watch=True))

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
