"""Each player's plate, in their colour: name, cards held, and what is special about them now.

╭─ Mei ─────────╮
│ 5 ▮▮▮▮▮    +2 │      ▌Mei      away
╰───────── away ╯      ▌5 ▮▮▮▮▮    +2      ▌Mei    +2 5
"""

from itertools import pairwise

from textual.geometry import Region

from uno_client.play.available import Command
from uno_client.text.i18n import _
from uno_client.text.seats import seat_status
from uno_client.tui.table.draw.canvas import Canvas, Cell, Cells, Pen, blend, cells, joined, wrap
from uno_client.tui.table.draw.layout import PLATE
from uno_client.tui.table.draw.motion import stamp_cells
from uno_client.tui.table.draw.scene import Scene
from uno_client.tui.table.input.keys import Gesture, Intent
from uno_protocol.messages import Table

_SPEECH_WIDTH = 28


def draw_seats(canvas: Canvas, scene: Scene, table: Table) -> None:
    areas = scene.layout.seats
    for seat in range(len(areas)):
        area = areas[scene.place_of(seat)]
        canvas.clickable(area, _gesture(scene, table, seat))
        draw = _draw_boxed if area.height == PLATE.height else _draw_compact
        draw(canvas, scene, table, seat, area)
    if scene.layout.backs and not scene.layout.ring:
        onward = scene.muted(scene.glyphs.down if table.direction > 0 else scene.glyphs.up)
        for area in areas:
            canvas.put(area.right, area.y, onward)
    for before, after in pairwise(areas):
        if before.y == after.y and not scene.layout.ring:
            arrow = scene.glyphs.onward[(after.x - before.x) * table.direction < 0]
            x, y = min(before.right, after.right), before.y + before.height // 2
            canvas.put(x, y, scene.muted(arrow))


def draw_speech(canvas: Canvas, scene: Scene) -> None:
    """A bubble at the plate's foot. On a compact plate it takes the name's place."""
    layout = scene.layout
    for seat, words in scene.news.said_lately().items():
        area = layout.seats[scene.place_of(seat)]
        color, boxed = scene.seat_color(seat), area.height == PLATE.height
        pen = Pen(scene.palette.background, color, bold=True)
        most = area.width - 2 if layout.backs and not boxed else _SPEECH_WIDTH
        lines = wrap(cells(words if boxed else f"{scene.names[seat]}: {words}", pen), most)
        last = int(boxed and area.bottom < layout.prompt.y and len(lines) > 1)
        lines[last:] = [scene.clip(joined(lines[last:], cells(" ", pen)), most)]
        corner = (area.x + 1, area.bottom - 1) if boxed else area.offset
        width = max(area.width - 2 * boxed, *(len(line) + 2 for line in lines))
        bubble = Region(*corner, width, len(lines)).translate_inside(layout.window)
        canvas.fill(bubble, color)
        canvas.blit(bubble.x + 1, bubble.y, lines)


def _gesture(scene: Scene, table: Table, seat: int) -> Gesture:
    if number := _number(scene, seat):
        return Gesture(Intent.NUMBER, number)
    if seat == table.exposed:
        return Gesture(Command.UNO if seat == scene.room.you else Command.CATCH)
    return Gesture(Intent.SEAT, seat)


def _number(scene: Scene, seat: int) -> int:
    """The key that names this seat as a swap's target; 0 if none is asked for."""
    answers = scene.chooser.answers
    return answers.index(seat) + 1 if seat in answers else 0


def _draw_boxed(canvas: Canvas, scene: Scene, table: Table, seat: int, area: Region) -> None:
    look, palette, space = scene.look, scene.palette, scene.plain(" ")
    own = scene.seat_color(seat)
    if seat == scene.chooser.answer:
        lines, edge = look.glyphs.double_box, palette.text
    elif seat == table.turn:
        lines, edge = look.glyphs.heavy_box, palette.accent
    else:
        lines, edge = look.glyphs.box, blend(palette.background, own, 0.5 if look.shades else 1)
    canvas.fill(area, palette.background)
    canvas.box(
        area,
        lines,
        Pen(palette.danger if seat == table.exposed or _in_danger(scene, table, seat) else edge),
    )
    name = scene.clip(_name(scene, table, seat), area.width - 4)
    canvas.put(area.x + 1, area.y, space + name + space)
    if tags := _tags(scene, seat, area):
        label = scene.clip(space + tags + space, area.width - 2)
        canvas.put(area.right - 1 - len(label), area.bottom - 1, label)
    _draw_count(canvas, scene, table, seat, area.shrink((1, 2, 1, 2)), spill=2)


def _draw_compact(canvas: Canvas, scene: Scene, table: Table, seat: int, area: Region) -> None:
    look, palette = scene.look, scene.palette
    own = scene.seat_color(seat)
    name, tags = _name(scene, table, seat), _tags(scene, seat, area)
    if lit := seat in (scene.chooser.answer, table.turn):
        paper = palette.text if seat == scene.chooser.answer else palette.accent
        canvas.fill(area._replace(height=1), paper)
        pen = Pen(palette.background, paper, bold=True)
        name, tags = _in_pen(name, pen), _in_pen(tags, pen)
    elif look.shades:
        canvas.fill(area._replace(height=1), blend(palette.background, own, 0.16))
    canvas.blit(area.x, area.y, [cells("|" if look.ascii else "▌", Pen(own))] * area.height)
    inner = area.shrink((0, 0, 0, 1))
    if area.height == 2:
        right = tags if len(name) + len(tags) < inner.width else ()
        _draw_count(canvas, scene, table, seat, inner.shrink((1, 0, 0, 0)), 0, tags[len(right) :])
    else:
        count = _count(
            scene, table, seat, palette.background if lit else palette.text
        ) + scene.plain(" ")
        stamp = _stamp(scene, table, seat, inner.width - len(count) - 5)
        right = joined((stamp or tags, count), scene.plain(" "))
        right = right if len(right) < inner.width - 3 else count
    canvas.put(inner.x, inner.y, scene.clip(name, inner.width - len(right) - bool(right)))
    canvas.put(inner.right - len(right), inner.y, right)


def _in_pen(line: Cells, pen: Pen) -> Cells:
    return tuple(Cell(cell.character, *pen) for cell in line)


def _in_danger(scene: Scene, table: Table, seat: int) -> bool:
    return scene.room.rules.near_knockout(table.counts[seat])


def _count(scene: Scene, table: Table, seat: int, ink: str) -> Cells:
    if _in_danger(scene, table, seat):
        near = f"{table.counts[seat]}/{scene.room.rules.knockout}"
        return cells(near, Pen(scene.palette.background, scene.palette.danger, bold=True))
    return scene.strong("" if seat in table.knocked_out else str(table.counts[seat]), ink)


def _draw_count(
    canvas: Canvas, scene: Scene, table: Table, seat: int, row: Region, spill: int, tags: Cells = ()
) -> None:
    """A stamp may `spill` over the plate's edge; without one, `tags` take its place."""
    count = _count(scene, table, seat, scene.palette.text)
    width = row.width + spill - len(count) - 1
    right = scene.clip(_stamp(scene, table, seat, width) or tags, width)
    room_for_cards = row.width - len(count) - 1 - (len(right) + 1 if right else 0)
    backs = scene.glyphs.card * min(table.counts[seat], max(0, room_for_cards))
    color = scene.palette.danger if _in_danger(scene, table, seat) else scene.seat_color(seat)
    held = count + cells(f" {backs}", Pen(color))
    canvas.put(row.x, row.y, held)
    canvas.put(max(row.right - len(right), row.x + len(count) + 1), row.y, right)


def _name(scene: Scene, table: Table, seat: int) -> Cells:
    room, palette, glyphs = scene.room, scene.palette, scene.glyphs
    who = room.seats[seat]
    words = _("You") if seat == room.you else scene.names[seat]
    playing = who.online and seat not in table.knocked_out
    parts = [scene.strong(words, scene.seat_color(seat)) if playing else scene.muted(words)]
    if who.team is not None and who.team == room.seats[room.you or 0].team:
        parts.insert(0, scene.strong(glyphs.partner, palette.good))
    if seat == table.turn:
        parts.insert(0, scene.strong(glyphs.turn, palette.accent))
    if number := _number(scene, seat):
        parts.insert(0, scene.badge(str(number), palette.text))
    return joined(parts, scene.plain(" "))


def _tags(scene: Scene, seat: int, area: Region) -> Cells:
    room, danger = scene.room, scene.palette.danger
    who = room.seats[seat]
    tags = []
    if not who.online:
        tags.append(scene.strong(_("offline"), danger))
    elif who.away:
        tags.append(scene.strong(_("away"), danger))
    if points := seat_status(scene.state, seat, "points"):
        tags.append(scene.muted(points[0].words))
    # Where most seats are bots, the word would tell nobody apart.
    elif who.bot and 2 * sum(bool(each.bot) for each in room.seats) <= len(room.seats):
        tags.append(scene.muted(_("bot")))
    line = joined(tags, scene.plain(" "))
    return tags[0] if tags and (area.height == 1 or len(line) > area.width - 4) else line


def _stamp(scene: Scene, table: Table, seat: int, width: int) -> Cells:
    palette, moment = scene.palette, scene.animation.moment
    if seat in table.knocked_out:
        return scene.badge(_("OUT"), palette.danger)
    if seat in table.out:
        place = _("#{place}").format(place=table.out.index(seat) + 1)
        return scene.badge(f"{scene.glyphs.star} {place}", palette.good)
    if seat == table.exposed:
        return scene.badge(_("UNO?") if seat == scene.room.you else _("CATCH!"), palette.danger)
    if stamp := moment and moment.stamps.get(seat):
        whole = stamp_cells(scene, stamp)
        if len(whole) <= width:
            return whole
        # It does without its words before its number, and without its margins before its words.
        return stamp_cells(scene, stamp._replace(words="+{count}")) if stamp.cards else whole[1:-1]
    if table.counts[seat] == 1 and seat_status(scene.state, seat, "uno"):
        return scene.badge(_("UNO!"), palette.accent)
    return ()
