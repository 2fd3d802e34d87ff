"""What plain mode says as updates come."""

from collections import Counter
from collections.abc import Iterator

from uno_client.net.connection import LineDown, Update
from uno_client.net.state import State
from uno_client.plain import lobby
from uno_client.text import narration, reports
from uno_client.text.cards import card_list
from uno_client.text.errors import refusal_text
from uno_client.text.i18n import _
from uno_client.text.joining import full_stop, paragraph
from uno_client.text.prompts import what_now
from uno_client.text.returning import earlier_login
from uno_client.text.safe import safe
from uno_protocol import messages
from uno_protocol.messages import Result, Room, Table


class Commentary:
    def __init__(self, state: State) -> None:
        self._state = state
        self._room: Room | None = None
        self._move = 0
        self._counts: list[int] = []
        self._cards: list[str] = []
        self._advice: list[str] = []
        self._line_was_down = False
        self.dealing = False  # a solo game is being set up, step by step, which is no news

    def on(self, update: Update) -> list[str]:
        room = self._state.room
        match update:
            case LineDown():
                self._line_was_down, self._advice = True, []
                return [what_now(self._state)]
            case messages.Welcome() if self._line_was_down:
                return [_("Connected again.")]
            case Room() if not (self.dealing and update.phase == "waiting"):
                return list(self._on_room(update))
            case Table() if room:
                return list(self._on_table(room, update))
            case Result() if room:
                return [*_result_lines(update, room), *self._advise_between_rounds(room)]
            case messages.Shown() if room:
                return [full_stop(narration.narrate_shown(update, narration.seat_names(room)))]
            case messages.Chat():
                return [reports.chat_line(update)]
            case messages.Notice():
                return [narration.narrate_notice(update)]
            case messages.Left():
                self._room = None
                return [narration.narrate_left(update)]
            case messages.Standings():
                return list(lobby.standings_lines(update))
            case messages.Refused():
                return [refusal_text(update)]
        return []

    def _advise(self, advice: list[str]) -> list[str]:
        """Each piece of advice once, however many updates leave it true."""
        said, self._advice = self._advice, advice
        return [] if advice == said else advice

    def _on_room(self, room: Room) -> Iterator[str]:
        before, self._room = self._room, room
        if before is None or room.phase != "playing":
            self._counts, self._cards = [], []
        if before is None:
            self._advice = []
            yield from reports.overview(room, None, solo=self._state.solo)
            yield from earlier_login(self._state, room.room)
        if room.you is None and (before is None or before.queued != room.queued):
            yield (
                _("You are watching, and will play next round.")
                if room.queued
                else _("You are watching.")
            )
        yield from map(full_stop, narration.narrate_room(before, room))
        yield from self._advise_between_rounds(room)

    def _advise_between_rounds(self, room: Room) -> list[str]:
        """Once both the room and its result are here: they come in either order."""
        if room.phase == "waiting" or (room.phase != "playing" and self._state.result):
            return self._advise([next_step(self._state)])
        return []

    def _on_table(self, room: Room, table: Table) -> Iterator[str]:
        if table.over and not table.events:
            return
        state, before, self._counts = self._state, self._counts, table.counts
        changed = [
            seat for seat, count in enumerate(table.counts) if before[seat : seat + 1] != [count]
        ]
        said = [reports.move_line(room, table) if table.events else reports.top_line(table)]
        if changed:
            said.append(reports.counts_line(room, table, changed))
        yield from map(full_stop, narration.narrate_absence(state))
        yield paragraph(said)
        if state.hand and state.hand.cards != self._cards:
            yield from self._hand_news(state.hand)
        yield from reports.exposed_lines(room, table)
        if table.move != self._move:
            self._move, self._advice = table.move, []
        yield from self._advise(reports.turn_report(state))

    def _hand_news(self, hand: messages.Hand) -> Iterator[str]:
        before, self._cards = self._cards, hand.cards
        if self._state.my_turn:
            return  # the whole hand is about to be read out
        if self._state.new_cards:
            yield _("You got: {cards}.").format(cards=card_list(self._state.new_cards))
        elif Counter(hand.cards) - Counter(before):
            yield reports.hand_line(hand)


def _result_lines(result: Result, room: Room) -> Iterator[str]:
    yield full_stop(narration.narrate_result(result, room.you))
    names = [safe(name) for name in result.names]
    for seat, cards in enumerate(result.hands):
        if cards:
            yield full_stop(narration.narrate_shown(messages.Shown(seat, cards), names))
    yield from reports.score_lines(result)


def next_step(state: State) -> str:
    """What can be done outside a round, and what to type for it."""
    room, said = state.room, [what_now(state)]
    if room is None:
        said.append(_('Type "rooms", "join ROOM", "create" or "help".'))
    elif room.you is None:
        said.append(_('Type "sit" to take a seat.'))
    elif room.you == room.host and room.phase == "waiting":
        said.append(_('Type "bot", "rules" or "start".'))
    elif room.you == room.host or room.host_idle:
        said.append(_('Type "start".'))
    return paragraph(said)
