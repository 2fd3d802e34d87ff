"""The rules and options that a player chooses for a room, and remembers for the next one."""

import contextlib
from typing import Self

from msgspec.structs import replace

from uno_client.errors import TooManySavedRules
from uno_client.files.preferences import SavedRules
from uno_client.net.connection import Connection
from uno_client.options import Launch
from uno_protocol.labels import checked_name, fold
from uno_protocol.messages import Room
from uno_protocol.refusals import Refusal
from uno_protocol.requests import Choices, Configure, Create
from uno_protocol.settings import (
    DEFAULT_PRESET,
    PRESETS,
    Options,
    Rules,
    Settings,
    changed,
    differences,
)
from uno_protocol.tournaments import Tournament

MOST_SAVED_RULES = 20


class RoomChoices(Choices, frozen=True):
    @classmethod
    def of(cls, room: Room | Tournament) -> Self:
        return cls(room.preset, room.rules, room.options)

    @classmethod
    def remembered(cls, launch: Launch) -> Self:
        """The player's last rules and options, with `--rules` in place of the rules if given."""
        last = launch.preferences
        chosen = SavedRules(last.preset, last.rules)
        if launch.preset:
            chosen = _saved_as(launch, launch.preset) or SavedRules(launch.preset)
        return cls(*_usable(chosen), _with_known(Options(), last.options))

    def remember(self, launch: Launch, change: Configure) -> None:
        """Saves the rules, and the options in `change`. A solo game's others suit no other room."""
        last = launch.preferences
        launch.preset = None
        last.preset, last.rules = self.preset, self.rule_changes()
        last.options = {**last.options, **(change.options or {})}
        launch.remember()

    def value_of(self, name: str) -> object:
        return getattr(self.options if name in Options.__struct_fields__ else self.rules, name)

    def rule_changes(self) -> dict[str, object]:
        return differences(PRESETS.get(self.preset, Rules()), self.rules)  # a server may know more


def change_to(name: str, value: object) -> Configure:
    """The request that sets one rule or option."""
    is_option = name in Options.__struct_fields__
    return Configure(options={name: value}) if is_option else Configure(rules={name: value})


def over_remembered(launch: Launch, wanted: Create) -> tuple[Create, Create]:
    """Returns `wanted` filled in with the player's last choices, and a fallback without them."""
    last = RoomChoices.remembered(launch)
    rules = ({} if wanted.preset else last.rule_changes()) | (wanted.rules or {})
    options = differences(Options(), replace(last.options, private=False)) | (wanted.options or {})
    return (
        Create(wanted.room, wanted.preset or last.preset, rules, options, wanted.leave),
        replace(wanted, preset=wanted.preset or (launch.preset and last.preset)),
    )


async def configure(connection: Connection, launch: Launch, change: Configure) -> None:
    """Changes the room, and remembers that for the next one."""
    await connection.ask(change)
    if isinstance(room := connection.state.place, Room):
        RoomChoices.of(room).remember(launch, change)


def saved_rules(launch: Launch) -> dict[str, Configure]:
    """The request that puts each saved set of rules in force, by the set's name."""
    return {name: _change_to(saved) for name, saved in launch.preferences.saved_rules.items()}


def find_rules(launch: Launch, typed: str) -> Configure | None:
    saved = _saved_as(launch, typed)
    return _change_to(saved) if saved else None


def save_rules(launch: Launch, name: str, setup: RoomChoices) -> None:
    """Replaces any rules of that name. Raises `Refusal` for a bad name, or `TooManySavedRules`."""
    name, others = checked_name(name), _saved_but(launch, name)
    if len(others) >= MOST_SAVED_RULES:
        raise TooManySavedRules(MOST_SAVED_RULES)
    launch.preferences.saved_rules = others | {name: SavedRules(setup.preset, setup.rule_changes())}
    launch.remember()


def forget_rules(launch: Launch, name: str) -> None:
    launch.preferences.saved_rules = _saved_but(launch, name)
    launch.remember()


def _saved_as(launch: Launch, typed: str) -> SavedRules | None:
    saved = launch.preferences.saved_rules
    return next((rules for name, rules in saved.items() if fold(name) == fold(typed)), None)


def _change_to(saved: SavedRules) -> Configure:
    preset, rules = _usable(saved)
    return Configure(preset, differences(PRESETS[preset], rules))


def _saved_but(launch: Launch, unwanted: str) -> dict[str, SavedRules]:
    saved = launch.preferences.saved_rules
    return {name: rules for name, rules in saved.items() if fold(name) != fold(unwanted)}


def _usable(saved: SavedRules) -> tuple[str, Rules]:
    preset = saved.preset if saved.preset in PRESETS else DEFAULT_PRESET
    return preset, _with_known(PRESETS[preset], saved.rules)


def _with_known(settings: Settings, changes: dict[str, object]) -> Settings:
    """Applies only the valid changes: the file may have been edited, or be from a newer version."""
    for name, value in changes.items():
        with contextlib.suppress(Refusal):
            settings = changed(settings, {name: value})
    return settings
