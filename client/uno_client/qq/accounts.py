"""Where several of the bot's accounts are in one group, all hear each message, and one answers."""

import asyncio
import math
import time

from nonebot import get_bots

_LAG_SECONDS = 2  # how long a command waits for its copy to reach the answering account
_SILENT_SECONDS = 60  # an account can stay connected after QQ has logged it out


class Accounts:
    def __init__(self, answering: dict[int, str]) -> None:
        self._answering = answering  # by group
        self._heard_at: dict[tuple[int, str], float] = {}

    def note_heard(self, group: int, bot: str) -> None:
        self._heard_at[group, bot] = time.monotonic()

    async def answers(self, group: int, bot: str) -> bool:
        """The first to hear a command keeps the group, until it hears no more."""
        if self._has_another(group, bot) and self._is_silent(group):
            await asyncio.sleep(_LAG_SECONDS)
        if self._has_another(group, bot) and not self._is_silent(group):
            return False
        self._answering[group] = bot
        return True

    def _has_another(self, group: int, bot: str) -> bool:
        return self._answering.get(group) in get_bots().keys() - {bot}

    def _is_silent(self, group: int) -> bool:
        heard_at = self._heard_at.get((group, self._answering[group]), -math.inf)
        return time.monotonic() - heard_at > _SILENT_SECONDS
