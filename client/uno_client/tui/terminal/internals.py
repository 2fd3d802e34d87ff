"""Every use of Textual's internals. pyproject.toml holds it to the minor version they fit."""

import codecs
import functools
import os
import re
import sys
import time
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

from textual import events
from textual._context import active_app
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.keys import _character_to_key
from textual.message import Message

from uno_client.tui.glyphs import CONSOLE
from uno_client.tui.terminal.key_stream import ESC, KeyStream, Piece

if sys.platform == "win32":
    from textual.drivers import win32 as input_thread
    from textual.drivers.windows_driver import WindowsDriver as PlatformDriver
else:
    from textual.drivers import linux_driver as input_thread
    from textual.drivers.linux_driver import LinuxDriver as PlatformDriver

MOST_WAITING = 512  # keys and clicks; any more are dropped
_LONGEST_SEQUENCE = 32  # Textual gives up on a longer escape sequence
_MOST_AT_ONCE = 8192  # characters that Windows' console takes in one write
_KITTY_KEYS_ON = re.compile(r"\x1b\[>\d+u")
_SAVE_TITLE, _RESTORE_TITLE = "\x1b[22;2t", "\x1b[23;2t"


class Parser:
    """Stands in for Textual's parser, and gives it only whole sequences."""

    def __init__(self, debug: bool = False) -> None:
        self._stream = KeyStream()
        self._textual = XTermParser()

    def feed(self, text: str) -> Iterator[Message]:
        return self._messages(self._stream.feed(text, time.monotonic()))

    def tick(self) -> Iterator[Message]:
        return self._messages(self._stream.tick(time.monotonic()))

    def _messages(self, pieces: Iterable[Piece]) -> Iterator[Message]:
        for kind, text in pieces:
            if kind == "typed":
                yield from self._textual.feed(text)
            elif kind == "paste":
                yield events.Paste(text)
            elif kind == "sequence" and (known := self._meaning(text)):
                yield from known
            elif kind == "escape" or len(text) == 2:  # or Esc, with the next key on its heels
                yield events.Key("escape", ESC)

    def _meaning(self, sequence: str) -> list[Message]:
        messages = list(self._textual.feed(sequence[:_LONGEST_SEQUENCE]))
        if self._textual._timeout_time is not None:  # it doesn't know this one, and waits for more
            self._textual._timeout_time = 0
            list(self._textual.tick())
        # No widget reacts to hovering, and a widget keeps its focus when the window loses it.
        return [
            message
            for message in messages
            if not isinstance(message, events.MouseMove | events.AppBlur)
            and not (
                isinstance(message, events.Key) and (message.is_printable or len(message.key) == 1)
            )
        ]


class Driver(PlatformDriver):
    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._on_their_way: deque[Message] = deque()
        self._on_console = os.environ.get("TERM", "").startswith("linux")
        # Textual has no setting for its parser or its decoder, which raises on a non-UTF-8 byte.
        decoder = functools.partial(codecs.getincrementaldecoder(sys.stdin.encoding), "replace")
        vars(input_thread).update(XTermParser=Parser, getincrementaldecoder=lambda _: decoder)

    def send_message(self, message: Message) -> None:
        """Called in the input thread, which can read much faster than the app can act."""
        if len(self._on_their_way) + self._app.message_queue_size < MOST_WAITING:
            self._on_their_way.append(message)
            self._loop.call_soon_threadsafe(self._deliver)

    def _deliver(self) -> None:
        self._app.post_message(self._on_their_way.popleft())

    def write(self, data: str) -> None:
        # Kitty's keyboard mode loses input-method text in some terminals, and on Windows Textual
        # ignores its own setting against it.
        if (
            not _KITTY_KEYS_ON.fullmatch(data)
            and (writer := self._writer_thread)
            and writer.is_alive()
        ):
            super().write(data.translate(CONSOLE) if self._on_console else data)

    def start_application_mode(self) -> None:
        print(_SAVE_TITLE, end="", file=self._file, flush=True)
        super().start_application_mode()  # type: ignore[no-untyped-call, unused-ignore]

    def stop_application_mode(self) -> None:
        self.write(_RESTORE_TITLE)
        super().stop_application_mode()


def key_for(character: str) -> events.Key:
    return events.Key(_character_to_key(character), character)


def current_app() -> App[Any]:
    return active_app.get()


def write(app: App[Any], text: str) -> None:
    """Writes straight to the terminal, while the app has it."""
    if app._driver:
        for at in range(0, len(text), _MOST_AT_ONCE):
            app._driver.write(text[at : at + _MOST_AT_ONCE])


def forget_drawn_lines() -> None:
    """Empties Textual's cache of the last 1,024 widgets' lines: 75 MB after 50 games."""
    StylesCache.get_inner_outer.cache_clear()
