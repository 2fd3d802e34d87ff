"""Each player's plate: name, cards held, and whatever is special about them just now.

╭───────────────╮
│ Mei           │      Mei         bot
│ 5 ▮▮▮▮▮    +2 │      5 ▮▮▮▮▮      +2      Mei     +2 5
╰────────── bot ╯
"""

from itertools import pairwise

from textual.geometry import Region

from uno_client.text.i18n import _
from uno_client.tui.table.canvas import Canvas, Cells, Pen, blend, cells, joined
from uno_client.tui.table.commands import Command
from uno_client.tui.table.motion import stamp_cells
from uno_client.tui.table.scene import Scene
from uno_protocol.messages import Table


def draw_seats(canvas: Canvas, scene: Scene, table: Table) -> None:
    areas = scene.layout.seats
    for seat in range(len(areas)):
        _draw_plate(canvas, scene, table, seat, areas[scene.place_of(seat)])
    if not scene.layout.ring:
        for before, after in pairwise(areas):
            if before.y == after.y:
                glyphs = scene.look.glyphs
                arrow = glyphs.right if (after.x - before.x) * table.direction > 0 else glyphs.left
                x, y = min(before.right, after.right), before.y + (before.height - 1) // 2
                canvas.put(x, y, scene.muted(arrow))


def _draw_plate(canvas: Canvas, scene: Scene, table: Table, seat: int, area: Region) -> None:
    look, choice = scene.look, scene.controls.choice
    palette = look.palette
    number = choice.targets.index(seat) + 1 if choice and seat in choice.targets else None
    lit = number == choice.index + 1 if choice and choice.targets else seat == table.turn
    color = palette.danger if seat == table.exposed else palette.accent if lit else palette.muted
    if number:
        canvas.spot(area, Command("number", number))
    elif seat == table.exposed:
        canvas.spot(area, Command("uno" if seat == scene.room.you else "catch"))

    marked = lit or seat == table.exposed
    if area.height >= 4:
        edge = color if marked or not look.shades else blend(palette.panel, color, 0.25)
        canvas.box(area, look.glyphs.heavy_box if lit else look.glyphs.box, Pen(edge))
        inner = area.shrink((1, 2, 1, 2))
    else:
        if look.shades:
            canvas.fill(area, blend(palette.surface, color, 0.25 if marked else 0))
        inner = area.shrink((0, 0, 0, 1))

    name, tags = _name(scene, seat, lit, number), _tags(scene, seat, area)
    count = scene.plain(str(table.counts[seat]), bold=True)
    news = _news(scene, table, seat, area.width - len(count) - 2)
    if area.height == 1:
        right = joined((news or tags, count), scene.plain(" "))
        _two_sides(canvas, scene, inner, 0, name, right if len(right) < inner.width - 3 else count)
        return
    if area.height >= 4:
        if tags:
            label = scene.clip(scene.plain(" ") + tags + scene.plain(" "), area.width - 2)
            canvas.put(area.right - 1 - len(label), area.bottom - 1, label)
        canvas.put(inner.x, inner.y, scene.clip(name, inner.width))
        tags = ()
    else:
        beside_name = tags if news and len(name) + len(tags) < inner.width else ()
        _two_sides(canvas, scene, inner, 0, name, beside_name)
    right = scene.clip(news or tags, area.width - len(count) - 2)
    spill = max(0, len(right) + len(count) + 1 - inner.width)
    room_for_cards = inner.width - len(count) - 1 - (len(right) + 1 if right else 0)
    backs = look.glyphs.card * min(table.counts[seat], max(0, room_for_cards))
    held = count + cells(f" {backs}", Pen(palette.tints["R"]))
    canvas.put(inner.x, inner.y + 1, held)
    canvas.put(inner.right - len(right) + spill, inner.y + 1, right)


def _two_sides(
    canvas: Canvas, scene: Scene, area: Region, row: int, left: Cells, right: Cells
) -> None:
    canvas.put(area.x, area.y + row, scene.clip(left, area.width - len(right) - bool(right)))
    canvas.put(area.right - len(right), area.y + row, right)


def _name(scene: Scene, seat: int, lit: bool, number: int | None) -> Cells:
    room, palette, glyphs = scene.room, scene.look.palette, scene.look.glyphs
    who = room.seats[seat]
    words = _("You") if seat == room.you else scene.names[seat]
    if lit:
        name = scene.strong(f"{glyphs.pointer} {words}", palette.accent)
    else:
        name = scene.plain(words, bold=True) if who.online else scene.muted(words)
    if who.team is not None and who.team == room.seats[room.you or 0].team:
        name = scene.strong(glyphs.partner, palette.good) + scene.plain(" ") + name
    return scene.badge(str(number), palette.accent) + scene.plain(" ") + name if number else name


def _tags(scene: Scene, seat: int, area: Region) -> Cells:
    room, danger = scene.room, scene.look.palette.danger
    who = room.seats[seat]
    tags = []
    if not who.online:
        tags.append(scene.strong(_("offline"), danger))
    elif who.away:
        tags.append(scene.strong(_("away"), danger))
    if room.rules.goal == "points":
        tags.append(scene.muted(_("{points} pts").format(points=who.score)))
    elif who.bot or (who.away and not who.online):
        tags.append(scene.muted(_("bot")))
    line = joined(tags, scene.plain(" "))
    return tags[0] if tags and (area.height == 1 or len(line) > area.width - 4) else line


def _news(scene: Scene, table: Table, seat: int, width: int) -> Cells:
    palette = scene.look.palette
    if seat in table.out:
        place = _("#{place}").format(place=table.out.index(seat) + 1)
        return scene.badge(f"{scene.look.glyphs.star} {place}", palette.good)
    if seat == table.exposed:
        return scene.badge(_("UNO?") if seat == scene.room.you else _("CATCH!"), palette.danger)
    if stamp := scene.moments.stamps.get(seat):
        whole = stamp_cells(scene, stamp)
        if len(whole) <= width:
            return whole
        # It does without its words before its number, and without its margins before its words.
        return stamp_cells(scene, stamp._replace(words="+{count}")) if stamp.cards else whole[1:-1]
    if table.counts[seat] == 1:
        return scene.badge(_("UNO!"), palette.accent)
    return ()
