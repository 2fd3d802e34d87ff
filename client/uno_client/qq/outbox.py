"""Sending to QQ, which mutes an account that posts too fast, and fails slowly for many reasons."""

import asyncio
import contextlib
import itertools
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Literal, TypeAlias
from weakref import WeakValueDictionary

from nonebot import get_bot, logger
from nonebot.adapters.onebot.v11 import Message, MessageSegment

_BACKLOG_LINES = 200  # past this the oldest are dropped: QQ is slower than the game
_MESSAGE_LENGTH = 1500
_TRIES = 3  # few, as a message that timed out may have arrived
_TROUBLE_AFTER = 2  # failures in a row
_MOST_DOUBLINGS = 7  # of the wait before another try
_running: set[asyncio.Task[None]] = set()

ChatKind: TypeAlias = Literal["group", "private"]
Status: TypeAlias = Callable[[], list[str]]


class ChatOutbox:
    """One group or private chat. What is posted while it waits goes out as one message."""

    def __init__(self, bot: str, kind: ChatKind, number: int, gap_seconds: float) -> None:
        self.bot = bot  # the account that sends
        self.on_trouble: Callable[[], Awaitable[None]] | None = None
        self._kind = kind
        self._number = number
        self._gap_seconds = gap_seconds
        self._lines: list[str] = []
        self._status: Status | None = None
        self._failures = 0
        self._posted = asyncio.Event()
        self._sender: asyncio.Task[None] | None = None

    def post(self, *lines: str, status: Status | None = None) -> None:
        """Queues lines, and perhaps a `status` that says how things stand, such as a hand.

        The status follows the lines, is worded as it is sent, and is tried until it arrives.
        """
        if not (any(lines) or status):
            return
        self._lines = [*self._lines, *filter(None, lines)][-_BACKLOG_LINES:]
        self._status = status or self._status
        self._posted.set()
        if self._sender is None or self._sender.done():
            self._sender = in_background(self._send_posted())

    async def send(self, text: str) -> bool:
        """Sends at once, with no second try. Returns whether QQ took the message."""
        recipient = {"group_id" if self._kind == "group" else "user_id": self._number}
        message = Message(MessageSegment.text(text))  # a string would be read for CQ codes
        taken, _data = await self._call(f"send_{self._kind}_msg", message=message, **recipient)
        self._failures = 0 if taken else self._failures + 1
        return taken

    async def is_friend(self) -> bool | None:
        """Asks QQ's friend list, as every failed send has one code. None if QQ will not say."""
        answered, friends = await self._call("get_friend_list")
        return any(int(each["user_id"]) == self._number for each in friends) if answered else None

    async def _call(self, api: str, **parameters: object) -> tuple[bool, Any]:
        try:
            return True, await get_bot(self.bot).call_api(api, **parameters)
        except Exception as error:  # each of NoneBot's drivers raises its own type for a lost line
            logger.warning("{} for {} failed: {!r}", api, self._number, error)
            return False, None

    async def _send_posted(self) -> None:
        while self._lines or self._status:
            self._posted.clear()
            lines, status = self._take_message()
            if not (text := "\n".join([*lines, *(status() if status else [])])):
                continue
            if not await self.send(text):
                if self._failures < _TRIES:
                    self._lines[:0] = lines
                self._status = self._status or status
                await self._back_off()
            await asyncio.sleep(self._gap_seconds)

    def _take_message(self) -> tuple[list[str], Status | None]:
        lengths = itertools.accumulate(map(len, self._lines))
        count = max(1, sum(length <= _MESSAGE_LENGTH for length in lengths))
        lines, self._lines = self._lines[:count], self._lines[count:]
        if self._lines:
            return lines, None
        status, self._status = self._status, None
        return lines, status

    async def _back_off(self) -> None:
        """Waits after a failed send, longer each time. A new post cuts the wait short."""
        if self._failures == _TROUBLE_AFTER and self.on_trouble:
            await self.on_trouble()
        seconds = self._gap_seconds * 2 ** min(self._failures, _MOST_DOUBLINGS)
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._posted.wait(), seconds)


class ChatOutboxes:
    """Keeps one outbox for each chat in use, so that its pace holds whoever writes to it."""

    def __init__(self, gap_seconds: float) -> None:
        self._gap_seconds = gap_seconds
        self._in_use: WeakValueDictionary[tuple[ChatKind, int], ChatOutbox] = WeakValueDictionary()

    def open(self, bot: str, kind: ChatKind, number: int) -> ChatOutbox:
        """Returns the chat's outbox, which from now on sends as `bot`."""
        new = ChatOutbox(bot, kind, number, self._gap_seconds)
        outbox = self._in_use.setdefault((kind, number), new)
        outbox.bot = bot
        return outbox


def in_background(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    task = asyncio.create_task(work)
    _running.add(task)  # the loop itself holds tasks only weakly
    task.add_done_callback(_running.discard)
    return task
