"""The Textual front end."""

from __future__ import annotations

import gc
import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from uno_client.options import Launch
    from uno_client.play.solo import SoloGame

# Kitty's keyboard mode loses input-method text in some terminals. Textual reads this on import.
os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")


def run(launch: Launch, solo: SoloGame | None) -> int:
    """Runs the client in this terminal, and returns its exit code."""
    gc.disable()  # starting makes no garbage, only work for the collector; `terminal` turns it on
    from uno_client.tui.app import UnoApp
    from uno_client.tui.terminal import run_in_terminal

    return run_in_terminal(UnoApp(launch, solo))
