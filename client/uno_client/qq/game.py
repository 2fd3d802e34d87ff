"""One group's room: its QQ players and its audience. It lasts while a QQ player has a seat."""

import asyncio
import contextlib
from collections.abc import Callable

from msgspec import Struct

from uno_client.errors import ClientError, Disconnected
from uno_client.files.tokens import TokenFile
from uno_client.net.connection import Closed, Connection, Update
from uno_client.qq.audience import Audience
from uno_client.qq.config import Config
from uno_client.qq.member import Member
from uno_client.qq.post import Mailbox, in_background
from uno_client.qq.words import befriend
from uno_client.text.i18n import _
from uno_client.text.safe import safe
from uno_protocol.messages import Left, Room
from uno_protocol.refusals import Refusal
from uno_protocol.requests import Create, End, Join, Leave

_RETRY_SECONDS = 2


class Saved(Struct):
    bot: str
    room: str
    names: dict[int, str]  # by QQ number


class Game:
    def __init__(
        self, config: Config, group: int, saved: Saved, on_change: Callable[[], None]
    ) -> None:
        self.saved = saved
        self.mailbox = Mailbox(saved.bot, "group", group)
        self.audience = Audience(Connection(config.route(), "QQ"), self.mailbox)
        self.members: dict[int, Member] = {}
        self.resuming: asyncio.Task[None] | None = None
        self._config = config
        self._on_change = on_change
        self._connected = not saved.names
        for user, name in saved.names.items():
            self._admit(self._new_member(user, name))

    @property
    def host(self) -> Member | None:
        """None while a player in a terminal is the host."""
        return next((member for member in self.members.values() if member.is_host), None)

    def _new_member(self, user: int, name: str) -> Member:
        route = self._config.route()
        tokens = TokenFile(str(route), str(user), self._config.uno_data_dir / "tokens")
        return Member(
            user, Connection(route, name, tokens), Mailbox(self.saved.bot, "private", user)
        )

    def _admit(self, member: Member) -> None:
        name = member.connection.name
        self.members[member.user], self.saved.names[member.user] = member, name
        member.mailbox.on_bounce = lambda: self.mailbox.post(befriend(safe(name)))
        member.connection.subscribe(lambda update: self._hear(member, update))

    async def seat(self, user: int, name: str, request: Create | Join) -> None:
        """With `Create`, the game's first step."""
        member = self._new_member(user, name)
        async with contextlib.AsyncExitStack() as undo:
            undo.push_async_callback(member.connection.close)
            await member.connection.open()
            if member.state.room:  # from a game that this bot has no record of
                await member.connection.ask(Leave())
            await member.connection.ask(request)
            assert member.state.room
            self.saved.room = member.state.room.room
            if isinstance(request, Create):
                undo.push_async_callback(self.audience.connection.close)
                await self.audience.connection.open()
                await self.audience.connection.ask(Join(self.saved.room, watch=True))
            undo.pop_all()
        self._admit(member)
        self._on_change()

    def _hear(self, member: Member, update: Update) -> None:
        if isinstance(update, Left | Closed):
            self._drop(member)
        elif isinstance(update, Room):
            self.audience.follow(update)
            if update.room != self.saved.room:
                self.saved.room = update.room
                self._on_change()

    def _drop(self, member: Member) -> None:
        if self.members.get(member.user) is not member:
            return
        del self.members[member.user], self.saved.names[member.user]
        in_background(member.connection.close())
        if not self.members:
            self.audience.quiet = True
            in_background(self.audience.connection.close())
            self.mailbox.post(_('The room is closed. Send "uno create" for a new one.'))
        self._on_change()

    async def unseat(self, member: Member) -> None:
        """Returns with the member's token free for their next seat."""
        try:
            await member.connection.ask(Leave())
        except Disconnected:
            if self.members.get(member.user) is member:  # else `_drop` hung up on hearing `Left`
                raise
        await member.connection.close()

    async def end(self, by: Member) -> None:
        """Any players in terminals keep the room."""
        with contextlib.suppress(Refusal):  # nothing is under way, or the host is in a terminal
            await by.connection.ask(End())
        self.audience.quiet = True
        try:
            for member in list(self.members.values()):
                await self.unseat(member)
        except Disconnected:
            self.audience.quiet = False
            raise

    def resume(self) -> None:
        """When QQ connects: after the bot's restart, or after messages could not be sent."""
        if not self._connected:
            self._connected, self.resuming = True, in_background(self._reconnect())
        for member in self.members.values():
            member.remind()

    async def _reconnect(self) -> None:
        members = list(self.members.values())
        for member in members:
            await _open_patiently(member.connection)
        for member in members:
            if member.state.room is None:
                try:  # before the first deal, the server frees the seats of those who are offline
                    await member.connection.ask(Join(self.saved.room))
                except (Refusal, Disconnected):
                    self._drop(member)
        if self.members:
            await _open_patiently(self.audience.connection)
            with contextlib.suppress(Refusal, Disconnected):  # `follow` tries again
                await self.audience.connection.ask(Join(self.saved.room, watch=True))

    async def hang_up(self) -> None:
        """Keeps the seats."""
        if self.resuming:
            self.resuming.cancel()
        await self.audience.connection.close()
        for member in list(self.members.values()):
            await member.connection.close()


async def _open_patiently(connection: Connection) -> None:
    while True:
        with contextlib.suppress(ClientError, Refusal):
            return await connection.open()
        await asyncio.sleep(_RETRY_SECONDS)
