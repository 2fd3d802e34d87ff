"""What a guest's browser keeps for the door, which stores nothing.

Cookies go to every port of the host, so they hold only preferences. The token is in the page's
`localStorage`, and what one tab knows of its room is in `sessionStorage`.
"""

import base64
import zlib

import msgspec

from uno_client.files.preferences import Preferences
from uno_client.options import Launch
from uno_protocol.cards import Card
from uno_protocol.tournaments import CreateTournament

PREFERENCES_COOKIE = "uno"
COOKIE_SECONDS = 365 * 24 * 3600
_UNPACKED_BYTES = 32 * 1024


class GuestPreferences(Preferences, omit_defaults=True):
    # As 0.2.0 stored them, by room. They move to `TabMemory` at the next visit.
    muted: dict[str, list[str]] = {}  # noqa: RUF012 (msgspec copies it)


class TabMemory(msgspec.Struct, omit_defaults=True):
    """What a tab carries from one connection to the next, as a locked screen ends its `Guest`."""

    room: str | None = None
    dialog: str | None = None
    subject: str = ""
    plan: CreateTournament | None = None
    muted: list[str] = []
    uno_with: list[Card] = []  # the hand, if UNO was called ahead of the play
    chat_read: int = 0  # a checksum of its last lines, if they have been read


class GuestLaunch(Launch):
    def remember(self) -> None:
        """There is no file to write: changed preferences go out with the next frame."""


def unpack(cookie: str) -> GuestPreferences:
    try:
        packed = base64.urlsafe_b64decode(cookie + "==")
        content = zlib.decompressobj().decompress(packed, _UNPACKED_BYTES)
        return msgspec.json.decode(content, type=GuestPreferences)
    except (ValueError, RecursionError, zlib.error):
        return GuestPreferences()


def preferences_cookie(preferences: GuestPreferences) -> str:
    """A value for `Set-Cookie` or `document.cookie`, compressed to fit saved rules in 4 kB."""
    packed = base64.urlsafe_b64encode(zlib.compress(msgspec.json.encode(preferences)))
    value = packed.decode().rstrip("=")
    return f"{PREFERENCES_COOKIE}={value}; Path=/; Max-Age={COOKIE_SECONDS}; SameSite=Lax"
