import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from rich.cells import cell_len

from tests.client.tui.table.stage import NAMES, Stage
from uno_client.tui import palettes
from uno_client.tui.look import Look
from uno_client.tui.table.draw.canvas import Pen, cells, wrap
from uno_protocol import events
from uno_protocol.cards import CARDS, DECKS
from uno_protocol.messages import Chat, Notice, Result, Seat
from uno_protocol.settings import Rules

SIZES = [(42, 30), (80, 24), (160, 48)]
ASCII = Look(palettes.DARK, ascii=True)
COLORLESS = Look(palettes.colorless(palettes.DARK_16), colorless=True, shades=False)
LOOKS = [Look(palettes.DARK), Look(palettes.LIGHT_16, shades=False), ASCII, COLORLESS]
HOSTILE = ["a[/b]z", "[@click=app.quit]x[/]", "\x1b[2Jx\u202e", "%s{0}", "👨‍👩‍👧", "山田太郎" * 5]
BUSY = [
    events.Played(1, "W+4", "B"),
    events.Drew(0, 4, "penalty"),
    events.Swapped(0, 1),
    events.Rotated(-1),
    events.Skipped(1),
]


def deck(count):
    return random.Random(count).sample(DECKS["shuffle"], count)


def clickable_cards(canvas):
    commands = (
        canvas.command_at(x, y) for y in range(canvas.height) for x in range(0, canvas.width, 3)
    )
    return {index for name, index in commands if name == "card"}


def finish(stage, hands, **changes):
    names = [seat.name for seat in stage.room.seats]
    stage.change_room(phase="over")
    result = Result([0], [0], names, hands, 77, [77] + [5] * (len(names) - 1), 1, True)
    stage.tell(replace(result, **changes))


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("count", [1, 7, 19, 40])
@pytest.mark.parametrize("players", [2, 10])
def test_the_whole_hand_and_every_public_fact_are_in_view(size, count, players):
    stage = Stage(players, size=size).table(deck(count), turn=1)
    text = stage.text()
    assert clickable_cards(stage.canvas()) == set(range(count))
    for fact in ["B 5", " Blue ", "61", "14 played", "►►►", "► Mei", "It is Mei's turn."]:
        assert fact in text
    for seat, area in enumerate(stage.seat_areas()):
        plate = " ".join(row[area.x : area.right] for row in text.split("\n")[area.y : area.bottom])
        name = NAMES[seat] if seat else "You"
        assert re.search(rf"{name}\b.* {stage.state.table.counts[seat]}\b", plate)


@pytest.mark.parametrize("size", [*SIZES, (30, 16)])
def test_each_of_a_hundred_cards_can_be_brought_into_view_and_played(size):
    stage = Stage(10, size=size).table(deck(100))
    for index in range(100):
        if index % 11 == 0:
            assert index in clickable_cards(stage.canvas())
        stage.press("enter", "right")
    assert sorted(play.card for play in stage.sent) == sorted(deck(100))


@pytest.mark.parametrize("count", [7, 19, 40, 100])
@pytest.mark.parametrize("look", LOOKS)
def test_playable_cards_and_the_cursor_show_without_colour(count, look):
    stage, last = Stage(look=look), max(deck(count), key=CARDS.index)

    def hand(playable):
        return stage.table(deck(count), playable, turn=1).text().split("\n")[-9:-2]

    plain = hand([])
    assert hand([last]) != plain
    stage.press("right")
    assert hand([]) != plain


@settings(max_examples=120)
@given(
    size=st.tuples(st.integers(1, 200), st.integers(1, 60)) | st.sampled_from(SIZES),
    players=st.integers(2, 10),
    count=st.integers(1, 100),
    look=st.sampled_from(LOOKS),
    you=st.sampled_from([0, None]),
    age=st.floats(0, 1),
)
def test_every_line_fills_any_window_exactly(size, players, count, look, you, age):
    seats = [Seat(HOSTILE[seat % 6] + str(seat), online=seat % 2 == 0) for seat in range(players)]
    stage = Stage(players, size=size, look=look, you=you, seats=seats, preset="classic")
    pictures = [stage.text()]  # before the first table
    stage.tell(Chat(HOSTILE[5], " ".join(HOSTILE)))
    cards = ["W", *deck(count)]
    stage.table(cards, cards[::2], events=BUSY, exposed=1, penalty=4, turn_ms=9000, wait=age)
    pictures.append(stage.text())
    stage.now += 1
    stage.press("w", "enter")
    pictures.append(stage.text())
    finish(stage, [[], cards, *[["R1"]] * (players - 2)])
    stage.now += age
    for picture in [*pictures, stage.text()]:
        assert [cell_len(line) for line in picture.split("\n")] == [size[0]] * size[1]
        assert not set(picture) & set("\x1b\u202e\u200d")


@pytest.mark.parametrize("words", HOSTILE[:2] + HOSTILE[3:4])
def test_markup_in_names_and_chat_is_shown_as_typed(words):
    stage = Stage(2, size=(160, 48), seats=[Seat("Sam"), Seat(words)]).table(exposed=1)
    stage.tell(Chat("Mei", words))
    assert f"Mei: {words}" in stage.text()
    assert f"{words} forgot UNO" in stage.text()


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("count", [7, 13, 54])
def test_ascii_mode_draws_only_ascii(size, count):
    stage = Stage(4, size=size, look=ASCII, rules=Rules(teams=True, goal="points"))
    cards = CARDS[-count:]
    stage.table(cards, cards[::2], events=BUSY, turn_ms=9000, out=[2], wait=0.3)
    assert stage.text().isascii()
    stage.now += 1
    stage.press("w", "w", "enter")
    assert stage.text().isascii()
    finish(stage, [[], list(cards), ["R1"], ["W"]])
    stage.now += 1
    assert stage.text().isascii()


@pytest.mark.parametrize(("bluffs", "marked"), [("returns", True), ("free", False)])
def test_a_bluff_is_marked_only_where_it_can_be_challenged(bluffs, marked):
    stage = Stage(rules=Rules(draw_four_bluff=bluffs))
    stage.table(["B1", "B2", "W+4"], ["B1", "W+4"], hand={"bluff": True}).press("end")
    assert ("bluff" in stage.text()) == marked


@pytest.mark.parametrize("size", SIZES)
def test_facing_a_four_tells_both_risks_and_both_keys(size):
    stage = Stage(size=size).table(penalty=4, turn_ms=9000, hand={"actions": ["draw", "challenge"]})
    for words in ["+4 due", "if bluffing", "draw 6.", " d  take 4", " x  challenge"]:
        assert words in stage.text()


def test_a_drawn_card_is_marked_as_new():
    stage = Stage().table(["R1", "R2"]).table(["R1", "R2", "B9"], ["B9"], events=BUSY[1:2])
    assert "B 9  ★" in stage.text() and "Blue 9 · new" in stage.text()


def test_seats_show_partners_places_and_who_is_absent():
    seats = [
        Seat("Sam", team=0),
        Seat("Mei", online=False, team=1),
        Seat("Ravi", away=True, team=0),
        Seat("Ada", bot="easy", team=1),
    ]
    text = Stage(seats=seats).table(out=[3]).text()
    for mark in ["♥ Ravi", "offline", "away", "bot", "#1"]:
        assert mark in text
    assert "♥ Mei" not in text


def test_paused_saving_and_an_idle_host_are_announced():
    stage = Stage(host=1, host_idle=True).table(turn=1)
    assert "The host is away" in stage.text()
    stage.tell(Notice("saving_paused"))
    assert "!  Play is paused" in stage.text()


def test_a_still_table_needs_no_further_picture_and_a_timer_one_a_second():
    stage = Stage().table(events=BUSY)
    stage.canvas()
    assert stage.presenter.good_for is None
    assert "40 s" in stage.table(turn_ms=45_000, wait=5.25).text()
    assert stage.presenter.good_for == pytest.approx(0.76)


@pytest.mark.parametrize("motion", [True, False])
def test_without_motion_a_move_is_shown_at_once_and_keeps_its_stamps(motion):
    stage = Stage()
    stage.session.launch.preferences.motion = motion
    early = stage.table(events=BUSY, wait=0.1).text()
    assert (stage.presenter.good_for is not None) == motion
    stage.now += 5
    assert (early != stage.text()) == motion
    assert "SKIPPED" in stage.text()


@pytest.mark.parametrize("size", SIZES)
def test_the_result_shows_the_winner_the_cards_left_and_the_scores(size):
    seats = [Seat(name, wins=8) for name in NAMES[:10]]
    stage = Stage(10, size=size, preset="classic", seats=seats).table([], turn=None, over=True)
    finish(stage, [[], *[["G+2"] * 9] * 9], final=False)
    stage.now += 5
    first = stage.text()
    stage.press(*["down"] * 30)
    assert "You won round 1 and scored 77 points" in first and "To 500" in first
    assert re.search(r"1 Sam ★.* 77 +8", first)
    assert re.search(r"10 Zed.* 180 .* 5 +8", stage.text())
    assert stage.text().count("+2") >= 9 * 8


def test_wide_text_wraps_between_characters_but_not_before_a_stop():
    lines = wrap(cells("抓住他。快点", Pen("")), 6)
    assert ["".join(cell[0] for cell in line) for line in lines] == ["抓住", "他。快", "点"]


def test_the_name_of_a_card_in_an_upper_row_points_up_to_it():
    stage = Stage().table(["R1"] * 29 + ["B2"], turn=1)
    assert "▲ Red 1" in stage.text()
    stage.press("end")
    assert "Blue 2" in stage.text() and "▲" not in stage.text()


def test_the_winner_of_a_match_is_shown_with_the_total_and_not_the_last_round():
    stage = Stage(2, preset="classic").table([], turn=None, over=True)
    finish(stage, [[], ["R1"]], scores=[512, 40], round=6)
    assert "512 points" in stage.text()
