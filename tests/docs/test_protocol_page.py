import re
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

from uno_protocol import codec, events, messages, refusals, tournaments

PAGE = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text(encoding="utf-8")
NAMED = set(re.findall(r"`([a-z_]+)`", PAGE))
EVENTS = {kind.__struct_config__.tag: kind for kind in get_args(events.Event)}


@pytest.mark.parametrize("preset", ["standard", "no_mercy", "flip"])
def test_the_pages_client_plays_a_game(server, preset):
    program = re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1]
    command = [sys.executable, "-c", program, "127.0.0.1", str(server.port), preset]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.stdout in ("Robin won\n", "Ada won\n"), run.stderr


@pytest.mark.parametrize("kinds", [codec.REQUESTS, codec.MESSAGES, EVENTS])
def test_every_type_and_key_is_named(kinds):
    parts = [messages.Seat, messages.Listing, messages.Standing, messages.PastGame]
    parts += [
        messages.SheetRow,
        messages.Total,
        messages.PastMove,
        messages.Placing,
        messages.Watcher,
    ]
    parts += [
        tournaments.Entrant,
        tournaments.HeatResult,
        tournaments.HeatRow,
        tournaments.TableGlance,
    ]
    keys = {key for kind in [*kinds.values(), *parts] for key in kind.__struct_fields__}
    assert (set(kinds) | keys) - NAMED == set()


def test_every_refusal_is_named():
    assert set(refusals.MESSAGES) - NAMED == set()
