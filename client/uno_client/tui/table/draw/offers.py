"""The line under the prompt: the answers to choose from, or the most urgent thing to know."""

from typing import TypeAlias

from uno_client.play.available import Command, Offer, Tone, is_away, moves, next_steps
from uno_client.play.draft import Draft
from uno_client.play.people import seat_returns
from uno_client.text.cards import card_name, color_name
from uno_client.text.i18n import _, ngettext
from uno_client.text.prompts import suggestion_text
from uno_client.tui.table.draw.canvas import Cells, Pen, cells, joined
from uno_client.tui.table.draw.card_labels import chip, suit_of, suit_pen
from uno_client.tui.table.draw.scene import Scene
from uno_client.tui.table.input.keys import (
    NOTHING,
    Gesture,
    Intent,
    color_key,
    gesture_for,
    key_name,
)
from uno_protocol.cards import Color
from uno_protocol.messages import Hand

Button: TypeAlias = tuple[Cells, Gesture]


def answers(scene: Scene, width: int) -> list[Button]:
    if (draft := scene.controls.draft) and draft.gathering:
        return _set_so_far(scene, draft)
    choices, chosen = scene.chooser.answers, scene.chooser.answer
    buttons = [_answer(scene, index, answer, width) for index, answer in enumerate(choices)]
    if isinstance(chosen, int) and sum(len(words) + 1 for words, _does in buttons) > width + 1:
        return [buttons[choices.index(chosen)]]  # the others' seats are numbered
    return buttons


def _answer(scene: Scene, index: int, answer: Color | int, width: int) -> Button:
    """A colour, or a seat to swap with. It is ticked from the moment that its key is pressed."""
    palette, glyphs, chosen = scene.palette, scene.glyphs, answer == scene.chooser.answer
    if isinstance(answer, int):
        assert scene.state.table
        gesture, own = Gesture(Intent.NUMBER, index + 1), scene.seat_color(answer)
        label = f"{index + 1} {scene.names[answer]} ({scene.state.table.counts[answer]})"
        pen = Pen(palette.background, own, bold=True) if chosen else Pen(own, palette.surface)
    else:
        key = color_key(answer, index)
        gesture = gesture_for(key, ())
        label, pen = f"{key} {color_name(answer)}", suit_pen(suit_of(answer), scene.look)
    before, after = (glyphs.right, glyphs.left) if chosen else (" ", " ")
    if scene.waiting == gesture:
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


def alerts(scene: Scene) -> list[Button]:
    controls, room, state = scene.controls, scene.room, scene.state
    palette = scene.palette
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
    if state.may_host and not state.is_host:
        words = _("Take over as host")
        return [_button(scene, Intent.ROOM_MENU, words, palette.muted)]
    return []


def _in_play(scene: Scene, hand: Hand) -> list[Button]:
    controls, palette, chosen = scene.controls, scene.palette, scene.chosen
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
    if chosen and chosen.bluff:
        return [_note(scene, _("This card is a bluff: a challenge would win."), palette.danger)]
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
    """A key with its words, lit whole from the moment that the key is pressed."""
    key = key_name(does, scene.look)
    if scene.waiting == Gesture(does):
        return scene.badge(f"{key}  {words}", scene.palette.good), Gesture(does)
    return scene.badge(key, color) + scene.strong(f" {words} ", color), Gesture(does)


def _note(scene: Scene, words: str, color: str) -> Button:
    return scene.strong(words, color), NOTHING
