"""What the client remembers between runs. Nothing here is worth stopping a game for."""

import contextlib
from typing import Annotated, Literal

import msgspec

from uno_client.files.folders import config_folder, replace_file
from uno_protocol.settings import DEFAULT_PRESET, Level

MOST_BOTS = 9


class Preferences(msgspec.Struct):
    name: str | None = None
    language: Literal["en", "zh", "ja"] | None = None  # none: as the locale says
    theme: Literal["dark", "light"] = "dark"
    color_blind: bool = False
    bell: bool = True
    motion: bool = True
    recent_servers: list[str] = []
    # The host's last choice, as `Create` takes it.
    preset: str = DEFAULT_PRESET
    rules: dict[str, object] = {}
    options: dict[str, object] = {}
    # The opponents in a solo game.
    bots: Annotated[int, msgspec.Meta(ge=1, le=MOST_BOTS)] = 3
    bot_level: Level = "normal"


def load_preferences() -> Preferences:
    try:
        content = (config_folder() / "preferences.json").read_bytes()
        return msgspec.json.decode(content, type=Preferences)
    except (OSError, ValueError, RecursionError):
        return Preferences()


def save_preferences(preferences: Preferences) -> None:
    with contextlib.suppress(OSError):
        content = msgspec.json.format(msgspec.json.encode(preferences))
        replace_file(config_folder() / "preferences.json", content)
