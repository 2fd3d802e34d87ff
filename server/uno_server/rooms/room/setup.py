"""The preset, rules and options that a room's host has chosen."""

from typing import Self

from msgspec import Struct

from uno_protocol.labels import fold
from uno_protocol.refusals import Refusal
from uno_protocol.requests import Configure, Create
from uno_protocol.settings import DEFAULT_PRESET, PRESETS, Options, Rules, changed, preset_rules
from uno_server import engine


class Setup(Struct, frozen=True):
    preset: str = DEFAULT_PRESET
    rules: Rules = PRESETS[DEFAULT_PRESET]
    options: Options = Options()

    def after(self, request: Create | Configure) -> Self:
        """Refuses changes that no number of players could play by."""
        preset, rules = self.preset, self.rules
        if request.preset is not None:
            preset = fold(request.preset)
            rules = preset_rules(preset)
        rules, options = changed(rules, request.rules), changed(self.options, request.options)
        engine.check_rules(rules, min(4 if rules.teams else 2, options.max_players))
        return type(self)(preset, rules, options)

    def why_not_deal(self, players: int) -> Refusal | None:
        try:
            engine.check_rules(self.rules, players)
        except Refusal as refusal:
            return refusal.with_traceback(None)
        return None

    def can_deal_to(self, players: int) -> bool:
        return self.why_not_deal(players) is None
