"""A guest's preferences, which their browser keeps. The door stores nothing."""

import base64
import zlib

import msgspec

from uno_client.files.preferences import Preferences
from uno_client.options import Launch

PREFERENCES_COOKIE = "uno"
COOKIE_SECONDS = 365 * 24 * 3600
_UNPACKED_BYTES = 32 * 1024


class GuestPreferences(Preferences, omit_defaults=True):
    # Kept here because a locked screen ends the connection, and its log with it.
    muted: dict[str, list[str]] = {}  # noqa: RUF012 (msgspec copies it); by the one room's id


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
    """For `Set-Cookie` or `document.cookie`. Compressed, so that saved rules fit in its 4 kB."""
    packed = base64.urlsafe_b64encode(zlib.compress(msgspec.json.encode(preferences)))
    value = packed.decode().rstrip("=")
    return f"{PREFERENCES_COOKIE}={value}; Path=/; Max-Age={COOKIE_SECONDS}; SameSite=Lax"
