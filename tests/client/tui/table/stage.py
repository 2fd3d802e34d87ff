"""A table with no server: a test says what arrives, and reads what was sent and drawn."""

import random

from msgspec.structs import replace
from textual.geometry import Size

from uno_client.files.preferences import Preferences
from uno_client.net.connection import Connection
from uno_client.options import Launch
from uno_client.play.client import Client
from uno_client.play.news import News
from uno_client.tui import palettes
from uno_client.tui.look import Look
from uno_client.tui.table.draw.layout import lay_out
from uno_client.tui.table.presenter import Presenter
from uno_protocol.messages import Hand, Placing, Result, Room, Seat, Table
from uno_protocol.settings import PRESETS, Options

NAMES = ["Sam", "Mei", "Ravi", "Ada", "Kenji", "Noor", "Olga", "Tomas", "Yuki", "Zed"]
SEVEN = ["R7", "R+2", "Y0", "GR", "B3", "BS", "W"]
BLUES = ["B3", "BS", "W"]  # those of them that go on the pile
SIZES = [(42, 30), (80, 24), (120, 30)]
ASCII = Look(palettes.DARK, ascii=True)
COLORLESS = Look(palettes.colorless(palettes.DARK_16), colorless=True, shades=False)
LOOKS = [Look(palettes.DARK), Look(palettes.LIGHT_16, shades=False), ASCII, COLORLESS]


def deck(count, preset="standard"):
    return random.Random(count).sample(PRESETS[preset].cards.sides[0].cards, count)


class Stage:
    def __init__(self, players=4, *, look=None, preset="standard", size=(80, 24), **room):
        self.sent, self.now, self.size, self.move = [], 100.0, Size(*size), 0
        self.handed_over, self.chat, self.look = [], [], look or Look(palettes.DARK)
        self.client = client = Client(Launch("Sam", Preferences()), print)
        client.connection = connection = Connection(None, "Sam")
        connection.send = self.sent.append
        self.state = connection.state
        self.state.online = True
        client.news = News(self.state, self.clock)
        connection.subscribe(client.news.hear)
        seats = [Seat(name, tint=tint) for tint, name in enumerate(NAMES[:players])]
        self.room = Room("4821", seats, 0, 0, "playing", preset, PRESETS[preset], Options(), 1)
        self.change_room(**room)
        self.presenter = Presenter(client, self.clock, self.handed_over.append, self.chat.append)
        connection.subscribe(self.presenter.hear)

    def clock(self):
        return self.now

    def tell(self, message):
        self.state.absorb(message, self.now)
        if not isinstance(message, Hand):
            self.client.connection._tell(message)

    def change_room(self, **changes):
        self.room = replace(self.room, **changes)
        self.tell(self.room)

    def table(self, cards=SEVEN, playable=(), *, turn=0, hand=None, wait=5, **changes):
        """The next move's hand and table, and then `wait` seconds."""
        self.move += 1
        counts = [len(cards), 5, 3, 12, 7, 2, 9, 4, 6, 8][: len(self.room.seats)]
        table = Table(self.move, turn, 1, "B5", "B", counts, 0, None, 61, 14, False, [], (), None)
        if self.room.you is not None:
            actions = ["draw"] if turn == 0 else []
            self.tell(replace(Hand(0, list(cards), list(playable), actions), **hand or {}))
        self.tell(replace(table, **changes))
        self.now += wait
        return self

    def finish(self, hands, *, wait=10, rows=(), **changes):
        """The first seat goes out, and by default wins the game. `rows` change the placings."""
        names, rules = [seat.name for seat in self.room.seats], self.room.rules
        scores = [77] + [5] * (len(names) - 1)
        placings = [
            Placing(1 + bool(at), name, at, hand, 20 * len(hand), 0, scores[at], not at)
            for at, (name, hand) in enumerate(zip(names, hands, strict=True))
        ]
        placings = [
            replace(each, tint=seat.tint)
            for each, seat in zip(placings, self.room.seats, strict=True)
        ]
        placings = [replace(placings[seat], **row) for seat, row in rows] or placings
        result = Result([0], [0], names, hands, 77, scores, 1, True, placings=placings, card="B5")
        result = replace(result, match=rules.is_match, **changes)
        result = replace(result, podium=result.match and result.final)
        self.change_room(phase="over" if result.final else "between")
        self.tell(result)
        self.now += wait
        return self

    def canvas(self):
        return self.presenter.picture(self.size, self.look)

    def text(self):
        return "\n".join("".join(cell.character for cell in row) for row in self.canvas().rows)

    def press(self, *keys, gap=0.5):
        """With `gap` seconds after each: by default, too long for the letters of a word."""
        self.canvas()
        for key in keys:
            self.presenter.press(key)
            self.now += gap
        self.presenter.keyboard.tick()
        return self

    @property
    def cursor(self):
        return self.presenter.keyboard.chooser.cursor

    def seat_areas(self):
        return lay_out(self.size, len(self.room.seats), True, self.room.rules.cards.two_sided).seats

    def plate(self, seat):
        area, rows = self.seat_areas()[seat], self.canvas().rows
        return "".join(c[0] for row in rows[area.y : area.bottom] for c in row[area.x : area.right])

    def find(self, words):
        """The lowest place that shows these words."""
        y, line = [row for row in enumerate(self.text().split("\n")) if words in row[1]][-1]
        return line.index(words), y

    def click(self, words):
        self.presenter.click(self.canvas().gesture_at(*self.find(words)))
