import pytest
from msgspec.structs import replace

from tests.client.play.seated import Seated
from tests.client.text.positions import room, table
from tests.support.world import on_turn, simple_move
from uno_client.net.state import State
from uno_client.play.log import KEPT_ENTRIES, SPEECH_SECONDS, Topic
from uno_client.play.news import News
from uno_client.text.i18n import speaking
from uno_client.text.marked import Span
from uno_protocol import events, requests
from uno_protocol.messages import (
    Chat,
    History,
    Left,
    Notice,
    PastMove,
    Placing,
    Reaction,
    Refused,
    Result,
    Seat,
    Shown,
    Table,
)
from uno_protocol.refusals import Code, Refusal
from uno_protocol.settings import PRESETS, Rules

SEATS = (Seat("Me", tint=3), Seat("Mei", tint=5), Seat("Red", tint=7))


def news_of(*updates, clock=lambda: 0.0):
    state = State()
    news = News(state, clock)
    for update in updates:
        state.absorb(update, 0)
        news.hear(update)
    return news


def texts(lines):
    return [line.text for line in lines]


def test_a_set_is_one_line_with_its_cards_and_its_player_marked_in_any_language():
    laid = [events.Played(2, "R3"), events.Played(2, "B3"), events.Called(2)]
    news = news_of(room(*SEATS), table(events=laid))
    assert texts(news.log()) == ["Red played Red 3, Blue 3 and called UNO!"]
    with speaking("zh"):
        (line,) = news.log()
    assert line.text == "Red出了红3、蓝3并喊了 UNO！"
    marks = [span for span in line.text.spans if span != Span(span.text)]
    assert marks == [Span("Red", tint=7), Span("红3", "R"), Span("蓝3", "B")]


@pytest.mark.parametrize(
    ("preset", "announced"),
    [
        ("classic", []),
        ("party", ["House rules: Stacking (Same or higher), Seven-zero, Jump-in"]),
    ],
)
def test_the_deal_announces_the_house_rules(preset, announced):
    news = news_of(room(*SEATS, rules=PRESETS[preset]), table(events=[events.Dealt(0, None)]))
    assert texts(line for line in news.log() if line.kind is Topic.RULES) == announced


def test_a_phrase_is_read_in_each_players_language_and_shows_at_its_seat_for_a_moment():
    now = [0.0]
    news = news_of(room(*SEATS), Reaction("Mei", "thanks", 1), clock=lambda: now[0])
    assert news.latest()[0].sentence() == "Mei says: Thanks!"
    news.hear(room("Mei", "Me", "Red", you=1))
    with speaking("ja"):
        assert news.said_lately() == {0: "ありがとう！"}
    now[0] += SPEECH_SECONDS
    assert news.said_lately() == {}


def test_muting_hides_what_someone_said_and_says_until_it_is_undone():
    news = news_of(room(*SEATS), Chat("Mei", "one", 1), Chat("Watcher", "hi"))
    assert news.mutable() == ["Mei", "Red", "Watcher"]
    for name in ("Mei", "Me", "Nobody"):
        news.mute(name)
    news.hear(Chat("Mei", "two", 1))
    assert (news.muted, news.latest(), news.said_lately()) == ({"Mei"}, [], {})
    assert texts(news.log()) == ["hi"]
    news.mute("Mei", False)
    assert texts(news.log()) == ["one", "hi", "two"]


def test_a_past_move_is_told_of_whoever_sat_there_then():
    past = PastMove(1, ["Gone", "Me"], [events.Swapped(0, 1)])
    news = news_of(room(*SEATS), History([past, Chat("Mei", "old", 1)]))
    assert texts(news.log()) == ["Gone swapped hands with you", "old"]
    assert all(line.past for line in news.log()) and news.said_lately() == {}


def test_a_dropped_line_is_its_own_kind_of_news():
    (line,) = news_of(
        room("Me", Seat("Mei", ready=True)), room("Me", Seat("Mei", online=False))
    ).log()
    assert (line.text, line.kind) == ("Mei went offline", Topic.CONNECTION)


def test_a_challenged_hand_is_told():
    assert texts(news_of(room(*SEATS), Shown(1, ["W", "R5"])).log()) == ["Mei held: Red 5, Wild"]


def test_two_games_that_end_alike_are_both_told():
    won = Result([1], [1], ["Me", "Mei"], [["R5"], []], 5, [0, 5], 1, True, [0, 5], [1])
    game = room("Me", "Mei"), room("Me", "Mei", phase="over"), won
    assert texts(news_of(*game, *game).log()) == ["Mei won!"] * 2


def test_a_match_ended_early_names_its_leaders():
    (line,) = news_of(room(*SEATS), Notice("game_ended", ["Mei", "Red"], 141)).log()
    assert line.text == "The host ended the game. In the lead: Mei, Red, on 141."


def test_the_log_is_bounded_and_starts_afresh_in_another_room():
    news = news_of(room(*SEATS), *(Chat("Mei", str(n), 1) for n in range(KEPT_ENTRIES + 5)))
    assert texts(news.log(2)) == [str(KEPT_ENTRIES + 3), str(KEPT_ENTRIES + 4)]
    assert len(news.log()) == KEPT_ENTRIES
    news.mute("Mei")
    news.hear(Left("left"))
    assert texts(news.latest()) == ["You left the room."]
    news.hear(room(*SEATS))
    assert (news.log(), news.muted) == ([], set())


def test_a_player_who_comes_back_reads_everything_once(world):
    """There is more chat than the server keeps, and it repeats itself across the absence."""
    players = ann, bo = world.game("Ann", "Bo", preset="numbers", rules={"hand_size": 15})
    watcher, flaky = world.client("Cy"), world.client("Di")
    for spectator in (watcher, flaky):
        spectator.do(requests.Join("den", watch=True))

    def go_on(*lines):
        for line in lines:
            mover = on_turn(players)
            mover.do(simple_move(mover.state))
            world.wait(1)
            ann.do(requests.Say(line))

    go_on(*map(str, range(22)), "ha")
    flaky.drop()
    go_on("ha", "ha")
    flaky.connect().do(requests.Join("den", watch=True))
    logs = [texts(news_of(*client.heard).log()) for client in (watcher, flaky)]
    assert logs[0] == logs[1] and logs[0].count("ha") == 3
    world.play_round(players)
    bo.drop()
    bo.connect()
    assert [line.kind for line in news_of(*bo.heard).log()].count(Topic.RESULT) == 1


def test_stepping_through_a_setting_leaves_its_last_value_in_the_log():
    steps = [Rules(), Rules(hand_size=6), Rules(hand_size=5), Rules(hand_size=5, jump_in=True)]
    news = news_of(*(room(*SEATS, rules=rules) for rules in steps))
    assert texts(news.log()) == ["Cards dealt: 5", "Jump-in: On"]


def test_a_watcher_for_whom_no_seat_came_free_is_told():
    refusal = Refusal(Code.ROOM_FULL, limit=3)
    news = news_of(room(*SEATS, you=None, queued=True), Refused.of(refusal), room(*SEATS, you=None))
    assert texts(news.log()) == [str(refusal)]


def test_moves_do_not_push_out_chat_which_is_unread_until_it_is_seen():
    moves = [table(move=n, events=[events.Passed(1)]) for n in range(KEPT_ENTRIES + 1)]
    news = news_of(room(*SEATS), Chat("Mei", "hi", 1), Chat("Me", "yo", 0), *moves)
    assert texts(news.chat()) == texts(news.log())[:2] == ["hi", "yo"]
    assert "hi" not in texts(news.log(chat=False)) and news.unread == 1
    news.mark_read()
    assert news.unread == 0


def test_a_deal_takes_away_readiness_rule_edits_and_the_end_of_the_last_game(world):
    sam = Seated(world, "Sam")
    for request in (requests.Create("den"), requests.AddBot(), requests.Start(), requests.End()):
        sam.do(request)
    (bo := world.client("Bo")).do(requests.Join("den"))
    sam.do(requests.Configure(rules={"jump_in": True}))
    bo.do(requests.Ready(True))
    passing = {"The host ended the game.", "Jump-in: On", "Bo is ready"}
    lines = [line for line in sam.news.log() if line.text in passing]
    assert len(lines) == 3 and all(map(sam.news.is_current, lines))
    sam.do(requests.Start())
    assert passing.isdisjoint(sam.log()) and not any(map(sam.news.is_current, lines))
    assert "Bo joined" in sam.log()


def test_names_watchers_and_a_given_seat_are_told_as_what_they_are(world):
    (sam := Seated(world, "Sam")).do(requests.Create("den"))
    (bo := world.client("Bo")).do(requests.Join("den"))
    sam.news.mute("Bo")
    bo.do(requests.Rename("Bob"))
    world.client("Fan").do(requests.Join("den", watch=True))
    sam.do(requests.Lock(True))
    bo.drop()
    sam.do(requests.GiveSeat("Bob", "Fan"))
    assert sam.log() == [
        "Bo joined",
        "Bo is now called Bob",
        "Fan is watching",
        "The room is locked",
        "Still watching: Fan. You can remove them as you would a player.",
        "Bob went offline",
        "You gave the seat of Bob to Fan",
    ]
    assert "Bob" in sam.news.muted
    assert "gave your seat to someone else" in Seated(world, "Bo", bo.token).log()[0]


def test_a_page_that_comes_back_is_told_that_a_bot_played(world):
    sam, bo = world.game("Sam", "Bo", preset="numbers")
    bo.do(requests.StepAway())
    bo.drop()
    while not any(table.by_bot for table in sam.all(Table)):
        sam.do(simple_move(sam.state)) if sam.state.my_turn else world.wait(1)
    log = Seated(world, "Bo", bo.token).log()
    assert log[-1] == "A bot played for you while you were away"
    assert not any(line.startswith("You ") for line in log)


def test_a_corrected_result_is_no_news_and_a_leavers_bot_wins_nothing_for_them():
    result = Result([1], [1], ["Me", "Mei"], [[], []], 5, [0, 5], 1, False, game=1)
    vacated = [Placing(1, "Mei", 1, [], 0, 5, None, won_round=True)]
    updates = result, replace(result, scores=[9, 5]), replace(result, round=2, placings=vacated)
    assert texts(news_of(room(*SEATS, phase="between"), *updates).log()) == [
        "Mei won round 1 and scored 5 points",
        "A bot won round 2 and scored 5 points",
    ]


def test_a_namesake_is_told_how_to_get_the_seat_back_and_a_watcher_is_promised_none(world):
    _sam, mei = world.room("Sam", "Mei")
    mei.drop()
    (again := Seated(world, "Mei")).do(requests.Join("den", watch=True))
    again.news.hear(Notice("shutting_down"))
    assert again.log() == [
        "You are Mei 2 here. If Mei's seat is yours, ask the host for it.",
        "The server is shutting down.",
    ]
