"""The top line: the room, its rules, and the state of the line."""

from uno_client.text.i18n import _
from uno_client.text.settings import rules_summary
from uno_client.tui.table.canvas import Canvas, cells, joined
from uno_client.tui.table.card_art import suit_pen
from uno_client.tui.table.commands import Command
from uno_client.tui.table.scene import Scene
from uno_client.tui.table.timer import timer_cells


def draw_header(canvas: Canvas, scene: Scene) -> None:
    area, room, look = scene.layout.header, scene.room, scene.look
    palette, glyphs = look.palette, look.glyphs
    canvas.fill(area, palette.surface)
    logo = cells(" UNO ", suit_pen("R", look))
    canvas.put(area.x, area.y, logo)

    if not scene.state.online:
        line = scene.badge(glyphs.offline + " " + _("offline"), palette.danger)
    elif scene.state.solo:
        line = ()
    else:
        words = " " if scene.layout.narrow else " {} ".format(_("online"))
        line = scene.strong(glyphs.online, palette.good) + scene.muted(words)
    if scene.layout.narrow and (timer := timer_cells(scene, 4)):
        line = timer + scene.plain(" ")
    help_key = scene.strong("?", palette.accent) + scene.muted(" {}  ".format(_("help")))
    x = area.right - len(line) - len(help_key)
    canvas.put(x, area.y, help_key, Command("help"))
    canvas.put(x + len(help_key), area.y, line)

    facts = [rules_summary(room.preset, room.rules)]
    if room.rules.goal == "points":
        match = _("round {round}, to {points}")
        facts.insert(0, match.format(round=room.round, points=room.rules.target_points))
    if room.spectators:
        facts.append(_("{count} watching").format(count=room.spectators))
    if room.locked:
        facts.append(_("locked"))
    parts = [scene.plain(scene.title, bold=True)]
    parts += map(scene.muted, facts)
    left, dot = area.x + len(logo) + 1, scene.muted(f" {glyphs.dot} ")
    while len(parts) > 1 and left + len(joined(parts, dot)) >= x:
        parts.pop()
    canvas.put(left, area.y, scene.clip(joined(parts, dot), x - left - 1), Command("room_menu"))
