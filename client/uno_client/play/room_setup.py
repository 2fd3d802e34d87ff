"""The rules and options that a player chooses for a room, and remembers for the next one."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple, Self, TypeVar

from uno_client.options import Launch
from uno_protocol.messages import Room
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Configure, Create
from uno_protocol.settings import (
    DEFAULT_PRESET,
    Options,
    Rules,
    changed,
    differences,
    preset_rules,
)

Outcome = TypeVar("Outcome")

_REFUSED_RULES = frozenset({Code.UNKNOWN_PRESET, Code.BAD_SETTING, Code.TEAMS_WITH_PLACES})


class Setup(NamedTuple):
    preset: str
    rules: Rules
    options: Options

    @classmethod
    def of(cls, room: Room) -> Self:
        return cls(room.preset, room.rules, room.options)

    @classmethod
    def remembered(cls, launch: Launch) -> Self:
        """`--rules` goes before the remembered rules, and the standard ones before nonsense."""
        last = launch.preferences
        preset = launch.preset or last.preset
        try:
            rules = changed(preset_rules(preset), None if launch.preset else last.rules)
            return cls(preset, rules, changed(Options(), last.options))
        except Refusal:
            preset = launch.preset or DEFAULT_PRESET
            return cls(preset, preset_rules(preset), Options())

    def after(self, change: Configure) -> Self:
        rules = preset_rules(change.preset) if change.preset else self.rules
        return self._replace(
            preset=change.preset or self.preset,
            rules=changed(rules, change.rules),
            options=changed(self.options, change.options),
        )

    def remember(self, launch: Launch, change: Configure) -> None:
        """Only the options that `change` names: a solo game's are not a choice for other rooms."""
        last = launch.preferences
        launch.preset = None
        last.preset, last.rules = self.preset, self.rule_changes()
        last.options = {**last.options, **(change.options or {})}
        launch.remember()

    def rule_changes(self) -> dict[str, object]:
        return differences(preset_rules(self.preset), self.rules)

    def create(self) -> Create:
        options = differences(Options(), self.options)
        options.pop("private", None)  # that is asked each time
        return Create(None, self.preset, self.rule_changes(), options)


async def with_remembered_rules(
    launch: Launch, create: Callable[[Create], Awaitable[Outcome]]
) -> Outcome:
    """Rules that this server won't take don't stand between a player and a room."""
    try:
        return await create(Setup.remembered(launch).create())
    except Refusal as refusal:
        if refusal.code not in _REFUSED_RULES:
            raise
    return await create(Create(preset=launch.preset, options={}))
