"""A guest's WebSocket: taps come in, and the lines of the page that changed go out."""

import asyncio
import contextlib

import msgspec
from aiohttp import WSCloseCode, WSMessage, WSMsgType, web

from uno_client.text.i18n import speaking
from uno_client.web import limits, pages, taps
from uno_client.web.cookie import preferences_cookie
from uno_client.web.guest import Guest
from uno_protocol.refusals import Code, Refusal

_QUIET_SECONDS = 5  # the page takes a longer silence for a dead line
_SPEECH_SECONDS = 1  # how soon a phrase that has had its time leaves the seat


class Frame(msgspec.Struct, omit_defaults=True):
    lines: list[str | list[int]] | None = None
    cookie: str | None = None
    token: str | None = None  # newly issued: the page posts it back, to be kept from scripts
    accepted: str | None = None  # typed text that has done its work, so its field can be emptied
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
            heartbeat=limits.UNREAD_SECONDS,
            timeout=1,  # for the answer to a close
            max_msg_size=limits.TAP_BYTES,
        )

    async def attend(self, request: web.Request, guest: Guest, new_token: str | None) -> None:
        """Until either the page or the game hangs up."""
        with contextlib.suppress(ConnectionError):  # the phone left during the handshake
            await self.prepare(request)
        jobs = self._send_pages(guest, new_token), self._read_taps(guest)
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            done, _pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            async with asyncio.timeout(limits.UNREAD_SECONDS):
                await self.close(code=done.pop().result())
        except (TimeoutError, ConnectionError):
            pass
        finally:
            for task in tasks:
                task.cancel()
            if (transport := request.transport) and transport.get_write_buffer_size():
                transport.abort()  # closing would wait for them to read

    async def _send_pages(self, guest: Guest, new_token: str | None) -> WSCloseCode:
        """Only ever the latest page, so that nothing queues up for a slow guest."""
        shown: list[str] = []
        kept = msgspec.json.encode(guest.preferences)
        while True:
            guest.changed.clear()
            frame, ended = Frame(token=new_token, accepted=guest.accepted), guest.ended
            new_token = guest.accepted = None
            frame.last = isinstance(ended, Refusal) and ended.code == Code.REPLACED
            # A line that merely broke leaves the table in view while the page tries again.
            if not ended or isinstance(ended, Refusal):
                with speaking(guest.language):
                    lines = pages.lines_for(guest)
                if lines != shown:
                    frame.lines, shown = changes(shown, lines), lines
            if (preferences := msgspec.json.encode(guest.preferences)) != kept:
                frame.cookie, kept = preferences_cookie(guest.preferences), preferences
            await self._send(frame)
            if ended:
                return WSCloseCode.GOING_AWAY
            await self._wait_for_a_change(guest)

    async def _send(self, frame: Frame) -> None:
        async with asyncio.timeout(limits.UNREAD_SECONDS):
            await self.send_frame(msgspec.json.encode(frame), WSMsgType.TEXT)

    async def _wait_for_a_change(self, guest: Guest) -> None:
        speech = guest.news.said_lately()
        while True:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_SPEECH_SECONDS if speech else _QUIET_SECONDS):
                    await guest.changed.wait()
            if speech or guest.changed.is_set():
                return
            await self._send(Frame())

    async def _read_taps(self, guest: Guest) -> WSCloseCode:
        allowance = limits.Allowance(limits.TAPS_A_SECOND, 1)
        async for message in self:
            if not (allowance.take() and (tap := _read(message))):
                return WSCloseCode.POLICY_VIOLATION
            with speaking(guest.language):
                await taps.obey(guest, tap)
        return WSCloseCode.OK


def _read(message: WSMessage) -> taps.Tap | None:
    if message.type is WSMsgType.TEXT:
        with contextlib.suppress(msgspec.DecodeError, RecursionError):
            return msgspec.json.decode(message.data, type=taps.Tap)
    return None
