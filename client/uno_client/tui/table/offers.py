"""The line under the prompt: the answers to choose from, or the most urgent thing to know."""

from typing import TypeAlias

from uno_client.text.cards import color_name
from uno_client.text.i18n import _, pgettext
from uno_client.tui.table.canvas import Cells, Pen, cells
from uno_client.tui.table.card_art import suit_pen
from uno_client.tui.table.choice import Choice
from uno_client.tui.table.commands import LETTERS, NOTHING, Command
from uno_client.tui.table.hand import is_bluff
from uno_client.tui.table.scene import Scene
from uno_protocol.cards import COLORS
from uno_protocol.messages import Hand, Table

Offer: TypeAlias = tuple[Cells, Command]


def answers(scene: Scene, choice: Choice, width: int) -> list[Offer]:
    look, table = scene.look, scene.state.table
    assert table
    pad = "" if scene.layout.narrow else " "
    offers = []
    for index in range(choice.size):
        chosen = index == choice.index
        if choice.targets:
            seat, command = choice.targets[index], Command("number", index + 1)
            label = f"{index + 1} {scene.names[seat]} ({table.counts[seat]})"
            pen = Pen(look.palette.text, look.palette.panel)
            pen = Pen(look.palette.background, look.palette.accent, bold=True) if chosen else pen
        else:
            color, command = COLORS[index], Command("suit", index)
            label, pen = f"{color.lower()} {color_name(color)}", suit_pen(color, look)
        before, after = (look.glyphs.right, look.glyphs.left) if chosen else (" ", " ")
        offers.append((scene.clip(cells(f"{before}{pad}{label}{pad}{after}", pen), width), command))
    if choice.targets and sum(len(button) + 1 for button, _does in offers) > width + 1:
        return [offers[choice.index]]  # the others are numbered on their seats
    return offers


def alerts(scene: Scene) -> list[Offer]:
    controls, room, state = scene.controls, scene.room, scene.state
    palette = scene.look.palette
    if controls.complaint:
        return [(scene.strong(controls.complaint, palette.danger), NOTHING)]
    if not state.online or state.saving_paused or controls.away:
        return []
    if room.you is None and room.queued:
        return [
            (scene.strong(_("You will be seated when this round ends."), palette.good), NOTHING)
        ]
    if room.you is None:
        return [_offer(scene, "queue", _("Play next round"), palette.good)]
    if state.result:
        return []
    if state.table and state.hand and (urgent := _in_play(scene, state.table, state.hand)):
        return urgent
    if room.host_idle and room.you != room.host:
        return [_offer(scene, "room_menu", _("The host is away: take the role"), palette.muted)]
    return []


def _in_play(scene: Scene, table: Table, hand: Hand) -> list[Offer]:
    controls, palette = scene.controls, scene.look.palette
    if is_bluff(scene, controls.cursor.card):
        warning = _("This +4 is a bluff: a challenge would win.")
        return [(scene.strong(warning, palette.danger), NOTHING)]
    if controls.choice or not hand.cards:
        return []
    if table.exposed == hand.seat:
        return [_offer(scene, "uno", _("Call UNO, before you are caught!"), palette.danger)]
    if table.exposed is not None:
        words = _("{name} forgot UNO. Catch them: +{count}!")
        words = words.format(name=scene.names[table.exposed], count=scene.room.rules.catch_penalty)
        return [_offer(scene, "catch", words, palette.danger)]

    labels = {}
    if table.penalty and hand.actions:
        labels["draw"] = _("take {count}").format(count=table.penalty)
    if "challenge" in hand.actions:
        labels["challenge"] = _("challenge")
    if "pass" in hand.actions:
        labels |= {"confirm": pgettext("a card", "play"), "pass": _("keep")}
    if hand.playable and not hand.actions and not hand.drawn and not scene.state.my_turn:
        labels["jump"] = _("jump in")
    offers = [_offer(scene, name, words, palette.text) for name, words in labels.items()]
    if controls.uno_armed:
        offers.append((scene.strong(_("UNO! goes with your card."), palette.good), NOTHING))
    elif scene.room.rules.uno_call and len(hand.cards) == 2 and hand.playable:
        offers.append(_offer(scene, "uno", _("Call UNO first!"), palette.accent))
    return offers


def _offer(scene: Scene, name: str, words: str, color: str) -> Offer:
    key = LETTERS.get(name) or _("enter")
    return scene.badge(key, color) + scene.strong(f" {words} ", color), Command(name)
