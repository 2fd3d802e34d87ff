import pytest
from rich.cells import cell_len
from textual.geometry import Size

from tests.client.tui.table.stage import ASCII, COLORLESS, LOOKS, SIZES, Stage, deck
from uno_client.text.i18n import LANGUAGES, _, set_language
from uno_client.text.prompts import what_now
from uno_client.tui.table.draw.card_art import MEDIUM, card_face
from uno_client.tui.table.draw.hand import lay_out_hand
from uno_client.tui.table.draw.layout import lay_out
from uno_protocol.events import Drew, Played, Skipped
from uno_protocol.messages import Notice

FACING_FOUR = {"penalty": 4, "hand": {"actions": ["draw", "challenge"]}}


def printed(card, size, look):
    return "".join(cell[0] for row in card_face(card, size, look) for cell in row)


def squeezed(text):
    return "".join(text.split())


@pytest.mark.parametrize(
    ("card", "words"),
    [
        ("RS", ["Skip", "跳过", "休み"]),
        ("RR", ["Rev", "反转", "逆順"]),
        ("W", ["Wild", "万能", "色変"]),
        ("WS", ["Mix", "洗牌", "混ぜ"]),
    ],
)
def test_a_word_on_a_card_follows_the_language_and_shrinks_with_the_card(card, words):
    for code, word in zip(LANGUAGES, words, strict=True):
        set_language(code)
        assert word in printed(card, MEDIUM, ASCII)
        assert word[0] in printed(card, Size(5, 3), ASCII)


@pytest.mark.parametrize("look", [ASCII, COLORLESS])
def test_a_large_card_has_its_full_name(look):
    set_language("ja")
    assert "ワイルド" in printed("W", Size(14, 10), look)


def test_a_chip_is_translated_too_and_its_mark_stands_beside_it():
    set_language("zh")
    stage = Stage(look=ASCII, size=(42, 30)).table(["R1"] * 39)
    assert "B跳*" in stage.table(["R1"] * 39 + ["BS"], events=[Drew(0, 1, "turn")]).text()


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("code", LANGUAGES)
def test_the_longest_prompts_and_their_keys_are_shown_whole(code, size):
    set_language(code)
    stage = Stage(size=size)
    for playable in ([], ["R+2"]):
        text = stage.table(playable=playable, turn_ms=99_000, **FACING_FOUR).text()
        timer = _("{seconds} s").format(seconds=94)
        text = squeezed(text.replace(timer, "").replace("━", "").replace("─", ""))
        assert squeezed(what_now(stage.state)) in text
        assert text.count(squeezed("x" + _("challenge"))) == 2  # offered, and in the bottom line
    stage.table(turn=1).tell(Notice("saving_paused"))
    assert squeezed(what_now(stage.state)) in squeezed(stage.text())


@pytest.mark.parametrize("size", SIZES[:2])
@pytest.mark.parametrize("look", LOOKS[::2])
def test_the_cursor_has_both_its_sides_on_the_last_card_of_a_row(size, look):
    stage = Stage(size=size, look=look)
    area = lay_out(Size(*size), 4, seated=True).hand
    for count in range(1, 61, 3):
        layout = lay_out_hand(area, count)
        stage.table(deck(count), turn=1).press("home", *["right"] * (layout.columns - 1))
        place = layout.place(layout.columns - 1, layout.columns - 1)
        row = stage.canvas().rows[place.bottom - 1]
        assert {cell[0] for cell in row[place.right - 1 :]} & set("┃▌#]"), count


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_bottom_line_and_the_piles_fit_a_phone(code):
    set_language(code)
    text = Stage(10, size=(42, 30)).table(deck(40), color=None, pile_count=100, penalty=24).text()
    assert {cell_len(line) for line in text.split("\n")} == {42}
    for words in (_("Any colour"), _("+{count} due"), "q " + _("leave")):
        assert words.format(count=24) in text


@pytest.mark.parametrize("size", SIZES[:2])
@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("players", [2, 3, 5, 6, 10])
def test_what_befalls_a_player_can_be_read_on_the_smallest_seat(code, size, players):
    set_language(code)
    stage = Stage(players, size=size, preset="classic")
    for changes, words in [
        ({"events": [Drew(1, 4, "bluff")]}, "+4"),
        ({"events": [Drew(1, 2, "caught")]}, "+2"),
        ({"events": [Skipped(1)]}, _("SKIPPED")),
        ({"events": [Played(1, "B5", jumped=True)]}, _("JUMP IN")),
        ({"exposed": 1}, _("CATCH!")),
    ]:
        assert words in stage.table(counts=[7] + [12] * (players - 1), **changes).plate(1)
