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
    """Draws the plates, and between them the arrows that show which way play goes."""
    areas = scene.layout.seats
    for seat in range(len(areas)):
        _Plate(scene, table, seat).draw(canvas)
    if scene.layout.ring:
        return
    if scene.layout.backs:
        onward = scene.muted(scene.glyphs.down if table.direction > 0 else scene.glyphs.up)
        for area in areas:
            canvas.put(area.right, area.y, onward)
    for before, after in pairwise(areas):
        if before.y == after.y:
            arrow = scene.glyphs.onward[(after.x - before.x) * table.direction < 0]
            x, y = min(before.right, after.right), before.y + before.height // 2
            canvas.put(x, y, scene.muted(arrow))


def draw_speech(canvas: Canvas, scene: Scene) -> None:
    """Draws what was just said in a bubble at the plate's foot, or over a compact plate's name."""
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


class _Plate:
    def __init__(self, scene: Scene, table: Table, seat: int) -> None:
        self._scene, self._table, self._seat = scene, table, seat
        self._area = scene.layout.seats[scene.place_of(seat)]
        self._color = scene.seat_color(seat)
        facts = seat_status(scene.state, seat, drawn=True)
        self._status = {fact.id: fact.brief or fact.words for fact in facts}
        self._in_danger = "danger" in self._status
        answers = scene.chooser.answers
        self._target_key = answers.index(seat) + 1 if seat in answers else None  # for a swap

    def draw(self, canvas: Canvas) -> None:
        canvas.clickable(self._area, self._gesture())
        if self._area.height == PLATE.height:
            self._draw_boxed(canvas)
        else:
            self._draw_compact(canvas)

    def _gesture(self) -> Gesture:
        if self._target_key:
            return Gesture(Intent.NUMBER, self._target_key)
        if "exposed" in self._status:
            return Gesture(Command.UNO if "you" in self._status else Command.CATCH)
        return Gesture(Intent.SEAT, self._seat)

    def _draw_boxed(self, canvas: Canvas) -> None:
        scene, seat, area = self._scene, self._seat, self._area
        palette, glyphs, space = scene.palette, scene.glyphs, scene.plain(" ")
        faint = blend(palette.background, self._color, 0.5 if scene.look.shades else 1)
        box, edge = glyphs.box, faint
        if seat == scene.chooser.answer:
            box, edge = glyphs.double_box, palette.text
        elif seat == self._table.turn:
            box, edge = glyphs.heavy_box, palette.accent
        at_risk = "exposed" in self._status or self._in_danger
        canvas.fill(area, palette.background)
        canvas.box(area, box, Pen(palette.danger if at_risk else edge))
        canvas.put(area.x + 1, area.y, space + scene.clip(self._name(), area.width - 4) + space)
        if tags := self._tags():
            label = scene.clip(space + tags + space, area.width - 2)
            canvas.put(area.right - 1 - len(label), area.bottom - 1, label)
        self._draw_cards(canvas, area.shrink((1, 2, 1, 2)), spill=2)

    def _draw_compact(self, canvas: Canvas) -> None:
        scene, seat, area = self._scene, self._seat, self._area
        palette, space = scene.palette, scene.plain(" ")
        name, tags = self._name(), self._tags()
        if lit := seat in (scene.chooser.answer, self._table.turn):
            paper = palette.text if seat == scene.chooser.answer else palette.accent
            canvas.fill(area._replace(height=1), paper)
            pen = Pen(palette.background, paper, bold=True)
            name, tags = _in_pen(name, pen), _in_pen(tags, pen)
        elif scene.look.shades:
            canvas.fill(area._replace(height=1), blend(palette.background, self._color, 0.16))
        edge = cells("|" if scene.look.ascii else "▌", Pen(self._color))
        canvas.blit(area.x, area.y, [edge] * area.height)
        inner = area.shrink((0, 0, 0, 1))
        if area.height == 2:
            right = tags if len(name) + len(tags) < inner.width else ()
            self._draw_cards(canvas, inner.shrink((1, 0, 0, 0)), tags=() if right else tags)
        else:
            count = self._count(palette.background if lit else palette.text) + space
            right = joined((self._stamp(inner.width - len(count) - 5) or tags, count), space)
            right = right if len(right) < inner.width - 3 else count
        canvas.put(inner.x, inner.y, scene.clip(name, inner.width - len(right) - bool(right)))
        canvas.put(inner.right - len(right), inner.y, right)

    def _draw_cards(self, canvas: Canvas, row: Region, spill: int = 0, tags: Cells = ()) -> None:
        """Draws the count, the backs, and a stamp or else `tags`, which may overrun by `spill`."""
        scene = self._scene
        count = self._count(scene.palette.text)
        width = row.width + spill - len(count) - 1
        right = scene.clip(self._stamp(width) or tags, width)
        room_for_cards = row.width - len(count) - 1 - (len(right) + 1 if right else 0)
        backs = scene.glyphs.card * min(self._table.counts[self._seat], room_for_cards)
        color = scene.palette.danger if self._in_danger else self._color
        canvas.put(row.x, row.y, count + cells(f" {backs}", Pen(color)))
        canvas.put(max(row.right - len(right), row.x + len(count) + 1), row.y, right)

    def _count(self, ink: str) -> Cells:
        scene, count = self._scene, self._table.counts[self._seat]
        if self._in_danger:
            pen = Pen(scene.palette.background, scene.palette.danger, bold=True)
            return cells(f"{count}/{scene.room.rules.knockout}", pen)
        return () if "knocked_out" in self._status else scene.strong(str(count), ink)

    def _name(self) -> Cells:
        scene, seat, room = self._scene, self._seat, self._scene.room
        words = _("You") if "you" in self._status else scene.names[seat]
        absent = "offline" in self._status or "knocked_out" in self._status
        parts = [scene.muted(words) if absent else scene.strong(words, self._color)]
        if "team" in self._status and room.seats[seat].team == room.seats[room.you or 0].team:
            parts.insert(0, scene.strong(scene.glyphs.partner, scene.palette.good))
        if seat == self._table.turn:
            parts.insert(0, scene.strong(scene.glyphs.turn, scene.palette.accent))
        if self._target_key:
            parts.insert(0, scene.badge(str(self._target_key), scene.palette.text))
        return joined(parts, scene.plain(" "))

    def _tags(self) -> Cells:
        """An absence, then the points or "bot". Only the first is kept where both don't fit."""
        scene, status, seats = self._scene, self._status, self._scene.room.seats
        tags = []
        if absence := status.get("offline") or status.get("away"):
            tags.append(scene.strong(absence, scene.palette.danger))
        if "points" in status:
            tags.append(scene.muted(status["points"]))
        # Where most seats are bots, the word would tell nobody apart.
        elif "bot" in status and 2 * sum(bool(each.bot) for each in seats) <= len(seats):
            tags.append(scene.muted(status["bot"]))
        line = joined(tags, scene.plain(" "))
        cramped = self._area.height == 1 or len(line) > self._area.width - 4
        return tags[0] if tags and cramped else line

    def _stamp(self, width: int) -> Cells:
        scene, status = self._scene, self._status
        palette, moment = scene.palette, scene.animation.moment
        if "knocked_out" in status:
            return scene.badge(status["knocked_out"], palette.danger)
        if "place" in status:
            return scene.badge(f"{scene.glyphs.star} {status['place']}", palette.good)
        if "exposed" in status:
            return scene.badge(_("UNO?") if "you" in status else _("CATCH!"), palette.danger)
        if stamp := moment and moment.stamps.get(self._seat):
            whole = stamp_cells(scene, stamp)
            if len(whole) <= width:
                return whole
            # A stamp that is too wide keeps only its number; one with no number loses its margins.
            number = stamp._replace(words="+{count}")
            return stamp_cells(scene, number) if stamp.cards else whole[1:-1]
        return scene.badge(status["uno"], palette.accent) if "uno" in status else ()


def _in_pen(line: Cells, pen: Pen) -> Cells:
    return tuple(Cell(cell.character, *pen) for cell in line)
