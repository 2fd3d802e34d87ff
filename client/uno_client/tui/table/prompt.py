"""Above the hand: the sentence that says what to do now, and the offers that go with it."""

from textual.geometry import Region

from uno_client.text.i18n import _
from uno_client.text.prompts import what_now
from uno_client.tui.table.canvas import Canvas, Cells, flow, wrap
from uno_client.tui.table.commands import NOTHING, Command
from uno_client.tui.table.offers import Offer, alerts, answers
from uno_client.tui.table.scene import Scene
from uno_client.tui.table.timer import timer_cells


def draw_prompt(canvas: Canvas, scene: Scene, area: Region) -> None:
    layout, choice = scene.layout, scene.controls.choice
    area = area.shrink((0, 1, 0, 1))
    timer = () if layout.narrow else timer_cells(scene, 16 if layout.ring else 8)
    does = Command("confirm") if scene.state.result else NOTHING
    sentence = _lines([(_sentence(scene), does)], area.width - len(timer) - bool(timer))
    offers = _lines(answers(scene, choice, area.width), area.width) if choice else []
    offers += _lines(alerts(scene), area.width)
    # Where they cannot both fit, a complaint is read first; otherwise the sentence is.
    kept = max(1, area.height - len(offers)) if scene.controls.complaint else area.height
    lines = (sentence[:kept] + offers)[: area.height]
    top = area.y + (len(lines) < area.height)
    canvas.put(area.right - len(timer), top, timer)
    for y, line in enumerate(lines, top):
        length = line[-1][0] + len(line[-1][1][0])
        left = area.x + ((area.width - length) // 2 if layout.ring else 0)
        for x, (words, command) in line:
            canvas.put(left + x, y, words, command)


def _lines(offers: list[Offer], width: int) -> list[list[tuple[int, Offer]]]:
    pieces = [(line, command) for words, command in offers for line in wrap(words, width) if line]
    return flow(pieces, width, 1, lambda piece: len(piece[0]))


def _sentence(scene: Scene) -> Cells:
    state, palette, choice = scene.state, scene.look.palette, scene.controls.choice
    words = what_now(state)
    if not state.online or state.saving_paused:
        return scene.badge("!", palette.danger) + scene.strong(f" {words}", palette.danger)
    if choice:
        words = _("Swap hands with whom?") if choice.targets else _("Which colour?")
        return scene.strong(words, palette.accent)
    if scene.controls.away:
        words = _("A bot is playing your seat. Press any key to take it back.")
        badge = scene.badge(_("AWAY"), palette.danger)
    elif state.my_turn:
        badge = scene.badge(_("YOUR TURN"), palette.accent)
    elif state.hand and state.hand.playable:
        badge = scene.badge(_("JUMP IN"), palette.good)
    elif scene.room.you is None:
        badge = scene.badge(_("WATCHING"), palette.muted)
    elif state.result and scene.controls.may_start:
        badge = scene.badge(_("enter"), palette.accent)
    else:
        return scene.plain(words)
    return badge + scene.plain(f" {words}", bold=True)
