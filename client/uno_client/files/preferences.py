"""What the client remembers between runs. A file that cannot be read or written is ignored."""

import contextlib
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec.structs import asdict, fields, replace

from uno_client.files.folders import config_folder, read_json, replace_file
from uno_protocol.child import Door
from uno_protocol.settings import DEFAULT_PRESET, Level

MOST_BOTS = 9
_FILE = "preferences.json"
_Value = TypeVar("_Value")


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
    """Reads the stored preferences. Each value that is missing or invalid gets its default."""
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
    if "preset" in changes or "rules" in changes:  # the rules are differences from the preset
        changes |= {"preset": now.preset, "rules": now.rules}
    changes["options"] = _merged(stored.options, before.options, now.options)
    changes["saved_rules"] = _merged(stored.saved_rules, before.saved_rules, now.saved_rules)
    save_preferences(replace(stored, **changes))


def _merged(
    stored: dict[str, _Value], before: dict[str, _Value], now: dict[str, _Value]
) -> dict[str, _Value]:
    """`stored`, with the entries added, changed and removed between `before` and `now`."""
    kept = {key: value for key, value in stored.items() if key in now or key not in before}
    return kept | {key: value for key, value in now.items() if (key, value) not in before.items()}


def save_preferences(preferences: Preferences) -> None:
    with contextlib.suppress(OSError):
        content = msgspec.json.format(msgspec.json.encode(preferences))
        replace_file(config_folder() / _FILE, content)
