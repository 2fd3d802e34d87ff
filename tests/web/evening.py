"""An evening with two phones, a TV and a terminal, each of them cut off in every phase.

The cuts last 1 s, 70 s and 10 minutes on the rooms' clock, which is pushed forward. With
`--really`, the lines instead go silent for 70 real seconds, once in each phase.
"""

import argparse
import asyncio
import contextlib
import heapq
import itertools
import os
import socket
import tempfile
import time
from pathlib import Path
from unittest import mock

from playwright.async_api import expect

from tests.support.textual_client import textual_client, until
from tests.web.browser import HOST, chromium, phone_page
from uno_client.net.address import Address
from uno_protocol import limits
from uno_protocol.requests import Draw, Play, Ready
from uno_server.network import ServerConfig, serve
from uno_server.network.console import BackgroundWriter
from uno_server.network.sessions import Sessions
from uno_server.rooms.hub import Hub

NAMES = ["Mei", "Ravi", "Ada"]


class PushedClock:
    def __init__(self):
        self._ahead, self._alarms, self._order = 0.0, [], itertools.count()
        self.call_soon = asyncio.get_running_loop().call_soon

    def time(self):
        return time.monotonic() + self._ahead

    def call_at(self, when, callback, *args):
        alarm = asyncio.Handle(callback, args, asyncio.get_running_loop())
        heapq.heappush(self._alarms, (when, next(self._order), alarm))
        return alarm

    async def push(self, seconds, step=1):
        """In steps, or the server would take itself to have been asleep."""
        for _ in range(seconds):
            self._ahead += step
            while self._alarms and self._alarms[0][0] <= self.time():
                if not (alarm := heapq.heappop(self._alarms)[2]).cancelled():
                    alarm._run()
            await asyncio.sleep(0.003)  # for the disk, which is timed by this clock too

    async def run(self):
        while True:
            await self.push(1, step=0)
            await asyncio.sleep(0.01)


class Wifi:
    """One device's way to the server. While it is off, it carries nothing and says nothing."""

    def __init__(self, to_port):
        self._to_port, self._writers, self.on = to_port, set(), True

    async def start(self):
        self._server = await asyncio.start_server(self._carry, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    def drop(self):
        for writer in self._writers:
            writer.transport.abort()

    async def _carry(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._to_port)
        self._writers |= {writer, far_writer}
        await asyncio.gather(self._copy(reader, far_writer), self._copy(far_reader, writer))
        self._writers -= {writer, far_writer}

    async def _copy(self, reader, writer):
        with contextlib.closing(writer), contextlib.suppress(ConnectionError):
            while True:
                data = await reader.read(65536)
                await until(lambda: self.on or writer.is_closing(), seconds=1000)
                if not data:
                    return
                writer.write(data)


async def tap(page, selector):
    await page.locator(selector).first.wait_for()
    await page.wait_for_function("() => isSteady()")
    await page.locator(selector).first.tap(position={"x": 15, "y": 15})


async def choose(page, setting, value):
    option = f"option[value='[\"{setting}\", {value}]']"
    await page.locator(f"select:has({option})").evaluate(
        """(list, option) => {
            list.querySelector(option).selected = true;
            list.dispatchEvent(new Event("change", { bubbles: true }));
        }""",
        option,
    )


class Evening:
    def __init__(self, clock, lines, pages, ada):
        self.clock, self.lines, self.pages, self.ada = clock, lines, pages, ada

    def as_it_stands(self):
        room = self.ada.state.room
        seats = [(seat.name, seat.ready, seat.score, seat.wins) for seat in room.seats]
        return room.room, room.phase, room.round, room.locked, room.options, room.host, seats

    async def all_are_back(self):
        def online():
            state = self.ada.state
            people = [*state.room.seats, *state.room.watchers] if state.room else []
            return not state.line_down and [each.online for each in people] == [True] * 4

        await until(online, lambda: repr(self.ada.state), 30)
        for name, page in self.pages.items():
            await expect(page.locator("body")).not_to_have_class("down", timeout=30_000)
            await page.wait_for_url(f"**/{self.ada.state.room.room}" + "?watch" * (name == "TV"))
            table, cards = self.ada.state.table, 0
            if table and not table.over and name != "TV":
                cards = table.counts[NAMES.index(name)]
            await expect(page.locator(".hand .card")).to_have_count(cards)
        assert not any(seat.away for seat in self.ada.state.room.seats)

    async def cut(self, phase, really):
        cuts = [([name], seconds) for seconds in (1, 70, 600) for name in self.lines]
        for names, seconds in [(list(self.lines), 70)] if really else cuts:
            await self.all_are_back()
            before = self.as_it_stands()
            for name in names:
                self.lines[name].on = False
                if not really:
                    self.lines[name].drop()
            await asyncio.sleep(seconds if really else 0.2)
            await self.clock.push(0 if really else seconds)
            began = time.monotonic()
            for name in names:
                self.lines[name].on = True
            await self.all_are_back()
            assert self.as_it_stands() == before, (before, self.as_it_stands())
            took = time.monotonic() - began
            print(f"{phase}: {', '.join(names)} cut for {seconds} s, back in {took:.1f} s")

    async def deal_without_ravi(self):
        self.lines["Ravi"].on = False
        self.lines["Ravi"].drop()
        await self.ready("Ada", "Mei")
        assert self.ada.state.room.phase == "over"
        await self.clock.push(70)
        await until(lambda: self.ada.state.room.phase == "playing")
        self.lines["Ravi"].on = True
        await self.pages["Ravi"].get_by_text("You will play next round").wait_for()
        print("a new game: dealt without Ravi after a minute, and he plays next round")

    async def play_round(self):
        state = self.ada.state
        await until(lambda: state.table and not state.table.over)
        while not (table := state.table).over:
            if state.my_turn:
                cards = state.hand.playable
                await self.ada.app.client.ask(
                    Play(table.move, cards[0]) if cards else Draw(table.move)
                )
                continue
            page = self.pages[NAMES[table.turn]]
            await expect(page.locator("#shown")).to_have_attribute("data-move", str(table.move))
            await asyncio.sleep(0.8)  # a card that was just drawn must be read first
            await tap(page, ".hand .playable, .actions [value=draw]")
            await until(lambda move=table.move: state.table.move > move)

    async def ready(self, *names):
        for name in names:
            if name == "Ada":
                await self.ada.app.client.ask(Ready(True))
            else:
                await expect(self.pages[name].locator("html.holding")).to_have_count(0)
                await asyncio.sleep(1)
                await tap(self.pages[name], "[value=ready]")
                await until(lambda name=name: self.is_ready(name))

    def is_ready(self, name):
        room = self.ada.state.room
        return room.phase == "playing" or room.seats[NAMES.index(name)].ready


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


async def set_up(stack, folder):
    clock, port, web_port = PushedClock(), free_port(), free_port()
    stack.enter_context(mock.patch.object(serve, "Hub", lambda _, *a, **k: Hub(clock, *a)))
    stack.enter_context(mock.patch.object(serve, "Sessions", lambda _, *a: Sessions(clock, *a)))
    config = ServerConfig(
        "127.0.0.1", port, False, folder, 1000, False, False, None, None, False, 0, None, 0, True,
        web_port,
    )  # fmt: skip
    for job in (clock.run(), serve.serve(config, BackgroundWriter(None))):
        stack.callback(asyncio.create_task(job).cancel)
    browser = await stack.enter_async_context(chromium())
    await until(lambda: not socket.socket().connect_ex(("127.0.0.1", port)), seconds=60)
    lines = {name: await Wifi(web_port).start() for name in ("Mei", "Ravi", "TV")}
    pages = {}
    for name, line in lines.items():
        size = (1280, 720) if name == "TV" else (360, 640)
        pages[name] = await stack.enter_async_context(phone_page(browser, size=size))
        await pages[name].goto(f"http://{HOST}:{line.port}/den" + "?watch" * (name == "TV"))
        if name != "TV":
            await pages[name].fill("#name", name)
            await tap(pages[name], ".main")
            if name == "Mei":
                await tap(pages[name], "dialog [value=create]")
            await pages[name].wait_for_selector("[name=seat]")
    lines["Ada"] = await Wifi(port).start()
    address = Address("127.0.0.1", lines["Ada"].port)
    ada = await stack.enter_async_context(textual_client("Ada", address=address, room="den"))
    await ada.until(
        lambda: ada.app.client.connection and ada.state.room and ada.state.room.watchers
    )
    mei = pages["Mei"]
    await tap(mei, "[value=rules]")
    await tap(mei, "[value=numbers]")
    settings = {"goal": '"rounds"', "rounds": 2, "hand_size": 5, "uno_call": "false"}
    for setting in {**settings, "turn_seconds": 0, "private": "true"}.items():
        await choose(mei, *setting)
    for selector in ("[name=close]", "[value=menu]", "[value=lock]"):
        await tap(mei, selector)
    await ada.until(lambda: ada.state.room.locked and ada.state.room.options.private)
    return Evening(clock, lines, pages, ada)


async def main(folder, really):
    async with contextlib.AsyncExitStack() as stack:
        if not really:  # the others' pings go by the real clock
            stack.enter_context(mock.patch.object(limits, "SILENCE_SECONDS", 10**6))
        evening = await set_up(stack, folder)
        for phase in ("waiting", "between rounds"):
            await evening.ready("Ravi")
            await evening.cut(phase, really)
            await evening.ready("Ada", "Mei")
            if phase == "waiting":
                await evening.cut("playing", really)
            await evening.play_round()
        await evening.cut("over", really)
        if not really:
            await evening.deal_without_ravi()


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m tests.web.evening", description=__doc__)
    parser.add_argument("--really", action="store_true")
    with tempfile.TemporaryDirectory() as home:
        folders = ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME")
        os.environ.update(dict.fromkeys(folders, home), UNO_DISCOVERY="0")
        asyncio.run(main(Path(home) / "server", parser.parse_args().really))
