"""The bottom line: the keys that matter now, each of which can be clicked."""

from collections.abc import Iterator

from uno_client.text.i18n import _, pgettext
from uno_client.tui.look import Look
from uno_client.tui.table.canvas import Canvas, flow
from uno_client.tui.table.commands import LETTERS, Command
from uno_client.tui.table.scene import Scene


def draw_hints(canvas: Canvas, scene: Scene) -> None:
    area, palette = scene.layout.hints, scene.look.palette
    canvas.fill(area, palette.surface)
    keys = {"confirm": _("enter"), "cancel": _("esc"), "step": scene.look.glyphs.arrows, **LETTERS}
    hints = {
        scene.strong(keys[name], palette.accent) + scene.plain(f" {words}"): Command(name, 1)
        for name, words in _hints(scene)
    }
    parts, gap = list(hints), 2
    # The least needed go first; the last, the way out, stays.
    while len(parts) > 1 and len(flow(parts, area.width - 2, gap)) > area.height:
        del parts[-2]
    for y, line in enumerate(flow(parts, area.width - 2, gap), area.y):
        for x, part in line:
            canvas.put(area.x + 1 + x, y, part, hints[part])


def _hints(scene: Scene) -> Iterator[tuple[str, str]]:
    state, controls = scene.state, scene.controls
    if state.result:
        if controls.may_start:
            yield "confirm", _("play again") if state.result.final else _("next round")
        yield "waiting_room", _("seats and rules")
    elif controls.choice:
        yield "step", _("choose")
        yield "confirm", pgettext("a card", "play")
        yield "cancel", _("back")
    elif state.hand and state.hand.cards:
        yield from _play_hints(scene)
    yield "chat", _("chat")
    yield "room_menu", _("room")
    yield "preferences", _("options")
    yield "leave", _("leave")


def _play_hints(scene: Scene) -> Iterator[tuple[str, str]]:
    hand, table = scene.state.hand, scene.state.table
    assert hand and table
    yield "step", _("choose")
    if hand.playable or not hand.actions:
        yield "confirm", pgettext("a card", "play")
    if "pass" in hand.actions:
        yield "pass", _("keep")
    elif table.penalty and hand.actions:
        yield "draw", _("take {count}").format(count=table.penalty)
    elif not hand.drawn:
        yield "draw", _("draw")
    if "challenge" in hand.actions:
        yield "challenge", _("challenge")
    if hand.playable and not scene.state.my_turn:
        yield "jump", _("jump in")
    if scene.room.rules.uno_call:
        yield "uno", _("UNO!")
        yield "catch", _("catch")


def help_keys(look: Look) -> list[tuple[str, str]]:
    """Every key of the table, with what it does."""
    letters = {
        "draw": _("draw a card, or take a penalty"),
        "pass": _("keep the card you drew"),
        "uno": _("call UNO, before or just after your next-to-last card"),
        "catch": _("catch a player who forgot to call UNO"),
        "challenge": _("challenge a +4"),
        "jump": _("jump in with the very card that is on top"),
        "chat": _("chat"),
        "queue": _("when watching: play next round"),
        "waiting_room": _("after a round: seats and rules"),
        "room_menu": _("the room: remove a player, lock, end the game"),
        "preferences": _("options"),
        "leave": _("leave"),
    }
    return [
        (look.glyphs.arrows, _("choose a card")),
        (_("enter"), _("play it; or click any card")),
        ("tab", _("next playable card")),
        ("rygbw", _("go to a colour, or name one for a wild")),
        ("1-9", _("name a player to swap hands with")),
        (_("esc"), _("back")),
        *((LETTERS[name], words) for name, words in letters.items()),
        ("pgup", _("scroll the log")),
    ]
