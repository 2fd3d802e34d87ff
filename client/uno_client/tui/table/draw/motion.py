"""Draws what moves: cards in flight, a stamp's flash, and the winner's confetti."""

import random

from textual.geometry import Region, Size

from uno_client.play.moments import Place, Stamp
from uno_client.tui.table.draw.animation import FLASH_SECONDS
from uno_client.tui.table.draw.canvas import Canvas, Cells, Pen, blend, cells
from uno_client.tui.table.draw.card_art import card_face
from uno_client.tui.table.draw.scene import Scene

_FACE_UP, _FACE_DOWN = Size(5, 3), Size(3, 2)
_FLAKES = 48
_FALL_SECONDS = 1.4


def stamp_cells(scene: Scene, stamp: Stamp) -> Cells:
    """A stamp, which starts bright and fades to its own colour."""
    palette, age = scene.palette, scene.animation.age(scene.now)
    color = palette.danger if stamp.harsh else palette.accent
    if age is not None and scene.look.shades:
        color = blend(palette.text, color, min(1, int(2 * age / FLASH_SECONDS) / 2))
    return scene.badge(stamp.text, color)


def draw_flights(canvas: Canvas, scene: Scene, deck: Region, pile: Region) -> None:
    def middle(place: Place) -> tuple[float, float]:
        if isinstance(place, str):
            return (deck if place == "deck" else pile).center
        if place == scene.room.you:
            return scene.layout.hand.center[0], scene.layout.hand.y
        return scene.layout.seats[scene.place_of(place)].center

    for flight, part in scene.animation.in_flight(scene.now):
        eased, size = 1 - (1 - part) ** 2, _FACE_UP if flight.card else _FACE_DOWN
        route = zip(middle(flight.start), middle(flight.end), size, strict=True)
        x, y = (round(start + (end - start) * eased - extent / 2) for start, end, extent in route)
        if flight.card:
            canvas.blit(x, y, card_face(flight.card, size, scene.look))
        else:
            canvas.fill(Region(x, y, *size), scene.palette.muted)


def draw_confetti(canvas: Canvas, scene: Scene, area: Region, *, stays: bool = False) -> None:
    """Draws on empty cells only, to hide nothing. If it `stays`, its last frame is kept."""
    age, seconds = scene.animation.age(scene.now), scene.animation.seconds
    if not area or (age is None and not stays):
        return
    background = scene.palette.background
    scatter = random.Random(0)  # the same flakes in every frame
    shapes = "*+.'" if scene.look.ascii else "▘▝▖▗▪●"
    for flake in range(_FLAKES):
        x, shape = area.x + flake * area.width // _FLAKES, scatter.choice(shapes)
        color = scene.palette.tints[scatter.choice(scene.look.colors)]
        fallen = (seconds if age is None else age) / _FALL_SECONDS * scatter.uniform(1, 1.4)
        fallen = (fallen / 2 + scatter.random()) % 1 if stays else fallen - scatter.random() / 2
        y = area.y + round(fallen * area.height)
        around = canvas.rows[y][max(0, x - 2) : x + 3] if area.contains(x, y) else ()
        if around and all(cell.character == " " and cell.paper == background for cell in around):
            canvas.put(x, y, cells(shape, Pen(color)))
