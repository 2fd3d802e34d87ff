"""What an organiser types about the players of a tournament."""

import pytest
from msgspec.structs import replace

from tests.client.play.typed.lines import interpreter_for, typed
from uno_client.net.state import State
from uno_client.text.parse.commands import parse
from uno_client.text.parse.spelling import NotUnderstood
from uno_protocol.requests import GiveSeat, Join, MakeHost, Remove, Rename
from uno_protocol.tournaments import Bell, Entrant, Tournament


def organiser():
    ranking = [
        Entrant("Mei", 1, 12, 1, online=False),
        Entrant("小明", 2, 0, 0),
        Entrant("Mei 2", 2, 0, 0),
    ]
    cup = Tournament("cup", "between", 1, 3, None, [], ranking, organising=True, your_name="Me")
    return State(online=True, tournament=cup)


@pytest.mark.parametrize(
    ("lines", "request_"),
    [
        ("rename 2 to Ming|改名 小明改为Ming|名前変更 小明→Ming", Rename("Ming", before="小明")),
        ("rename Mrs Toto", Rename("Mrs Toto")),
        ("give mei to mei 2|give 1 3", GiveSeat("Mei", "Mei 2")),
        ("make host 小明", MakeHost("小明")),
        ("bell|打铃|ベル", Bell()),
        ("sit", Join("cup")),
    ],
)
def test_an_organisers_commands_become_their_requests(lines, request_):
    for line in lines.split("|"):
        assert typed(organiser(), line) == request_, line


def test_a_misspelt_player_is_not_taken_for_the_organisers_new_name():
    with pytest.raises(NotUnderstood, match="Name one of"):
        typed(organiser(), "rename Mie to May")


def test_a_player_keeps_the_number_that_was_read_out_while_the_ranking_moves():
    interpreter = interpreter_for(state := organiser())
    assert "Players: 1 Mei (offline), 2 小明, 3 Mei 2." in interpreter.interpret(parse("table"))
    state.tournament = replace(state.tournament, ranking=state.tournament.ranking[::-1])
    assert interpreter.interpret(parse("remove 3")) == Remove("Mei 2")
