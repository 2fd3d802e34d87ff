import asyncio
import contextlib
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.server_process import ServerProcess
from uno_client.api import Refusal, connect
from uno_protocol.requests import End

PAGE = Path(__file__).parents[2] / "docs" / "api.md"


@pytest.fixture
def server(tmp_path):
    with ServerProcess(tmp_path, "--max-rate", 10_000) as server:
        yield server


async def test_the_documented_bot_plays_to_the_end_of_a_game(server):
    bot = re.search(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.S)[1]
    assert len(bot.splitlines()) < 30
    async with connect(str(server.address), "Teacher") as me:
        room = await me.create(preset="party", hand_size=4, bot_delay_ms=0)
        command = [sys.executable, "-c", bot, str(server.address), room]
        robo = await asyncio.create_subprocess_exec(*command, stdout=subprocess.PIPE)
        await me.wait_until(lambda: len(me.room.seats) == 2)
        await me.start()
        while await me.wait_for_turn():
            with contextlib.suppress(Refusal):  # Robo may have moved first, by a jump-in
                await (me.play(me.hand.playable[0], "B") if me.hand.playable else me.draw())
        output, _errors = await robo.communicate()
        winner = me.result.names[me.result.winners[0]]
    assert (robo.returncode, output.decode().splitlines()[-1]) == (0, f"Winner: {winner}")


async def test_refusals_are_exceptions_and_a_restart_of_the_server_is_waited_out(server):
    async with connect(str(server.address), "Ann") as me:
        with pytest.raises(Refusal, match="no room with that"):
            await me.join("nowhere")
        with pytest.raises(Refusal, match="no setting 'hand_sise'"):
            await me.create(hand_sise=3)
        await me.create("42", "numbers", bot_delay_ms=0)
        await me.add_bot("easy")
        await me.start()
        assert await me.wait_for_turn()
        cards = me.hand.cards
        with pytest.raises(Refusal) as refused:
            await me.play("W", "R")
        assert refused.value.code == "not_in_hand"

        server.kill()
        await me.wait_until(lambda: not me.connection.state.online)
        server.start()
        assert await me.wait_for_turn()
        assert me.hand.cards == cards

        await me.connection.ask(End())
        assert not await me.wait_for_turn()
        assert me.result is None
