"""A phone with no browser: it keeps cookies, reads frames as the script does, and taps buttons."""

import asyncio
import contextlib
import html
import json
import re

import aiohttp
from yarl import URL

from tests.support.online import until


class Phone:
    def __init__(self, session, port):
        self.session, self.origin = session, f"http://127.0.0.1:{port}"
        self.frames, self.lines, self.heard = [], [], asyncio.Event()
        self.socket = None
        self.site, self.tab = {}, {}  # localStorage and sessionStorage
        self.left_for = None  # the address that the door has sent the page to

    def new_tab(self):
        other = Phone(self.session, 0)
        other.origin, other.site = self.origin, self.site
        return other

    @property
    def html(self):
        return "\n".join(self.lines)

    @property
    def text(self):
        return html.unescape(" ".join(re.sub("<[^>]*>", "", self.html).split()))

    @property
    def move(self):
        return int(found[1]) if (found := re.search(r'data-move="(\d+)"', self.html)) else -1

    @property
    def url(self):
        return html.unescape(re.search(r'data-url="([^"]*)"', self.html)[1])

    @property
    def hand(self):
        return self.values("card")

    def values(self, name, having=""):
        """Of the enabled buttons with that name."""
        found = re.findall(rf'<button([^>]*)\sname="{name}" value="([^"]*)"([^>]*)>', self.html)
        usable = (each for each in found if having in each[0] and " disabled" not in each[2])
        return [html.unescape(value) for _before, value, _after in usable]

    def next_tap(self):
        """One that takes a game on, if there is any."""
        taps = [(name, value) for name in ("color", "target") for value in self.values(name)]
        offered = self.values("do")
        taps += [("card", card) for card in self.values("card", "playable")]
        taps += [("do", command) for command in ("play", "pass", "draw") if command in offered]
        return next(iter(taps), None)

    async def give_name(self, name, path="/"):
        async with self.session.get(self.origin + path):
            pass
        return await self.post(path, name=name)

    async def post(self, path, **form):
        options = {"data": form, "headers": {"Origin": self.origin}}
        async with self.session.post(self.origin + path, **options) as response:
            return response.status, await response.text()

    async def open(self, path="/", *, asked=True, wide=False, **options):
        """As a person opens an address; or, not `asked`, as the page comes back by itself."""
        await self.close()
        self.lines, self.left_for = [], None
        if asked:
            async with self.session.get(self.origin + "/?watch") as response:
                self.site["edition"] = re.search('edition="([^"]*)"', await response.text())[1]
        edition = self.site["edition"]
        self.identity = self.tab if "watch" in URL(path).query else self.site
        url = self.origin + path
        self.socket = await self.session.ws_connect(url, origin=self.origin, **options)
        greeting = {"token": self.identity.get("token"), "memory": self.tab.get("memory")}
        await self.socket.send_json({"edition": edition, "asked": asked, "wide": wide, **greeting})
        self._reader = asyncio.create_task(self._read(self.socket))
        await until(lambda: self.lines or self.socket.closed, 15)

    async def come_back(self):
        await self.open(self.url, asked=False)

    async def enter(self, path):
        """Opens the address, and creates its room if there is none."""
        await self.open(path)
        if "create" in self.values("instead"):
            await self.send("instead", "create")
            await self.until(lambda: not self.values("instead"))

    async def close(self):
        if self.socket:
            await self.socket.close()
            await self._reader

    async def _read(self, socket):
        async for message in socket:
            self.frames.append(message.data)
            frame, before = json.loads(message.data), self.lines
            await self._keep(frame)
            if "lines" in frame:
                runs = (before[slice(*p)] if type(p) is list else [p] for p in frame["lines"])
                self.lines = [line for run in runs for line in run]
            self.left_for = frame.get("go")
            self.heard.set()

    async def _keep(self, frame):
        if "cookie" in frame:
            cookie = dict([frame["cookie"].split(";")[0].split("=")])
            self.session.cookie_jar.update_cookies(cookie, URL(self.origin))
        for key, kept, name in (
            ("memory", self.tab, "memory"),
            ("token", self.identity, "token"),
            ("player_token", self.site, "token"),
        ):
            if key in frame:
                kept[name] = frame[key]
        if "old_token" in frame:
            self.site.setdefault("token", frame["old_token"])
            await self.post("/-/stored")
        if "token" in frame or "old_token" in frame:
            await self.send("stored")

    async def send(self, tap, value="", move=None):
        """Whether or not the page has such a button."""
        move = self.move if move is None else move
        await self.socket.send_json({"tap": tap, "value": value, "move": move})

    async def tap(self, name, value=""):
        """As soon as the page has that button. Returns at the next frame."""
        await self.until(lambda: value in self.values(name))
        self.heard.clear()
        await self.send(name, value)
        await self.until(self.heard.is_set)

    async def until(self, condition):
        try:
            await until(condition, 15)
        except TimeoutError:
            raise AssertionError(f"waited in vain at:\n{self.text}") from None

    async def sees(self, words):
        await self.until(lambda: words in self.text)


@contextlib.asynccontextmanager
async def phone(port, name=None, path=None, *, language="en", address="127.0.0.1", ssl=True):
    """With a `name` it has been through the form, and with a `path` it has entered that."""
    async with aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(local_addr=(address, 0), ssl=ssl),
        cookie_jar=aiohttp.CookieJar(unsafe=True),  # which an IP address needs
        headers={"Accept-Language": language},
    ) as session:
        phone = Phone(session, port)
        if name:
            await phone.give_name(name)
        if path:
            await phone.enter(path)
        try:
            yield phone
        finally:
            await phone.close()


async def configure(host, **settings):
    for setting in settings.items():
        await host.send("setting", json.dumps(setting))


async def deal(host, *guests):
    await host.tap("do", "start")
    await host.until(lambda: all(each.hand for each in (host, *guests)))


async def play_round(*phones, after_each=lambda: None):
    def over():
        return all("play result" in each.html for each in phones)

    def progress(player):
        return player.move, player.next_tap(), player.values("drop")

    def mover():
        in_step = len({each.move for each in phones}) == 1
        return in_step and next((each for each in phones if each.next_tap()), None)

    while await phones[0].until(lambda: over() or mover()) or not over():
        player = mover()
        before = progress(player)
        await player.tap(*player.next_tap())
        await player.until(lambda player=player, before=before: progress(player) != before)
        after_each()
