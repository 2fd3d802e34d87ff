"""The top line: the room, its rules, and the state of the line."""

from uno_client.text.i18n import _
from uno_client.text.prompts import room_title
from uno_client.text.settings import goal_line, rules_summary
from uno_client.tui.table.draw.canvas import Canvas, cells, joined
from uno_client.tui.table.draw.card_art import suit_pen
from uno_client.tui.table.draw.scene import Scene
from uno_client.tui.table.draw.timer import timer_cells
from uno_client.tui.table.input.keys import Gesture, Verb


def draw_header(canvas: Canvas, scene: Scene) -> None:
    area, room, look = scene.layout.header, scene.room, scene.look
    palette, glyphs = look.palette, look.glyphs
    canvas.fill(area, palette.surface)
    logo = cells(" UNO ", suit_pen("V" if look.dark_side else "R", look))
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
    canvas.put(x, area.y, help_key, Gesture(Verb.HELP))
    canvas.put(x + len(help_key), area.y, line)

    side = _("Dark side") if look.dark_side else _("Light side")
    facts = [
        side * room.rules.cards.two_sided,
        goal_line(room),
        rules_summary(room.preset, room.rules),
    ]
    if room.spectators:
        facts.append(_("{count} watching").format(count=room.spectators))
    if room.locked:
        facts.append(_("locked"))
    parts = [scene.plain(room_title(scene.state, room), bold=True)]
    parts += map(scene.muted, facts)
    left, dot = area.x + len(logo) + 1, scene.muted(f" {glyphs.dot} ")
    while len(parts) > 1 and left + len(joined(parts, dot)) >= x:
        parts.pop()
    canvas.put(left, area.y, scene.clip(joined(parts, dot), x - left - 1), Gesture(Verb.ROOM_MENU))
