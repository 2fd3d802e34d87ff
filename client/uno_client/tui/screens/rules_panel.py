"""A room's rules and options as a menu, above a sentence about the one under the cursor."""

from collections.abc import Collection, Iterator
from functools import partial

from msgspec.structs import asdict
from textual import work
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from uno_client.options import Launch
from uno_client.play.room_setup import RoomChoices, forget_rules, save_rules, saved_rules
from uno_client.text import settings as words
from uno_client.text.i18n import _
from uno_client.text.safe import safe
from uno_client.tui.dialogs.question import TextPrompt, confirm
from uno_client.tui.messages import ChangeSetup
from uno_client.tui.widgets.drawing import Words, set_title
from uno_client.tui.widgets.menu import Menu, Row, setting_row, stepped
from uno_protocol.requests import Configure
from uno_protocol.settings import PRESETS
from uno_protocol.tournaments import DEFAULT_SCORING


class RulesPanel(Vertical):
    """Posts `ChangeSetup`, and shows a change only once it is given the new setup."""

    def __init__(
        self, launch: Launch, setup: RoomChoices, *, solo: bool = False, tournament: bool = False
    ) -> None:
        super().__init__(classes="panel")
        self._launch = launch
        self._setup = setup
        self._changeable: Collection[str] = ()
        self._left_out = set(asdict(setup.options)) - {"bot_delay_ms"} if solo else set()
        self._tournament = tournament
        self._about = ""
        self._menu = Menu()
        self._sentence = Words().add_class("footnote")

    def compose(self) -> ComposeResult:
        yield self._menu
        yield self._sentence

    def show(self, setup: RoomChoices, changeable: Collection[str], sentence: str = "") -> None:
        """Shows the setup. Only the settings named in `changeable` can be changed."""
        self._setup, self._changeable = setup, changeable
        self._about = sentence or words.rules_sentence(
            setup.preset, setup.rules, tournament=self._tournament
        )
        set_title(self, words.rules_title(setup.preset, setup.rules, tournament=self._tournament))
        self._menu.show(list(self._rows()))

    def on_menu_moved(self) -> None:
        if self._menu.current:
            self._sentence.update(Content(self._menu.current.note))

    def _rows(self) -> Iterator[Row]:
        yield from self._preset_rows()
        rules, options = self._setup.rules, self._setup.options
        for title, names in words.setting_groups(rules, options, tournament=self._tournament):
            if shown := [name for name in names if name not in self._left_out]:
                yield Row(title, heading=True)
            for name in shown:
                post = self.post_message if name in self._changeable else None
                row = setting_row(name, self._setup, post)
                if self._tournament and name == "scoring":  # tournaments have their own default
                    changed = self._setup.rules.scoring != DEFAULT_SCORING
                    row = row._replace(marked=changed, changed=changed)
                yield row

    def _preset_rows(self) -> Iterator[Row]:
        """The row that steps through presets and saved rules, and one to save or forget rules."""
        setup, saved = self._setup, saved_rules(self._launch)
        name = next((name for name, change in saved.items() if setup.after(change) == setup), None)
        presets = [Configure(preset, {}) for preset in PRESETS] + list(saved.values())
        ring = [change for at, change in enumerate(presets) if change not in presets[:at]]
        now = saved[name] if name else Configure(setup.preset, {})

        def step(by: int) -> None:
            self.post_message(ChangeSetup(stepped(ring, now, by)))

        yield Row(
            _("Preset"),
            value=safe(name) if name else words.preset_title(setup.preset),
            step=step if "deck" in self._changeable else None,
            note=self._about,
            id="preset",
        )
        if name:
            note = _("They stay in force here, and leave your list of presets.")
            yield Row(_("Forget these rules"), partial(self._forget, name), note=note, id="saved")
        elif setup.rule_changes() and not (self._launch.guest or self._tournament):
            note = _("Under a name, to pick as a preset next time.")
            yield Row(_("Save these rules"), self._save, note=note, id="saved")

    @work
    async def _save(self) -> None:
        async def save(typed: str) -> None:
            save_rules(self._launch, typed, self._setup)

        await self.app.push_screen_wait(TextPrompt(_("Save these rules"), _("Name them."), save))
        self._menu.show(list(self._rows()))
        self._menu.point(0)

    @work
    async def _forget(self, name: str) -> None:
        warning = _("{name} will no longer be among your presets.").format(name=safe(name))
        if await confirm(self.app, _("Forget these rules"), warning):
            forget_rules(self._launch, name)
            self._menu.show(list(self._rows()))
