"""Typed commands about the room and its players."""

import re

import pytest

from tests.client.play.typed.lines import interpreter_for, typed
from tests.client.text.positions import MOVE, position, room, table
from uno_client.net.state import State
from uno_client.play.news import News
from uno_client.play.typed.seats import seat_return_lines
from uno_client.text.parse.commands import parse
from uno_client.text.parse.spelling import NotUnderstood
from uno_client.text.reports import score_lines
from uno_protocol import requests
from uno_protocol.messages import Chat, Placing, Result, Seat, Sheet, SheetRow, Total, Watcher
from uno_protocol.requests import AddBot, Catch, Join, Remove
from uno_protocol.settings import Rules


@pytest.mark.parametrize(
    ("lines", "request_"),
    [
        ("pause|暂停", requests.Pause(True)),
        ("resume|再開", ["The game is not paused."]),
        ("ready|准备好了！", requests.Ready(True)),
        ("not ready", requests.Ready(False)),
        ("phrase 3|phrase thanks|短语 谢谢|ひとこと　ありがとう！", requests.React("thanks")),
        (
            "move bot 2 1|move 1 to 4|换座 Me @Bot 2",
            requests.Arrange(["Bot 2", "Bruno", "小红", "Me"]),
        ),
        ("make host 小红|转让房主给小红", requests.MakeHost("小红")),
        ("score bot 2 -50|set score 4 to −５０|改分 @Bot 2 -50分", requests.SetScore("Bot 2", -50)),
        ("timer 30 sec|限时30秒|制限時間　３０", requests.Configure(options={"turn_seconds": 30})),
        ("score bruno - 50|改分 Bruno ー５０|score bruno: –50", requests.SetScore("Bruno", -50)),
        (
            "timer 2 min|限时2分钟|制限時間 2分|rules timer 2 minutes|timer 120000 ms",
            requests.Configure(options={"turn_seconds": 120}),
        ),
        ("pace 2 seconds|速度 2秒|pace 2000", requests.Configure(options={"bot_delay_ms": 2000})),
        ("pace fast|速度 快|pace 300 ms", requests.Configure(options={"bot_delay_ms": 300})),
        ("standings 2|排行２", requests.ListStandings(1)),
        ("rename 山田　太郎|改名 山田　太郎|名前変更　山田　太郎", requests.Rename("山田　太郎")),
        ("hint|ヒント", requests.Suggest()),
    ],
)
def test_an_evenings_commands_become_their_requests(lines, request_):
    for line in lines.split("|"):
        assert typed(position("R5"), line) == request_, line


def test_a_player_or_a_spectator_is_muted_and_unmuted_by_name_and_the_log_follows():
    state = position("R5")
    news = News(state)
    for update in (state.room, Chat("Bruno", "hi", 1), Chat("Watcher", "boo")):
        news.hear(update)
    answers = [
        interpreter_for(state, news).interpret(parse(line))
        for line in ("mute bru", "屏蔽 5", "unmute @Bruno", "log")
    ]
    assert answers == [
        ["Muted: Bruno."],
        ["Muted: Bruno, Watcher."],
        ["Muted: Watcher."],
        ["Bruno says: hi"],
    ]


def test_the_sheet_is_read_out_with_gains_losses_and_totals():
    state = position("R5")
    handicap = SheetRow(1, 0, [], ["Cy"], [30], [], "handicap", [30])
    row = SheetRow(1, 2, ["Bo"], ["Al", "Bo", "Cy"], [-7, 7, 0], ["Cy"], scores=[-7, 7, 30])
    state.sheet = Sheet([handicap, row], [Total("Bo", 0, 1, 7)])
    assert typed(state, "sheet") == [
        "Handicap: Cy +30.",
        "Game 1, round 2: Bo won. Al -7, Bo +7. Scores: Al -7, Bo 7, Cy 30. Cy won the match!",
        "Totals:",
        "Bo: games won 0, rounds won 1, points 7.",
    ]


def test_changing_team_changes_seats_with_an_opponent():
    state = State(room=room("A", "B", "C", "D", rules=Rules(teams=True)))
    assert typed(state, "team b") == requests.Arrange(["A", "C", "B", "D"])
    assert typed(state, "换队 D") == requests.Arrange(["A", "B", "D", "C"])


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("team bruno", "no teams"),
        ("move bruno", "Name two"),
        ("score bruno", "a player and a score"),
        ("score bruno 10000", "from -9999 to 9999"),
        ("timer 1.5", "can be: 0-3600"),
        ("timer 1:30", "can be: 0-3600"),
        ("rules timer 1:30", "can be: 0-3600"),
        ("timer 500 ms", "can be: 0-3600"),
        ("timer 90 min", "can be: 0-3600"),
        ("standings 0", "A page"),
        ("explain", "Name a card"),
    ],
)
def test_an_incomplete_command_says_what_it_needs(line, reason):
    with pytest.raises(NotUnderstood, match=reason):
        typed(position("R5"), line)


def test_players_are_named_as_in_a_swap():
    state = position("R5", on=table(exposed=1))
    assert typed(state, "kick ｂｒｕ") == Remove("Bruno")
    assert typed(state, "catch bruno") == Catch(MOVE)
    assert typed(state, "sit bot 2") == Join("42", seat=3)
    with pytest.raises(NotUnderstood, match="2 Bruno, 3 小红, 4 Bot 2"):
        typed(state, "remove b")


@pytest.mark.parametrize("line", ["bot hard", "add bot HARD", "机器人困难", "ボット つよい"])
def test_a_bot_has_a_level(line):
    assert typed(State(), line) == AddBot("hard")


def watched():
    watchers = [Watcher("TV"), Watcher("Mei 2", queued=True)]
    seats = ("Me", Seat("Mei", online=False))
    return State(online=True, room=room(*seats, watchers=watchers, your_name="Me"))


def test_watchers_are_listed_and_removed_by_name_or_number():
    assert typed(watched(), "watchers")[1:] == ["3. TV: watching", "4. Mei 2: plays next round"]
    assert typed(watched(), "remove tv") == typed(watched(), "踢 3") == Remove("TV")


@pytest.mark.parametrize(
    "line", ["give mei to mei 2", "give seat 2 4", "给座位 @Mei 给 @Mei 2", "席を渡す MeiをMei 2に"]
)
def test_a_seat_is_given_by_naming_both(line):
    assert typed(watched(), line) == requests.GiveSeat("Mei", "Mei 2")


def test_the_host_is_told_what_to_type_when_the_names_match(each_language):
    (line,) = seat_return_lines(watched())
    offered = re.search('["“「](.+)["”」]', line)[1]
    assert typed(watched(), offered) == requests.GiveSeat("Mei", "Mei 2")


def test_a_result_is_read_in_the_order_and_with_the_numbers_that_were_sent():
    placings = [
        Placing(1, "Bo", 1, [], 0, 0, 3),
        Placing(1, "Late", None, [], 0, 0, 3),
        Placing(3, "Al", 0, ["R9"], 9, 9, 40),
        Placing(4, "Gone", 2, ["W"], 50, 0, None),
    ]
    result = Result([1], [1], [], [], 0, [], 2, True, placings=placings, match=True)
    assert score_lines(result) == [
        "Final scores:",
        "1. Bo: 3 pts",
        "1. Late: 3 pts",
        "3. Al: 40 pts, +9 this round",
        "4. Gone: has left",
    ]
