"""What a terminal shows, read by an emulator from the very bytes that the table writes."""

import random

import pyte
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from rich.color import ColorSystem
from textual.drivers.headless_driver import HeadlessDriver

from tests.client.tui.table.stage import Stage
from tests.client.tui.table.table_app import TableApp
from tests.support.textual_client import textual_client, until
from uno_client.tui.look import Look
from uno_client.tui.palettes import DARK_256, LIGHT, LIGHT_256
from uno_client.tui.table.draw.canvas import Canvas, Pen, cells
from uno_client.tui.table.repaint import CanvasView, repaint
from uno_protocol.events import Drew, Played
from uno_protocol.messages import Chat
from uno_protocol.requests import Create, Draw, Play, Start
from uno_server.engine import apply, deal, hand_of, table_of


class Emulator:
    def __init__(self, width, height):
        self.screen = pyte.Screen(width, height)
        self.feed = pyte.Stream(self.screen).feed

    def differences(self, canvas, rows=None):
        found = []
        for y in rows or range(canvas.height):
            for x, (character, ink, paper, bold) in enumerate(canvas.rows[y]):
                cell = self.screen.buffer[y][x]
                shown = (cell.data, cell.bg, *((cell.fg, cell.bold) if character != " " else ()))
                wanted = (character, paper[1:].lower(), ink[1:].lower(), bold)[: len(shown)]
                if character and shown != wanted:
                    found.append((x, y, shown, wanted))
        return found


def escapes(before, after):
    return repaint(before, after, range(after.height), ColorSystem.TRUECOLOR)


COLORS = st.sampled_from(["#102030", "#405060", "#708090"])
STROKES = st.tuples(
    st.integers(-1, 15),
    st.integers(0, 1),
    st.builds(
        cells, st.text("a b▀摸牌", max_size=8), st.builds(Pen, COLORS, COLORS, st.booleans())
    ),
)


@settings(max_examples=80)
@given(st.lists(st.lists(STROKES, max_size=4), min_size=2, max_size=4))
def test_a_repaint_turns_any_picture_into_the_next(pictures):
    emulator, before = Emulator(16, 2), Canvas(16, 2, "#000001")
    for strokes in pictures:
        after = Canvas(16, 2, "#102030")
        for stroke in strokes:
            after.put(*stroke)
        emulator.feed(escapes(before, after))
        assert emulator.differences(after) == []
        before = after


async def test_the_terminal_shows_the_canvas_through_moves_chat_a_toast_and_a_dialog(monkeypatch):
    monkeypatch.setattr("textual.constants.COLOR_SYSTEM", "truecolor")
    emulator, palettes = Emulator(80, 24), iter([LIGHT, DARK_256, LIGHT_256])

    written = []

    class Driver(HeadlessDriver):
        is_headless = False

        def write(self, text):
            written.append(text)
            emulator.feed(text)

    stage = Stage().table(playable=["B3"])
    app = TableApp(stage)
    app.driver_class = Driver
    async with app.run_test(headless=False, size=(80, 24), notifications=True) as pilot:
        view = app.screen.query_one(CanvasView)

        async def wrong(rows=None):
            await pilot.pause()
            await pilot.pause()
            return emulator.differences(view.canvas, rows)

        async def survives_a_change_beneath(words):
            await wrong()
            view.show(stage.presenter.picture(stage.size, Look(next(palettes))))  # every cell
            await wrong()
            return words in "".join(emulator.screen.display)

        assert await wrong() == []
        written.clear()
        stage.table(turn=1)  # which also changes the window's title
        assert await wrong() == [] and "Room" not in "".join(written)
        await pilot.press("right", "t")
        stage.table(["R1", "B3"], turn=1, top="G+2", color="G", events=[Played(0, "G+2")], wait=0.1)
        stage.tell(Chat("Mei", "快点, 山田", 1))
        assert await wrong(range(23)) == []
        stage.now += 9
        assert await survives_a_change_beneath("Say something")
        await pilot.press("escape")
        app.notify("Saved")
        assert await survives_a_change_beneath("Saved")
        app.clear_notifications()
        await pilot.press("o")
        assert await survives_a_change_beneath("Dialog")
        await pilot.press("x")
        view.show(stage.canvas())
        await wrong()
        written.clear()
        stage.tell(Chat("Mei", "Hurry", 1))
        await wrong()
        assert "Hurry" in "".join(emulator.screen.display) and "Room" not in "".join(written)
        app.pop_screen()
        stage.table(["R1", "B3", "Y4"], ["Y4"], events=[Drew(0, 1, "turn")], color="Y")
        await pilot.press("left")
        assert await wrong() == []


def bytes_of_each_move(size, hand_size, moves, seed=1):
    """Of a real round, motion included."""
    chance, stage = random.Random(seed), Stage(size=size)
    round, events = deal(stage.room.rules, 4, 0, chance.shuffle)
    round.hands[0] += [round.draw_pile.pop() for _ in range(hand_size - 7)]
    shown, sizes = None, []
    while not round.over and len(sizes) <= moves:
        stage.tell(hand_of(round, 0))
        stage.tell(replace(table_of(round, len(sizes), events), turn_ms=None))
        sizes.append(0)
        while True:
            before, shown = shown, stage.canvas()
            sizes[-1] += len(escapes(before or shown, shown).encode())
            if not stage.presenter.redraw_in:
                break
            stage.now += stage.presenter.redraw_in
        playable = hand_of(round, round.turn).playable
        action = Play(0, chance.choice(playable), "R", uno=True) if playable else Draw(0)
        events = apply(round, round.turn, action)
    return sizes[1:]


@pytest.mark.parametrize("hand_size", [7, 40])
def test_a_move_takes_under_four_kilobytes_on_average_and_a_slow_line_keeps_up(hand_size):
    sizes = bytes_of_each_move((80, 24), hand_size, moves=12)
    assert sum(sizes) / len(sizes) < 4000
    assert max(sizes) < 256_000 / 8 * 0.9 / 4  # a quarter of the time between two bots' moves


async def test_nothing_in_the_app_repaints_the_whole_table_for_a_move(server, friend, room):
    create = Create(room, "numbers", options={"turn_seconds": 0})
    ravi = await friend("Ravi", create)
    async with textual_client(address=server.address, room=room) as mei:
        await until(lambda: len(ravi.state.room.seats) == 2)
        await ravi.ask(Start())
        await mei.reaches("TableScreen")
        await mei.pilot.pause(0.1)
        repainted = []
        mei.app._display = lambda _screen, update: repainted.extend(filter(None, [update]))
        for move in range(ravi.state.table.move, ravi.state.table.move + 2):
            mover = ravi if ravi.state.my_turn else mei.app.client
            await mover.ask(Draw(move))
            await until(lambda m=move: ravi.state.table.move == mei.state.table.move == m + 1)
        await mei.pilot.pause(0.1)
        assert repainted == []
