"""A real NoneBot process, running the `bot.py` of docs/qq.md, and a stand-in for QQ beside it.

As NapCat does, the stand-in gives one code for every failed send, takes its time over it, and
refuses an account that writes to a chat too often. Its seconds are a hundredth of QQ's.
"""

import asyncio
import contextlib
import itertools
import json
import math
import os
import re
import socket
import subprocess
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

PAGE = Path(__file__).parents[2] / "docs" / "qq.md"
ACCOUNTS = FIRST_ACCOUNT, SECOND_ACCOUNT = 10_000, 20_000
SEND_SECONDS = 0.02
FAILURE_SECONDS = 0.1
LEAST_GAP = 0.003 if sys.platform == "win32" else 0.015  # timers there can be 16 ms early
PICTURE = {"type": "image", "data": {"file": "cat.png"}}


def at(user):
    return {"type": "at", "data": {"qq": str(user)}}


def reply_to(user):
    """`get_msg` gives a message's id as its sender."""
    return {"type": "reply", "data": {"id": str(user)}}


class QQ:
    """Groups and people share one range of numbers. `inbox[number]` is what each was sent."""

    def __init__(self, folder, server):
        self.folder = folder
        self.server = server
        self.inbox = defaultdict(list)
        self.senders = defaultdict(set)  # the accounts that have written to each chat
        self.nicknames = {}
        self.strangers = set()  # not the bot's friends
        self.to_lose = Counter()  # how many of each chat's next messages fail
        self.too_fast = set()  # the groups in which a message was refused for its rate
        self.failing = asyncio.Event()  # a send is being failed
        self.may_fail = asyncio.Event()  # clear it to keep every failure waiting
        self.may_fail.set()
        self.log = []
        self._people = set()
        self._sent_at = defaultdict(lambda: -math.inf)
        self._read = defaultdict(int)
        self._ids = itertools.count(1)
        self._arrived = asyncio.Event()
        self._sockets = {}
        self._tasks = []

    async def start(self):
        script = re.search(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.S)[1]
        with socket.create_server(("127.0.0.1", 0)) as spare:  # NoneBot takes no port 0
            port = str(spare.getsockname()[1])
        settings = {
            "HOST": "127.0.0.1",
            "PORT": port,
            "NICKNAME": '["UNO", "小乌"]',
            "UNO_SERVER": str(self.server.address),
            "UNO_PUBLIC_ADDRESS": "0.0.0.0",  # a slip, which no invitation may repeat
            "UNO_DATA_DIR": str(self.folder / "qq"),
            "UNO_SEND_SECONDS": str(SEND_SECONDS),
        }
        self.process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", script),
            cwd=self.folder,
            env={**os.environ, **settings, "PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        listening = await self._read_log(r"running on http://([\d.:]+)")
        for account in ACCOUNTS:
            headers = {"X-Self-ID": str(account), "X-Client-Role": "Universal"}
            address = f"ws://{listening[1]}/onebot/v11/ws"
            self._sockets[account] = await connect(address, additional_headers=headers, proxy=None)
            self._tasks.append(asyncio.create_task(self._serve(account)))
            await self._read_log(f"Bot {account}.* connected")
        self._tasks.append(asyncio.create_task(self._keep_log()))

    async def kill(self):
        if self.process.returncode is None:
            self.process.kill()
        await self.process.wait()
        self.may_fail.set()
        await asyncio.gather(*self._tasks)

    async def _read_log(self, pattern):
        while True:
            self.log.append((await self.process.stdout.readline()).decode())
            assert self.log[-1], "".join(self.log)
            if found := re.search(pattern, self.log[-1]):
                return found

    async def _keep_log(self):
        async for line in self.process.stdout:
            self.log.append(line.decode())

    async def _serve(self, account):
        async with asyncio.TaskGroup() as calls:
            with contextlib.suppress(ConnectionClosed):
                async for frame in self._sockets[account]:
                    calls.create_task(self._answer(account, json.loads(frame)))

    async def _answer(self, account, call):
        data = self._carry_out(account, call["action"], call["params"])
        answer = {"status": "ok", "retcode": 0, "data": data}
        if data is None:
            self.failing.set()
            await asyncio.sleep(FAILURE_SECONDS)
            await self.may_fail.wait()
            answer = {"status": "failed", "retcode": 1200, "data": None, "message": "Timeout"}
        with contextlib.suppress(ConnectionClosed):
            await self._sockets[account].send(json.dumps({**answer, "echo": call["echo"]}))

    def _carry_out(self, account, action, params):
        """None if it fails."""
        if action == "get_friend_list":
            return [{"user_id": user} for user in self._people - self.strangers]
        if action == "get_msg":
            number = params["message_id"]
            old = {"time": 0, "message_type": "group", "message_id": number, "real_id": number}
            return {**old, "sender": {"user_id": number}, "message": []}
        number = params[{"send_group_msg": "group_id", "send_private_msg": "user_id"}[action]]
        (segment,) = params["message"]
        assert segment["type"] == "text"
        if number in self.strangers:
            return None
        if self.to_lose[number]:
            self.to_lose[number] -= 1
            return None
        if "group_id" in params and time.perf_counter() - self._sent_at[number] < LEAST_GAP:
            self.too_fast.add(number)
            return None
        self._sent_at[number] = time.perf_counter()
        self.inbox[number].append(segment["data"]["text"])
        self.senders[number].add(account)
        self._arrived.set()
        return {"message_id": next(self._ids)}

    async def send(self, user, message, group=None, role="member", heard_by=(FIRST_ACCOUNT,)):
        """`message` is a text, or a list of texts and segments."""
        self._people.add(user)
        segments = [
            {"type": "text", "data": {"text": part}} if isinstance(part, str) else part
            for part in ([message] if isinstance(message, str) else message)
        ]
        event = {
            "time": 0,
            "post_type": "message",
            "message_type": "group" if group else "private",
            "sub_type": "normal" if group else "friend",
            "user_id": user,
            "message": segments,
            "raw_message": "",
            "font": 0,
            "sender": {"user_id": user, "nickname": self.nicknames.get(user, f"玩家{user}")},
        }
        if group:
            event["group_id"], event["sender"]["role"] = group, role
        for account in heard_by:  # each has its own id for the message
            copy = {**event, "self_id": account, "message_id": next(self._ids)}
            await self._sockets[account].send(json.dumps(copy))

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

    async def ask(self, user, message, group, pattern, **options):
        await self.send(user, message, group, **options)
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
    assert not qq.too_fast
