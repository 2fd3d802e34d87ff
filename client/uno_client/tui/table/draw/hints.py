"""The bottom line: the keys that matter now, each of which can be clicked."""

from collections.abc import Iterator

from uno_client.play.available import Command, moves, room_menu
from uno_client.text.i18n import _, pgettext
from uno_client.tui.table.draw.canvas import Canvas, Cells
from uno_client.tui.table.draw.scene import Scene
from uno_client.tui.table.input.keys import LETTERS, Gesture, Intent, key_name
from uno_client.tui.wrapping import flow

_Hints = Iterator[tuple[Intent | Command, str]]


def draw_hints(canvas: Canvas, scene: Scene) -> None:
    area, palette = scene.layout.hints, scene.palette
    canvas.fill(area, palette.surface)
    hints: dict[Cells, Intent | Command] = {}
    if scene.unread > scene.chat_in_view:
        unread = _("{count} unread").format(count=scene.unread)
        hints[scene.badge(f"{LETTERS[Intent.LOG]} {unread}", palette.good)] = Intent.LOG
    for does, words in _hints(scene):
        color = palette.good if scene.waiting == Gesture(does) else palette.accent
        hints[scene.strong(key_name(does, scene.look), color) + scene.plain(f" {words}")] = does
    parts, gap = list(hints), 2
    # Hints are dropped from the end until the rest fit, but "leave", the very last, always stays.
    while len(parts) > 1 and len(flow(parts, area.width - 2, gap)) > area.height:
        del parts[-2]
    for y, line in enumerate(flow(parts, area.width - 2, gap), area.y):
        for x, part in line:
            canvas.put(area.x + 1 + x, y, part, Gesture(hints[part], 1))


def _hints(scene: Scene) -> _Hints:
    state = scene.state
    if scene.result_waits:
        yield Intent.CONFIRM, _("result")
        return
    if state.result:
        yield Intent.SCORES, _("score sheet")
        yield Intent.LOG, _("log")
        yield Intent.SEATS, _("ranking") if state.tournament else _("seats and rules")
    elif scene.controls.question:
        yield Intent.STEP, _("choose")
        if scene.controls.draft:
            yield Intent.CONFIRM, pgettext("a card", "play")
            yield Intent.CANCEL, _("back")
        else:
            yield Intent.CONFIRM, _("OK")
    elif scene.held:
        yield from _play_hints(scene)
    if not state.solo:
        yield Intent.CHAT, _("chat")
    organising = state.tournament and state.tournament.organising
    if organising:
        yield Intent.ROOM_MENU, _("menu")
    if state.tournament and not state.result:
        yield Intent.SEATS, _("ranking")
    yield Intent.PHRASES, _("phrases")
    if any(offer.command is Command.PAUSE for offer in room_menu(state)):
        yield Command.PAUSE, _("pause")
    if not organising:
        yield Intent.ROOM_MENU, _("menu") if state.tournament else _("room")
    yield Intent.PREFERENCES, _("options")
    yield Intent.LEAVE, _("leave")


def _play_hints(scene: Scene) -> _Hints:
    """The usual keys are listed between turns too, so that the line does not keep shifting."""
    offered = {offer.command: offer.words for offer in moves(scene.state)}
    yield Intent.STEP, _("choose")
    yield Intent.CONFIRM, pgettext("a card", "play")
    if not scene.state.my_turn:
        offered.setdefault(Command.DRAW, _("draw"))
    for command in (Command.PASS, Command.DRAW, Command.CHALLENGE, Command.JUMP_IN):
        if command in offered:
            yield command, offered[command]
    if scene.room.rules.cards.two_sided and not scene.layout.backs:
        yield Intent.BACKS, _("backs")
    if scene.room.rules.uno_call:
        yield Command.UNO, _("UNO!")
        yield Command.CATCH, _("catch")
    if scene.state.solo or Command.SUGGEST in offered:
        yield Command.SUGGEST, _("suggest")
