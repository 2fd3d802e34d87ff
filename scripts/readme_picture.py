"""Draws docs/table.png: the client's own picture of a seeded round, played by the real engine.

    python scripts/readme_picture.py

Needs the DejaVu Sans Mono font (Debian: fonts-dejavu-core).
"""

import itertools
import random
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from textual.geometry import Size

from uno_client.files.preferences import Preferences
from uno_client.net.connection import Connection
from uno_client.net.transports import InheritedRoute
from uno_client.options import Launch
from uno_client.play.client import Client
from uno_client.play.news import News
from uno_client.tui.look import Look
from uno_client.tui.palettes import DARK
from uno_client.tui.table.draw.canvas import QUADRANTS, Canvas
from uno_client.tui.table.presenter import Presenter
from uno_protocol.cards import WILD, kind_of
from uno_protocol.messages import Chat, Message, Room, Seat, Table
from uno_protocol.requests import Action, Draw, Play
from uno_protocol.settings import Options, Rules
from uno_server.engine import Round, apply, deal, hand_of, table_of

WINDOW = Size(152, 44)
CELL = Size(12, 23)
NAMES = ["Sam", "Mei", "Ravi", "Ada", "Kenji"]
SEATS = [Seat(name, "hard" if name == "Ada" else None, tint=i) for i, name in enumerate(NAMES)]
ROOM = Room("4821", SEATS, 0, 0, "playing", "standard", Rules(), Options(), 1, may_pause=True)


def any_move(round: Round, chance: random.Random) -> Action:
    if playable := hand_of(round, round.turn).playable:
        return Play(0, chance.choice(playable), chance.choice("RYGB"), uno=True)
    return Draw(0)


def is_worth_showing(round: Round) -> bool:
    """Your turn, with a colourful hand and a choice, while someone is down to one card."""
    hand = hand_of(round, 0)
    return (
        round.turn == 0
        and 1 in map(len, round.hands)
        and len(hand.cards) in (7, 8)
        and len({card[0] for card in hand.cards}) == 5
        and WILD in hand.cards
        and len(hand.playable) >= 4
        and not kind_of(round.pile[-1]).can_bluff
    )


def find_round() -> tuple[Round, list[Table]]:
    for seed in itertools.count():
        chance = random.Random(seed)
        round, events = deal(ROOM.rules, len(SEATS), 0, chance.shuffle)
        tables = [table_of(round, 0, events)]
        while not round.over:
            if is_worth_showing(round):
                return round, tables
            events = apply(round, round.turn, any_move(round, chance))
            tables.append(table_of(round, len(tables), events, 50_000))
    raise AssertionError("the seeds never run out")


def picture(round: Round, tables: list[Table]) -> Canvas:
    client = Client(Launch("Sam", Preferences(motion=False)), print)
    client.connection = Connection(InheritedRoute(-1), "Sam")  # never opened
    state, client.news = client.state, News(client.state)
    presenter = Presenter(client, lambda: 8.0, print, print)
    leader = tables[-1].counts.index(1)
    speaker = next(i for i, seat in enumerate(SEATS) if i not in (0, leader) and not seat.bot)
    plea = Chat(NAMES[speaker], f"somebody stop {NAMES[leader]}!", speaker)
    state.online = True
    messages: list[Message] = [ROOM, hand_of(round, 0), *tables, plea]
    for message in messages:
        state.absorb(message, 0)
        client.news.hear(message)
        presenter.hear(message)
    return presenter.picture(WINDOW, Look(DARK))


def render(canvas: Canvas) -> Image.Image:
    """Block characters are drawn as rectangles, as terminals do, so that they leave no gaps."""
    image = Image.new("RGB", (canvas.width * CELL.width, canvas.height * CELL.height))
    draw = ImageDraw.Draw(image)
    fonts = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 20) for weight in ("", "-Bold")]
    for row, cells in enumerate(canvas.rows):
        for column, (character, ink, paper, bold) in enumerate(cells):
            x, y = column * CELL.width, row * CELL.height
            xs, ys = (x, x + 6, x + CELL.width), (y, y + 12, y + CELL.height)
            inked = max(0, QUADRANTS.find(character))
            for bit, (down, across) in enumerate(itertools.product((0, 1), repeat=2)):
                box = (xs[across], ys[down], xs[across + 1] - 1, ys[down + 1] - 1)
                draw.rectangle(box, ink if inked >> bit & 1 else paper)
            if character not in QUADRANTS:
                draw.text((x + 6, y + 18), character, ink, fonts[bold], anchor="ms")
    return image


if __name__ == "__main__":
    render(picture(*find_round())).save(Path(__file__).parents[1] / "docs/table.png", optimize=True)
