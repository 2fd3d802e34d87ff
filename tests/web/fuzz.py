"""Random and mangled taps, frames, cookies and addresses, at a web door before a real server."""

import asyncio
import contextlib
import html
import json
import re
from collections import Counter
from random import Random
from unittest import mock
from urllib.parse import quote

import aiohttp

from tests.simulation.fault_log import FaultLog
from tests.simulation.mutations import NUMBERS, TEXTS
from tests.simulation.seeds import run_for_seconds
from tests.support.server_process import ServerProcess
from tests.web.doors import door_to
from tests.web.phone import phone
from uno_client.play import guard
from uno_client.web import admission
from uno_client.web.cookie import GuestPreferences, preferences_cookie
from uno_client.web.guest import Overlay
from uno_protocol.settings import Options, Rules

_MARKUP = '"><script>x</script>'
_VALUES = [*TEXTS, *map(str, NUMBERS), _MARKUP, "\ud800", "9" * 400, "１２", "..", "-/up"]
_TYPED = ["say", "join", "watch", "create", "score", "save_rules", "rooms", "standings", "wide"]
_TYPED += ["rename", "back", "instead", "take_part", "create_tournament", "rename_other"]
_SETTINGS = Rules.__struct_fields__ + Options.__struct_fields__


def _tap(rng, player):
    buttons = re.findall(r'name="([^"]*)" value="([^"]*)"', player.html) or [("close", "")]
    name, value = (
        player.next_tap() if player.next_tap() and rng.random() < 0.4 else rng.choice(buttons)
    )
    value, move = html.unescape(value), player.move
    match rng.randrange(12):
        case 0:
            name, value = rng.choice(_TYPED), rng.choice(_VALUES)
        case 1:
            value = rng.choice(_VALUES)
        case 2:
            value = html.unescape(rng.choice(buttons)[1])
        case 3:
            setting = [rng.choice(_SETTINGS), rng.choice([*TEXTS[:12], *NUMBERS, 2**70, True])]
            name, value = "setting", json.dumps(setting)
        case 4:
            move = rng.choice([*NUMBERS, 2**70])
        case 5 if player.values("do"):
            name, value = "do", rng.choice(player.values("do"))
    return json.dumps({"tap": name, "value": value, "move": move})


def _memory(rng):
    text, number = rng.choice(TEXTS), rng.choice([*NUMBERS, 2**70])
    plan = {"type": "create_tournament", "preset": text, "rules": {"rounds": number}}
    return {"room": text, "dialog": rng.choice([*Overlay, text]), "subject": text, "plan": plan}


async def _request(rng, player):
    text = quote(rng.choice(_VALUES), errors="surrogatepass", safe="")
    odd = GuestPreferences(
        name=rng.choice(TEXTS), preset=rng.choice(TEXTS), rules={rng.choice(_SETTINGS): _MARKUP}
    )
    cookie = rng.choice([f"uno={text}", preferences_cookie(odd).partition(";")[0]])
    headers = {"Origin": player.origin, "Cookie": cookie, "Accept-Language": text[:200]}
    method, path = (
        rng.choice(["GET", "POST"]),
        rng.choice(["/", "/-/", "/den?", "/-/stored?", "/?room=", "/?refused&name="]) + text,
    )
    body = rng.choice([f"name={text}".encode(), f"language={text}".encode(), rng.randbytes(40)])
    headers["Content-Type"] = "application/x-www-form-urlencoded" + rng.choice(["", "; charset=x"])
    async with aiohttp.ClientSession() as stranger:
        with contextlib.suppress(aiohttp.ClientConnectionError):  # cut off for its size
            async with stranger.request(
                method, player.origin + path, headers=headers, data=body, allow_redirects=False
            ) as response:
                assert response.status < 500, (method, path, body, headers)
                assert _MARKUP not in await response.text()


async def _attack(rng, player, tally):
    if player.socket.closed:
        await player.enter("/den")
        tally["returns"] += 1
    if rng.random() < 0.1:
        await _request(rng, player)
        tally["requests"] += 1
        return
    frame = _tap(rng, player)
    if rng.random() < 0.02:
        frame = frame[: rng.randrange(len(frame))] + rng.choice(["", "[" * 900, "}"])
    player.heard.clear()
    with contextlib.suppress(ConnectionError, TimeoutError):
        await player.socket.send_str(frame)
        await asyncio.wait_for(player.heard.wait(), 0.02)
    assert _MARKUP not in player.html
    tally.update(["taps", *["taps at a table"] * bool(player.hand)])


async def episode(seed, folder, inputs=1000):
    rng, tally = Random(seed), Counter()
    with (
        FaultLog("") as log,
        ServerProcess(folder, "--max-rate", 10_000) as server,
        mock.patch.multiple(guard, REACTION_SECONDS=0, READING_SECONDS=0, RESULT_SECONDS=0),
        mock.patch.multiple(admission, TAPS_A_SECOND=10_000, REQUESTS_PER_ADDRESS=100_000),
    ):
        async with (
            door_to(server) as port,
            phone(port, "mei", "/den") as mei,
            phone(port, _MARKUP, "/den", language="ja") as other,
        ):
            await mei.tap("do", "start")
            for _ in range(inputs):
                player = rng.choice([mei, other])
                await _attack(rng, player, tally)
                if rng.random() < 0.01:
                    player.tab["memory"] = _memory(rng)
                    await player.open("/den", asked=rng.random() < 0.5)
                player.frames.clear()
                log.raise_first()
        assert "Traceback" not in server.log(), server.log()
    return tally


if __name__ == "__main__":
    run_for_seconds("tests.web.fuzz", __doc__, lambda *where: asyncio.run(episode(*where)))
