"""One set of scenarios, through the Textual client's keys and through plain mode's commands."""

import asyncio
import contextlib

import pytest
from msgspec.structs import replace

from tests.support.online import connected, host_on_loopback
from tests.support.textual_client import textual_client, until
from uno_client.files.preferences import Preferences
from uno_client.options import Launch
from uno_client.plain.command_loop import CommandLoop
from uno_client.play.invitation import client_command
from uno_client.text.parse.invitation import Invitation
from uno_protocol.cards import DARK_COLORS
from uno_protocol.codec import decode_message, encode
from uno_protocol.events import Drew, Played, Swapped
from uno_protocol.messages import Done, Hand, Left, Notice
from uno_protocol.requests import AddBot, Configure, Create, NameColor, Play, Start
from uno_protocol.settings import Rules


class Keys:
    @classmethod
    @contextlib.asynccontextmanager
    async def running(cls, preferences=None, **launch):
        async with textual_client("Mei", (100, 30), preferences, **launch) as screen:
            yield cls(screen)

    def __init__(self, screen):
        self._screen = screen
        self.client = screen.app.client
        self.sees = screen.sees

    async def _at_home(self, key):
        await self.sees("Play against bots")
        self._screen.press(key)

    async def solo(self):
        await self._at_home("p")

    async def host(self):
        await self._at_home("h")

    async def go_back(self):
        await self.sees("Back to room")
        self._screen.press("r")

    async def connect(self, typed):
        await self._at_home("a")
        await self._screen.until(lambda: self._screen.in_dialog)
        self._screen.paste(typed)
        self._screen.press("enter")

    async def leave_the_server(self):
        for place in ("WaitingRoom", "LobbyScreen"):
            await self._screen.reaches(place)
            self._screen.press("q")

    async def queue(self, room):
        await self._screen.click("Watch now, play next round")

    async def _press(self, key):
        await self._screen.settles()
        table = self._screen.app.router.place
        table._presenter.controls.guard.release()  # as if a person's reaction time had passed
        self._screen.press(key)

    async def call_uno(self):
        await self._press("u")
        await self._screen.settles()

    async def play(self, _card):
        """The only one that is playable, which the cursor is on."""
        await self._press("enter")

    async def name_color(self, name, key):
        await self.sees(name)
        await self._press(key)

    async def sees_back(self, _name, drawn):
        await self._press("k")
        await self.sees("The backs of their cards", drawn)

    async def quit(self):
        in_game = self.client.state.in_game
        await self._screen.reaches("TableScreen" if in_game else "WaitingRoom")
        self._screen.press("ctrl+c")
        if in_game:
            await self._screen.click("keep my seat")
        await self._screen.exits()


class Lines:
    """Also the console that plain mode reads and writes."""

    scripted = True

    @classmethod
    @contextlib.asynccontextmanager
    async def running(cls, preferences=None, **launch):
        lines = cls(Launch("Mei", preferences or Preferences(), **launch))
        try:
            yield lines
        finally:
            lines._type(None)
            await lines._running

    def __init__(self, launch):
        self.unheard, self._said, typed = asyncio.Event(), [], asyncio.Queue()
        self.read, self._type = typed.get, typed.put_nowait
        loop = CommandLoop(launch, self)
        self.client, self._running = loop._client, asyncio.create_task(loop.run(None))

    def say(self, *lines):
        self._said += lines

    async def sees(self, words):
        await until(lambda: words in " ".join(self._said), lambda: "\n".join(self._said))

    async def solo(self):
        self._type("solo")

    async def host(self):
        self._type("host")

    async def go_back(self):
        self._type("continue")

    async def connect(self, typed):
        self._type(f"connect {typed}")

    async def leave_the_server(self):
        self._type("leave")

    async def queue(self, room):
        self._type(f"queue {room}")

    async def call_uno(self):
        self._type("uno")
        await self.sees("UNO will be called")

    async def play(self, card):
        self._type(card)

    async def name_color(self, name, _key):
        self._type(name)

    async def sees_back(self, name, _drawn):
        self._type("backs")
        await self.sees(name)

    async def quit(self):
        if not self.client.state.in_game:  # a script's `quit` keeps even a waiting room's seat
            self._type("leave")
        self._type("quit")
        await self._running


@pytest.fixture(params=[Keys, Lines])
def running(request):
    return request.param.running


@pytest.fixture
async def ravi(server):
    """The host of a room."""
    async with connected(server, "Ravi") as ravi:
        await ravi.ask(Create())
        ravi.room = ravi.state.room.room
        yield ravi


async def test_solo_has_the_remembered_rules_and_bots(running):
    async with running(Preferences(preset="party", bots=2, bot_level="hard")) as mei:
        await mei.solo()
        await until(lambda: mei.client.state.hand)
        room = mei.client.state.room
        assert (room.preset, [seat.bot for seat in room.seats]) == ("party", [None, "hard", "hard"])


async def test_the_room_on_the_command_line_is_for_the_first_server_only(running, server):
    launch = {"address": server.address, "room": running.__self__.__name__}
    async with running(Preferences(preset="numbers"), **launch) as mei:
        await mei.sees("so it was created")
        assert mei.client.state.room.preset == "numbers"
        await mei.leave_the_server()
        first = mei.client.connection
        await mei.connect(f"localhost:{server.port}")
        await until(lambda: mei.client.connection is not first and mei.client.state.lobby)
        assert mei.client.state.room is None
        assert [address.host for address in mei.client.launch.recent_servers()] == [
            "localhost",
            "127.0.0.1",
        ]


async def test_a_pasted_invitation_leads_to_its_room_and_quitting_frees_the_seat(
    running, server, ravi
):
    async with running() as mei:
        await mei.connect(f"Come! {client_command(Invitation(server.address, ravi.room))} now")
        await until(lambda: len(ravi.state.room.seats) == 2 and mei.client.state.room)
        await mei.quit()
        await until(lambda: len(ravi.state.room.seats) == 1, seconds=5)


async def test_a_kept_seat_goes_to_a_bot_at_once_and_is_offered_the_next_time(
    running, server, ravi
):
    async with running(address=server.address, room=ravi.room) as mei:
        await until(lambda: len(ravi.state.room.seats) == 2)
        await ravi.ask(Start())
        await until(lambda: mei.client.state.hand)
        await mei.quit()
    await until(lambda: ravi.state.room.seats[1].away, seconds=5)
    async with running() as mei:
        await mei.go_back()
        await until(lambda: mei.client.state.in_game and not ravi.state.room.seats[1].away)
    async with running(address=server.address, room="another") as mei:
        await mei.sees("You still have a seat here")
        assert mei.client.state.room.room == ravi.room


async def test_a_latecomer_is_offered_the_next_round(running, server, ravi):
    await ravi.ask(AddBot())
    await ravi.ask(Start())
    async with running(address=server.address, room=ravi.room) as mei:
        await mei.sees("A game is under way")
        await mei.queue(ravi.room)
        await until(lambda: (room := mei.client.state.room) and room.queued)


async def test_a_host_is_given_a_room_and_an_address_that_works(running, monkeypatch):
    host_on_loopback(monkeypatch)
    async with running(Preferences(preset="family")) as mei:
        await mei.host()
        await until(lambda: mei.client.state.room)
        state = mei.client.state
        assert state.room.preset == "family"
        await mei.sees(f"uno-client --host 127.0.0.1:{state.doors.port} --room {state.room.room}")


@contextlib.asynccontextmanager
async def staged(running, server, ravi, preset):
    """Mei at a table whose positions the test makes up. What she sends goes to `mei.sent`."""
    await ravi.ask(Configure(preset))
    async with running(address=server.address, room=ravi.room) as mei:
        await until(lambda: len(ravi.state.room.seats) == 2)
        await ravi.ask(Start())
        await until(lambda: mei.client.state.hand)
        await mei.sees("Ravi")
        connection, state, mei.sent = mei.client.connection, mei.client.state, []

        def send(request):
            mei.sent.append(replace(request, ref=None))
            if request.ref:
                connection._absorb(Done(request.ref))

        def stage(cards, playable, table, **hints):
            hand = Hand(1, cards.split(), playable.split(), ["draw"])
            connection._absorb(replace(hand, **hints))
            usual = {"move": state.table.move + 1, "turn": 1, "penalty": 0, "events": []}
            connection._absorb(replace(state.table, **usual | table))

        connection.send, mei.stage = send, stage
        yield mei


DARK = {"side": "dark", "colors": DARK_COLORS, "top": "O3", "color": "O"}


async def test_a_wild_takes_a_colour_of_the_side_in_play(running, server, ravi):
    async with staged(running, server, ravi, "flip") as mei:
        mei.stage("P5 T1 W+C", "W+C", DARK)
        await mei.play("wild draw colour")
        await mei.name_color("Teal", "2")
        await until(lambda: mei.sent)
        assert mei.sent == [Play(mei.client.state.table.move, "W+C", "T")]


async def test_a_roulette_is_answered_with_a_colour(running, server, ravi):
    async with staged(running, server, ravi, "no_mercy") as mei:
        mei.stage("R5 B1", "", {"top": "WC", "color": None, "naming": True}, actions=["name_color"])
        await mei.name_color("Green", "g")
        await until(lambda: mei.sent)
        assert mei.sent == [NameColor(mei.client.state.table.move, "G")]


async def test_what_a_discard_all_takes_is_shown_first(running, server, ravi):
    async with staged(running, server, ravi, "no_mercy") as mei:
        mei.stage("RD R8 B1 B2", "RD", {"top": "GD", "color": "G"}, takes={"RD": ["R8"]})
        await mei.sees("These go with it: Red 8")


async def test_the_others_backs_can_be_read(running, server, ravi):
    async with staged(running, server, ravi, "flip") as mei:
        mei.stage("P5 T1", "", DARK, backs=[["YR"], []])
        await mei.sees_back("Yellow Reverse", "Y⇄")


async def test_an_early_call_survives_a_swap(running, server, ravi):
    async with staged(running, server, ravi, "party") as mei:
        mei.stage("R5 B1", "", {"turn": 0}, actions=[])
        await mei.call_uno()
        swap = [Played(0, "G7"), Swapped(0, 1)]
        mei.stage("G2 Y9", "G2", {"top": "G7", "color": "G", "events": swap})
        await mei.play("g2")
        await until(lambda: mei.sent)
        assert mei.sent == [Play(mei.client.state.table.move, "G2", uno=True)]


async def test_values_from_a_newer_server_are_shown_as_text(running, server, ravi, caplog):
    async with running(address=server.address, room=ravi.room) as mei:
        await until(lambda: len(ravi.state.room.seats) == 2)
        await ravi.ask(Start())
        await mei.sees("Ravi")
        await until(lambda: mei.client.state.hand)
        state = mei.client.state
        seats = [replace(state.room.seats[0], bot="grandmaster"), state.room.seats[1]]
        room = replace(state.room, seats=seats, preset="chaos", rules=Rules(deck="tarot"))
        events = [Played(0, "Z!"), Drew(1, 1, "tax")]
        for message, shown in [
            (room, ""),
            (replace(state.hand, cards=["X9"], playable=["X9"]), ""),
            (replace(state.table, move=9, top="Z!", color="Z", events=events), "Z!"),
            (Notice("fire_drill"), "fire_drill"),
            (replace(room, phase="voting"), "Ravi"),
            (Left("promoted"), "promoted"),
        ]:
            mei.client.connection._absorb(decode_message(encode(message)[4:]))
            await asyncio.sleep(0.02)  # for a frame to be drawn
            await mei.sees(shown)
    assert not [record for record in caplog.records if record.exc_info]
