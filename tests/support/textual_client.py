"""The real Textual app without a terminal, driven by keys and clicks and read off its screen."""

import asyncio
import contextlib
import time
from unittest import mock

from rich.cells import cell_len
from textual import events
from textual._context import visible_screen_stack

from uno_client.files.preferences import Preferences
from uno_client.options import Launch
from uno_client.tui.app import UnoApp
from uno_client.tui.terminal import presses
from uno_client.tui.terminal.internals import key_for


async def until(condition, describe=str, seconds=15):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"waited in vain:\n{describe()}"
        await asyncio.sleep(0.01)


class TextualClient:
    def __init__(self, app, pilot):
        self.app = app
        self.pilot = pilot

    @property
    def state(self):
        return self.app.client.state

    @property
    def place(self):
        return type(self.app.router.place).__name__

    @property
    def in_dialog(self):
        return self.app.screen is not self.app.router.place

    def text(self):
        return "\n".join(strip.text for strip in self._strips())

    def _strips(self):
        with self.app._context():
            if not (self.app.screen_stack and self.app.screen.is_mounted):
                return []
            visible_screen_stack.set(self.app._background_screens)  # what is behind a dialog
            return self.app.screen._compositor.render_strips()

    def shows(self, words):
        """However they are wrapped, on the screen or within a dialog."""
        strips = self._strips()
        for frame in self.app.screen.query("#frame") if strips else ():
            strips += [strip.crop(*frame.region.column_span) for strip in strips]
        shown = "".join(strip.text for strip in strips).replace("│", "")
        return words.replace(" ", "") in shown.replace(" ", "")

    def press(self, *keys):
        """All at once, as a slow line delivers them."""
        for key in keys:
            self._post(key_for(key) if len(key) == 1 else events.Key(key, None))

    def paste(self, text):
        self._post(events.Paste(text))

    def _post(self, event):
        event.set_sender(self.app)
        self.app.post_message(event)

    def type(self, words):
        self.press(*words, "enter")

    async def until(self, condition):
        await until(condition, self.text)

    async def sees(self, *phrases):
        await until(
            lambda: all(map(self.shows, phrases)), lambda: f"{phrases} not in\n{self.text()}"
        )

    async def reaches(self, place):
        await self.until(lambda: self.place == place and self.shows("? help"))

    async def click(self, words, times=1):
        """On their last appearance, which in a dialog is its row rather than its title."""
        await self.until(lambda: words in self.text())
        *_, (y, line) = (row for row in enumerate(self.text().split("\n")) if words in row[1])
        self.click_at(cell_len(line[: line.index(words)]), y, times)
        await self.settles()

    def click_at(self, x, y, times=1):
        for kind in (events.MouseDown, events.MouseUp) * times:
            self._post(kind(None, x, y, 0, 0, 1, False, False, False))

    async def settles(self):
        """Until every key and click has been dealt with."""
        await self.until(lambda: not self.app.message_queue_size and self.app._waiting.empty())
        with self.app._context():
            await self.app._until_idle()

    async def exits(self):
        await until(lambda: self.app.return_code is not None)


@contextlib.asynccontextmanager
async def textual_client(name="Mei", size=(80, 24), preferences=None, settle=0, **launch):
    """A test presses faster than a person reads, so nothing is too soon unless it sets `settle`."""
    app = UnoApp(Launch(name, preferences or Preferences(), **launch))
    with mock.patch.object(presses, "SETTLE_SECONDS", settle):
        async with app.run_test(size=size, notifications=True) as pilot:
            yield TextualClient(app, pilot)
