"""A tournament from the terminal: its organiser's, its players' and its watchers' screens."""

import pytest
from msgspec.structs import replace
from rich.cells import cell_len

from tests.support.textual_client import textual_client
from uno_client.tui.messages import Updated
from uno_protocol.requests import End, Join, Start
from uno_protocol.tournaments import CreateTournament, Entrant, HeatResult, TableGlance, Tournament


async def test_an_organiser_plans_runs_and_ends_one_and_saves_its_ranking(
    server, friend, tmp_path, monkeypatch
):
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    async with textual_client(address=server.address) as mei:
        await mei.click("Run a tournament")
        await mei.sees("3 heats of 8 min")
        mei.press("down", "left", "down", "left")
        await mei.sees("2 heats of 5 min", "about 13 min")
        mei.press("s")
        await mei.sees("It takes two to play", "Rules: Standard ")
        cup = mei.state.tournament
        assert (cup.heats, cup.heat_seconds, cup.rules.scoring) == (2, 300, "exchange")
        for name in ("Ravi", "Ada", "=rude"):
            await friend(name, Join(cup.room))
        await mei.click("=rude")
        await mei.click("Rename =rude")
        await mei.sees("Type their new name")
        mei.type("Tom")
        await mei.until(lambda: not mei.in_dialog)
        await mei.sees("Tom", "3 players")
        mei.press("s")
        await mei.sees("Heat 1 of 2", "4:5", "Table 1", "▮7")
        mei.press("z")
        await mei.sees("Paused at", "z Resume")
        mei.press("m")
        await mei.click("End the tournament")
        await mei.sees("The ranking as it stands is final.")
        await mei.click("End the tournament")
        await mei.sees("Final ranking", "won the tournament!", "6 pts")
        mei.press("d")
        await mei.sees("Saved as")
        assert "Tom" in (tmp_path / "uno-ranking.csv").read_text("utf-8-sig")


async def test_a_player_picks_it_in_the_lobby_and_is_taken_to_a_table_and_back(
    server, friend, room
):
    ravi = await friend("Ravi", CreateTournament(room=room))
    await friend("Ada", Join(room))
    async with textual_client(address=server.address) as mei:
        await mei.sees(room, "Tournament")
        await mei.click(f"{room}  Ada")
        await mei.sees("Waiting for Ravi to start heat 1")
        await ravi.ask(Start())
        await mei.reaches("TableScreen")
        await mei.sees("Heat 1 of 3", "7:5")
        mei.press("v")
        await mei.sees("Ranking", "Ada")
        await ravi.ask(End())
        await mei.sees("Final ranking", "Heat 1:")
        assert mei.place == "TournamentScreen" and not mei.in_dialog


async def test_an_enter_meant_for_a_card_starts_no_heat(server, friend, room):
    async with textual_client(address=server.address) as mei:
        await mei.reaches("LobbyScreen")
        await mei.app.client.ask(CreateTournament(room=room))
        await friend("Ada", Join(room))
        for request in (Join(room), Start()):
            await mei.app.client.ask(request)
        await mei.reaches("TableScreen")
        cup = replace(mei.state.tournament, phase="between", table=None)
        mei.app.client.connection._absorb(replace(cup, results=[HeatResult(1, 1, [])]))
        await mei.sees("Start heat 2")
        sent = []
        mei.app.client.connection.send = sent.append
        mei.press("enter", "i")
        await mei.until(lambda: mei.in_dialog)
        assert not sent


async def test_the_ranking_shows_the_rounds_that_split_equal_points(server, friend, room):
    await friend("Ravi", CreateTournament(room=room))
    rows = [("Ada", 1, 18, 2), ("Bo", 2, 18, 1), ("Cy", 3, 6, 3), ("Di", 3, 6, 3)]
    async with textual_client(address=server.address, room=room) as mei:
        await mei.reaches("TournamentScreen")
        cup = Tournament(room, "between", 1, 3, None, [], [Entrant(*row) for row in rows])
        mei.state.tournament = cup
        mei.app.screen.post_message(Updated(cup))
        await mei.sees("★2 18", "★1 18", "split by rounds won")
        assert "★3" not in mei.text()


@pytest.mark.parametrize(("size", "phase"), [((42, 30), "playing"), ((80, 24), "over")])
async def test_each_of_200_names_is_on_a_page_and_the_first_page_has_the_readers(
    server, friend, room, size, phase
):
    await friend("Ravi", CreateTournament(room=room))
    names = [f"{number:03}[/b]山田さくら子さん" for number in range(200)]
    ranking = [Entrant(name, 1 + at // 8 * 8, 36 - at // 8, 0) for at, name in enumerate(names)]
    tables = [names[at : at + 4] for at in range(0, 200, 4)]
    glances = [TableGlance(1, [24] * 4, [-100] * 4, 0, "W+10", "R")] * 50
    async with textual_client(address=server.address, room=room, size=size) as mei:
        await mei.reaches("TournamentScreen")
        cup = Tournament(room, phase, 1, 3, None, tables, ranking, glances=glances, you=150)
        mei.state.tournament, screen = cup, mei.app.screen
        screen.post_message(Updated(cup))
        await mei.sees("145 150[/b]")
        seen = ""
        with mei.app._context():
            for _ in range(40):
                lines = [line.plain for line in screen._draw_ranking(screen._ranking.size.width)]
                assert max(map(cell_len, lines)) <= screen._ranking.size.width
                assert len(lines) <= screen._ranking.size.height
                seen += "".join(lines)
                screen.action_turn(1)
        assert all(name[:7] in seen for name in names)
