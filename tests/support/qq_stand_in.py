"""A real NoneBot process, running the `bot.py` of docs/qq.md, and a stand-in for QQ beside it."""

import asyncio
import contextlib
import itertools
import json
import os
import re
import socket
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

PAGE = Path(__file__).parents[2] / "docs" / "qq.md"
SELF_ID = 10_000


class QQ:
    """Groups and people share one range of numbers. `inbox[number]` is what each was sent."""

    def __init__(self, folder, server):
        self.folder = folder
        self.server = server
        self.inbox = defaultdict(list)
        self.nicknames = {}
        self.strangers = set()  # not the bot's friends
        self._read = defaultdict(int)
        self._ids = itertools.count(1)
        self._arrived = asyncio.Event()
        self.log = []
        self._tasks = []

    async def start(self):
        script = re.search(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.S)[1]
        with socket.create_server(("127.0.0.1", 0)) as spare:  # NoneBot takes no port 0
            port = str(spare.getsockname()[1])
        settings = {"HOST": "127.0.0.1", "PORT": port, "UNO_SERVER": str(self.server.address)}
        settings |= {"UNO_PUBLIC_ADDRESS": "127.0.0.1", "UNO_DATA_DIR": str(self.folder / "qq")}
        self.process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", script),
            cwd=self.folder,
            env={**os.environ, **settings, "PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        listening = None
        while not listening:
            self.log.append((await self.process.stdout.readline()).decode())
            assert self.log[-1], "".join(self.log)
            listening = re.search(r"running on http://([\d.:]+)", self.log[-1])
        headers = {"X-Self-ID": str(SELF_ID), "X-Client-Role": "Universal"}
        address = f"ws://{listening[1]}/onebot/v11/ws"
        self._socket = await connect(address, additional_headers=headers, proxy=None)
        self._tasks = [asyncio.create_task(job) for job in (self._answer(), self._keep_log())]

    async def kill(self):
        if self.process.returncode is None:
            self.process.kill()
        await self.process.wait()
        await asyncio.gather(*self._tasks)

    async def _keep_log(self):
        async for line in self.process.stdout:
            self.log.append(line.decode())

    async def _answer(self):
        with contextlib.suppress(ConnectionClosed):
            async for frame in self._socket:
                call = json.loads(frame)
                key = {"send_group_msg": "group_id", "send_private_msg": "user_id"}[call["action"]]
                number, segments = call["params"][key], call["params"]["message"]
                assert [segment["type"] for segment in segments] == ["text"]
                answer = {"status": "ok", "retcode": 0, "data": {"message_id": next(self._ids)}}
                if number in self.strangers:
                    answer = {"status": "failed", "retcode": 100, "data": None}
                else:
                    self.inbox[number].append(segments[0]["data"]["text"])
                    self._arrived.set()
                await self._socket.send(json.dumps({**answer, "echo": call["echo"]}))

    async def send(self, user, text, group=None, role="member"):
        event = {
            "time": 0,
            "self_id": SELF_ID,
            "post_type": "message",
            "message_type": "group" if group else "private",
            "sub_type": "normal" if group else "friend",
            "message_id": next(self._ids),
            "user_id": user,
            "message": [{"type": "text", "data": {"text": text}}],
            "raw_message": text,
            "font": 0,
            "sender": {"user_id": user, "nickname": self.nicknames.get(user, f"玩家{user}")},
        }
        if group:
            event["group_id"], event["sender"]["role"] = group, role
        await self._socket.send(json.dumps(event))

    async def expect(self, number, pattern):
        """Reads on to that chat's next message that fits."""
        while True:
            while self._read[number] == len(self.inbox[number]):
                self._arrived.clear()
                try:
                    async with asyncio.timeout(30):
                        await self._arrived.wait()
                except TimeoutError:
                    raise AssertionError(f"no {pattern!r} in {self.inbox[number][-5:]}") from None
            self._read[number] += 1
            if found := re.search(pattern, self.inbox[number][self._read[number] - 1], re.M):
                return found

    async def ask(self, user, text, group, pattern, **options):
        await self.send(user, text, group, **options)
        return await self.expect(group or user, pattern)

    async def play_on(self, user):
        """Sends the first thing that each turn offers, until cancelled."""
        while True:
            offered = (await self.expect(user, r"^输入：(.+?)(?: / .*)?$"))[1]
            await self.send(user, f"{offered} 蓝 uno" if "万能" in offered else offered)


@contextlib.asynccontextmanager
async def qq_bot(folder, server):
    qq = QQ(folder, server)
    try:
        await qq.start()
        yield qq
    finally:
        await qq.kill()
    assert "Traceback" not in "".join(qq.log), "".join(qq.log)
