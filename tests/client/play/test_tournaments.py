"""What every front end is given of a tournament, against the real server's messages."""

from types import SimpleNamespace

import pytest

from tests.client.play.seated import Seated
from tests.client.play.test_available import commands
from tests.support.online import connected, running_client, until
from tests.support.world import on_turn, simple_move
from uno_client.play.available import Command, changeable_settings, next_steps, room_menu
from uno_client.play.invitation import invitation_notes, ways_in
from uno_client.play.log import Topic
from uno_client.play.outcomes import Entered, StillSeated
from uno_client.play.people import person_menu, seat_returns
from uno_client.text import settings, tournaments
from uno_client.text.parse.invitation import Invitation
from uno_client.text.prompts import room_title, what_now
from uno_protocol.messages import Doors
from uno_protocol.requests import Join, Pause, Start
from uno_protocol.tournaments import (
    Bell,
    CreateTournament,
    Entrant,
    HeatResult,
    HeatRow,
    Tournament,
)


@pytest.fixture
def cup(world):
    """The organiser, who does not play, and four players."""
    teacher, *players = (Seated(world, name) for name in ("Sensei", *"ABCD"))
    teacher.do(CreateTournament(room="cup", preset="numbers", heats=2, table_size=2))
    for player in players:
        player.do(Join("cup"))
    world.wait(1)
    return teacher, players


def press(world, player, command):
    world.wait(1)
    player.controls.do(command)
    assert player.flush() and not player.controls.complaint


def finish_heat(world, teacher, players):
    press(world, teacher, Command.BELL)
    while teacher.state.tournament.phase == "playing":
        mover = on_turn(players)
        mover.do(simple_move(mover.state)) if mover else world.wait(1)


def test_a_player_is_taken_to_each_table_and_back_and_told_how_it_went(world, cup):
    teacher, players = cup
    state = players[0].state
    assert what_now(state) == "Waiting for Sensei to start heat 1."
    for heat in (1, 2):
        press(world, teacher, Command.START)
        assert state.hand and state.place.room == "cup" and not next_steps(state)
        assert room_title(state, state.room) in ("Table 1", "Table 2", "The final")
        assert settings.goal_line(state.room) == "Round 1"
        now = world.clock.now + 61
        assert tournaments.progress(state, now)[:2] == [f"Heat {heat} of 2", "6:59 left"]
        finish_heat(world, teacher, players)
        assert (state.room, state.hand, state.result) == (None, None, None)
    story = tournaments.points_story(state.tournament)
    told = [line.text for line in players[0].news.log() if line.kind is Topic.TOURNAMENT]
    assert len(story) == 2 and all(any(map(s.startswith, told)) for s in story)
    assert told[-1] == what_now(state) and told[-1].endswith("won the tournament!")
    header, first, *rest = tournaments.ranking_rows(state.tournament)
    assert (header[-1], first[0], first[2], len(rest)) == ("Heat 2", 1, sum(first[4:]), 3)


def test_no_time_is_told_while_the_line_is_down(world, cup):
    teacher, _players = cup
    press(world, teacher, Command.START)
    assert tournaments.progress(teacher.state, world.clock.now) == ["Heat 1 of 2", "8:00 left"]
    teacher.state.online = False
    assert tournaments.progress(teacher.state, world.clock.now) == ["Heat 1 of 2"]


def test_the_organiser_is_offered_what_the_server_takes(world, cup):
    teacher, players = cup
    state = teacher.state
    assert commands(next_steps(state) + room_menu(state)) == "start sit lock end"
    assert commands(person_menu(state, "A")) == "rename make_host remove"
    assert "goal" not in changeable_settings(state) and "stacking" in changeable_settings(state)
    assert not room_menu(players[0].state) and not person_menu(players[0].state, "B")
    for command in (Command.SIT, Command.WATCH, Command.START, Command.PAUSE):
        press(world, teacher, command)
    assert commands(next_steps(state) + room_menu(state)) == "resume lock bell end"
    assert tournaments.time_line(state) == "Paused at 7:59"
    players[0].drop()
    (again := Seated(world, "A")).do(Join("cup"))
    world.wait(1)
    assert what_now(again.state) == "The organiser has paused every table."
    (offer,) = seat_returns(state)
    assert offer.warning is None
    teacher.do(offer.request)
    assert (again.state.my_name, again.state.hand.cards) == ("A", players[0].state.hand.cards)
    told = " ".join(line.text for line in again.news.log())
    assert "You are in, as A." in told and "ask the organiser" not in told


def test_a_seat_is_given_to_someone_who_has_played_only_after_a_warning(world, cup):
    teacher, players = cup
    (again := Seated(world, "A")).do(Join("cup"))
    press(world, teacher, Command.START)
    finish_heat(world, teacher, [*players, again])
    players[0].drop()
    world.wait(1)
    (offer,) = seat_returns(teacher.state)
    assert offer.warning.endswith("A 2's own name and score are lost.")


def test_a_tap_meant_for_the_table_starts_no_heat(world, cup):
    teacher, _players = cup
    press(world, teacher, Command.START)
    teacher.do(Bell())
    while teacher.state.tournament.phase == "playing":
        world.wait(0.1)
    for seconds, phase in ((0.5, "between"), (0.5, "playing")):
        world.wait(seconds)
        teacher.controls.do(Command.START)
        teacher.flush()
        assert teacher.state.tournament.phase == phase


def test_players_are_offered_the_role_of_an_organiser_who_stays_away(world, cup):
    teacher, players = cup
    teacher.drop()
    players[0].controls.do(Command.TAKE_HOST)
    assert "waited a minute" in players[0].controls.complaint
    world.wait(61)
    state = players[0].state
    assert what_now(state) == "Sensei is offline, so any player may take over as organiser."
    assert commands(next_steps(state) + room_menu(state)) == "take_host"
    for other in players[1:]:
        other.drop()
    press(world, players[0], Command.TAKE_HOST)
    assert what_now(state) == "Start when everyone is here. Offline: B, C, D."


def test_its_rules_name_no_goal_but_the_bell(cup):
    rules = cup[0].state.tournament.rules
    said = [
        settings.rules_summary("numbers", rules, tournament=True),
        settings.rules_sentence("numbers", rules, tournament=True),
        *settings.rules_help(rules, tournament=True),
    ]
    assert said[0] == "Numbers" and "until the bell" in said[2] and "500" not in " ".join(said)


async def test_a_place_is_kept_when_the_client_quits(server):
    async with connected(server, "Sensei") as teacher:
        await teacher.ask(CreateTournament(room="cup"))
        await teacher.ask(Join("cup"))
        async with running_client() as mei:
            assert await mei.connect(Invitation(server.address, "cup")) == Entered("cup")
            await teacher.ask(Start())
            await until(lambda: mei.state.hand)
            cards = mei.state.hand.cards
            assert mei.before_quitting().keep == "Go, and keep my place"
            await teacher.ask(Pause(True))
            assert await mei.quit() == ["Your seat is kept."]
        async with running_client() as mei:
            assert await mei.go_back() == Entered("cup") and mei.state.hand.cards == cards
            await mei.hang_up()
            assert await mei.connect(Invitation(server.address, "den")) == StillSeated("den")


def test_only_the_organiser_is_given_the_projectors_address(cup):
    def notes(player):
        player.state.doors = Doors(["10.0.0.2"], web_port=80)
        ways = ways_in(SimpleNamespace(state=player.state, route=None), "cup")
        return invitation_notes(ways, for_host=False)

    assert notes(cup[0]) == ["On a projector, open http://10.0.0.2:80/cup?watch"]
    assert notes(cup[1][0]) == []


def test_a_table_that_finished_no_round_is_explained():
    level = HeatResult(1, 1, [HeatRow(name, 1, 0, 0, 0, 1, 6) for name in "AB"])
    ranking = [Entrant("C", 1, 6, 2), Entrant("A", 2, 6, 0)]
    cup = Tournament(
        "cup", "between", 1, 2, None, [], ranking, your_name="A", you=1, results=[level]
    )
    assert tournaments.points_story(cup) == [
        "Heat 1: no round was finished in time, so the table tied: 6 pts."
    ]
