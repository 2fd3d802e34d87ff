"""The Textual app, which wires the screens together."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.filter import LineFilter

from uno_client.options import Launch
from uno_client.tui.navigator import Navigator
from uno_client.tui.screens.page import Page

if TYPE_CHECKING:
    from uno_client.play.solo import SoloGame


class UnoApp(App[str]):
    """Its result is a sentence to print once the terminal is restored."""

    TITLE = "UNO"
    ENABLE_COMMAND_PALETTE = False  # it can write screenshots, on the host of an SSH guest too
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", priority=True),
        Binding("f1", "help", priority=True),
    ]
    CSS = """
    .-shades Dialog { background: $background 55%; }
    VerticalScroll {
        scrollbar-size-vertical: 1; scrollbar-color: $text-muted; scrollbar-background: $panel;
    }
    """

    def __init__(self, launch: Launch, solo: SoloGame | None = None) -> None:
        self._extra_filters: list[LineFilter] = []
        if launch.ascii:
            from uno_client.tui.ascii_filter import AsciiFilter

            self._extra_filters.append(AsciiFilter())
        super().__init__()
        self.launch = launch
        self.navigator = Navigator(self, launch)
        self._solo = solo

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._extra_filters]

    def on_mount(self) -> None:
        self.navigator.begin(self._solo)

    async def on_unmount(self) -> None:
        await self.navigator.servers.close()

    async def on_event(self, event: events.Event) -> None:
        # A slow line delivers keys in bursts. A shortcut is carried out before the next key is
        # routed, so that what is typed after `t` is chat, and starts no game.
        if not (
            isinstance(event, events.Key)
            and not event.is_forwarded
            and isinstance(self.screen, Page)
            and await self.screen.take_key(event)
        ):
            await super().on_event(event)

    def action_help(self) -> None:
        from uno_client.tui.screens.help import Help

        self.navigator.open(Help(self.navigator))

    def action_preferences(self) -> None:
        from uno_client.tui.screens.preferences import PreferencesDialog

        self.navigator.open(PreferencesDialog(self.navigator))

    def action_room_menu(self) -> None:
        from uno_client.tui.room_tools import RoomTools

        RoomTools(self.navigator).open_menu()

    def action_waiting_room(self) -> None:
        self.navigator.show_seats()

    def action_leave(self) -> None:
        from uno_client.tui.leaving import leave_room

        leave_room(self.navigator)

    async def action_quit(self) -> None:
        from uno_client.tui.leaving import quit_app

        quit_app(self.navigator)
