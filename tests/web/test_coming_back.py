"""Addresses, tabs and broken lines, at a real server: things are as they were left."""

import json

import pytest

from tests.support.online import connected, until
from tests.web.phone import configure, deal, phone, play_round
from uno_client.web import arriving
from uno_protocol.requests import Configure, Create, GiveSeat, Leave, Lock, Remove, Say, Start


@pytest.fixture(autouse=True)
def eager_screens(monkeypatch):
    monkeypatch.setattr(arriving, "WAITING_SECONDS", 0.02)


def seated(connection):
    return [seat.name for seat in connection.state.room.seats]


@pytest.mark.parametrize(("room", "path"), [("部屋", "/%E9%83%A8%E5%B1%8B"), ("..", "/?room=..")])
async def test_an_address_creates_its_room_only_when_asked(port, room, path):
    async with phone(port, "Mei") as mei:
        await mei.open(path)
        assert f"{room} There is no room" in mei.text and not mei.values("seat")
        await mei.tap("instead", "create")
        await mei.until(lambda: mei.values("seat") == ["Mei"])
        assert mei.url == path


async def test_a_private_id_with_a_letter_missing_is_not_offered_as_a_new_room(port):
    async with phone(port, "Mei", "/") as mei, phone(port, "Ravi") as ravi:
        await mei.send("create_private")
        await mei.until(lambda: mei.values("seat"))
        await ravi.open(mei.url[:-1])
        assert ravi.values("instead") == ["again"]


async def test_a_page_that_comes_back_to_a_closed_room_does_not_open_it_again(server, port):
    async with connected(server, "Ada") as ada, phone(port, "Mei") as mei:
        await ada.ask(Create("gone"))
        await mei.open("/gone?look")
        await mei.close()
        await ada.ask(Leave())
        await mei.come_back()
        assert (mei.url, mei.values("instead")) == ("/", [])
        assert "closed" in mei.text


async def test_a_guest_follows_the_room_that_turned_private_while_they_were_away(server, port):
    async with connected(server, "Ada") as ada:
        await ada.ask(Create("turning"))
        async with phone(port, "Mei", "/turning") as mei:
            await mei.close()
            await ada.ask(Configure(options={"private": True}))
            await mei.come_back()
            assert (mei.url, mei.values("seat")) == (f"/{ada.state.room.room}", ["Ada", "Mei"])


async def test_another_rooms_address_costs_no_seat_until_that_room_has_said_yes(server, port):
    async with connected(server, "Ada") as ada, phone(port, "Mei", "/mine") as mei:
        await ada.ask(Create("theirs"))
        await ada.ask(Lock(True))
        await mei.open("/theirs")
        if "leave" in mei.values("instead"):
            await mei.tap("instead", "leave")
        await mei.sees("locked")
        assert (mei.url, mei.values("seat")) == ("/mine", ["Mei"])
        await ada.ask(Lock(False))
        await mei.open("/theirs")
        assert (mei.url, seated(ada)) == ("/mine", ["Ada"])
        assert "You have a seat in mine. Going to theirs gives it up." in mei.text
        await mei.tap("instead", "leave")
        await mei.until(lambda: mei.url == "/theirs")
        assert "You left" not in mei.text


async def test_an_old_tab_shows_the_present_room_and_enters_none(server, port):
    async with connected(server, "Ada") as ada, phone(port, "Mei", "/present") as mei:
        await ada.ask(Create("past"))
        old = mei.new_tab()
        await old.open("/past", asked=False)
        await mei.sees("You have connected from somewhere else")
        assert json.loads(mei.frames[-1])["last"]
        assert (old.url, old.values("instead")) == ("/present", [])
        await old.send("leave")
        await old.until(lambda: old.url == "/")
        await mei.open("/past", asked=False)
        assert seated(ada) == ["Ada"]
        await old.close()


async def test_ready_a_mute_and_an_open_menu_outlast_a_drop(server, port):
    async with connected(server, "Ada") as ada:
        await ada.ask(Create("kept"))
        async with phone(port, "Mei", "/kept") as mei:
            await mei.tap("do", "ready")
            await ada.ask(Say("psst"))
            await mei.sees("psst")
            await mei.send("mute", "Ada")
            await mei.tap("seat", "Ada")
            await mei.until(lambda: "<dialog" in mei.html)
            await mei.come_back()
            assert "not_ready" in mei.values("do") and "Unmute" in mei.text
            assert "psst" not in mei.text


async def test_an_early_uno_call_outlasts_a_drop(port):
    async with phone(port, "Mei", "/early") as mei, phone(port, "Ravi", "/early") as ravi:
        await configure(mei, deck="numbers", hand_size=2)
        await deal(mei, ravi)
        await mei.send("do", "uno")
        await mei.sees("UNO! ✓")
        await mei.come_back()
        assert "UNO! ✓" in mei.text


async def test_a_queued_latecomer_gets_past_a_lock_and_a_drop(port):
    async with phone(port, "Mei", "/late") as mei, phone(port, "Ravi", "/late") as ravi:
        await configure(mei, deck="numbers", hand_size=1)
        await deal(mei, ravi)
        async with phone(port, "Ada", "/late") as ada:
            await ada.tap("instead", "queue")
            await ada.sees("You will play next round")
            await mei.send("do", "lock")
            await ada.sees("locked")
            await ada.come_back()
            await play_round(mei, ravi)
            await ada.until(lambda: "ready" in ada.values("do"))


async def test_a_tv_waits_for_its_room_stays_through_a_lock_and_waits_again(server, port):
    async with connected(server, "Ada") as ada, phone(port, path="/hall?watch") as tv:
        assert "as soon as it can be watched" in tv.text
        await ada.ask(Create("hall"))
        await tv.until(lambda: tv.values("seat") == ["Ada"])
        await ada.ask(Lock(True))
        await tv.come_back()
        assert tv.values("seat") == ["Ada"]
        await ada.ask(Leave())
        await tv.sees("as soon as it can be watched")
        await ada.ask(Create("hall"))
        await tv.until(lambda: tv.values("seat") == ["Ada"])
        await ada.ask(Remove("Screen"))
        await tv.sees("removed you")
        assert tv.url == "/?watch"


async def test_a_players_watching_tab_shows_no_hand_and_leaves_the_seat_alone(port):
    async with phone(port, "Mei", "/tabs") as mei, phone(port, "Ravi", "/tabs") as ravi:
        await deal(mei, ravi)
        cards, tv = mei.hand, mei.new_tab()
        await tv.open("/tabs?watch")
        for tap in (("do", "queue"), ("join", "tabs"), ("create", "x"), ("say", "hello")):
            await tv.send(*tap)
        await mei.send("open", "chat")
        await mei.sees("hello")
        assert (tv.url, tv.hand, mei.hand) == ("/tabs?watch", [], cards)
        assert "next round, if" not in tv.text
        assert not tv.values("take_part")  # which would bring Mei's hand to the TV
        await tv.close()
        async with phone(port, path="/tabs?watch") as stranger:
            await stranger.tap("take_part")
            await stranger.until(lambda: stranger.left_for == "/tabs")


async def test_after_a_reload_the_ticker_tells_nothing_of_the_last_game(port):
    async with phone(port, "Mei", "/next") as mei, phone(port, "Ravi", "/next") as ravi:
        await mei.send("preset", "numbers")
        await configure(mei, hand_size=2)
        await deal(mei, ravi)
        await play_round(mei, ravi)
        await deal(mei, ravi)
        await mei.come_back()
        await mei.sees("The cards are dealt")
        assert "went out" not in mei.text


async def test_a_watching_page_that_is_given_a_seat_shows_the_hand_only_when_asked(server, port):
    async with connected(server, "Ada") as ada:
        await ada.ask(Create("gift"))
        async with phone(port, "Mei", "/gift") as mei, phone(port, path="/gift?watch") as tv:
            await ada.ask(Start())
            await mei.until(lambda: mei.hand)
            await mei.close()
            await until(lambda: not ada.state.room.seats[1].online)
            await ada.ask(GiveSeat("Mei", "Screen"))
            await tv.sees("The host has given you a seat.")
            assert not any('name=\\"card\\"' in frame for frame in tv.frames)
            await tv.tap("take_part")
            await tv.until(lambda: tv.left_for)
            await tv.give_name("Mei")
            await tv.open(tv.left_for)
            assert tv.hand == mei.hand


async def test_the_host_gives_a_friend_in_a_new_browser_their_seat_in_one_tap(port):
    async with phone(port, "Ada", "/again") as ada, phone(port, "Mei", "/again") as mei:
        await deal(ada, mei)
        await mei.close()
        async with phone(port, "Mei", "/again") as new:
            await new.tap("instead", "queue")
            await ada.until(lambda: any("give_seat" in each for each in ada.values("offer")))
            await ada.tap("offer", next(each for each in ada.values("offer") if "give" in each))
            await new.until(lambda: new.hand == mei.hand)


async def test_the_host_sees_watchers_by_name_and_removes_one(port):
    async with phone(port, "Ada", "/seen") as ada, phone(port, "Eve", "/seen?look") as eve:
        await ada.tap("seat", "Eve")
        await ada.tap("offer", ada.values("offer")[-1])
        await ada.tap("confirm")
        await eve.sees("removed you")


async def test_a_name_can_be_corrected_in_the_lobby_and_in_a_room(port):
    async with phone(port, "Mie", "/") as mei:
        await mei.send("rename", " Mai ")
        await mei.send("create", "named")
        await mei.until(lambda: mei.values("seat") == ["Mai"])
        await mei.send("rename", "Mei")
        await mei.until(lambda: mei.values("seat") == ["Mei"])
        await mei.send("leave")
        await mei.until(lambda: mei.url == "/")
        await mei.come_back()
        assert "Hello, Mei" in mei.text
