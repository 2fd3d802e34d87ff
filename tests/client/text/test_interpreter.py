import contextlib
import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.client.text.positions import MOVE, position, room, table
from uno_client.net.state import State
from uno_client.play.news import News
from uno_client.play.typed.interpreter import Interpreter
from uno_client.play.typed.turn_report import turn_report
from uno_client.text.cards import card_list, card_name, color_name
from uno_client.text.lobby_reports import standings_lines
from uno_client.text.parse.commands import LINE_LENGTH, VERBS, parse
from uno_client.text.parse.settings import read_new_room
from uno_client.text.parse.spelling import NearMiss, NotUnderstood, UnknownWords
from uno_protocol import requests
from uno_protocol.cards import CARDS, COLOR_OF
from uno_protocol.labels import clean
from uno_protocol.messages import Chat, Sheet, SheetRow, Standing, Standings, Total
from uno_protocol.refusals import Refusal
from uno_protocol.requests import AddBot, CallUno, Catch, Create, Draw, Join, Play, Remove
from uno_protocol.settings import Rules

EVERY_CARD = " ".join(CARDS)


def typed(state, *lines):
    """The request for the last line. Each line before it may have been met by a question."""
    interpreter = Interpreter(state, News(state))
    for line in lines[:-1]:
        with contextlib.suppress(NotUnderstood):
            interpreter.interpret(parse(line))
    return interpreter.interpret(parse(lines[-1]))


@pytest.mark.parametrize(
    ("card", "color", "lines"),
    [
        ("R5", None, "r5|R 5|red 5|5 red|5r|Ｒ５|play red five|p r5|play the red 5|RED-5|red5"),
        (
            "R5",
            None,
            "红5|紅5|出红5|出 红 5|红五|打红色5|出牌 红色的5|赤5|赤の5|あか５|赤5を出す|出す 赤5",
        ),
        ("GR", None, "gr|green reverse|rev g|绿反转|绿转|緑リバース|みどり りばーす"),
        ("RR", None, "rr|red r"),
        ("BS", None, "bs|blue skip|蓝跳过|蓝禁|青スキップ|ｱｵｽｷｯﾌﾟ"),
        (
            "Y+2",
            None,
            "y+2|+2 yellow|yellow draw two|draw 2 yellow|黄＋２|黄加二|黄色ドロー2|ドローツー 黄",
        ),
        ("W", "R", "wild red|w r|wr|red wild|万能 红|变色红|ワイルド 赤|Wild (Red)"),
        ("W+4", "B", "+4 blue|blue +4|w+4 b|wild +4 blue|wild draw four blue|draw 4 blue|b+4|w4b"),
        ("W+4", "B", "出+4蓝|万能+4 蓝色|加四 蓝|ワイルドドロー4 青|ドロー4 青|ドロフォー あお"),
        ("WS", "G", "ws g|shuffle green|shuffle wild green|洗牌 绿|シャッフルワイルド 緑"),
    ],
)
def test_a_card_is_understood_as_people_type_it(card, color, lines):
    for line in lines.split("|"):
        assert typed(position(EVERY_CARD), line) == Play(MOVE, card, color), line


def test_every_card_can_be_typed_as_it_is_shown(each_language):
    for card in CARDS:
        color = None if COLOR_OF[card] else "G"
        line = f"{card_name(card)} {color_name(color) if color else ''}"
        assert typed(position(EVERY_CARD), line) == Play(MOVE, card, color)


def test_the_commands_offered_on_a_turn_are_understood(each_language):
    state = position("RS", actions=["draw", "pass", "challenge"])
    offered = turn_report(state)[-1].replace("：", ":").partition(":")[2].split("/")
    kinds = [type(typed(state, line)).__name__ for line in offered]
    assert kinds == ["Play", "Draw", "Pass", "Challenge"]


@pytest.mark.parametrize("line", ["r5 uno", "UNO! r5", "uno play r5", "出红5uno", "赤5 ウノ"])
def test_the_call_goes_with_the_card(line):
    assert typed(position("R5 B1"), line) == Play(MOVE, "R5", uno=True)


def test_uno_before_the_next_to_last_card_goes_with_that_card():
    assert typed(position("R5 B1"), "uno", "r5").uno
    assert not typed(position("R5 B1"), "r5").uno
    assert typed(position("B1"), "uno") == CallUno(MOVE)


@pytest.mark.parametrize(
    ("lines", "target", "uno"),
    [
        (["r7 bruno"], 1, False),
        (["red 7 with BRU uno"], 1, True),
        (["出红7小红"], 2, False),
        (["红7 和小红换"], 2, False),
        (["赤7 Brunoと交換"], 1, False),
        (["r7 bot 2"], 3, False),
        (["r7 2"], 1, False),
        (["7", "小红"], 2, False),
        (["r7 uno", "4"], 3, True),
    ],
)
def test_a_swap_names_its_player(lines, target, uno):
    state = position("R7 B1", "R7", swaps=["R7"], targets=[1, 2, 3])
    assert typed(state, *lines) == Play(MOVE, "R7", target=target, uno=uno)


@pytest.mark.parametrize(
    ("line", "question", "answer", "play"),
    [
        ("5", "Which card: Red 5, Blue 5?", "blue", Play(MOVE, "B5")),
        ("red", "Which card: Red 5, Red 7?", "5", Play(MOVE, "R5")),
        ("+4", "Which colour", "绿", Play(MOVE, "W+4", "G")),
        ("+4", "Which colour", "b5", Play(MOVE, "B5")),
        ("+4", "Which colour", "wild red", Play(MOVE, "W", "R")),
        ("r7", "whom: 2 Bruno, 3 小红?", "bruno", Play(MOVE, "R7", target=1)),
        ("r7", "whom", "b5", Play(MOVE, "B5")),
    ],
)
def test_an_ambiguous_card_gets_a_question_that_the_next_line_answers(line, question, answer, play):
    state = position("R5 R7 B5 W W+4", swaps=["R7"], targets=[1, 2])
    with pytest.raises(NotUnderstood) as asked:
        typed(state, line)
    assert question in str(asked.value)
    assert typed(state, line, answer) == play


@pytest.mark.parametrize(
    "line",
    [
        *["play r3 b3", "r3,b3", "R3B3", "3r 3b", "red 3 and blue 3", "red, blue three", "r3\tb3"],
        *[
            "出 红3 蓝3",
            "出红3蓝3",
            "出红３，蓝３。",
            "红蓝3",
            "红三和蓝三",
            "赤3と青3を出す",
            "赤３、　青３",
        ],
    ],
)
def test_a_set_is_typed_with_or_without_commas_and_spaces(line):
    assert typed(position("R3 B3 G1 Y9"), line) == Play(MOVE, "R3", more=("B3",))


def test_a_set_keeps_its_order_its_copies_its_call_and_its_target():
    state = position("GR RR RR R7 B7", swaps=["R7", "B7"], targets=[1, 2])
    assert typed(state, "rr gr rr uno") == Play(MOVE, "RR", uno=True, more=("GR", "RR"))
    swap = Play(MOVE, "B7", target=1, more=("R7",))
    assert typed(state, "b7 r7 bruno") == typed(state, "b7 r7", "br") == swap
    with pytest.raises(NotUnderstood, match="Green Reverse that often"):
        typed(state, "gr gr")


@pytest.mark.parametrize(
    "lines",
    [
        "wh b 小红",
        "swap hands blue with 小红",
        "wh 3 blue",
        "出 换手 蓝 @小红",
        "とりかえっこ 青 小红と交換",
        "wh|blue|3",
        "wh 小红|蓝",
    ],
)
def test_swap_hands_takes_a_colour_and_a_player_in_either_order_or_when_asked(lines):
    state = position("WH R1 R2", swaps=["WH"], targets=[1, 2, 3])
    assert typed(state, *lines.split("|")) == Play(MOVE, "WH", "B", target=2)


def test_the_turn_offers_a_set_that_can_be_typed_and_marks_what_cannot_finish(each_language):
    state = position("RS BS GS", "RS", sets={"RS": ["BS", "GS"]}, no_finish=["RS", "BS", "GS"])
    report = turn_report(state)
    assert card_list(state.hand.no_finish) in report[2]
    offered = re.findall('["“「](.{8,})["”」]', "\n".join(report))[0]
    assert typed(state, offered) == Play(MOVE, "RS", more=("BS",))


def test_no_call_is_promised_where_the_rules_have_none():
    state = position("R5 B1")
    state.room = room("Me", "Bo", rules=Rules(uno_call=False))
    assert typed(state, "uno") == CallUno(MOVE)  # for the server to refuse
    assert "uno" not in " ".join(turn_report(state)).lower()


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
        ("pace fast|速度 快|pace 300 ms", requests.Configure(options={"bot_delay_ms": 300})),
        ("standings 2|排行２", requests.ListStandings(1)),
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
        Interpreter(state, news).interpret(parse(line))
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
    row = SheetRow(1, 2, ["Bo"], ["Al", "Bo", "Cy"], [-7, 7, 0], ["Cy"])
    state.sheet = Sheet([row], [Total("Bo", 0, 1, 7)])
    assert typed(state, "sheet") == [
        "Game 1, round 2: Bo won. Al -7, Bo +7. Cy won the match!",
        "Totals:",
        "Bo: games won 0, rounds won 1, points 7.",
    ]


def test_a_later_page_of_standings_has_its_ranks_and_the_readers_own_row():
    page = Standings([Standing("Al", 2, 1, 5, 21)], [], [], Standing("Me", 3, 3, 9, 1), None, 1, 2)
    assert [line[:11] for line in standings_lines(page)][1:] == [
        "21. Al: won",
        "1. Me: won ",
        "Page 2 of 2",
    ]


def test_no_move_is_offered_during_a_pause():
    state = position("R5")
    state.room = room("Me", "Bo", paused=True)
    assert turn_report(state) == []
    assert typed(state, "resume") == requests.Pause(False)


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
        ("timer 2 min", "can be: 0-3600"),
        ("standings 0", "A page"),
        ("explain", "Name a card"),
    ],
)
def test_an_incomplete_command_says_what_it_needs(line, reason):
    with pytest.raises(NotUnderstood, match=reason):
        typed(position("R5"), line)


def test_a_question_lapses_when_the_table_moves_on():
    state = position("R5 W")
    interpreter = Interpreter(state, News(state))
    with pytest.raises(NotUnderstood):
        interpreter.interpret(parse("wild"))
    state.table = table(move=MOVE + 1)
    with pytest.raises(NotUnderstood, match="Which card: Red 5"):
        interpreter.interpret(parse("red"))


def test_a_face_alone_plays_the_one_card_that_fits():
    assert typed(position("R5 B5", "R5"), "5") == Play(MOVE, "R5")
    assert typed(position("R5 B5", "B5", drawn="B5"), "play") == Play(MOVE, "B5")


@pytest.mark.parametrize(
    ("line", "guess"),
    [
        ("rde 5", "red 5"),
        ("play gren skpi", "green skip"),
        ("rad 5", "red 5"),
        ("darw", "draw"),
        ("plya r5", "play r5"),
        ("chalenge", "challenge"),
        ("チャレンシ", "チャレンジ"),
        ("rules patry", "party"),
        ("「出す 赤5」", "出す 赤5"),
        ("部屋お出る", "部屋を出る"),
    ],
)
def test_a_near_miss_gets_a_suggestion(line, guess):
    with pytest.raises(NearMiss, match=f'Did you mean "{guess}"') as miss:
        typed(position("R5"), line)
    assert parse(line).mended(miss.value)[:2] in (parse(guess)[:2], (parse(line).verb, guess))


@pytest.mark.parametrize("line", ["hello everyone", "good luck", "had fun", "well played"])
def test_chat_is_no_near_miss(line):
    with pytest.raises(UnknownWords, match="is no card or command"):
        typed(position("R5"), line)


@pytest.mark.parametrize(
    "line", ["出去", "摸鱼", "出红包", "出3个人", "打一把", "抓紧", "摸摸", "gone", "r55"]
)
def test_other_words_play_nothing(line):
    with pytest.raises(UnknownWords):
        typed(position(EVERY_CARD), line)


def test_play_alone_with_nothing_playable_says_so():
    with pytest.raises(NotUnderstood, match="no card that can be played"):
        typed(position("G5", ""), "出")


def test_a_stray_number_after_a_card_plays_nothing():
    with pytest.raises(NotUnderstood, match="swaps no hands"):
        typed(position("R5"), "r5 3")


def test_draw_2_takes_the_penalty_or_plays_the_card_and_asks_if_it_could_be_either():
    facing = table("R+2", penalty=2)
    assert typed(position("R5", "", on=facing), "draw 2") == Draw(MOVE)
    assert typed(position("B+2", on=facing), "摸两张") == Draw(MOVE)
    assert typed(position("R+2"), "draw two") == Play(MOVE, "R+2")
    with pytest.raises(NotUnderstood, match="To draw"):
        typed(position("B+2", on=facing), "ドロー2")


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


@pytest.mark.parametrize(
    ("rest", "create"),
    [
        ("", Create()),
        ("42", Create("42")),
        ("派对", Create(None, "party")),
        ("Party Time", Create("Party Time")),
        ("My Room classic teams", Create("My Room", "classic", {"teams": True})),
        ("numbers private", Create(None, "numbers", None, {"private": True})),
    ],
)
def test_a_new_rooms_id_is_what_comes_before_its_rules(rest, create):
    assert read_new_room(rest) == create


@given(st.lists(st.sampled_from([*VERBS, *CARDS, " ", "7", "²", "Bruno"]) | st.text(max_size=4)))
def test_any_line_gives_a_request_an_answer_or_a_reason(words):
    for state in (State(), position("R7 B5 W", swaps=["R7"], targets=[1, 2])):
        try:
            assert typed(state, "r7", "".join(words))
        except (NotUnderstood, Refusal) as error:
            assert clean(str(error)) == str(error)


@pytest.mark.parametrize("line", ["红7" * 77 + "红", "create " + "hand size 5 " * 80 + "z"])
def test_no_line_is_read_hundreds_of_times_over(line, monkeypatch):
    """QQ reads every group's lines in one process."""
    lengths, normalize = [], unicodedata.normalize
    state = position("R7 B5", names=[f"{number}{'蓝' * 15}" for number in range(10)])
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, s: lengths.append(len(s)) or normalize(form, s)
    )
    with contextlib.suppress(NotUnderstood):
        read_new_room(parse(line).rest) if line.startswith("create") else typed(state, line)
    assert 0 < sum(lengths) < 200 * LINE_LENGTH
