import asyncio
import contextlib
import subprocess
import sys

import psutil
import pytest

from tests.support.online import running_client, until
from uno_client.errors import DamagedSave, NothingToContinue
from uno_client.files.folders import data_folder
from uno_client.net.connection import Closed, LineDown
from uno_protocol.messages import Room, Welcome
from uno_protocol.requests import Configure, End

SLOW_BOTS = Configure(options={"bot_delay_ms": 10_000})


@contextlib.asynccontextmanager
async def solo(resume=False):
    async with running_client() as client:
        await (client.continue_solo() if resume else client.solo(SLOW_BOTS))
        yield client


def servers_of(pid=None):
    """On Windows a virtual environment's python is a launcher, and the server is its child."""
    family = psutil.Process(pid).children(recursive=True)
    with_solo = [p for p in family if not has_ended(p) and "--solo" in p.cmdline()]
    return [process for process in with_solo if not set(process.children()) & set(with_solo)]


def damage(folder):
    for path in (data_folder() / "solo" / folder).glob("uno.sqlite3*"):
        path.write_bytes(b"damaged" * 1000)


async def test_a_game_can_be_continued_until_it_ends_and_is_then_no_news_to_the_next():
    async with solo() as client:
        cards = client.state.hand.cards
        assert not client.can_continue()
        await client.hang_up()
        assert client.can_continue() and not servers_of()
        await client.continue_solo()
        assert client.state.hand.cards == cards
        await client.ask(End())
        with pytest.raises(NothingToContinue):
            await client.go_back()
        client.heard.clear()
        await client.solo(SLOW_BOTS)
        assert len(next(room for room in client.heard if isinstance(room, Room)).seats) == 1


async def test_two_games_run_at_once_and_a_damaged_finished_one_blocks_no_other():
    async with solo() as first, solo() as second:
        assert len(servers_of()) == 2
        await second.leave()
        assert (first.state.room.phase, second.connection) == ("playing", None)
        damage("2")
        await second.solo(SLOW_BOTS)
        assert second.state.in_game


async def test_a_server_that_dies_is_started_again_and_if_it_cannot_be_the_player_is_told():
    async with solo() as client:
        heard, cards = client.heard, client.state.hand.cards
        heard.clear()
        servers_of()[0].kill()
        await until(lambda: heard and client.state.online)
        assert [type(update) for update in heard[:2]] == [LineDown, Welcome]
        assert client.state.hand.cards == cards

        (server,) = servers_of()
        server.kill()
        await until(lambda: not client.state.online)
        damage("1")
        await until(lambda: isinstance(heard[-1], Closed))
        assert isinstance(heard[-1].error, DamagedSave)

        await client.hang_up()
        with pytest.raises(DamagedSave):
            await client.continue_solo()
        assert not client.can_continue()


async def test_a_killed_client_leaves_no_server_and_its_game_can_be_continued(pytestconfig):
    script = (
        "import asyncio\n"
        "from tests.client.play.test_solo import solo\n"
        "async def main():\n"
        "    async with solo() as mei:\n"
        "        print(*mei.state.hand.cards, flush=True)\n"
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
    async with solo(resume=True) as mei:
        assert mei.state.hand.cards == cards


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
