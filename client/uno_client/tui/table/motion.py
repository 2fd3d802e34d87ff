"""Draws what moves: cards in flight, a stamp's flash, and the winner's confetti."""

import random

from textual.geometry import Region, Size

from uno_client.text.i18n import _
from uno_client.tui.table.canvas import Canvas, Cells, Pen, blend, cells
from uno_client.tui.table.card_art import MEDIUM, card_back, card_face
from uno_client.tui.table.moments import (
    CONFETTI_SECONDS,
    FLASH_SECONDS,
    FLIGHT_SECONDS,
    Place,
    Stamp,
)
from uno_client.tui.table.scene import Scene
from uno_protocol.cards import COLORS

_SMALL = Size(5, 3)


def stamp_cells(scene: Scene, stamp: Stamp) -> Cells:
    """It lands bright, and settles into its colour."""
    palette, age = scene.look.palette, scene.moments.age(scene.now)
    color = palette.danger if stamp.harsh else palette.accent
    if age is not None and scene.look.shades:
        color = blend(palette.text, color, min(1, round(age / FLASH_SECONDS, 1)))
    return scene.badge(_(stamp.words).format(count=stamp.cards), color)


def card_in_flight(scene: Scene) -> bool:
    age = scene.moments.age(scene.now)
    played = any(flight.card for flight in scene.moments.flights)
    return played and age is not None and age < FLIGHT_SECONDS


def draw_flights(canvas: Canvas, scene: Scene, deck: Region, pile: Region) -> None:
    if (age := scene.moments.age(scene.now)) is None:
        return

    def middle(place: Place) -> tuple[float, float]:
        if isinstance(place, str):
            return (deck if place == "deck" else pile).center
        if place == scene.room.you:
            return scene.layout.hand.center
        return scene.layout.seats[scene.place_of(place)].center

    for flight in scene.moments.flights:
        progress = (age - flight.delay) / FLIGHT_SECONDS
        if not 0 < progress < 1:
            continue
        eased = 1 - (1 - progress) ** 2
        size = MEDIUM if flight.card or scene.layout.ring else _SMALL
        x, y = (
            round(start + (end - start) * eased - extent / 2)
            for start, end, extent in zip(
                middle(flight.start), middle(flight.end), size, strict=True
            )
        )
        look = scene.look
        canvas.blit(
            x, y, card_face(flight.card, size, look) if flight.card else card_back(size, look)
        )


def draw_confetti(canvas: Canvas, scene: Scene, area: Region) -> None:
    """It falls only on empty cells, so that nothing is hidden."""
    if (age := scene.moments.age(scene.now)) is None or not area:
        return
    background = scene.look.palette.background
    scatter = random.Random(0)  # the same flakes in every frame
    shapes = "*+.'" if scene.look.ascii else "▘▝▖▗▪●"
    for _flake in range(area.width * 2 // 3):
        x, shape = area.x + scatter.randrange(area.width), scatter.choice(shapes)
        color = scene.look.palette.tints[scatter.choice(COLORS)]
        delay = scatter.uniform(0, CONFETTI_SECONDS / 2)
        y = area.y + round(
            (age - delay) / scatter.uniform(0.3, 0.5) / CONFETTI_SECONDS * area.height
        )
        around = canvas.rows[y][max(0, x - 1) : x + 2] if area.contains(x, y) else ()
        if around and all(cell[0] == " " and cell[2] == background for cell in around):
            canvas.put(x, y, cells(shape, Pen(color)))
