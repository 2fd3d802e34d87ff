"""What has happened and what was said; or, after a challenge, the hand that was shown."""

from collections.abc import Sequence
from functools import lru_cache

from textual.geometry import Region

from uno_client.play.log import Line, Topic
from uno_client.text.cards import color_name
from uno_client.text.i18n import _
from uno_client.text.marked import Span
from uno_client.tui.look import Look
from uno_client.tui.table.draw.animation import Roulette
from uno_client.tui.table.draw.canvas import Canvas, Cells, Pen, cells, joined, wrap
from uno_client.tui.table.draw.card_labels import chip_lines, suit_of, suit_pen
from uno_client.tui.table.draw.scene import Scene
from uno_client.tui.table.input.keys import Gesture, Intent
from uno_protocol.cards import sort_cards
from uno_protocol.messages import Shown

_RECENT_LINES = 40  # of the log, searched for what has happened since a result
_ROOM_FOR_A_RULE = 4  # rows; with fewer, chat has a line only while it is unread


def draw_log(canvas: Canvas, scene: Scene, area: Region) -> None:
    log = scene.news.log(max(0, area.height) + max(0, -scene.scrolled) + 1, chat=False)
    skipped = max(0, min(-scene.scrolled, len(log) - 1))
    scene.scrolled = -skipped
    roulette = scene.animation.roulette
    if roulette and scene.now < roulette.end:
        area = _draw_roulette(canvas, scene, area, roulette)
    elif scene.controls.shown and scene.state.table:  # its seat may be gone if the table is
        rest = _draw_shown(canvas, scene, area, scene.controls.shown)
        if rest != area:  # the hand is on view, so its line in the log is left out
            area, log = rest, [line for line in log if line.kind is not Topic.SHOWN]
    if area.height < 1:
        return
    if not scene.layout.narrow:
        rule = cells(scene.glyphs.box.upright, Pen(scene.palette.panel))
        canvas.blit(area.x - 1, area.y, [rule] * area.height)
        area = area.shrink((0, 0, 0, 1))
    area = _draw_chat_apart(canvas, scene, area)
    _draw_lines(canvas, scene, area, log[: len(log) - skipped])
    if skipped:
        more = scene.badge(f"{scene.glyphs.down} {skipped}", scene.palette.muted)
        canvas.put(area.right - len(more), area.bottom - 1, more, Gesture(Intent.SCROLL, skipped))


def _draw_chat_apart(canvas: Canvas, scene: Scene, area: Region) -> Region:
    """Draws the chat at the foot, where no move pushes it out. Returns the area above."""
    unread, ruled = scene.unread, area.height >= _ROOM_FOR_A_RULE
    most = (area.height - 1) // (2 if unread else 3) if ruled else area.height // 2 * bool(unread)
    if not (most and (chat := scene.news.chat(most))):
        return area
    needed = sum(len(_rows(scene, line, area.width, fresh=True)) for line in chat)
    moves, foot = area.split_horizontal(-min(most, needed) - ruled)
    if ruled:
        title = scene.muted(" {} ".format(_("Chat")))
        if unread:
            title = scene.badge(_("{count} unread").format(count=unread), scene.palette.good)
        rule = cells(scene.glyphs.box.across * area.width, Pen(scene.palette.panel))
        canvas.put(foot.x, foot.y, rule, Gesture(Intent.LOG))
        canvas.put(foot.x + 1, foot.y, title)
    _draw_lines(canvas, scene, foot.shrink((ruled, 0, 0, 0)), chat)
    return moves


def draw_chat(canvas: Canvas, scene: Scene, area: Region) -> None:
    """Draws the chat under a result, with whatever has happened since the round ended."""
    log = scene.news.log(_RECENT_LINES, chat=False)
    ended = max(
        (line.number for line in log if line.kind in (Topic.RESULT, Topic.TABLE)), default=0
    )
    if area.height > 0:
        lines = scene.news.chat(area.height) + [line for line in log if line.number > ended]
        _draw_lines(canvas, scene, area, sorted(lines, key=lambda line: line.number))


def _draw_lines(canvas: Canvas, scene: Scene, area: Region, log: Sequence[Line]) -> None:
    """Draws as many of the latest lines as fit, upward from the foot of the area."""
    canvas.clickable(area, Gesture(Intent.LOG))
    y = area.bottom
    for line in reversed(log):
        if y <= area.y:
            break
        fresh = line.number == log[-1].number or line.kind in (Topic.CHAT, Topic.RULES)
        rows = _rows(scene, line, area.width, fresh)
        y -= len(rows)
        canvas.blit(area.x, max(y, area.y), rows[max(0, area.y - y) :])
        scene.chat_in_view += line.kind is Topic.CHAT and y >= area.y


def _rows(scene: Scene, line: Line, width: int, fresh: bool) -> list[Cells]:
    speaker = (*line.speaker.spans, Span(": ")) if line.speaker else ()
    return _wrapped(speaker + line.text.spans, width, scene.look, fresh)


@lru_cache(256)
def _wrapped(spans: tuple[Span, ...], width: int, look: Look, fresh: bool) -> list[Cells]:
    ink = look.palette.text if fresh else look.palette.muted
    line = joined((cells(span.text, Pen(look.color_of(span) or ink)) for span in spans), ())
    return wrap(line, width)


def _draw_shown(canvas: Canvas, scene: Scene, area: Region, shown: Shown) -> Region:
    """Draws a challenged hand if it fits, and returns the area left. The log lists it anyway."""
    if area.height < 2:
        return area
    title = scene.plain(_("{name} held:").format(name=scene.names[shown.seat]), bold=True)
    verdict = _("BLUFF!") if shown.bluff else _("NO BLUFF")
    title = scene.badge(verdict, scene.palette.accent) + scene.plain(" ") + title
    rows = chip_lines(sort_cards(shown.cards), area.width, scene.look)
    if len(rows) >= area.height:
        return area
    panel, rest = area.split_horizontal(min(area.height, len(rows) + 2))
    canvas.clickable(panel, Gesture(Intent.CANCEL))
    canvas.put(panel.x, panel.y, scene.clip(title, panel.width))
    canvas.blit(panel.x, panel.y + 1, rows)
    return rest


def _draw_roulette(canvas: Canvas, scene: Scene, area: Region, roulette: Roulette) -> Region:
    """Draws the cards turned up so far, or the latest that fit. Returns the area left."""
    if area.height < 1:
        return area
    drew, cards, look = roulette.drew, roulette.cards(scene.now), scene.look
    name = scene.strong(scene.names[drew.seat], scene.seat_color(drew.seat))
    title = scene.badge(f"{look.glyphs.roulette} +{len(cards)}", scene.palette.danger)
    if drew.until:
        title += cells(f" {color_name(drew.until)} ", suit_pen(suit_of(drew.until), look))
    title = scene.clip(title + scene.plain(" ") + name, area.width)
    rows = [title, *chip_lines(cards, area.width, look)[-max(1, area.height - 1) :]][-area.height :]
    canvas.blit(area.x, area.y, rows)
    height = min(area.height, len(chip_lines(drew.cards, area.width, look)) + 2)
    return area.shrink((height, 0, 0, 0))
