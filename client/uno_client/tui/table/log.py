"""What has happened and what was said; or, after a challenge, the hand that was shown."""

import re
from functools import lru_cache

from textual.geometry import Region

from uno_client.text.cards import card_name, color_name
from uno_client.text.i18n import _, language
from uno_client.tui.look import Look
from uno_client.tui.session import LogLine
from uno_client.tui.table.canvas import Canvas, Cells, Pen, cells, flow, wrap
from uno_client.tui.table.card_art import chip
from uno_client.tui.table.commands import Command
from uno_client.tui.table.scene import Scene
from uno_protocol.cards import CARDS, COLORS, sort_cards
from uno_protocol.messages import Shown

_FRESH_LINES = 2


def draw_log(canvas: Canvas, scene: Scene, area: Region) -> None:
    left_out = {"table", "shown", "result"} if scene.state.result else set()
    if scene.controls.shown and not scene.state.result:
        rest = _draw_shown(canvas, scene, area, scene.controls.shown)
        area, left_out = rest, {"shown"} if rest != area else left_out
    if area.height < 1:
        return
    if not scene.layout.narrow and not scene.state.result:
        rule = cells(scene.look.glyphs.box[-1], Pen(scene.look.palette.panel))
        canvas.blit(area.x - 1, area.y, [rule] * area.height)
        area = area.shrink((0, 0, 0, 1))
    skipped = 0 if scene.state.result else scene.scrolled
    lines: list[Cells] = []
    for age, entry in enumerate(reversed(scene.log)):
        if len(lines) >= area.height:
            break
        if entry.kind == "result" and scene.state.result:
            left_out |= {"room", "notice"}  # under a result, only what came after it is news
        if age >= skipped and entry.kind not in left_out:
            lines[:0] = _wrapped(entry, area.width, scene.look, age < _FRESH_LINES, language())
    lines = lines[-area.height :]
    canvas.blit(area.x, area.bottom - len(lines), lines)
    if skipped:
        more = scene.badge(f"{scene.look.glyphs.down} {skipped}", scene.look.palette.muted)
        canvas.put(area.right - len(more), area.bottom - 1, more, Command("scroll", -skipped))


@lru_cache(256)
def _wrapped(entry: LogLine, width: int, look: Look, fresh: bool, tongue: str) -> list[Cells]:
    palette = look.palette
    if entry.speaker is not None:
        line = cells(f"{entry.speaker}: ", Pen(palette.accent, None, bold=True))
        return wrap(line + cells(entry.text, Pen(palette.text)), width)
    pen = Pen(palette.text if fresh else palette.muted)
    suits, pattern = _card_words(tongue)
    line = ()
    for index, part in enumerate(pattern.split(entry.text)):
        line += cells(part, Pen(palette.tints[suits[part]], None, fresh) if index % 2 else pen)
    return wrap(line, width)


@lru_cache(3)
def _card_words(_tongue: str) -> tuple[dict[str, str], re.Pattern[str]]:
    """The suit of each name that narration gives a card or a colour."""
    suits = {card_name(card): card[0] for card in CARDS} | {color_name(c): c for c in COLORS}
    names = "|".join(map(re.escape, sorted(suits, key=len, reverse=True)))
    return suits, re.compile(f"({names})(?![a-z])")


def _draw_shown(canvas: Canvas, scene: Scene, area: Region, shown: Shown) -> Region:
    """Returns what is left of the area. The log has the same hand in words, however long."""
    palette, verdict = scene.look.palette, scene.controls.verdict
    if area.height < 2:
        return area
    title = scene.plain(_("{name} held:").format(name=scene.names[shown.seat]), bold=True)
    if verdict:
        words = _("BLUFF!") if verdict.bluff else _("NO BLUFF")
        title = scene.badge(words, palette.accent) + scene.plain(" ") + title
    rows = flow((chip(card, scene.look) for card in sort_cards(shown.cards)), area.width, 1)
    if len(rows) >= area.height:
        return area
    panel, rest = area.split_horizontal(min(area.height, len(rows) + 2))
    canvas.spot(panel, Command("cancel"))
    canvas.put(panel.x, panel.y, scene.clip(title, panel.width))
    for y, row in enumerate(rows, panel.y + 1):
        for x, card in row:
            canvas.put(panel.x + x, y, card)
    return rest
