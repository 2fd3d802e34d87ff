"""The headless client under every front end: handshake, reconnecting, and the latest state."""

import asyncio
import contextlib
import dataclasses
import itertools
import random
import secrets
import time
from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from msgspec.structs import replace

from uno_client.errors import ClientError, Disconnected, Unreachable
from uno_client.files.tokens import TokenKeeper
from uno_client.net.discovery import look_for
from uno_client.net.socket import Socket, Throttle
from uno_client.net.state import State
from uno_client.net.transports import Route, TcpRoute, is_checked, key_of
from uno_protocol import RELEASE, VERSION, keys, limits
from uno_protocol.messages import (
    Done,
    Doors,
    Hand,
    Left,
    Message,
    Notice,
    Pong,
    Proof,
    Refused,
    Room,
    Welcome,
)
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import FEATURES, Hello, ListRooms, Play, Prove, Request
from uno_protocol.tournaments import Tournament

_FIRST_RETRY_SECONDS = 0.25
_LONGEST_RETRY_SECONDS = 5.0  # well inside the 20 s after which a bot steps in
_SEARCH_AFTER_SECONDS = 3.0  # without a word from the server, which may then have moved
_MOST_UNANSWERED = 64  # a server drops a client that it has had to refuse 200 times running
_REDIAL_AFTER_SECONDS = 6.0  # of a silent line: by then a new one is quicker than TCP's retries
_FINAL_REFUSALS = frozenset({Code.REPLACED, Code.UNSUPPORTED_VERSION})


@dataclasses.dataclass(frozen=True)
class LineDown:
    """The connection is retrying by itself. A `Welcome` says that it is back.

    Listeners hear this a second time if `State.wrong_server` becomes true.
    """


@dataclasses.dataclass(frozen=True)
class Silence:
    """`State.silent` has changed. Requests are still sent, as the line may only be slow."""


@dataclasses.dataclass(frozen=True)
class Closed:
    """The connection has ended for good, and not by `close()`."""

    error: Refusal | ClientError


Update: TypeAlias = Message | LineDown | Silence | Closed
Listener: TypeAlias = Callable[[Update], object]


class Connection:
    """Listeners hear each update once `state` holds it. A `Hand` arrives with its `Table`.

    The token goes to one server only: `server`, or else the first that sends a welcome. A server
    whose key has changed, as a renewed certificate's does, must first prove that it knows it.
    """

    def __init__(
        self, route: Route, name: str, tokens: TokenKeeper | None = None, server: str | None = None
    ) -> None:
        self.route = route
        self.name = name
        self.tokens = tokens or TokenKeeper()
        self.server = server  # its key's fingerprint, or its checked name
        self.likely_server: str | None = None  # tried as `server` is, but another is accepted
        self.state = State()
        self._throttle = Throttle()
        self._unanswered = asyncio.Semaphore(_MOST_UNANSWERED)
        self._listeners: list[Listener] = []
        self._socket: Socket | None = None
        self._task: asyncio.Task[None] | None = None
        self._refs = itertools.count(1)
        self._answers: dict[int, asyncio.Future[Done | Refused | None]] = {}
        self._following: ListRooms | None = None  # the server forgets this when the line drops
        self._giving_up: asyncio.TimerHandle | None = None  # aborts a line that stays silent

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        """Returns the function that unsubscribes."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    async def open(self, *, search: bool = False) -> None:
        """Returns with `state` holding the player's room and table, if the server kept them one.

        With `search`, the LAN is first asked where `server` is now.
        Raises `Unreachable`, or the server's `Refusal`.
        """
        try:
            socket = await self._reach(search)
        except BaseException:
            self.tokens.release()
            raise
        self._task = asyncio.create_task(self._stay_connected(socket))

    async def close(self) -> None:
        """Hangs up. A seat is kept unless `Leave` was sent."""
        if self._task:
            self._task.cancel()
            with contextlib.suppress(asyncio.CancelledError):
                await self._task
        self._hang_up()
        self.tokens.release()

    def send(self, request: Request) -> None:
        """Doesn't wait: a refusal reaches the listeners. Raises `Disconnected` while offline."""
        if self._socket is None:
            raise Disconnected("the line is down")
        try:
            self._socket.send(request)
        except Refusal as refusal:
            self._absorb(Refused.of(refusal, request.ref))
        if isinstance(request, Play):
            self.state.sent_cards = [request.card, *request.more]
        if isinstance(request, ListRooms):
            self._following = replace(request, ref=None) if request.follow else None

    def try_send(self, request: Request) -> bool:
        """As `send`, but false, with nothing sent, while the line is down."""
        try:
            self.send(request)
        except Disconnected:
            return False
        return True

    async def ask(self, request: Request) -> None:
        """Returns once `state` shows the outcome. Raises `Refusal` or `Disconnected`.

        A request that is refused for exceeding the server's rate is sent again, more slowly.
        """
        async with self._unanswered:
            while isinstance(answer := await self._answer_to(request), Refused):
                limit = answer.values.get("limit")
                if answer.code != Code.RATE_LIMITED or not isinstance(limit, int):
                    raise _refusal(answer)
                self._throttle.slow_to(limit)

    async def _answer_to(self, request: Request) -> Done | Refused:
        await self._throttle.wait()
        ref = next(self._refs)
        self._answers[ref] = asyncio.get_running_loop().create_future()
        try:
            self.send(replace(request, ref=ref))
            answer = await self._answers[ref]
        finally:
            del self._answers[ref]
        if answer is None:
            raise Disconnected("the line went down before the answer came")
        return answer

    async def _reach(self, search: bool) -> Socket:
        """With `search`, tries any new address that the server announces before the known one."""
        route = self.route
        if search and self.server and isinstance(route, TcpRoute) and not route.tls:
            for address in await look_for(lambda found: found.key == self.server):
                if address != route.address:
                    with contextlib.suppress(Unreachable):
                        return await self._greet(dataclasses.replace(route, address=address))
        return await self._greet(route)

    async def _greet(self, route: Route, *, prove: bool = True) -> Socket:
        """Dials, checks that the right server has answered, says hello, and goes online."""
        with contextlib.ExitStack() as on_failure:
            try:
                async with asyncio.timeout(limits.HELLO_SECONDS):
                    socket = Socket(streams := await route.dial())
                    on_failure.callback(socket.close)
                    key = key_of(streams)
                    server = f"tls {route}" if is_checked(route) else key
                    if prove and server and key:
                        try:
                            server = await self._ask_for_proofs(socket, server, key)
                        except Refusal:  # and so it has hung up
                            return await self._greet(route, prove=False)
                    if self.server not in (None, server):
                        raise Unreachable(str(route), "other_server")
                    greeting = await self._say_hello(socket, route, server)
            except TimeoutError:
                raise Unreachable(str(route), "timeout") from None
            except Disconnected:
                raise Unreachable(str(route), "not_uno") from None
            self.route, self.server, self._socket, self.state.online = route, server, socket, True
            socket.on_silence = partial(self._hear_silence, socket)
            on_failure.pop_all()
        had_place = self.state.place is not None
        for message in greeting:
            self._absorb(message)
        if had_place and not self.state.place and not any(isinstance(m, Left) for m in greeting):
            self._absorb(Left("closed"))  # a server that has restarted no longer knows why
        return socket

    async def _ask_for_proofs(self, socket: Socket, server: str, key: str) -> str:
        """Finds the tokens that this server knows, and returns what they are filed under."""
        expected = self.server or self.likely_server
        if expected and expected != server:
            token = self.tokens.token_for(expected)
            if token and await _knows(socket, key, token):
                return expected
        # Version 0.1.0 filed tokens by address, where anyone may answer now.
        for token in self.tokens.old_tokens(server):
            if await _knows(socket, key, token):
                self.tokens.adopt(token, server)
        return server

    async def _say_hello(self, socket: Socket, route: Route, server: str | None) -> list[Message]:
        """Returns the welcome, and the room, hand and table to go back to."""
        token = self.tokens.token_for(server)
        socket.send(Hello([VERSION], self.name, token, RELEASE, FEATURES, ref=0))
        greeting: list[Message] = []
        while not isinstance(message := await socket.receive(), Done):
            if isinstance(message, Refused):
                raise _refusal(message)
            if isinstance(message, Welcome):
                # One checked name can front several data folders: only the token tells them apart.
                if is_checked(route) and self.state.committed and message.token != token:
                    raise Unreachable(str(route), "other_server")
                self.tokens.keep(message.token, spare_seat=is_checked(route))
            greeting.append(message)
        # The doors come before the room, because its invitation is made from them.
        return sorted(greeting, key=lambda message: not isinstance(message, Welcome | Doors))

    async def _stay_connected(self, socket: Socket) -> None:
        try:
            while True:
                with contextlib.suppress(Disconnected):
                    while True:
                        self._absorb(await socket.receive())
                self._hang_up()
                if not self.route.can_redial:
                    raise Disconnected("the server closed the connection")
                self._tell(LineDown())
                socket = await self._redial(socket.heard_at)
        except (Refusal, ClientError) as error:
            self._hang_up()
            self._tell(Closed(error))

    async def _redial(self, heard_at: float) -> Socket:
        wait = _FIRST_RETRY_SECONDS
        while True:
            # The jitter spreads out a crowd that lost the same server in the same moment.
            await asyncio.sleep(wait * random.uniform(0.5, 1))
            wait = min(wait * 2, _LONGEST_RETRY_SECONDS)
            try:
                socket = await self._reach(time.monotonic() - heard_at >= _SEARCH_AFTER_SECONDS)
            except Unreachable as error:
                if error.cause == "other_server" and not self.state.wrong_server:
                    self.state.wrong_server = True
                    self._tell(LineDown())
                continue
            except Refusal as refusal:
                if refusal.code in _FINAL_REFUSALS:
                    raise
                continue
            if self._following and not self.state.place:
                self.send(self._following)
            return socket

    def _hear_silence(self, socket: Socket, silent: bool) -> None:
        if self._giving_up:
            self._giving_up.cancel()
        if silent and self.route.can_redial:
            loop = asyncio.get_running_loop()
            self._giving_up = loop.call_later(_REDIAL_AFTER_SECONDS, socket.abort)
        self.state.silent = silent
        self._tell(Silence())

    def _absorb(self, message: Message) -> None:
        if isinstance(message, Refused) and message.code in _FINAL_REFUSALS:
            raise _refusal(message)
        if isinstance(message, Done | Refused) and message.ref is not None:
            if (answer := self._answers.get(message.ref)) and not answer.done():
                answer.set_result(message)
            return
        if isinstance(message, Room | Tournament):
            self._following = None
        elif message == Notice("saving_paused") and self.state.saving_paused:
            return  # the player has been told already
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
        if self._socket:
            self._socket.close()
        if self._giving_up:
            self._giving_up.cancel()
        self._socket, self.state.online, self.state.silent = None, False, False
        for answer in self._answers.values():
            if not answer.done():
                answer.set_result(None)


async def _knows(socket: Socket, key: str, token: str) -> bool:
    """Asks without giving the token away. A server of version 0.2.0 refuses the question."""
    player, nonce = keys.player_id(token.encode()), secrets.token_bytes(16)
    socket.send(Prove(player[: keys.PREFIX_BYTES], nonce))
    if isinstance(answer := await socket.receive(), Refused):
        raise _refusal(answer)
    return isinstance(answer, Proof) and keys.proof(player, nonce, key) in answer.proofs


def _refusal(refused: Refused) -> Refusal:
    return Refusal(Code(refused.code), **refused.values)
