"""A guest's WebSocket: taps come in, and the lines of the page that changed go out."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from typing import TypeVar

import msgspec
from aiohttp import WSMessage, WSMsgType, web

from uno_client.text.i18n import speaking
from uno_client.web import admission, pages, taps
from uno_client.web.arriving import wait_for_room
from uno_client.web.cookie import TabMemory, preferences_cookie
from uno_client.web.guest import Guest
from uno_protocol.refusals import Code, Refusal

_QUIET_SECONDS = 5  # the page takes a longer silence for a dead line
_SPEECH_SECONDS = 1  # how soon a phrase that has had its time leaves the seat
_Read = TypeVar("_Read")


class Greeting(msgspec.Struct, frozen=True):
    """The page's first message on each socket."""

    edition: str  # of the door that served the page
    token: str | None = None
    asked: bool = False  # a person has just opened this address
    wide: bool = False
    memory: TabMemory | None = None


class Frame(msgspec.Struct, omit_defaults=True):
    lines: list[str | list[int]] | None = None
    cookie: str | None = None
    memory: TabMemory | None = None
    token: str | None = None  # new to the page, which answers once it has stored it
    old_token: str | None = None  # from a cookie of 0.2.0, which the page then has removed
    player_token: str | None = None  # of a watching page that was given a seat
    accepted: str | None = None  # typed text that has done its work, so its field can be emptied
    go: str | None = None  # load this address in place of the page
    reload: bool = False  # the page is of another server or release, or its name has gone
    last: bool = False  # do not connect again unasked


def changes(before: list[str], after: list[str]) -> list[str | list[int]]:
    """`after`, with each run of lines that `before` has too as its [start, end) there."""
    places = {line: index for index, line in enumerate(before)}
    parts: list[str | list[int]] = []
    for line in after:
        run = parts[-1] if parts else None
        if isinstance(run, list) and run[1] < len(before) and before[run[1]] == line:
            run[1] += 1
        else:
            parts.append([places[line], places[line] + 1] if line in places else line)
    return parts


class GuestSocket(web.WebSocketResponse):
    def __init__(self) -> None:
        super().__init__(
            compress=False,  # Safari has had faults with it
            heartbeat=admission.UNREAD_SECONDS,
            timeout=1,  # for the answer to a close
            max_msg_size=admission.TAP_BYTES,
        )

    @contextlib.asynccontextmanager
    async def until_gone(self, request: web.Request) -> AsyncIterator[None]:
        """Ends the block quietly if the phone goes away, and closes the socket after it."""
        try:
            with contextlib.suppress(TimeoutError, ConnectionError):
                yield
                async with asyncio.timeout(admission.UNREAD_SECONDS):
                    await self.close()
        finally:
            if (transport := request.transport) and transport.get_write_buffer_size():
                transport.abort()  # closing would wait for them to read

    async def greeting(self) -> Greeting | None:
        async with asyncio.timeout(admission.REQUEST_SECONDS):
            return _read(await self.receive(), Greeting)

    async def hand_over(self, token: str | None, old_token: str | None) -> None:
        """Sends the page its token, and waits until it is stored, or each try would take a seat."""
        if token or old_token:
            await self.send(Frame(token=token, old_token=old_token))
            async with asyncio.timeout(admission.UNREAD_SECONDS):
                if not _read(await self.receive(), taps.Tap):
                    raise ConnectionResetError

    async def attend(self, guest: Guest, preferences: bytes) -> None:
        """Serves the page until it or the game hangs up. `preferences` are the cookie's."""
        jobs = self._send_pages(guest, preferences), self._read_taps(guest), wait_for_room(guest)
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            done, _pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            await asyncio.gather(*done)
        finally:
            for task in tasks:
                task.cancel()

    async def _send_pages(self, guest: Guest, kept_preferences: bytes) -> None:
        """Sends only the latest page, so that nothing queues up for a slow guest."""
        shown: list[str] = []
        kept_memory = None
        while True:
            guest.changed.clear()
            frame, ended = Frame(accepted=guest.accepted), guest.ended
            guest.accepted = None
            if guest.going_to:
                token = guest.connection.tokens.token if guest.seat_was_given else None
                await self.send(Frame(go=guest.going_to.path, player_token=token))
                return
            frame.last = isinstance(ended, Refusal) and ended.code == Code.REPLACED
            # A line that merely broke leaves the table in view while the page tries again.
            if not ended or isinstance(ended, Refusal):
                with speaking(guest.language):
                    lines = pages.lines_for(guest)
                if lines != shown:
                    frame.lines, shown = changes(shown, lines), lines
            if not ended and (memory := guest.memory()) != kept_memory:
                frame.memory = kept_memory = memory
            if (preferences := msgspec.json.encode(guest.preferences)) != kept_preferences:
                frame.cookie, kept_preferences = preferences_cookie(guest.preferences), preferences
            await self.send(frame)
            if ended:
                return
            await self._wait_for_a_change(guest)

    async def send(self, frame: Frame) -> None:
        async with asyncio.timeout(admission.UNREAD_SECONDS):
            await self.send_frame(msgspec.json.encode(frame), WSMsgType.TEXT)

    async def _wait_for_a_change(self, guest: Guest) -> None:
        speech = guest.news.said_lately()
        while True:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_SPEECH_SECONDS if speech else _QUIET_SECONDS):
                    await guest.changed.wait()
            if speech or guest.changed.is_set():
                return
            await self.send(Frame())

    async def _read_taps(self, guest: Guest) -> None:
        allowance = admission.Allowance(admission.TAPS_A_SECOND, 1)
        async for message in self:
            if not (allowance.take() and (tap := _read(message, taps.Tap))):
                return
            with speaking(guest.language):
                await taps.obey(guest, tap)


def _read(message: WSMessage, kind: type[_Read]) -> _Read | None:
    if message.type is WSMsgType.TEXT:
        with contextlib.suppress(msgspec.DecodeError, RecursionError):
            return msgspec.json.decode(message.data, type=kind)
    return None
