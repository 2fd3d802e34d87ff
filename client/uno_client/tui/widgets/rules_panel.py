"""A room's rules and options as a menu, above a sentence about the one under the cursor."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import asdict
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from uno_client.play.room_setup import Setup
from uno_client.text import settings as words
from uno_client.text.i18n import _
from uno_client.tui.widgets.drawing import Words
from uno_client.tui.widgets.menu import Menu, Row, stepped
from uno_protocol.requests import Configure
from uno_protocol.settings import PRESETS, Options

SOLO_OPTIONS = ("bot_delay_ms",)
# What tables change most often comes first. Any other rule follows.
_FIRST = ("goal", "target_points", "hand_size", "stacking", "seven_zero", "jump_in", "teams")


class RulesPanel(Vertical):
    DEFAULT_CSS = """
    RulesPanel Menu { height: 1fr; }
    RulesPanel Words { height: 4; padding: 0 1; color: $text-muted; border-top: solid $panel; }
    """

    def __init__(self, options: Sequence[str] = Options.__struct_fields__) -> None:
        super().__init__(classes="panel")
        self._options = options
        self.menu = Menu()
        self._sentence = Words()

    def compose(self) -> ComposeResult:
        yield self.menu
        yield self._sentence

    def show(self, setup: Setup, change: Callable[[Configure], object] | None) -> None:
        """Without `change` they can only be read."""

        def step(name: str, value: object, by: int) -> None:
            assert change
            if name == "preset":
                change(Configure(preset=stepped(list(PRESETS), setup.preset, by)))
                return
            new = {name: stepped(words.setting_choices(name), value, by)}
            change(Configure(options=new) if name in self._options else Configure(rules=new))

        rules = asdict(setup.rules)
        values = {name: rules[name] for name in _FIRST} | rules
        values |= {name: getattr(setup.options, name) for name in self._options}
        if setup.rules.goal != "points":
            del values["target_points"]
        changes = setup.rule_changes()
        preset = Row(
            _("Preset"),
            value=words.preset_title(setup.preset),
            step=change and partial(step, "preset", setup.preset),
            note=words.preset_sentence(setup.preset),
            id="preset",
        )
        settings = (
            Row(
                words.setting_title(name),
                value=words.value_label(name, value),
                step=change and partial(step, name, value),
                note=words.setting_sentence(name, value),
                marked=name in changes,
                id=name,
            )
            for name, value in values.items()
        )
        summary = words.rules_summary(setup.preset, setup.rules)
        self.border_title = Content(_("Rules: {summary}").format(summary=summary))
        self.menu.show([preset, *settings])
        self.on_menu_moved()

    def on_menu_moved(self) -> None:
        if self.menu.current:
            self._sentence.update(Content(self.menu.current.note))
