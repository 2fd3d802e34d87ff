"""Above the hand: the sentence that says what to do now, and the offers that go with it."""

from textual.geometry import Region

from uno_client.play.available import is_away
from uno_client.text.i18n import _
from uno_client.text.narration import narrate_result, your_seat
from uno_client.text.prompts import what_now
from uno_client.tui.table.draw.canvas import Canvas, Cells, wrap
from uno_client.tui.table.draw.header import timer_cells
from uno_client.tui.table.draw.offers import Button, alerts, answers
from uno_client.tui.table.draw.scene import Scene
from uno_client.tui.table.input.keys import NOTHING
from uno_client.tui.wrapping import flow


def draw_prompt(canvas: Canvas, scene: Scene, area: Region) -> None:
    layout = scene.layout
    area = area.shrink((0, 1, 0, 1))
    timer = () if layout.narrow else timer_cells(scene, 16 if layout.ring else 8)
    beside_timer = area.width - len(timer) - bool(timer)
    sentence = _lines([(_sentence(scene), NOTHING)], beside_timer)
    held_over = scene.state.result and not scene.result
    buttons = [] if held_over else _lines(answers(scene, area.width) + alerts(scene), area.width)
    # Where they cannot both fit, a complaint is read first; otherwise the sentence is.
    kept = max(1, area.height - len(buttons)) if scene.controls.complaint else area.height
    lines = (sentence[:kept] + buttons)[: area.height]
    if layout.narrow and scene.chosen and not scene.state.result:
        effect = scene.muted(scene.effect)
        more = _lines([(effect, NOTHING)], area.width)
        lines += more if len(lines) + len(more) <= area.height else []
    top = area.y + (max(2, len(lines)) < area.height and not layout.narrow)
    canvas.put(area.right - len(timer), top, timer)
    centred = layout.ring or (scene.result and not layout.narrow)
    for y, line in enumerate(lines, top):
        last_x, (last_words, _gesture) = line[-1]
        length = last_x + len(last_words)
        left = area.x + (min((area.width - length) // 2, beside_timer - length) if centred else 0)
        for x, (words, gesture) in line:
            canvas.put(max(area.x, left) + x, y, words, gesture)


def _lines(buttons: list[Button], width: int) -> list[list[tuple[int, Button]]]:
    pieces = [(line, gesture) for words, gesture in buttons for line in wrap(words, width) if line]
    return flow(pieces, width, 1, lambda piece: len(piece[0]))


def _sentence(scene: Scene) -> Cells:
    state, palette, draft = scene.state, scene.palette, scene.controls.draft
    words = what_now(state)
    if state.line_down or state.saving_paused:
        return scene.badge("!", palette.danger) + scene.strong(f" {words}", palette.danger)
    if state.result and not scene.result:
        won = narrate_result(state.result, your_seat(scene.room, state.result.names))
        return scene.badge(won, palette.accent)
    if draft:
        return scene.strong(draft.question, palette.accent)
    if scene.room.paused:
        badge = scene.badge(_("PAUSED"), palette.text)
    elif is_away(state):
        words = _("A bot is playing your seat. Press any key to take it back.")
        badge = scene.badge(_("AWAY"), palette.danger)
    elif state.my_turn:
        badge = scene.badge(_("YOUR TURN"), palette.accent)
    elif state.table and scene.room.you in state.table.knocked_out and not state.result:
        badge = scene.badge(_("OUT"), palette.danger)
    elif state.hand and state.hand.playable:
        badge = scene.badge(_("JUMP IN"), palette.good)
    elif scene.room.you is None:
        badge = scene.badge(_("WATCHING"), palette.muted)
    else:
        return scene.plain(words)
    return badge + scene.plain(f" {words}", bold=True)
