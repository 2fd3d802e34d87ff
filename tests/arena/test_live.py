"""`uno-client --bot`, at a real server's table."""

import asyncio
import signal
import sys

import pytest

from tests.support.online import connected, until
from tests.support.world import simple_move
from uno_protocol.requests import Create, Ready

BOT = """
turns = 0
def choose(turn):
    global turns
    turns += 1
    if turns == 1:
        return "W+9"
    print("knows the deal:", turn.history[0].type == "dealt", turn.rules.deck)
    return turn.playable[0] if turn.playable else "draw"
"""


async def bot(server, path):
    command = ["-m", "uno_client", "--bot", path, "--host", str(server.address), "--room", "den"]
    pipe = asyncio.subprocess.PIPE
    return await asyncio.create_subprocess_exec(sys.executable, *command, stdout=pipe, stderr=pipe)


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
async def test_a_file_sits_down_plays_on_after_a_mistake_and_leaves_on_ctrl_c(server, tmp_path):
    (tmp_path / "robo.py").write_text(BOT)
    async with connected(server, "mei") as mei:
        state = mei.state
        await mei.ask(Create("den", "numbers", options={"bot_delay_ms": 0}))
        await mei.ask(Ready(True))
        process = await bot(server, tmp_path / "robo.py")
        while not state.result:
            await until(lambda: state.my_turn or state.result)
            if state.my_turn:
                await mei.ask(simple_move(state))
        await until(lambda: state.room.seats[1].ready)
        process.send_signal(signal.SIGINT)
        printed, errors = map(bytes.decode, await process.communicate())
        await until(lambda: len(state.room.seats) == 1)
    assert (state.result.names, errors) == (["mei", "robo"], "")
    assert printed.count("robo.py, line 3: choose returned W+9, which is not allowed") == 1
    assert "[robo] knows the deal: True numbers" in printed
    assert "False" not in printed


async def test_a_file_that_cannot_load_takes_no_seat(server, tmp_path):
    (tmp_path / "robo.py").write_text("def choose(turn)\n")
    process = await bot(server, tmp_path / "robo.py")
    printed, _errors = await process.communicate()
    assert (process.returncode, b"robo.py, line 1: Python cannot read" in printed) == (1, True)
