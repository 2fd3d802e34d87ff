"""Names, watchers, and seats given back."""

import pytest

from tests.client.tui.rooms import hosting
from uno_client.files.preferences import load_preferences
from uno_client.net.connection import Connection
from uno_client.net.transports import TcpRoute
from uno_protocol.requests import End, Join, Start


@pytest.mark.parametrize("playing", [False, True])
async def test_one_key_gives_a_seat_back_to_a_player_of_the_same_name(
    server, friend, room, playing
):
    async with hosting(server, friend, room) as (mei, _ravi):
        lost = Connection(TcpRoute(server.address), "Ada")
        await lost.open()
        await lost.ask(Join(room))
        if playing:
            await mei.app.client.ask(Start())
        await lost.close()
        ada = await friend("Ada", Join(room, queue=playing))
        await mei.sees("a Give Ada 2 their old seat")
        mei.press("a")
        await mei.until(lambda: ada.state.room.you == 2 and ada.state.my_name == "Ada")
        await mei.until(lambda: not mei.shows("Give Ada's"))


async def test_a_player_corrects_their_name_and_is_told_why_one_will_not_do(server, friend, room):
    async with hosting(server, friend, room) as (mei, ravi):
        mei.press("1")
        await mei.click("Change my name")
        await mei.sees("What should the others call you?")
        mei.type(" ")
        await mei.sees("A name")
        mei.type("芽衣")
        await mei.until(lambda: ravi.state.room.seats[0].name == load_preferences().name == "芽衣")


async def test_the_host_sees_who_watches_or_waits_and_removes_them(server, friend, room):
    async with hosting(server, friend, room) as (mei, _ravi):
        zoe = await friend("Zoe", Join(room, watch=True))
        await mei.sees("Zoe (watching)")
        await mei.app.client.ask(Start())
        await friend("Tom", Join(room, queue=True))
        await mei.reaches("TableScreen")
        mei.press("m")
        await mei.click("Players")
        await mei.sees("Zoe watching", "Tom plays next round")
        await mei.click("Zoe   ")
        await mei.click("Remove Zoe")
        await mei.sees("cannot join this room again")
        await mei.click("Remove Zoe")
        await mei.until(lambda: zoe.state.room is None)


async def test_that_a_game_was_ended_is_not_said_over_the_next(server, friend, room):
    async with hosting(server, friend, room) as (mei, _ravi):
        for request in (Start(), End()):
            await mei.app.client.ask(request)
        await mei.until(lambda: mei.place == "WaitingRoom" and mei.app.screen.query("Toast"))
        await mei.app.client.ask(Start())
        await mei.reaches("TableScreen")
        assert not mei.app._notifications
