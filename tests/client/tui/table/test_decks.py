"""No Mercy and Flip at the table."""

import itertools

import pytest
from textual.geometry import Size

from tests.client.tui.table.stage import ASCII, COLORLESS, LOOKS, SIZES, Stage, deck
from uno_client.files.preferences import Preferences
from uno_client.tui.look import look_for
from uno_client.tui.table.card_guide import card_guide
from uno_client.tui.table.draw.card_art import BIG, FULL, MEDIUM, card_face
from uno_client.tui.table.input.keys import Gesture, Intent
from uno_protocol.cards import DARK_COLORS, sort_cards
from uno_protocol.events import Drew, Flipped, KnockedOut, Played
from uno_protocol.requests import NameColor, Pass, Play
from uno_protocol.settings import PRESETS

DARK = {"side": "dark", "colors": DARK_COLORS, "top": "P5", "color": "P", "draw_back": "G7"}
BACKS = [[], ["R1", "RS", "Y9", "G+1", "BF", "W", "W+2"], ["B4"], ["Y2"] * 15]


def dark_table(cards=("P1", "T2", "O3", "V4", "W"), playable=("P1", "W"), hand=None, **stage):
    return Stage(preset="flip", **stage).table(cards, playable, hand=hand, **DARK)


@pytest.mark.parametrize("preset", ["no_mercy", "flip"])
@pytest.mark.parametrize("look", [ASCII, COLORLESS])
@pytest.mark.parametrize("size", [FULL, BIG, MEDIUM, Size(5, 3), Size(3, 2), Size(3, 1)])
def test_no_two_cards_of_a_deck_look_alike_without_colour(preset, look, size):
    faces = PRESETS[preset].cards.faces
    drawn = {"".join(c[0] for row in card_face(card, size, look) for c in row) for card in faces}
    assert len(drawn) == len(faces)
    assert not look.ascii or "".join(drawn).isascii()


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize("term", ["xterm", "xterm-256color", "truecolor", "none"])
def test_the_dark_side_changes_the_table_in_any_terminal(monkeypatch, theme, term):
    monkeypatch.setenv("TERM", term)
    monkeypatch.setenv("COLORTERM", term)
    monkeypatch.setenv("NO_COLOR" if term == "none" else "OTHER", "1")
    stage = Stage(preset="flip", look=look_for(Preferences(theme=theme), ascii=False))
    light = stage.table(["R1"]).canvas()
    assert "Light side" in stage.text()
    dark = stage.table(["P1"], **DARK).canvas()
    assert light.rows[0][-1].paper != dark.rows[0][-1].paper
    assert "Dark side" in stage.text()


def test_a_flip_turns_the_cards_over_before_the_eye():
    stage = Stage(preset="flip").table(["R1"])
    events = [Played(1, "BF"), Flipped(1, "dark", "P5")]
    assert "T 2" not in stage.table(["T2"], events=events, wait=0, **DARK).text()
    stage.now += 0.4
    assert "T 2" in stage.text()


@pytest.mark.parametrize("size", SIZES[1:])
@pytest.mark.parametrize("look", LOOKS)
def test_with_four_players_every_back_can_be_read(size, look):
    text = dark_table(hand={"backs": BACKS}, size=size, look=look).text()
    assert all(back in text for back in ("R1", "Y9", "G+1", "W+2", "B4", "draw"))
    assert text.count(" 2") >= 15


@pytest.mark.parametrize("size", SIZES)
def test_with_ten_players_the_backs_are_a_key_away(size):
    stage = dark_table(hand={"backs": [[], *[["R1"]] * 9]}, players=10, size=size)
    assert "k backs" in stage.text()
    assert stage.press("k").handed_over == [Gesture(Intent.BACKS)]


def test_dark_colours_go_by_number_and_leave_their_letters_alone():
    stage = dark_table()
    assert [stage.press(key).cursor.card for key in "4231w"] == ["V4", "T2", "O3", "P1", "W"]
    stage.press("enter")
    assert all(words in stage.text() for words in ("1 Pink", "4 Violet"))
    stage.press("r", "t", "o")
    assert stage.handed_over == [Gesture(Intent.CHAT), Gesture(Intent.PREFERENCES)]
    assert stage.press("3").sent == [Play(1, "W", "O")]


def test_p_for_pink_does_not_keep_the_wild_that_was_drawn():
    stage = dark_table(playable=["W"], hand={"drawn": "W", "actions": ["pass"]})
    assert "by its number" in stage.press("enter", "p").text() and not stage.sent
    assert stage.press("escape", "p").sent == [Pass(1)]


@pytest.mark.parametrize(("size", "players"), list(itertools.product(SIZES, [4, 10])))
def test_a_stack_a_seat_in_danger_and_a_knock_out_show_beside_24_cards(size, players):
    stage, counts = Stage(players, preset="no_mercy", size=size), [24, 0, 21, *[5] * 7]
    cards, events = deck(24, "no_mercy"), [KnockedOut(1, 25)]
    stage.table(cards, counts=counts[:players], knocked_out=[1], penalty=16, events=events)
    assert "+16 due" in stage.text() and "OUT" in stage.plate(1)
    assert "21/25" in stage.plate(2) and "/25" not in stage.plate(3)
    canvas = stage.canvas()
    spots = itertools.product(range(0, canvas.width, 3), range(canvas.height))
    assert {Gesture(Intent.CARD, n) for n in range(24)} <= {canvas.gesture_at(*at) for at in spots}


def test_a_roulette_shows_its_cards_as_they_come_and_outlasts_the_next_move():
    drew = Drew(2, 3, "roulette", until="G", cards=["R1", "Y+4", "G9"])
    stage = Stage(preset="no_mercy").table(events=[drew], wait=0.2)
    assert " Y+4 " in stage.text() and " G9 " not in stage.text()
    assert " G9 " in stage.table(wait=1).text()
    stage.now += stage.presenter.redraw_in + 0.01
    assert " G9 " not in stage.text()


def test_a_roulette_does_not_outlast_its_seat():
    drew = Drew(3, 1, "roulette", until="G", cards=["G9"])
    stage = Stage(preset="no_mercy").table(events=[drew], wait=0.2)
    stage.change_room(seats=stage.room.seats[:2])
    assert " G9 " not in stage.text()
    assert " G9 " not in stage.table(wait=0).text()  # its deal was missed, as in a drop


def test_discard_all_shows_what_goes_with_it_before_a_click_plays_it():
    cards = sort_cards(["R1", "R2", "RD", "B3"])
    stage = Stage(preset="no_mercy").table(cards, ["R1", "RD"], hand={"takes": {"RD": cards[:2]}})
    stage.click("Drop")
    assert "Red 1, Red 2" in stage.text() and "R 2  ↓" in stage.text() and not stage.sent
    stage.click("Drop")
    assert stage.sent == [Play(1, "RD")]


def test_the_card_guide_has_both_sides():
    text = "".join(line.plain for line in card_guide(PRESETS["flip"], LOOKS[0], 74))
    assert all(words in text for words in ("Flip", "+5", "Skip Everyone", "Draw Colour"))


@pytest.mark.parametrize(
    ("keys", "color"), [(["enter"], "T"), (["4"], "V"), (["left", "enter"], "P")]
)
def test_a_colour_that_is_owed_is_asked_for_and_cannot_be_backed_out_of(keys, color):
    stage = dark_table(["P1", "T2", "T3"], [], hand={"actions": ["name_color"]})
    assert "► 2 Teal ◄" in stage.press("escape").text()
    assert stage.press(*keys).sent == [NameColor(1, color)]


def test_a_roulette_is_played_without_a_colour():
    stage = Stage(preset="no_mercy").table(["R1", "R2", "WC"], ["WC"])
    assert stage.press("enter").sent == [Play(1, "WC")]
