"""The Textual front end."""

from uno_client.options import Launch
from uno_client.play.solo import SoloGame


def run(launch: Launch, solo: SoloGame | None) -> int:
    from uno_client.tui import main

    return main.run(launch, solo)
