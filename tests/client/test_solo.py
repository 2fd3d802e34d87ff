import asyncio
import contextlib
import os
import subprocess
import sys

import psutil

from tests.support.online import until
from uno_client.errors import LocalServerFailed
from uno_client.files.folders import data_folder
from uno_client.net.connection import Closed, LineDown
from uno_client.play.solo import SoloGame, can_continue
from uno_protocol.messages import Welcome
from uno_protocol.requests import Create, End

SLOW_BOTS = Create(options={"bot_delay_ms": 10_000})


@contextlib.asynccontextmanager
async def solo(resume=False):
    game = SoloGame(resume=resume)
    connection = game.connection("mei")
    try:
        await connection.open()
        await game.deal(connection, SLOW_BOTS)
        yield connection
    finally:
        await connection.close()
        game.stop()


def servers_of(pid=None):
    return [
        process
        for process in psutil.process_iter(["ppid", "cmdline"])
        if process.info["ppid"] == (pid or os.getpid())
        and "--solo" in (process.info["cmdline"] or ())
    ]


async def test_a_game_that_was_quit_can_be_continued_until_it_ends():
    assert not can_continue()
    async with solo() as before:
        assert not can_continue()
    assert can_continue() and not servers_of()
    async with solo(resume=True) as after:
        assert after.state.hand.cards == before.state.hand.cards
        await after.ask(End())
    assert not can_continue()


async def test_two_games_run_at_once():
    async with solo() as first, solo(resume=True) as second:
        assert len(servers_of()) == 2
        await second.ask(End())
        assert (first.state.room.phase, second.state.room.phase) == ("playing", "waiting")


async def test_a_server_that_dies_is_started_again_and_if_it_cannot_be_the_player_is_told():
    async with solo() as connection:
        heard, cards = [], connection.state.hand.cards
        connection.subscribe(heard.append)
        servers_of()[0].kill()
        await until(lambda: heard and connection.state.online)
        assert [type(update) for update in heard[:2]] == [LineDown, Welcome]
        assert connection.state.hand.cards == cards

        (server,) = servers_of()
        server.kill()
        await until(lambda: not connection.state.online)
        for path in (data_folder() / "solo" / "1").glob("uno.sqlite3*"):
            path.write_bytes(b"damaged" * 1000)
        await until(lambda: isinstance(heard[-1], Closed))
        assert isinstance(heard[-1].error, LocalServerFailed) and "damaged" in str(heard[-1].error)


async def test_a_killed_client_leaves_no_server_and_its_game_can_be_continued(pytestconfig):
    script = (
        "import asyncio\n"
        "from tests.client.test_solo import solo\n"
        "async def main():\n"
        "    async with solo() as connection:\n"
        "        print(*connection.state.hand.cards, flush=True)\n"
        "        await asyncio.sleep(60)\n"
        "asyncio.run(main())"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script], stdout=subprocess.PIPE, cwd=pytestconfig.rootpath
    ) as client:
        cards = (await asyncio.to_thread(client.stdout.readline)).decode().split()
        (server,) = servers_of(client.pid)
        client.kill()
    await until(lambda: has_ended(server))
    async with solo(resume=True) as connection:
        assert connection.state.hand.cards == cards


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
