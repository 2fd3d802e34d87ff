"""What the client remembers between runs. Nothing here is worth stopping a game for."""

import contextlib
from typing import Annotated, Literal

import msgspec
from msgspec.structs import asdict, fields, replace

from uno_client.files.folders import config_folder, read_json, replace_file
from uno_protocol.child import Door
from uno_protocol.settings import DEFAULT_PRESET, Level

MOST_BOTS = 9
_FILE = "preferences.json"


class SavedRules(msgspec.Struct, frozen=True):
    preset: str = DEFAULT_PRESET
    rules: dict[str, object] = {}  # those that differ from the preset


class Preferences(msgspec.Struct):
    """Replace a list or a dict rather than change it, or `save_changes` sees no change."""

    name: str | None = None
    language: str | None = None  # none: as the locale says
    theme: Literal["dark", "light"] = "dark"
    glyphs: Literal["auto", "unicode", "ascii"] = "auto"
    color_blind: bool = False
    bell: bool = True
    motion: bool = True
    recent_servers: list[str] = []
    doors: list[Door] = []  # to open when hosting
    # The host's last choice, as `Create` takes it.
    preset: str = DEFAULT_PRESET
    rules: dict[str, object] = {}
    options: dict[str, object] = {}
    saved_rules: dict[str, SavedRules] = {}  # by the name that the player gave them
    # The opponents in a solo game.
    bots: Annotated[int, msgspec.Meta(ge=1, le=MOST_BOTS)] = 3
    bot_level: Level = "normal"


def load_preferences() -> Preferences:
    """A value that makes no sense gives way to its default, and the others stay."""
    stored = read_json(config_folder() / _FILE, dict[str, object]) or {}
    preferences = Preferences()
    for field in fields(Preferences):
        with contextlib.suppress(KeyError, msgspec.ValidationError):
            setattr(preferences, field.name, msgspec.convert(stored[field.name], field.type))
    return preferences


def save_changes(before: Preferences, now: Preferences) -> None:
    """Saves only what differs from `before`, as another terminal may have saved changes too."""
    stored = load_preferences()
    changes = {name: value for name, value in asdict(now).items() if value != getattr(before, name)}
    if "saved_rules" in changes:
        theirs = {n: one for n, one in stored.saved_rules.items() if n not in before.saved_rules}
        changes["saved_rules"] = theirs | now.saved_rules
    save_preferences(replace(stored, **changes))


def save_preferences(preferences: Preferences) -> None:
    with contextlib.suppress(OSError):
        content = msgspec.json.format(msgspec.json.encode(preferences))
        replace_file(config_folder() / _FILE, content)
