"""The headless client under every front end: handshake, reconnecting, and the latest state."""

import asyncio
import contextlib
import itertools
import random
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from msgspec.structs import replace

from uno_client.errors import ClientError, Disconnected, Unreachable
from uno_client.files.tokens import TokenKeeper
from uno_client.net.socket import Line
from uno_client.net.state import State
from uno_client.net.transports import Route
from uno_protocol import VERSION, limits
from uno_protocol.messages import Done, Hand, Left, Message, Notice, Pong, Refused, Room, Welcome
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Create, Hello, Join, ListRooms, Play, Request

_FIRST_RETRY_SECONDS = 0.25
_LONGEST_RETRY_SECONDS = 5.0  # well inside the 20 s after which a bot steps in
_REJOIN = -1  # a `ref` that `ask` never gives
_FINAL_REFUSALS = frozenset({Code.REPLACED, Code.UNSUPPORTED_VERSION})


@dataclass(frozen=True)
class LineDown:
    """The connection is retrying by itself. A `Welcome` says that it is back."""


@dataclass(frozen=True)
class Closed:
    """The connection has ended for good, and not by `close()`."""

    error: Refusal | ClientError


Update: TypeAlias = Message | LineDown | Closed
Listener: TypeAlias = Callable[[Update], object]


class Connection:
    """Listeners hear each update once `state` holds it. A `Hand` arrives with its `Table`."""

    def __init__(self, route: Route, name: str, tokens: TokenKeeper | None = None) -> None:
        self.route = route
        self.name = name
        self.state = State()
        self.tokens = self._tokens = tokens or TokenKeeper()
        self._listeners: list[Listener] = []
        self._line: Line | None = None
        self._task: asyncio.Task[None] | None = None
        self._refs = itertools.count(1)
        self._answers: dict[int, asyncio.Future[Done | Refused | None]] = {}
        # The server keeps only seats. What else there is to come back to is kept here.
        self._following: ListRooms | None = None
        self._last_room: Room | None = None

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        """Returns the function that unsubscribes."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    async def open(self) -> None:
        """Returns with `state` holding the player's room and table, if the server kept them one.

        Raises `Unreachable`, or the server's `Refusal`.
        """
        try:
            line = await self._greet()
        except BaseException:
            self._tokens.release()
            raise
        self._task = asyncio.create_task(self._stay_connected(line))

    async def close(self) -> None:
        """Hangs up. A seat is kept unless `Leave` was sent."""
        if self._task:
            self._task.cancel()
            with contextlib.suppress(asyncio.CancelledError):
                await self._task
        self._hang_up()
        self._tokens.release()

    def send(self, request: Request) -> None:
        """Doesn't wait: a refusal reaches the listeners. Raises `Disconnected` while offline."""
        if self._line is None:
            raise Disconnected("the line is down")
        try:
            self._line.send(request)
        except Refusal as refusal:
            self._absorb(Refused.of(refusal, request.ref))
        if isinstance(request, Play):
            self.state.sent_card = request.card
        if isinstance(request, ListRooms):
            self._following = replace(request, ref=None) if request.follow else None

    async def ask(self, request: Request) -> None:
        """Returns once `state` shows the outcome. Raises `Refusal` or `Disconnected`."""
        ref = next(self._refs)
        self._answers[ref] = asyncio.get_running_loop().create_future()
        try:
            self.send(replace(request, ref=ref))
            answer = await self._answers[ref]
        finally:
            del self._answers[ref]
        if answer is None:
            raise Disconnected("the line went down before the answer came")
        if isinstance(answer, Refused):
            raise Refusal(Code(answer.code), **answer.values)

    async def join_or_create(self, join: Join, create: Create) -> bool:
        """Whether the room had to be created."""
        try:
            await self.ask(join)
            return False
        except Refusal as refusal:
            if refusal.code != Code.NO_SUCH_ROOM or join.watch:
                raise
        try:
            await self.ask(replace(create, room=join.room))
            return True
        except Refusal as clash:
            if clash.code != Code.ROOM_TAKEN:
                raise
        await self.ask(join)  # a friend created it in the same moment
        return False

    async def _greet(self) -> Line:
        line = None
        try:
            async with asyncio.timeout(limits.HELLO_SECONDS):
                line = Line(await self.route.dial())
                line.send(Hello([VERSION], self.name, self._tokens.token, ref=0))
                # Up to `done` come the welcome, and the room, hand and table to go back to.
                greeting: list[Message] = []
                while not isinstance(message := await line.receive(), Done):
                    if isinstance(message, Refused):
                        raise Refusal(Code(message.code), **message.values)
                    greeting.append(message)
        except BaseException as error:
            if line:
                line.close()
            if isinstance(error, TimeoutError):
                raise Unreachable(str(self.route), "timeout") from None
            if isinstance(error, Disconnected):
                raise Unreachable(str(self.route), "not_uno") from None
            raise
        self._line, self.state.online = line, True
        for message in greeting:
            self._absorb(message)
        return line

    async def _stay_connected(self, line: Line) -> None:
        try:
            while True:
                with contextlib.suppress(Disconnected):
                    while True:
                        self._absorb(await line.receive())
                self._hang_up()
                if not self.route.can_redial:
                    raise Disconnected("the server closed the connection")
                self._tell(LineDown())
                line = await self._redial()
        except (Refusal, ClientError) as error:
            self._hang_up()
            self._tell(Closed(error))

    async def _redial(self) -> Line:
        wait = _FIRST_RETRY_SECONDS
        while True:
            # The jitter spreads out a crowd that lost the same server in the same moment.
            await asyncio.sleep(wait * random.uniform(0.5, 1))
            wait = min(wait * 2, _LONGEST_RETRY_SECONDS)
            try:
                line = await self._greet()
            except Unreachable:
                continue
            except Refusal as refusal:
                if refusal.code in _FINAL_REFUSALS:
                    raise
                continue
            self._resume()
            return line

    def _resume(self) -> None:
        if self.state.room:
            return
        if (room := self._last_room) and room.you is None:
            self.send(Join(room.room, watch=not room.queued, queue=room.queued, ref=_REJOIN))
        elif room:
            self._absorb(Left("closed"))
        elif self._following:
            self.send(self._following)

    def _absorb(self, message: Message) -> None:
        if isinstance(message, Refused) and message.code in _FINAL_REFUSALS:
            raise Refusal(Code(message.code), **message.values)
        if isinstance(message, Done | Refused) and message.ref is not None:
            if (answer := self._answers.get(message.ref)) and not answer.done():
                answer.set_result(message)
            elif isinstance(message, Refused) and message.ref == _REJOIN:
                self._absorb(Left("closed"))
            return
        if isinstance(message, Welcome):
            self._tokens.keep(message.token)
        elif isinstance(message, Room):
            self._following, self._last_room = None, message
        elif isinstance(message, Left):
            self._last_room = None
        elif message == Notice("saving_paused") and self.state.saving_paused:
            return
        self.state.absorb(message, time.monotonic())
        if not isinstance(message, Hand | Pong):
            self._tell(message)

    def _tell(self, update: Update) -> None:
        for listener in self._listeners.copy():
            try:
                listener(update)
            except Exception as error:  # one front end's fault must not cut the line
                asyncio.get_running_loop().call_exception_handler(
                    {"message": "a listener failed", "exception": error}
                )

    def _hang_up(self) -> None:
        if self._line:
            self._line.close()
        self._line, self.state.online = None, False
        for answer in self._answers.values():
            if not answer.done():
                answer.set_result(None)
