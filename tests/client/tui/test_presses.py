"""A key or a click does only what was showing. `textual_client` restores the seconds set here."""

import pytest
from textual import events

from tests.client.tui.rooms import in_a_game
from tests.support.textual_client import textual_client
from uno_client.tui.terminal import presses
from uno_protocol.requests import Create, End, Leave, ListRooms


def pressed(key, at):
    event = events.Key(key, key if len(key) == 1 else None)
    event.time = at
    return event


@pytest.mark.parametrize(
    ("keys", "gap", "meant"),
    [
        (["enter"] * 2, 0.2, 1),
        (["enter"] * 9, 0.2, 1),  # held down
        (["enter"] * 2, 0.4, 2),
        (["escape"] * 2, 0.2, 1),
        (["q"] * 2, 0.2, 1),
        (["enter", "down", "enter"], 0, 3),
        (["down"] * 3, 0, 3),
    ],
)
def test_a_double_press_is_one_unless_it_only_moves(keys, gap, meant):
    judge = presses.Presses()
    assert sum(judge.is_meant(pressed(key, gap * n), None) for n, key in enumerate(keys)) == meant


@pytest.mark.parametrize("how", ["r", "enter", "click"])
async def test_ready_twice_is_ready(server, friend, room, how):
    await friend("Ravi", Create(room))
    async with textual_client(address=server.address, room=room) as mei:
        await mei.sees("I am ready")
        presses.SETTLE_SECONDS = 60
        for _ in range(2):
            await mei.click("eady") if how == "click" else mei.press(how)
            await mei.settles()
            await mei.app.client.ask(ListRooms())
            await mei.sees("Not ready after all")
        assert mei.state.room.seats[1].ready


async def test_a_double_press_opens_a_dialog_and_does_not_close_it_again():
    async with textual_client(settle=60) as mei:
        await mei.click("? help", times=2)  # which lies outside the dialog
        await mei.pilot.pause()
        assert mei.in_dialog
        mei.press("escape", "?", "?")
        await mei.settles()
        await mei.pilot.pause()
        assert mei.in_dialog


async def test_a_key_for_the_table_does_nothing_on_the_screen_that_took_its_place(
    server, friend, room
):
    async with in_a_game(server, friend, room) as (mei, ravi):
        presses.SETTLE_SECONDS = 60
        await ravi.ask(End())
        await mei.sees("I am ready")
        mei.press("enter", "r")
        await mei.settles()
        await mei.app.client.ask(ListRooms())
        assert not mei.state.room.seats[1].ready


async def test_enter_joins_no_room_that_has_just_slid_under_the_cursor(server, friend, room):
    await friend("Ada", Create(f"b{room}"))
    first = await friend("Ravi", Create(f"a{room}"))  # the newest is listed first
    async with textual_client(address=server.address) as mei:
        await mei.sees(f"► a{room}")
        await first.ask(Leave())
        await mei.sees(f"► b{room}")
        presses.SETTLE_SECONDS = 60
        mei.press("enter")
        await mei.settles()
        await mei.app.client.ask(ListRooms())
        assert mei.state.room is None


async def test_quick_clicks_on_an_arrow_each_raise_a_number():
    async with textual_client() as mei:
        mei.press("b")
        await mei.sees("How many")
        presses.SETTLE_SECONDS = 60
        y, line = next(row for row in enumerate(mei.text().split("\n")) if "How many" in row[1])
        mei.click_at(line.rindex("►"), y, times=2)
        await mei.until(lambda: mei.app.launch.preferences.bots == 5)
