"""Above the hand: the sentence that says what to do now, the timer, and what is urgent."""

from math import ceil

from textual.geometry import Region

from uno_client.text.cards import color_name
from uno_client.text.i18n import _
from uno_client.text.prompts import what_now
from uno_client.tui.table.canvas import Canvas, Cells, Pen, cells, flow, wrap
from uno_client.tui.table.card_art import suit_pen
from uno_client.tui.table.choice import Choice
from uno_client.tui.table.commands import Command
from uno_client.tui.table.hand import is_bluff
from uno_client.tui.table.scene import Scene
from uno_protocol.cards import COLORS
from uno_protocol.settings import CATCH_PENALTY

_HURRY_SECONDS = 10


def draw_prompt(canvas: Canvas, scene: Scene, area: Region) -> None:
    area = area.shrink((0, 1, 0, 1))
    timer = _timer(scene)
    choice = scene.controls.choice
    alert, command = _alert(scene)
    sentence = _question(scene, choice) if choice else _sentence(scene)
    width = area.width - (len(timer) + 1 if timer else 0)
    lines = wrap(sentence, width)
    if len(lines) > 1 and timer:  # only the first line makes way for the timer
        lines[1:] = wrap(
            sentence[len(lines[0]) + (sentence[len(lines[0])][0] == " ") :], area.width
        )
    alerts = wrap(alert, area.width) if alert else []
    buttons = flow(_buttons(scene, choice, area), area.width, 1) if choice else []
    if len(lines) + len(alerts) > area.height:
        lines = lines[: max(1, area.height - len(alerts))]
    y = area.y + (len(lines) + len(buttons) + len(alerts) < area.height)
    canvas.put(area.right - len(timer), y, timer)

    def left_of(length: int) -> int:
        return area.x + (area.width - length) // 2 * scene.layout.ring

    for line in lines:
        canvas.put(left_of(len(line)), y, line)
        y += 1
    index = 0
    for row in buttons:
        for x, button in row:
            does = Command("number", index + 1) if choice and choice.targets else None
            left = left_of(row[-1][0] + len(row[-1][1]))
            canvas.put(left + x, y, button, does or Command("suit", index))
            index += 1
        y += 1
    for line in alerts[: max(0, area.bottom - y)]:
        canvas.put(left_of(len(line)), y, line, command)
        y += 1


def _sentence(scene: Scene) -> Cells:
    state, palette = scene.state, scene.look.palette
    words = what_now(state)
    if not state.online or state.saving_paused:
        return scene.badge("!", palette.danger) + scene.strong(f" {words}", palette.danger)
    if scene.controls.away:
        words = _("A bot is playing your seat. Press any key to take it back.")
        return scene.badge(_("AWAY"), palette.danger) + scene.plain(f" {words}", bold=True)
    if state.my_turn:
        return scene.badge(_("YOUR TURN"), palette.accent) + scene.plain(f" {words}", bold=True)
    if state.hand and state.hand.playable:
        return scene.badge(f"j {_('JUMP IN')}", palette.good) + scene.plain(f" {words}", bold=True)
    if scene.room.you is None:
        return scene.badge(_("WATCHING"), palette.muted) + scene.plain(f" {words}")
    if state.result and scene.controls.may_start:
        return scene.badge(_("enter"), palette.accent) + scene.plain(f" {words}", bold=True)
    return scene.plain(words)


def _question(scene: Scene, choice: Choice) -> Cells:
    words = _("Swap hands with whom?") if choice.targets else _("Which colour?")
    return scene.strong(words, scene.look.palette.accent)


def _buttons(scene: Scene, choice: Choice, area: Region) -> list[Cells]:
    look, table = scene.look, scene.state.table
    assert table
    if choice.targets:
        pens = [Pen(look.palette.text, look.palette.panel)] * choice.size
        per_row = ceil(choice.size / (area.height - 1))
        longest = max(2, min(14, (area.width + 1) // per_row - 12))
        names = [
            "".join(cell[0] for cell in scene.clip(scene.plain(scene.names[seat]), longest))
            for seat in choice.targets
        ]
        labels = [
            f"{number} {name} ({table.counts[seat]})"
            for number, (seat, name) in enumerate(zip(choice.targets, names, strict=True), 1)
        ]
    else:
        pens = [suit_pen(color, look) for color in COLORS]
        labels = [f"{color.lower()} {color_name(color)}" for color in COLORS]
    pad = "" if scene.layout.narrow else " "
    buttons = []
    for index, (label, pen) in enumerate(zip(labels, pens, strict=True)):
        ends = (look.glyphs.right, look.glyphs.left) if index == choice.index else (" ", " ")
        chosen = index == choice.index and choice.targets
        pen = Pen(look.palette.background, look.palette.accent, True) if chosen else pen
        buttons.append(cells(f"{ends[0]}{pad}{label}{pad}{ends[1]}", pen))
    return buttons


def _alert(scene: Scene) -> tuple[Cells, Command | None]:
    """The most urgent thing beside the turn itself, and what a click on it does."""
    controls, room, palette = scene.controls, scene.room, scene.look.palette
    table, hand = scene.state.table, scene.state.hand

    def offer(key: str, words: str, color: str, name: str) -> tuple[Cells, Command]:
        return scene.badge(key, color) + scene.strong(f" {words}", color), Command(name)

    if controls.complaint:
        return scene.strong(controls.complaint, palette.danger), None
    if not scene.state.online or controls.away:
        return (), None
    if room.you is None:
        if room.queued:
            return scene.strong(_("You will be seated when this round ends."), palette.good), None
        return offer("n", _("Play next round"), palette.good, "queue")
    if table and hand and hand.cards and not table.over:
        if table.exposed == hand.seat:
            return offer("u", _("Call UNO, before you are caught!"), palette.danger, "uno")
        if table.exposed is not None and not controls.choice:
            words = _("{name} forgot UNO. Catch them: +{count}!")
            words = words.format(name=scene.names[table.exposed], count=CATCH_PENALTY)
            return offer("c", words, palette.danger, "catch")
        if is_bluff(scene, controls.cursor.card):
            return scene.strong(
                _("This +4 is a bluff: a challenge would win."), palette.danger
            ), None
        if controls.uno_armed:
            return scene.strong(_("UNO! will be called with your card."), palette.good), None
        if room.rules.uno_call and len(hand.cards) == 2 and hand.playable:
            return offer("u", _("Call UNO with your next card"), palette.accent, "uno")
    if room.host_idle and room.you != room.host and not scene.state.result:
        return scene.muted(_("The host is away. Press m to take the role.")), Command("room_menu")
    return (), None


def seconds_left(scene: Scene) -> float | None:
    state = scene.state
    running = state.online and not state.saving_paused and not state.result
    if state.turn_ends_at is None or not running:
        return None
    return max(0, state.turn_ends_at - scene.now)


def _timer(scene: Scene) -> Cells:
    if (left := seconds_left(scene)) is None:
        return ()
    palette, glyphs, seconds = scene.look.palette, scene.look.glyphs, ceil(left)
    color = palette.accent if scene.state.my_turn else palette.muted
    color = palette.danger if seconds <= _HURRY_SECONDS else color
    words = scene.strong(_("{seconds} s").format(seconds=f"{seconds:2}"), color)
    if scene.layout.narrow:
        return words
    width = 16 if scene.layout.ring else 8
    full = min(width, ceil(width * seconds / max(1, scene.room.options.turn_seconds)))
    empty = scene.muted(glyphs.bar_empty * (width - full) + " ")
    return scene.strong(glyphs.bar * full, color) + empty + words
