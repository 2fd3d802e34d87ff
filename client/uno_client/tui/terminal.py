"""Running the app so that, however it ends, the terminal is left as it was found."""

import asyncio
import codecs
import functools
import gc
import io
import os
import signal
import sys

from uno_client.text.i18n import _
from uno_client.tui.app import UnoApp


def run_in_terminal(app: UnoApp) -> int:
    screen = sys.stderr
    if app.launch.guest:
        sys.stderr = io.StringIO()  # for good: a traceback would show a guest the host's files
    parting_words = asyncio.run(_run(app))
    if app.launch.guest and app.return_code == 1 and not parting_words:
        parting_words = _("The game ran into a fault. Connect again to get back to your seat.")
    if parting_words:
        print(parting_words, file=screen)
    return app.return_code or 0


async def _run(app: UnoApp) -> str | None:
    asyncio.get_running_loop().call_later(1, _collect_from_here_on)
    if sys.platform != "win32":
        _replace_undecodable_input()
        for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, _end, app, number)
    return await app.run_async()


def _collect_from_here_on() -> None:
    gc.freeze()  # going over all that was imported would cost a key a whole frame
    gc.enable()


def _end(app: UnoApp, number: int) -> None:
    if not os.isatty(0):
        # The terminal is gone, and Textual would wait for ever to write to it. Our servers end
        # by themselves when this process does.
        os._exit(128 + number)
    app.exit(return_code=128 + number)


def _replace_undecodable_input() -> None:
    """Textual decodes strictly and has no setting for it: one stray byte would end the game."""
    from textual.drivers import linux_driver

    lenient = functools.partial(codecs.getincrementaldecoder("utf-8"), errors="replace")
    vars(linux_driver)["getincrementaldecoder"] = lambda _encoding: lenient
