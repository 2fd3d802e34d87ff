"""Sending to QQ: in order, and always as text, so that a CQ code in a name stays a name."""

import asyncio
from collections import deque
from collections.abc import Callable, Coroutine
from typing import Any, Literal

from nonebot import get_bots, logger
from nonebot.adapters.onebot.v11 import Message, MessageSegment
from nonebot.exception import ActionFailed, AdapterException

_BACKLOG = 50  # past this the oldest are dropped: QQ is slower than the game
_running: set[asyncio.Task[None]] = set()


def in_background(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    task = asyncio.create_task(work)
    _running.add(task)  # the loop itself holds tasks only weakly
    task.add_done_callback(_running.discard)
    return task


class Mailbox:
    """One group, or one person's private chat."""

    def __init__(self, bot: str, kind: Literal["group", "private"], number: int) -> None:
        self._bot = bot
        self._api = f"send_{kind}_msg"
        self._recipient = {"group_id" if kind == "group" else "user_id": number}
        self._waiting: deque[str] = deque(maxlen=_BACKLOG)
        self._sender: asyncio.Task[None] | None = None
        self._bouncing = False
        self.on_bounce: Callable[[], None] | None = None  # once, until a message gets through

    def post(self, *lines: str) -> None:
        """Sends the lines, if there are any, as one message."""
        if text := "\n".join(filter(None, lines)):
            self._waiting.append(text)
            if self._sender is None or self._sender.done():
                self._sender = in_background(self._send_waiting())

    async def _send_waiting(self) -> None:
        while self._waiting:
            await self.deliver(self._waiting.popleft())

    async def deliver(self, text: str) -> bool:
        """Whether QQ took it."""
        if (bot := get_bots().get(self._bot)) is None:
            return False
        message = Message(MessageSegment.text(text))
        try:
            await bot.call_api(self._api, message=message, **self._recipient)
        except AdapterException as error:
            logger.warning("{} to {} failed: {!r}", self._api, self._recipient, error)
            if isinstance(error, ActionFailed) and not self._bouncing:
                self._bouncing = True
                if self.on_bounce:
                    self.on_bounce()
            return False
        self._bouncing = False
        return True
