"""The app's base class: handles Ctrl-C, Ctrl-Z and Ctrl-L, and passes on presses one by one."""

import asyncio
import contextlib
import os
import re
import signal
import sys
import unicodedata
from typing import ClassVar, Protocol, runtime_checkable

from textual import events, work
from textual.app import App
from textual.binding import Binding, BindingType
from textual.reactive import var
from textual.scrollbar import ScrollBar, ScrollBarRender
from textual.widget import Widget
from textual.widgets import Input

from uno_client.text.i18n import _
from uno_client.text.safe import safe
from uno_client.tui.terminal import internals
from uno_client.tui.terminal.presses import Presses

_PROBE = "─●…"  # each takes one cell, or two where ambiguous glyphs are wide
_PROBE_ROW = 2  # an answer about the first row would read as F3 with Shift
_PRESSES = (events.Key, events.Paste, events.MouseEvent)
_MOST_WAIT_SECONDS = 1  # for the key before to take effect
_QUIET_TURNS = 6  # of the event loop: a worker takes a few to start, and no queue shows it


class _WholeCellScrollBar(ScrollBarRender):
    VERTICAL_BARS: ClassVar[list[str]] = [" "]  # eighths of a block are not ASCII


ScrollBar.renderer = _WholeCellScrollBar


@runtime_checkable
class TakesText(Protocol):
    def take_text(self, text: str) -> bool:
        """Takes a paste or a non-Latin letter. Returns false if the screen has no use for it."""


class FullScreenApp(App[str]):
    ENABLE_COMMAND_PALETTE = False  # it can write screenshots, on the host of an SSH guest too
    ALLOW_SELECT = False
    NOTIFICATION_TIMEOUT = 600  # the next key clears it
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c,ctrl+backslash", "quit", priority=True),
        Binding("ctrl+z", "suspend_job", priority=True),
        Binding("ctrl+l", "repaint", priority=True),
    ]

    title = var("", init=False)  # Textual's `title` repaints the whole screen when it changes

    def __init__(self) -> None:
        super().__init__(driver_class=internals.Driver)
        self._waiting = asyncio.Queue[events.Event](internals.MOST_WAITING)
        self.presses = Presses()
        self._toast_shown = False
        # Until the terminal has answered the probe, its encoding is all that is known.
        self.draws_symbols = (sys.__stderr__ or sys.stderr).encoding.lower() == "utf-8"

    def restyle(self) -> None:
        """Called after `draws_symbols` has changed."""

    def on_mount(self) -> None:
        self._forward_presses()
        if self.draws_symbols:  # the probe is invisible, and nothing waits for its answer
            internals.write(self, f"\x1b[{_PROBE_ROW + 1}H\x1b[8m{_PROBE}\x1b[6n\x1b[m\x1b[2K")

    def on_cursor_position(self, event: events.CursorPosition) -> None:
        if event.y == _PROBE_ROW and event.x > len(_PROBE):
            self.draws_symbols = False
            self.restyle()

    def watch_title(self, title: str) -> None:
        internals.write(self, f"\x1b]2;{title}\x07")  # no user's text is ever part of it

    def on_notify(self) -> None:
        self.clear_notifications()  # one sentence at a time
        self._toast_shown = True

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, _PRESSES) or event.is_forwarded:
            await super().on_event(event)
        elif not self._waiting.full():
            self._waiting.put_nowait(event)

    @work
    async def _forward_presses(self) -> None:
        """Passes on each press once the one before has taken effect.

        A slow line delivers keys in bursts, and one may open the input that the next is typed in.
        """
        while True:
            event = await self._waiting.get()
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_MOST_WAIT_SECONDS):
                    await self._until_idle()
            if not self.screen_stack:
                return
            if not self.presses.is_meant(event, self._target(event)):
                self.pass_over(event)
                continue
            if self._toast_shown and not isinstance(event, events.MouseUp):
                self._toast_shown = False
                self.clear_notifications()
            if meant := self._as_meant(event):
                await super().on_event(meant)

    def pass_over(self, event: events.Event) -> None:
        """Called with each press that is withheld from the screens."""

    def _target(self, event: events.Event) -> Widget | None:
        if isinstance(event, events.MouseDown):
            under = self.screen.get_widgets_at(*event.screen_offset)
            return next((widget for widget, _region in under), None)
        return self.focused or self.screen

    async def _until_idle(self) -> None:
        quiet = 0
        while quiet < _QUIET_TURNS:
            quiet = 0 if self._busy() else quiet + 1
            await asyncio.sleep(0 if quiet else 0.001)

    def _busy(self) -> bool:
        if not self.screen_stack:
            return False
        path = (self.focused or self.screen).ancestors_with_self
        return not self.screen.is_mounted or any(node.message_queue_size for node in path)

    def _as_meant(self, event: events.Event) -> events.Event | None:
        """The event that the screen should get, or None if it has been answered here."""
        typing = isinstance(self.focused, Input)
        match event:
            case events.Key(key="ctrl+j"):
                return events.Key("enter", "\r")
            case events.Paste():
                text = re.sub(r"[\x00-\x1f\x7f-\x9f]+", " ", event.text).strip()
                if typing:
                    return events.Paste(text)
                why_not = _("There is nowhere to paste here.")
            case events.Key(is_printable=False, character=str(text)) if _is_spelling(text):
                if typing:
                    return events.Paste(text)  # as a key, Textual would drop it
                return internals.key_for(" ") if text.isspace() else None
            case events.Key(is_printable=True, character=str(text)) if not typing:
                # Caps Lock and an input method's full-width letters make no difference.
                plain = unicodedata.normalize("NFKC", text).lower()
                if plain.isascii() and len(plain) == 1:
                    return internals.key_for(plain)
                words = _("{key} is not a key here. Switch your keyboard to Latin letters.")
                why_not = words.format(key=safe(text))
            case _:
                return event
        if not (isinstance(self.screen, TakesText) and self.screen.take_text(text)):
            self.notify(why_not, markup=False)
        return None

    def action_repaint(self) -> None:
        internals.write(self, "\x1b[2J")
        self.screen.refresh()

    def action_suspend_job(self) -> None:
        # The leader of a session, as an SSH guest is, has no shell that could resume it.
        if sys.platform == "win32" or os.getsid(0) == os.getpgrp():
            self.notify(_("There is no shell here to go back to. Ctrl-C quits."))
            return
        with self.suspend():
            textuals = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            os.killpg(0, signal.SIGTSTP)  # the whole job, with any launcher that started it
            signal.signal(signal.SIGTSTP, textuals)
        self.watch_title(self.title)


def _is_spelling(character: str) -> bool:
    """A full-width space or a joiner: Python calls it unprintable, and names are spelt with it."""
    return len(character) == 1 and unicodedata.category(character) in ("Zs", "Cf")
