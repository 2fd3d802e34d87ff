"""The top line: the room, its rules and the state of the line; and the turn timer."""

from math import ceil

from uno_client.text.i18n import _
from uno_client.text.prompts import room_title
from uno_client.text.settings import goal_line, rules_summary
from uno_client.text.tournaments import progress
from uno_client.tui.table.draw.canvas import Canvas, Cells, cells, joined
from uno_client.tui.table.draw.card_labels import suit_pen
from uno_client.tui.table.draw.scene import Scene
from uno_client.tui.table.input.keys import Gesture, Intent

_HURRY_SECONDS = 10


def draw_header(canvas: Canvas, scene: Scene) -> None:
    area, room, look = scene.layout.header, scene.room, scene.look
    palette, glyphs = look.palette, look.glyphs
    canvas.fill(area, palette.surface)
    logo = cells(" UNO ", suit_pen("V" if look.dark_side else "R", look))
    canvas.put(area.x, area.y, logo)

    if scene.state.line_down:
        line = scene.badge(glyphs.offline + " " + _("offline"), palette.danger)
    elif scene.state.solo:
        line = ()
    else:
        words = " " if scene.layout.narrow or scene.state.tournament else " {} ".format(_("online"))
        line = scene.strong(glyphs.online, palette.good) + scene.muted(words)
    if scene.layout.narrow and (timer := timer_cells(scene, 4)):
        line = timer + scene.plain(" ")
    help_key = scene.strong("?", palette.accent) + scene.muted(" {}  ".format(_("help")))
    x = area.right - len(line) - len(help_key)
    canvas.put(x, area.y, help_key, Gesture(Intent.HELP))
    canvas.put(x + len(help_key), area.y, line)

    left = area.x + len(logo) + 1
    side = _("Dark side") if look.dark_side else _("Light side")
    goal = "" if room.phase == "over" else goal_line(room)  # the rules may be the next game's
    rules = rules_summary(room.preset, room.rules, tournament=bool(scene.state.tournament))
    facts = [side * room.rules.cards.two_sided, goal, rules]
    if room.spectators:
        facts.append(_("{count} watching").format(count=room.spectators))
    if room.locked:
        facts.append(_("locked"))
    parts = [scene.plain(room_title(scene.state, room), bold=True), *map(scene.muted, facts)]
    heat = [scene.strong(part, palette.accent) for part in progress(scene.state, scene.now)]
    if area.height > 1:  # the time and the place have a line of their own
        heat, below = heat[:1], _fitted(scene, [], heat[1:], area.width - 1)
        canvas.put(area.x + 1, area.y + 1, below, Gesture(Intent.SEATS))
    canvas.put(left, area.y, _fitted(scene, parts, heat, x - left - 1), Gesture(Intent.ROOM_MENU))


def _fitted(scene: Scene, parts: list[Cells], heat: list[Cells], width: int) -> Cells:
    """Joins the parts, with `heat` after the first, and drops parts from the end until it fits."""
    for kept in range(len(parts), -1 if heat else 0, -1):
        shown = parts[:kept]
        line = joined([*shown[:1], *heat, *shown[1:]], scene.muted(f" {scene.glyphs.dot} "))
        if len(line) <= width:
            return line
    return scene.clip(joined(heat or parts[:1], scene.plain(" ")), width)


def seconds_left(scene: Scene) -> float | None:
    state = scene.state
    if state.turn_ends_at is None or state.halted or state.result:
        return None
    return max(0.0, state.turn_ends_at - scene.now)


def timer_cells(scene: Scene, bar_width: int) -> Cells:
    if (left := seconds_left(scene)) is None:
        return ()
    palette, glyphs, seconds = scene.palette, scene.glyphs, ceil(left)
    color = palette.accent if scene.state.my_turn else palette.muted
    color = palette.danger if seconds <= _HURRY_SECONDS else color
    whole = max(1, seconds, scene.room.options.turn_seconds)
    full = ceil(bar_width * seconds / whole)
    return (
        scene.strong(glyphs.bar * full, color)
        + scene.muted(glyphs.bar_empty * (bar_width - full) + " ")
        + scene.strong(_("{seconds} s").format(seconds=f"{seconds:2}"), color)
    )
