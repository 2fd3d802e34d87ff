"""The client as players meet it: in a real pty, against a real server."""

import asyncio
import itertools
import os
import statistics
import subprocess
import sys
import time

from tests.bench.crowd import Crowd, Player, Table
from tests.bench.measuring import alternate, cpu_seconds, fresh_server, percentile, report, rss_kib
from tests.bench.terminal import CLIENT, Terminal
from uno_client.files.tokens import TokenFile
from uno_client.net.connection import Connection
from uno_client.net.transports import TcpRoute
from uno_protocol.requests import AddBot, Create, Draw, Join, Start

EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("empty")
Empty().run()
"""
RIGHT = b"\x1b[C"
PLAYING_KEYS = (b"\r", b"r", b"d", b"p")  # whatever the turn allows, one of them does it
LINK_BYTES_A_SECOND = 32_000
SLOW_LINK_KEYS = 80


def _start_seconds(command, words):
    times = []
    for _ in range(5):
        with Terminal(command) as terminal:
            times.append(terminal.seconds_until(words))
    return statistics.median(times)


def start_up():
    empty, home, solo, plain = alternate(
        empty=lambda: _start_seconds([sys.executable, "-c", EMPTY_APP], "empty"),
        home=lambda: _start_seconds(CLIENT, "Host a game"),
        solo=lambda: _start_seconds([*CLIENT, "--solo"], "choose"),
        plain=lambda: _start_seconds([*CLIENT, "--solo", "--plain"], "Your hand"),
    ).values()
    beside = f"× an empty Textual app's {empty * 1000:.0f} ms"
    report("`uno-client` to its first frame", f"{home * 1000:.0f} ms: {home / empty:.2f}{beside}")
    report("`--solo` to dealt cards", f"{solo * 1000:.0f} ms: {solo / empty:.2f}×")
    report("`--solo --plain` to dealt cards", f"{plain * 1000:.0f} ms: {plain / empty:.2f}×")


async def _leave_a_hand_waiting(server, cards, preset="standard", players=2):
    """Mei's seat, on turn with that many cards, for her client to return to. Gives Ravi."""
    tokens = TokenFile(str(server.address), "Mei", server.folder / "uno-lan/client/tokens")
    mei = Connection(TcpRoute(server.address), "Mei", tokens)
    ravi = Connection(TcpRoute(server.address), "Ravi")
    extras = [Connection(TcpRoute(server.address), f"Friend {n}") for n in range(players - 2)]
    await mei.open()
    rules = {"after_draw": "turn_ends", "opening": "lead", "draw_to_match": False}
    if preset == "no_mercy":
        rules["knockout"] = cards + 2  # if Ravi begins, he draws one more than Mei
    await mei.ask(Create("den", preset, rules, {"turn_seconds": 0}))
    for other in (ravi, *extras):
        await other.open()
        await other.ask(Join("den"))
    await mei.ask(Start())
    while not (mei.state.my_turn and len(mei.state.hand.cards) == cards):
        mover = (mei, ravi, *extras)[mei.state.table.turn]
        await mover.ask(Draw(mei.state.table.move))
        await asyncio.sleep(0.005)
    for leaver in (mei, *extras):
        await leaver.close()
    return ravi


def _client_of(server, size=(80, 24), *options):
    return Terminal([*CLIENT, "--host", str(server.address), *options], server.folder, size)


def _table_with(server, cards, *details, **room):
    async def prepare():
        await (await _leave_a_hand_waiting(server, cards, **room)).close()

    asyncio.run(prepare())
    return _client_of(server, *details)


def _key_figure(terminal, ready="choose", keys=RIGHT):
    terminal.seconds_until(ready)
    terminal.drain(1.5)
    return _figure([terminal.press(keys) for _ in range(150)])


def _figure(presses):
    seconds, sizes = zip(*presses, strict=True)
    return f"p95 {percentile(seconds, 95) * 1000:.1f} ms, at most {max(sizes) / 1000:.1f} kB"


def keys():
    for size in ((80, 24), (160, 48)):
        for cards in (7, 40):
            with fresh_server() as server, _table_with(server, cards, size) as terminal:
                figure = _key_figure(terminal)
            report(f"Arrow key to repaint, {cards} cards at {size[0]}×{size[1]}", figure)
    for title, cards, room in (
        ("No Mercy with 24 cards", 24, {"preset": "no_mercy"}),
        ("Flip with four hands of 12", 12, {"preset": "flip", "players": 4}),
    ):
        with fresh_server() as server, _table_with(server, cards, **room) as terminal:
            report(f"Arrow key to repaint, {title}, at 80×24", _key_figure(terminal))
    with fresh_server() as server, _table_with(server, 40, (80, 24), "--plain") as terminal:
        report("Plain mode, `rooms` to its answer", _key_figure(terminal, "Your hand", b"rooms\n"))


def moves():
    """Each side draws a card: all that the client writes, the card's flight included."""

    async def scene(server, cards):
        ravi, sizes = await _leave_a_hand_waiting(server, cards), []
        with _client_of(server) as terminal:
            terminal.seconds_until("choose")
            terminal.drain(1.5)
            for _ in range(3):
                sizes.append((await asyncio.to_thread(terminal.press, b"d", 1.5))[1])
                await ravi.ask(Draw(ravi.state.table.move))
                sizes.append((await asyncio.to_thread(terminal.drain, 1.5))[0])
        await ravi.close()
        return f"median {statistics.median(sizes) / 1000:.1f} kB, most {max(sizes) / 1000:.1f} kB"

    for cards in (7, 40):
        with fresh_server() as server:
            figure = asyncio.run(scene(server, cards))
        report(f"Output for a move with its motion, {cards} cards at 80×24", figure)


def slow_link():
    """How far behind a link would be, were it to carry all that a game of three bots writes."""
    for size in ((80, 24), (120, 30)):
        with Terminal([*CLIENT, "--solo"], size=size) as terminal:
            terminal.seconds_until("choose")
            terminal.drain(0.2)
            writes = []
            for key in itertools.islice(itertools.cycle(PLAYING_KEYS), SLOW_LINK_KEYS):
                os.write(terminal.screen, key)
                writes += terminal.writes_during(0.7)
        through = worst = 0
        for at, count in writes:
            through = max(through, at) + count / LINK_BYTES_A_SECOND
            worst = max(worst, through - at)
        busy = sum(count for _, count in writes) / LINK_BYTES_A_SECOND / (0.7 * SLOW_LINK_KEYS)
        figure = f"at most {worst * 1000:.0f} ms behind; {busy:.0%} of the link"
        report(f"Three bots over 256 kbit/s, at {size[0]}×{size[1]}", figure)


def idle_client():
    with fresh_server() as server, _table_with(server, 7) as terminal:
        terminal.seconds_until("choose")
        terminal.drain(2)
        cpu, began = cpu_seconds(terminal.process), time.perf_counter()
        written, _ = terminal.drain(20)
        share = (cpu_seconds(terminal.process) - cpu) / (time.perf_counter() - began)
    report("Idle client at the table, no timer", f"{written} bytes, {share:.2%} of a core")


def ssh():
    with fresh_server("--ssh", "--ssh-port", 0) as server:
        port = next(line for line in server.process.stdout if "ssh -p" in line).split()[2]
        key = server.folder / "key"
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key], check=True)
        command = ["ssh", "-F", "/dev/null", "-i", key, "-p", port, "mei@127.0.0.1"]
        command += [f"-oUserKnownHostsFile={key}.hosts", "-oStrictHostKeyChecking=accept-new"]
        command += ["-oIdentityAgent=none", "-oSetEnv=COLORTERM=truecolor"]
        report("`ssh` to the lobby", f"{_start_seconds(command, 'Standings') * 1000:.0f} ms")
        script = "create den numbers\nrules turn_seconds 0\nbot\nstart\nwait\n"
        subprocess.run([*command, "-T"], input=script, text=True, capture_output=True, check=True)
        with Terminal(command) as terminal:
            report("Arrow key to repaint through `ssh`, 7 cards", _key_figure(terminal))


def client_growth():
    """An hour at a move every 2 s is 1,800 moves. A bot plays the client's seat, at speed."""

    async def scene(server):
        async with Crowd(server.port) as crowd:
            host = await crowd.connect(Player)
            Table(crowd, [host], think_seconds=0.005)
            await host.ask(Create("den", options={"turn_seconds": 1, "bot_delay_ms": 5}))
            await host.ask(AddBot())
            with Terminal([*CLIENT, "--host", str(server.address), "--room", "den"]) as terminal:
                terminal.seconds_until("Mei")
                loop, samples = asyncio.get_running_loop(), []
                loop.add_reader(terminal.screen, os.read, terminal.screen, 65536)
                await host.ask(Start())
                for hours in (1, 6, 12, 18, 24):
                    while crowd.moves * 3 < hours * 1800:
                        await asyncio.sleep(0.1)
                    samples.append(f"{rss_kib(terminal.process) / 1024:.1f}")
                loop.remove_reader(terminal.screen)
                return samples

    with fresh_server() as server:
        figure = ", ".join(asyncio.run(scene(server))) + " MiB"
    report("Client memory after 1, 6, 12, 18 and 24 hours' games", figure)
