import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from tests.client.tui.table.stage import ASCII, LOOKS, NAMES, SIZES, Stage, deck
from uno_client.text.i18n import LANGUAGES, set_language
from uno_client.text.suggestions import reason_text
from uno_client.text.tournaments import progress
from uno_client.tui import palettes
from uno_client.tui.table.card_guide import card_guide
from uno_client.tui.table.draw.canvas import Pen, cells, wrap
from uno_client.tui.table.input.keys import Intent
from uno_protocol import events
from uno_protocol.cards import sort_cards
from uno_protocol.messages import Chat, Notice, Reaction, Seat, Suggestion
from uno_protocol.settings import Rules
from uno_protocol.tournaments import Entrant, Tournament

HOSTILE = ["a[/b]z", "[@click=app.quit]x[/]", "\x1b[2Jx\u202e", "%s{0}", "👨‍👩‍👧", "山田太郎" * 5]
BUSY = [
    events.Played(1, "W+4", "B"),
    events.Drew(0, 4, "penalty"),
    events.Swapped(0, 1),
    events.Rotated(-1),
    events.Skipped(1),
]


def clickable_cards(canvas):
    gestures = (
        canvas.gesture_at(x, y) for y in range(canvas.height) for x in range(0, canvas.width, 3)
    )
    return {index for name, index in gestures if name is Intent.CARD}


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("count", [1, 7, 40])
@pytest.mark.parametrize("players", [2, 10])
def test_the_whole_hand_and_every_public_fact_are_in_view(size, count, players):
    stage = Stage(players, size=size).table(deck(count), turn=1)
    text = stage.text()
    assert clickable_cards(stage.canvas()) == set(range(count))
    for fact in ["B 5", " Blue ", "61", "»»»", "► Mei", "It is Mei's turn."]:
        assert fact in text
    assert ("14 played" in text) == (size[0] > 100)
    assert text.count("►") == 1 + text.count("━►")  # the turn, and the arrows on a Reverse
    for seat, area in enumerate(stage.seat_areas()):
        plate = " ".join(row[area.x : area.right] for row in text.split("\n")[area.y : area.bottom])
        name = NAMES[seat] if seat else "You"
        assert re.search(rf"{name}\b.*\b{stage.state.table.counts[seat]}\b", plate)


@pytest.mark.parametrize("size", [(80, 24), (30, 16)])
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
    stage, cards = Stage(look=look), sort_cards(deck(count))

    def hand(playable):
        return stage.table(deck(count), playable, turn=1).text().split("\n")[-9:-2]

    assert hand(cards[:1]) != hand([cards[0], cards[-1]])
    plain = hand([])
    stage.press("right")
    assert hand([]) != plain


@settings(max_examples=40)
@given(
    size=st.tuples(st.integers(1, 200), st.integers(1, 60)) | st.sampled_from(SIZES),
    players=st.integers(2, 10),
    count=st.integers(1, 100),
    look=st.sampled_from(LOOKS),
    you=st.sampled_from([0, None]),
    age=st.floats(0, 1),
    preset=st.sampled_from(["classic", "no_mercy", "flip"]),
)
def test_every_line_fills_any_window_exactly(size, players, count, look, you, age, preset):
    seats = [Seat(HOSTILE[seat % 6] + str(seat), online=seat % 2 == 0) for seat in range(players)]
    stage = Stage(players, size=size, look=look, you=you, seats=seats, preset=preset)
    pictures = [stage.text()]  # before the first table
    stage.tell(Chat(HOSTILE[5], " ".join(HOSTILE)))
    cards = ["W", *deck(count, preset)]
    busy = {"events": BUSY, "exposed": 1, "penalty": 14, "turn_ms": 9000, "wait": age}
    if preset == "flip":
        stage.table()
        busy |= {"side": "dark", "draw_back": "RS", "hand": {"backs": [cards] * players}}
    elif preset == "no_mercy":
        busy["events"] = [*BUSY, events.Drew(1, count, "roulette", until="G", cards=cards)]
    stage.table(cards, cards[::2], **busy)
    pictures.append(stage.text())
    stage.now += 1
    stage.press("w", "enter")
    pictures.append(stage.text())
    stage.finish([[], cards, *[["R1"]] * (players - 2)], final=count % 2, wait=age)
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
    cards = sort_cards({*deck(109), "WH"})[-count:]
    stage.table(cards, cards[::2], events=BUSY, turn_ms=9000, out=[2], wait=0.3)
    assert stage.text().isascii()
    stage.now += 1
    stage.press("w", "w", "enter")
    assert stage.text().isascii()
    stage.finish([[], list(cards), ["R1"], ["W"]])
    assert stage.text().isascii()
    assert stage.press("down").text().isascii()


def test_ascii_mode_leaves_what_people_write_alone():
    stage = Stage(2, look=ASCII, seats=[Seat("Sam"), Seat("马克·吐温")]).table()
    stage.tell(Chat("马克·吐温", "→ ★…", 1))
    assert "马克·吐温: → ★…" in stage.text() and "马克·吐温" in stage.plate(1)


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
    assert "Take over as host" in stage.text()
    stage.tell(Notice("saving_paused"))
    assert "!  Play is paused" in stage.text()


def test_a_still_table_needs_no_further_picture_and_a_timer_one_a_second():
    stage = Stage().table(events=BUSY)
    stage.canvas()
    assert stage.presenter.redraw_in is None
    assert "40 s" in stage.table(turn_ms=45_000, wait=5.25).text()
    assert stage.presenter.redraw_in == pytest.approx(0.76)


@pytest.mark.parametrize("motion", [True, False])
def test_without_motion_a_move_is_shown_at_once_and_keeps_its_stamps(motion):
    stage = Stage()
    stage.client.launch.preferences.motion = motion
    early = stage.table(events=BUSY, wait=0.1).text()
    assert (stage.presenter.redraw_in is not None) == motion
    stage.now += 5
    assert (early != stage.text()) == motion
    assert "SKIPPED" in stage.text()


def test_wide_text_wraps_between_characters_but_not_before_a_stop():
    lines = wrap(cells("抓住他。快点", Pen("")), 6)
    assert ["".join(cell[0] for cell in line) for line in lines] == ["抓住", "他。快", "点"]


def test_the_name_of_a_card_in_an_upper_row_points_up_to_it():
    stage = Stage().table(["R1"] * 29 + ["B2"], turn=1)
    assert "▲ Red 1" in stage.text()
    stage.press("end")
    assert "Blue 2" in stage.text() and "▲" not in stage.text()


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("players", [3, 10])
def test_what_is_said_shows_at_the_speakers_seat_for_a_moment(size, players):
    stage = Stage(players, size=size).table()
    stage.tell(Reaction("Ravi", "oops", 2))
    assert stage.text().count("Oops") == 2 and stage.presenter.redraw_in
    area, rows = stage.seat_areas()[2], stage.text().split("\n")
    assert "Oops" in "".join(row[area.x : area.right] for row in rows[area.y : area.bottom])
    stage.now += 5
    assert stage.text().count("Oops") == 1 and not stage.presenter.redraw_in


def test_a_name_has_its_players_colour_at_the_table_and_in_the_result():
    stage = Stage(2, seats=[Seat("Sam", tint=3), Seat("Mei", tint=7)]).table()
    for _ in range(2):
        x, y = stage.find("Mei")
        assert stage.canvas().rows[y][x][1] == palettes.DARK.players[7]
        stage.finish([[], ["R1"]])


def test_windows_terminals_default_size_gets_the_round_table():
    own, left, top, right = Stage(size=(120, 30)).seat_areas()
    assert left.x < own.x == top.x < right.x and top.y < left.y == right.y < own.y


def test_a_table_of_bots_does_not_say_bot_nine_times():
    seats = [Seat("Sam"), *(Seat(name, bot="easy") for name in NAMES[1:])]
    assert "bot" not in Stage(10, seats=seats).table().text()


@pytest.mark.parametrize("size", SIZES)
def test_the_chosen_cards_line_says_what_it_does_and_that_it_cannot_finish(size):
    stage = Stage(size=size).table(["R1", "BS"], ["BS"], hand={"no_finish": ["BS"]})
    assert "The next player loses the turn." in stage.text()
    assert "× not as your last card" in stage.text()
    assert stage.press("left").text().count("×") == 1


def test_a_deflection_is_offered_and_stamped():
    stage = Stage(rules=Rules(deflect=True)).table(playable=["BS"], penalty=2)
    assert "Send it on with a Skip or Reverse, or take 2." in stage.text()
    moved = [events.Played(1, "BR"), events.Reversed(-1), events.Deflected(1, 0, 2)]
    assert "+2 SENT ON" in stage.table(events=moved).text() and "SENT ON" in stage.plate(1)


@pytest.mark.parametrize("look", LOOKS)
def test_a_card_colour_or_phase_from_a_newer_server_is_shown_as_its_text(look):
    stage = Stage(look=look, rules=Rules(deck="flip", goal="teams"))
    moved = [events.Played(1, "P+9", "P"), events.Drew(2, 1, "whim")]
    stage.table(["R1", "R++", "ZAP", ""], ["ZAP"], top="P+9", color="P", events=moved, wait=0.1)
    stage.canvas()
    stage.now += 1
    assert all(words in stage.text() for words in ("+9", "++", "ZAP"))
    assert "AP" in stage.finish([[], ["ZAP"], [], []]).text()
    stage.change_room(phase="voting")
    assert "voting" in stage.text()


@pytest.mark.parametrize("width", [36, 74])
def test_the_help_pictures_this_rooms_cards_each_with_its_line(width):
    lines = [line.plain for line in card_guide(Rules(deck="swap"), LOOKS[0], width)]
    assert {cell_len(line) for line in lines} == {width}
    assert all(words in "".join(lines) for words in (" ⊘", "Swap Hands", "W ↔", "loses"))
    assert "Shuffle" not in "".join(lines)


@pytest.mark.parametrize("others", [3, 10])
def test_a_skip_says_so_on_any_card_with_room_for_the_word(others):
    assert "Skip" in Stage().table(["B3"] * others + ["BS"]).text()


@pytest.mark.parametrize("size", SIZES)
def test_moves_push_out_no_chat_and_it_is_marked_until_it_has_been_seen(size):
    stage = Stage(size=size).table(turn=1)
    stage.tell(Chat("Zoe", "pizza?"))
    for _ in range(30):
        stage.table(turn=1, events=[events.Played(1, "B5")])
    assert "Zoe: pizza?" in stage.text() and "Mei played" in stage.text()
    assert "1 unread" in stage.text() or size[0] < 80
    assert "unread" not in stage.press("left").text()
    for number in range(9):
        stage.tell(Chat("Zoe", f"line {number}"))
    assert "l 9 unread" in stage.press("left").text()


def test_only_a_player_who_called_wears_uno():
    stage = Stage().table(counts=[7, 1, 1, 4], events=[events.Called(2)]).table(counts=[7, 1, 1, 4])
    assert "UNO!" not in stage.plate(1) and "UNO!" in stage.plate(2)


@pytest.mark.parametrize("size", SIZES)
def test_a_suggestion_gives_its_reason(size):
    stage = Stage(size=size).table(playable=["B3", "W"])
    stage.tell(Suggestion(1, "play", ["B3"], reason="keeps_wild"))
    assert reason_text("keeps_wild").split()[-1] + "." in stage.text()


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("size", SIZES)
def test_at_a_tournaments_table_the_heat_the_time_and_the_place_are_in_view(size, code):
    set_language(code)
    stage = Stage(size=size, host=None).table()
    ranking = [Entrant("Sam", 123, 10.5, 0)] * 200
    stage.tell(Tournament("cup", "playing", 2, 3, 480_000, [], ranking, you=0, table=12))
    for finished in (False, True):
        assert all(part in stage.text() for part in progress(stage.state, stage.now))
        assert stage.presenter.redraw_in <= 1.01 and ("8:00" in stage.text()) != finished
        stage.finish([[], ["R1"], [], []], final=False)
