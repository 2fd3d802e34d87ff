import pytest
from msgspec.structs import replace

from tests.client.tui.rooms import hosting
from tests.support.server_process import ServerProcess
from tests.support.textual_client import textual_client
from uno_client.files.preferences import load_preferences
from uno_client.tui.messages import Updated
from uno_protocol.messages import Seat
from uno_protocol.requests import AddBot, Configure, Create, Join, Ready, Remove, Say, Start

HOSTILE = ["a[/b]z", "[@click=app.quit]x[/]"[:20], "%s{0}", "名" * 20, "👨‍👩‍👧‍👦"]


async def test_the_host_sets_the_rules_which_are_explained_and_remembered(server, room):
    async with textual_client(address=server.address, room=room) as mei:
        await mei.sees("Start the game")
        await mei.click("◄     Standard")
        await mei.sees("Rules: Flip")
        mei.press("down", "down")
        await mei.sees("► Deflecting")
        mei.press("right")
        await mei.sees("Flip + 1 change", "►•Deflecting", "House rules")
        await mei.until(lambda: load_preferences().rules == {"deflect": True})
        assert load_preferences().preset == "flip"
        mei.press("home")
        await mei.sees("► Preset", " •Deflecting")
        assert mei.text().index("Stacking") < mei.text().index("•Deflecting")  # where it stood
        assert not mei.shows("Two-sided cards: a Flip")  # which describes only the preset

        mei.press("end", "enter")  # the last row: Private
        await mei.until(lambda: mei.state.room.options.private)
        await mei.sees(f"--room {mei.state.room.room}")


async def test_the_host_adds_removes_locks_and_is_told_why_a_game_cannot_start(server, room):
    async with textual_client(address=server.address, room=room) as mei:
        await mei.click("Start the game")
        await mei.sees("It takes two to play")
        await mei.click("+ add a bot")
        await mei.click("Hard")
        await mei.click("Hard bot")
        await mei.click(f"Remove {mei.state.room.seats[1].name}")
        await mei.until(lambda: len(mei.state.room.seats) == 1)
        mei.press("m")
        await mei.click("Lock the room")
        await mei.sees("1/8 · locked")


@pytest.mark.parametrize("size", [(42, 30), (80, 24), (160, 48)])
async def test_a_full_room_of_hostile_names_fits_and_is_only_text(server, friend, size):
    room = f"[/i]{size[0]}"
    host = await friend(HOSTILE[0], Create(room, options={"max_players": 10}))
    for name in HOSTILE[1:]:
        await friend(name, Join(room))
    async with textual_client(address=server.address, size=size) as mei:
        await mei.sees(room, "a[/b]z")
        mei.press("enter")
        await mei.reaches("WaitingRoom")
        for request in [AddBot()] * 4 + [Say("[/b]%s{0}\x1b[2J")]:
            await host.ask(request)
        last = host.state.room.seats[-1].name
        await mei.sees(f"Room {room}", "[@click=app", "名名名", last, "Preset", "q leave")
        await mei.sees("a[/b]z: [/b]%s{0}[2J")
        assert not {"\x1b", "\u200d"} & set(mei.text())


async def test_with_ascii_no_screen_draws_anything_else(server, room):
    async with textual_client(address=server.address, room=room, ascii=True) as mei:
        for keys, words in [
            ([], "Start the game"),
            (["?"], "Keys"),
            (["escape"], "Start the game"),
            (["q"], "Create a room"),
            (["j"], "Join a room"),
            (["escape"], "Create a room"),
            (["q"], "Play against bots"),
        ]:
            mei.press(*keys)
            await mei.sees(words)
            if keys == ["escape"]:
                await mei.until(lambda: not mei.in_dialog)
            assert mei.text().isascii(), mei.text()


async def test_a_removed_player_is_told_in_the_lobby(server, friend, room):
    ravi = await friend("Ravi", Create(room))
    async with textual_client(address=server.address, room=room) as mei:
        await mei.reaches("WaitingRoom")
        await ravi.ask(Remove("Mei"))
        await mei.sees("Lobby", "removed you")


async def test_help_gives_this_rooms_rules_and_gives_way_to_the_deal(server, friend, room):
    ravi = await friend("Ravi", Create(room), Configure(rules={"hand_size": 4}))
    async with textual_client(address=server.address, room=room, size=(160, 48)) as mei:
        await mei.reaches("WaitingRoom")
        mei.press("?")
        await mei.sees("Skip")
        mei.press("right")
        await mei.sees("a hand of 4")
        await ravi.ask(Start())
        await mei.reaches("TableScreen")
        assert not mei.in_dialog
        mei.press("?", "left")
        await mei.sees("catch a player")


async def test_the_line_going_down_is_shown_and_the_seat_comes_back(tmp_path):
    with ServerProcess(tmp_path) as server:
        async with textual_client(address=server.address, room="den") as mei:
            await mei.sees("Start the game")
            mei.press("?")
            await mei.sees("Keys")
            server.kill()
            await mei.sees("reconnecting")
            server.start()
            await mei.sees("Room den", "● online")


async def test_the_chat_keeps_its_latest_line_in_view(server, friend, room):
    async with textual_client(size=(80, 30), address=server.address, room=room) as mei:
        await mei.sees("Start the game")
        friends = [await friend(f"F{number}", Join(room)) for number in range(6)]
        for number, connection in enumerate(friends):
            await connection.ask(Say(f"{'这是一条比较长的消息。' * 2} end{number}"))
        await mei.sees("end5")
        await mei.pilot.pause()
        await mei.pilot.resize_terminal(80, 24)
        await mei.sees("end5")


async def test_ascii_leaves_what_people_wrote_as_it_is(server, friend, room):
    await friend("马克·吐温", Create(room), Say("“a”…─★"))
    async with textual_client(address=server.address, room=room, ascii=True) as mei:
        await mei.sees("+- Chat", "马克·吐温: “a”…─★")


async def test_values_from_a_newer_server_are_painted_as_text(server, room):
    async with textual_client(address=server.address, room=room) as mei:
        await mei.reaches("WaitingRoom")
        known = mei.state.room
        seats = [*known.seats, Seat("Zed", bot="[b]godlike", tint=77)]
        rules = replace(known.rules, deck="attack", hand_size=99)
        mei.state.room = replace(known, preset="[/x]", phase="betting", seats=seats, rules=rules)
        mei.app.screen.post_message(Updated(mei.state.room))
        await mei.sees("Rules: [/x]", "[b]godlike")
        mei.press("down", "pagedown", "pagedown")
        await mei.sees("attack", "99")
        mei.press("?", "right", "escape", "m", "escape", "2")
        await mei.sees("Mute Zed")


async def test_a_friend_who_is_ready_repaints_only_a_few_rows(server, friend, room):
    async with hosting(server, friend, room) as (mei, ravi):
        await mei.pilot.pause(0.1)
        updates = []
        mei.app._display = lambda _screen, update: updates.extend(filter(None, [update]))
        await ravi.ask(Ready(True))
        await mei.until(lambda: updates)
        await mei.pilot.pause(0.1)
        assert len({y for update in updates for y, _left, _right in update.spans}) <= 4
