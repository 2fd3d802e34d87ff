"""The games on the LAN, as a numbered list."""

import asyncio
import contextlib

from uno_client.net.discovery import FoundServer, browse
from uno_client.text.i18n import _
from uno_client.text.joining import listed, numbered_line
from uno_client.text.parse.spelling import NotUnderstood, squash
from uno_client.text.safe import safe

_SEARCH_SECONDS = 1.5


class Nearby:
    """The numbers stay as they were last read out, whatever has come or gone since."""

    def __init__(self) -> None:
        self.found: list[FoundServer] = []

    async def search(self) -> list[str]:
        self.found = []
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_SEARCH_SECONDS):
                await browse(self._note)
        if not self.found:
            return [_("No games found nearby. If this network blocks multicast, type the address.")]
        lines = [_('Games nearby. Type "connect 1" for the first:')]
        for number, server in enumerate(self.found, 1):
            whose = [_("{name}'s game").format(name=safe(server.host))] if server.host else []
            lines.append(numbered_line(number, listed([safe(server.name), *whose])))
        return lines

    def _note(self, found: list[FoundServer]) -> None:
        self.found = found

    def numbered(self, typed: str) -> FoundServer | None:
        """None if `typed` is no number."""
        if not (number := squash(typed)).isdecimal():
            return None
        if not 0 < int(number) <= len(self.found):
            raise NotUnderstood(_('No game has that number. Type "servers" to list them.'))
        return self.found[int(number) - 1]
