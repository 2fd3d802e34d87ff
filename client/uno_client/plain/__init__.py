"""The line-by-line client, for screen readers, dumb terminals and scripts."""

import asyncio

from uno_client.options import Launch
from uno_client.plain.command_loop import CommandLoop
from uno_client.plain.console import LineConsole
from uno_client.play.solo import SoloGame


def run(launch: Launch, solo: SoloGame | None) -> int:
    """Plays until the player quits, and returns the exit status. The caller must stop `solo`."""
    return asyncio.run(CommandLoop(launch, LineConsole()).run(solo))
