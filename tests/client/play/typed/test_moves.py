"""Typed moves, and the questions that complete them."""

import pytest
from msgspec.structs import replace

from tests.client.play.typed.lines import CARDS, EVERY_CARD, interpreter_for, typed
from tests.client.text.positions import MOVE, position, room, table
from uno_client.text.cards import card_name, color_name
from uno_client.text.parse.commands import parse
from uno_client.text.parse.spelling import NotUnderstood
from uno_protocol.cards import color_of
from uno_protocol.events import Played, Swapped
from uno_protocol.messages import Seat
from uno_protocol.requests import Back, CallUno, Draw, Play
from uno_protocol.settings import Rules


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
        color = None if color_of(card) else "G"
        line = f"{card_name(card)} {color_name(color) if color else ''}"
        assert typed(position(EVERY_CARD), line) == Play(MOVE, card, color)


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
    state.room = replace(state.room, rules=Rules(deck="swap"))
    assert typed(state, *lines.split("|")) == Play(MOVE, "WH", "B", target=2)


def test_a_question_lapses_when_the_table_moves_on():
    state = position("R5 W")
    interpreter = interpreter_for(state)
    with pytest.raises(NotUnderstood):
        interpreter.interpret(parse("wild"))
    state.table = table(move=MOVE + 1)
    with pytest.raises(NotUnderstood, match="Which card: Red 5"):
        interpreter.interpret(parse("red"))


def test_a_face_alone_plays_the_one_card_that_fits():
    assert typed(position("R5 B5", "R5"), "5") == Play(MOVE, "R5")
    assert typed(position("R5 B5", "B5", drawn="B5"), "play") == Play(MOVE, "B5")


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


def moved_on(state, interpreter, cards, *events):
    """Another player has moved, and left this one with `cards`."""
    state.hand = replace(state.hand, cards=cards.split(), playable=cards.split())
    state.table = table(move=MOVE + 1, events=events)
    interpreter.hear(state.table)


def test_an_early_call_survives_a_swap():
    state = position("R5 B1", "", actions=[])
    interpreter = interpreter_for(state)
    interpreter.interpret(parse("uno"))
    moved_on(state, interpreter, "R8 G2", Played(1, "R7"), Swapped(1, 0))
    assert interpreter.interpret(parse("r8")) == Play(MOVE + 1, "R8", uno=True)


def test_a_line_that_a_jump_in_has_just_overtaken_is_held_unless_a_script_typed_it():
    def draw(*, waited=False, **options):
        state = position("R5 B1")
        interpreter = interpreter_for(state, **options)
        moved_on(state, interpreter, "R5 B1", Played(3, "R+2"))
        if waited:
            interpreter.note_seen()
        return interpreter.interpret(parse("draw"))

    assert draw(scripted=True) == draw(waited=True) == Draw(MOVE + 1)
    with pytest.raises(NotUnderstood, match="changed just now"):
        draw()


async def test_a_move_takes_the_seat_back_from_a_bot_and_is_then_made():
    state, asked = position("R5", names=(Seat("Me", away=True), "Bo")), []

    async def ask(request):
        asked.append(request)
        state.room = room("Me", "Bo")

    await interpreter_for(state).carry_out(parse("r5"), ask)
    assert asked == [Back(), Play(MOVE, "R5")]
