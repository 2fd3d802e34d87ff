"""Runs the app so that, however it ends, the terminal is left as it was found."""

import asyncio
import io
import os
import signal
import sys

from uno_client.options import Launch
from uno_client.play.solo import SoloGame
from uno_client.text.i18n import _
from uno_client.tui.app import UnoApp


def run(launch: Launch, solo: SoloGame | None) -> int:
    """Returns the exit code, having printed the app's result if it has one."""
    app, screen = UnoApp(launch, solo), sys.stderr
    if isinstance(screen, io.TextIOWrapper):
        screen.reconfigure(errors="replace")  # writes `?` for a missing glyph, not `\u2500`
    if launch.guest:
        sys.stderr = io.StringIO()  # never restored: a traceback would show the host's files
    parting_words = asyncio.run(_run(app))
    if launch.guest and app.return_code == 1 and not parting_words:
        parting_words = _("The game ran into a fault. Connect again to get back to your seat.")
    if parting_words:
        print(parting_words, file=screen)
    return app.return_code or 0


async def _run(app: UnoApp) -> str | None:
    if sys.platform != "win32":
        loop = asyncio.get_running_loop()

        def end(number: int, _frame: object = None) -> None:
            if not os.isatty(0):
                # The terminal is gone, and Textual would wait for ever to write to it. Our servers
                # end by themselves when this process does.
                os._exit(128 + number)
            loop.call_soon_threadsafe(lambda: app.exit(return_code=128 + number))

        for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
            loop.add_signal_handler(number, lambda: None)  # only so that it wakes the loop
            # Not through the loop, which a lost terminal can leave stuck inside Textual.
            signal.signal(number, end)
    return await app.run_async()
