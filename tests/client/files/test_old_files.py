"""The samples were written by version 0.1.0, for Mei, who quit a hosted and a solo game."""

import shutil
from pathlib import Path

import pytest

from tests.support.online import host_on_loopback, running_client
from tests.support.server_process import ServerProcess
from uno_client.files.folders import config_folder, data_folder
from uno_client.files.preferences import Preferences, load_preferences
from uno_client.net.socket import Socket
from uno_client.net.transports import TcpRoute
from uno_client.play.outcomes import Entered
from uno_client.play.seat_keeping import HOSTED_HERE, seat_keeping_connection
from uno_protocol.cards import sort_cards
from uno_protocol.requests import Hello, Prove

SAMPLES = Path(__file__).parent / "samples" / "0.1.0"


@pytest.fixture(autouse=True)
def old_files():
    for folder in (data_folder().parent, config_folder()):
        shutil.copytree(SAMPLES, folder, copy_function=shutil.copy, dirs_exist_ok=True)


def test_preferences_open_unchanged():
    assert load_preferences() == Preferences(
        name="Mei",
        language="ja",
        theme="light",
        color_blind=True,
        bell=False,
        motion=False,
        recent_servers=["den:7200"],
        preset="party",
        rules={"hand_size": 5},
        options={"turn_seconds": 30},
        bots=2,
        bot_level="hard",
    )


async def test_a_solo_game_is_continued():
    async with running_client("Mei") as mei:
        await mei.continue_solo()
        assert sort_cards(mei.state.hand.cards) == ["R4", "Y3", "Y5", "Y6", "G7", "GR", "B1"]


async def test_a_token_moves_to_its_servers_key_though_a_wrong_server_came_first(
    tmp_path, monkeypatch
):
    sent, send = [], Socket.send
    monkeypatch.setattr(Socket, "send", lambda self, r: sent.append(r) or send(self, r))
    [old_token] = (data_folder() / "tokens").glob("*-1")
    with ServerProcess(tmp_path / "wrong") as wrong:
        stray = seat_keeping_connection(TcpRoute(wrong.address), "Mei", HOSTED_HERE)
        await stray.open()
        await stray.close()
    assert [(type(each), getattr(each, "token", None)) for each in sent] == [
        (Prove, None),
        (Hello, None),
    ]
    host_on_loopback(monkeypatch)
    async with running_client("Mei") as mei:
        assert await mei.go_back() == Entered("9894")
        assert sort_cards(mei.state.hand.cards) == ["Y2", "Y4", "Y8", "G2", "G+2", "B9", "BR"]
        assert not old_token.exists()
        await mei.hang_up()
        assert mei.kept_seat().server
        assert await mei.go_back() == Entered("9894")
