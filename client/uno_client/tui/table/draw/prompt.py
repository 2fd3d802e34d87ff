"""Above the hand: the sentence that says what to do now, and the offers that go with it."""

from typing import TypeAlias

from textual.geometry import Region

from uno_client.play.available import Command, Offer, Tone, is_away, moves, next_steps
from uno_client.play.draft import Draft
from uno_client.play.people import seat_returns
from uno_client.text.cards import card_name, color_name
from uno_client.text.i18n import _, ngettext
from uno_client.text.narration import narrate_result, your_seat
from uno_client.text.prompts import what_now
from uno_client.text.suggestions import suggestion_text
from uno_client.tui.table.draw.canvas import Canvas, Cells, Pen, cells, joined, wrap
from uno_client.tui.table.draw.card_labels import chip, suit_of, suit_pen
from uno_client.tui.table.draw.header import timer_cells
from uno_client.tui.table.draw.scene import Scene
from uno_client.tui.table.input.keys import (
    NOTHING,
    Gesture,
    Intent,
    answer_key,
    gesture_for,
    key_name,
)
from uno_client.tui.wrapping import flow
from uno_protocol.cards import Color
from uno_protocol.messages import Hand

Button: TypeAlias = tuple[Cells, Gesture]


def draw_prompt(canvas: Canvas, scene: Scene, area: Region) -> None:
    layout = scene.layout
    area = area.shrink((0, 1, 0, 1))
    timer = () if layout.narrow else timer_cells(scene, 16 if layout.ring else 8)
    beside_timer = area.width - len(timer) - bool(timer)
    sentence = _lines([(_sentence(scene), NOTHING)], beside_timer)
    offers = [] if scene.result_waits else _answers(scene, area.width) + _alerts(scene)
    buttons = _lines(offers, area.width)
    # If rows are short, a complaint cuts the sentence short; otherwise the buttons give way.
    kept = max(1, area.height - len(buttons)) if scene.controls.complaint else area.height
    lines = (sentence[:kept] + buttons)[: area.height]
    if layout.narrow and scene.chosen and not scene.state.result:
        more = _lines([(scene.muted(scene.effect), NOTHING)], area.width)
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
    if state.result and scene.result_waits:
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


def _answers(scene: Scene, width: int) -> list[Button]:
    """The buttons for a half-made play: its set so far, or the colours or seats to pick from."""
    if (draft := scene.controls.draft) and draft.gathering:
        return _set_so_far(scene, draft)
    choices, chosen = scene.chooser.answers, scene.chooser.answer
    buttons = [_answer(scene, index, answer, width) for index, answer in enumerate(choices)]
    if isinstance(chosen, int) and sum(len(words) + 1 for words, _does in buttons) > width + 1:
        return [buttons[choices.index(chosen)]]  # the others' seats are numbered
    return buttons


def _answer(scene: Scene, index: int, answer: Color | int, width: int) -> Button:
    """The button for a colour or a swap's target, ticked as soon as its key is pressed."""
    palette, glyphs, chosen = scene.palette, scene.glyphs, answer == scene.chooser.answer
    key = answer_key(answer, index)
    if isinstance(answer, int):
        assert scene.state.table
        own = scene.seat_color(answer)
        label = f"{key} {scene.names[answer]} ({scene.state.table.counts[answer]})"
        pen = Pen(palette.background, own, bold=True) if chosen else Pen(own, palette.surface)
    else:
        label, pen = f"{key} {color_name(answer)}", suit_pen(suit_of(answer), scene.look)
    before, after = (glyphs.right, glyphs.left) if chosen else (" ", " ")
    if scene.waiting == (gesture := gesture_for(key)):
        before = after = glyphs.check
    pad = "" if scene.layout.narrow else " "
    return scene.clip(cells(f"{before}{pad}{label}{pad}{after}", pen), width), gesture


def _set_so_far(scene: Scene, draft: Draft) -> list[Button]:
    palette, count = scene.palette, len(draft.cards)
    laid = joined(
        (chip(card, scene.look) for card in draft.cards), scene.muted(scene.glyphs.onward[0])
    )
    words = ngettext("play {count} card", "play {count} cards", count).format(count=count)
    toggle = _("take out") if scene.chosen and scene.chosen.order else _("add")
    return [
        (laid, NOTHING),
        _button(scene, Intent.CONFIRM, words, palette.accent),
        _button(scene, Intent.GATHER, toggle, palette.text),
    ]


def _alerts(scene: Scene) -> list[Button]:
    """The most urgent things to know or do."""
    controls, room, state, palette = scene.controls, scene.room, scene.state, scene.palette
    steps = [_offered(scene, step, by_enter=not at) for at, step in enumerate(next_steps(state))]
    if controls.complaint:
        return [_note(scene, controls.complaint, palette.danger), *steps]
    if room.you is None and room.queued:
        return [_note(scene, _("You will play next round, if a seat is free."), palette.good)]
    gift = [_offered(scene, offer) for offer in seat_returns(state)[:1]]
    if steps or state.halted or is_away(state) or state.result:
        return steps + gift
    if urgent := (_in_play(scene, state.hand) if state.hand else []) + gift:
        return urgent
    if state.may_stand_in:
        return [_button(scene, Intent.ROOM_MENU, _("Take over as host"), palette.muted)]
    return []


def _in_play(scene: Scene, hand: Hand) -> list[Button]:
    controls, palette, chosen = scene.controls, scene.palette, scene.chosen
    if chosen and chosen.bluff:
        return [_note(scene, _("This card is a bluff: a challenge would win."), palette.danger)]
    offers = [
        offer
        for offer in moves(scene.state)
        if offer.tone is not Tone.QUIET or scene.waiting == Gesture(offer.command)
    ]
    if controls.uno_armed:
        offers = [offer for offer in offers if offer.command is not Command.UNO]
    if controls.draft:
        offers = [offer for offer in offers if offer.command is Command.UNO]
    buttons = [_offered(scene, offer) for offer in offers]
    if controls.uno_armed:
        buttons.append(_note(scene, _("UNO! goes with your card."), palette.good))
    if controls.draft:
        return buttons
    if controls.suggestion:
        advice = suggestion_text(controls.suggestion, scene.room)
        return [_note(scene, advice, palette.good), *buttons]
    if partners := chosen and hand.sets.get(chosen.card):
        alone = _("add {card}").format(card=card_name(partners[0]))
        words = alone if len(partners) == 1 else _("play several")
        buttons.append(_button(scene, Intent.GATHER, words, palette.text))
    return buttons


def _offered(scene: Scene, offer: Offer, by_enter: bool = False) -> Button:
    palette = scene.palette
    colors = {Tone.MAIN: palette.accent, Tone.URGENT: palette.danger, Tone.QUIET: palette.muted}
    by_enter = by_enter and bool(scene.state.result) and offer.command is not Command.NOT_READY
    key = Intent.CONFIRM if by_enter else offer.command
    color = colors.get(offer.tone, palette.text)
    return _button(scene, key, offer.words, color)[0], Gesture(offer.command)


def _button(scene: Scene, does: Intent | Command, words: str, color: str) -> Button:
    """A key with its words. The whole button lights up as soon as the key is pressed."""
    key = key_name(does, scene.look)
    if scene.waiting == Gesture(does):
        return scene.badge(f"{key}  {words}", scene.palette.good), Gesture(does)
    return scene.badge(key, color) + scene.strong(f" {words} ", color), Gesture(does)


def _note(scene: Scene, words: str, color: str) -> Button:
    return scene.strong(words, color), NOTHING
