import asyncio
import contextlib
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import trustme

from tests.client.text.positions import table
from tests.support.server_process import ServerProcess
from uno_client.api import Player, Refusal, Unreachable, connect
from uno_client.net.state import State
from uno_protocol import requests
from uno_protocol.messages import Reaction

PAGE = Path(__file__).parents[2] / "docs" / "api.md"
RELEASED_BOT = Path(__file__).parent / "samples" / "api-0.2.0.txt"


@pytest.fixture
def server(tmp_path):
    with ServerProcess(tmp_path, "--max-rate", 10_000) as server:
        yield server


def documented_bot():
    return re.search(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.S)[1]


async def play_on(me):
    while await me.wait_for_turn():
        hand, color = me.hand, me.table.colors[0]
        with contextlib.suppress(Refusal):  # another may have moved first, by a jump-in
            if "name_color" in hand.actions:
                await me.name_color(color)
            else:
                await (me.play(hand.playable[0], color) if hand.playable else me.draw())


@pytest.mark.parametrize(
    ("released", "preset"), [(True, "party"), (False, "no_mercy"), (False, "flip")]
)
async def test_the_documented_bot_plays_to_the_end_of_a_game(server, released, preset):
    bot = RELEASED_BOT.read_text("utf-8") if released else documented_bot()
    assert len(bot.splitlines()) <= 30
    async with connect(str(server.address), "Teacher") as me:
        # Large hands bring every kind of card into play.
        room = await me.create(preset=preset, hand_size=4 if released else 15)
        command = [sys.executable, "-c", bot, str(server.address), room]
        robo = await asyncio.create_subprocess_exec(*command, stdout=subprocess.PIPE)
        await me.wait_until(lambda: len(me.room.seats) == 2)
        await me.start()
        await play_on(me)
        output, _errors = await robo.communicate()
        winner = me.result.names[me.result.winners[0]]
    assert robo.returncode == 0 and output.decode().rstrip().endswith(f": {winner}")


async def test_a_remembered_player_is_the_same_in_each_run_and_in_the_standings(server):
    for remember in (True, True, False):
        async with connect(str(server.address), "Robo", remember=remember) as me:
            await me.create(preset="numbers", hand_size=3, bot_delay_ms=0)
            await me.add_bot()
            await me.start()
            await play_on(me)
            await me.connection.ask(requests.ListStandings())
    assert sorted(row.games for row in me.connection.state.standings.bots) == [1, 2]


async def test_a_remembered_player_is_back_in_the_seat_that_a_crash_left(server):
    async with connect(str(server.address), "Robo", remember=True) as me:
        room = await me.create(preset="numbers", bot_delay_ms=0)
        await me.add_bot()
        await me.start()
        await me.wait_for_turn()
        cards = me.hand.cards
        await me.connection.close()
    async with connect(str(server.address), "Robo", remember=True) as me:
        await me.join(room)
        assert await me.wait_for_turn() and me.hand.cards == cards


async def test_a_seat_is_kept_until_another_room_says_yes(server):
    async with connect(str(server.address), "Ann") as ann, connect(str(server.address), "Bo") as bo:
        first, second = await ann.create(), await bo.create()
        with pytest.raises(Refusal):
            await ann.join("nowhere", leave=True)
        with pytest.raises(Refusal, match="already in a room"):
            await ann.join(second)
        assert ann.room.room == first
        await ann.join(second, leave=True)
        assert [seat.name for seat in ann.room.seats] == ["Bo", "Ann"]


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

        await me.end()
        assert not await me.wait_for_turn()
        assert me.result is None


@pytest.mark.parametrize(
    ("call", "arguments", "request_"),
    [
        ("draw", {}, requests.Draw(7)),
        ("name_color", {"color": "P"}, requests.NameColor(7, "P")),
        ("keep", {}, requests.Pass(7)),
        ("challenge", {}, requests.Challenge(7)),
        ("call_uno", {}, requests.CallUno(7)),
        ("catch", {}, requests.Catch(7)),
        (
            "play",
            {"card": "R7", "color": "B", "target": 2, "uno": True, "more": ["G7"]},
            requests.Play(7, "R7", "B", 2, True, ("G7",)),
        ),
    ],
)
async def test_each_move_sends_its_own_request_for_the_table_shown(call, arguments, request_):
    asked = []

    async def ask(request):
        asked.append(request)

    connection = SimpleNamespace(state=State(table=table(move=7)), subscribe=id, ask=ask)
    await getattr(Player(connection), call)(**arguments)
    assert asked == [request_]


async def test_an_evening_is_run_from_the_api(server):
    address, heard = str(server.address), []
    async with connect(address, "Ann") as ann, connect(address, "Bo") as bo:
        bo.connection.subscribe(heard.append)
        await bo.join(await ann.create(preset="numbers", goal="points", hand_size=1))
        await ann.arrange(["Bo", "Ann"])
        await ann.set_score("Bo", 20)
        await ann.make_host("Bo")
        assert [(seat.name, seat.score) for seat in ann.room.seats] == [("Bo", 20), ("Ann", 0)]
        assert (ann.room.host, [row.kind for row in ann.sheet.rows]) == (0, ["handicap"])
        await ann.react("good_game")
        await ann.ready()
        await bo.ready()
        assert bo.room.phase == "playing" and Reaction("Ann", "good_game", 1) in heard

        async def play(me):
            while await me.wait_for_turn():
                await (me.play(me.hand.playable[0]) if me.hand.playable else me.draw())

        await bo.pause()
        await ann.wait_until(lambda: ann.room.paused)
        playing = asyncio.gather(play(ann), play(bo))
        await asyncio.sleep(0)  # a move sent now would be refused
        await ann.say("Dinner")
        await ann.pause(False)
        await playing
        await ann.wait_until(lambda: ann.sheet.rows[-1].winners)
        assert ann.sheet.rows[-1].winners == [ann.result.names[ann.result.winners[0]]]


async def test_a_bot_that_outruns_the_servers_rate_is_slowed_and_not_refused(tmp_path):
    with ServerProcess(tmp_path, "--max-rate", 300) as server:
        async with connect(str(server.address), "Robo") as me:
            heard = []
            me.connection.subscribe(heard.append)
            # 1,200 may come at once, and a client that is 200 over is dropped.
            await asyncio.gather(*(me.connection.ask(requests.Ping()) for _ in range(1600)))
            assert heard == []


async def test_a_result_that_is_sent_again_after_a_dropped_line_ends_no_second_round(server):
    async with connect(str(server.address), "Ann") as me:
        await me.create(preset="numbers", hand_size=1, bot_delay_ms=0)
        await me.add_bot()
        await me.start()
        while await me.wait_for_turn():
            await (me.play(me.hand.playable[0]) if me.hand.playable else me.draw())
        heard = []
        me.connection.subscribe(heard.append)
        me.connection._socket.close()
        await me.wait_until(lambda: me.result in heard)
        waiting = asyncio.create_task(me.wait_for_turn())
        await me.say("Again?")
        assert not waiting.done()
        waiting.cancel()


async def test_an_authority_alone_has_the_certificate_checked(server, tmp_path):
    trustme.CA().cert_pem.write_to_path(authority := tmp_path / "ca.pem")
    with pytest.raises(Unreachable, match="certificate"):
        async with connect(str(server.address), "Ann", tls_ca=authority):
            pass
