"""What plain mode says as updates come: the news, the cards, and what to type next."""

from collections import Counter
from collections.abc import Iterator

from uno_client.net.connection import LineDown, Update
from uno_client.net.state import State
from uno_client.play.available import Command, next_steps
from uno_client.play.client import Client
from uno_client.play.invitation import invitation_lines
from uno_client.play.news import Kind
from uno_client.play.typed.turn_report import turn_report
from uno_client.text import narration, reports
from uno_client.text.cards import card_list
from uno_client.text.errors import refusal_text
from uno_client.text.i18n import N_, _
from uno_client.text.joining import full_stop, paragraph
from uno_client.text.lobby_reports import standings_lines
from uno_client.text.prompts import suggestion_text, what_now
from uno_client.text.safe import safe
from uno_protocol import messages
from uno_protocol.messages import Result, Room, Table

_EARLIER_LINES = 10
_TO_TYPE = {
    Command.SIT: N_('Type "sit" to take a seat.'),
    Command.START: N_('Type "start".'),
    Command.READY: N_('Type "ready" when you are.'),
    Command.RESUME: N_('Type "resume" to go on.'),
}


class Commentary:
    """It must hear each update of the client's present connection, after its `news` has."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._state = client.state
        self._news = client.news
        self._room: Room | None = None
        self._move = 0
        self._counts: list[int] = []
        self._cards: list[str] = []
        self._advice: list[str] = []
        self._invitation: list[str] = []
        self._doors: messages.Doors | None = None
        self._line_was_down = False

    def on(self, update: Update) -> list[str]:
        room, news = self._state.room, [line.sentence() for line in self._news.latest()]
        match update:
            case LineDown():
                self._line_was_down, self._advice = True, []
                return [what_now(self._state)]
            case messages.Welcome() if self._line_was_down:
                return [_("Connected again.")]
            case Room(phase="waiting") if self._state.solo and self._room is None:
                return []  # it is being set up, step by step
            case Room():
                return list(self._on_room(update, news))
            case Table() if room:
                return list(self._on_table(room, update))
            case Result() if room and news:
                return [*news, *_result_lines(update), *self._advise(room)]
            case Result() if room:
                return self._advise(room)
            case messages.History() if news:
                return [_("Earlier:"), *news[-_EARLIER_LINES:], _("Now:")]
            case messages.Doors():
                # The first comes with the welcome, before the room that the ways should lead to.
                changed, self._doors = self._doors not in (None, update), update
                return self._invite() if changed else []
            case messages.Suggestion() if room:
                return [suggestion_text(update, room)]
            case messages.Left():
                self._room, self._invitation = None, []
            case messages.Standings():
                return list(standings_lines(update))
            case messages.Refused():
                return [refusal_text(update)]
        return news

    def invitation(self) -> list[str]:
        ways = self._client.ways_in()
        lines = invitation_lines(ways, for_host=self._invites)
        if ways.web:
            lines.append(_('Type "qr" for a code that phones can scan.'))
        elif self._client.on_hosted:
            lines.append(_('Type "open web" to let phones in.'))
        return lines

    @property
    def _invites(self) -> bool:
        return self._state.is_host or self._client.on_hosted

    def _invite(self) -> list[str]:
        """A host, of the room or of the server, is told the ways in whenever they change."""
        said, self._invitation = self._invitation, self.invitation() if self._invites else []
        return [] if self._invitation == said else self._invitation

    def _advise(self, room: Room) -> list[str]:
        """Each piece of advice once, however many updates leave it true."""
        if room.phase == "playing" and not room.paused:
            advice = turn_report(self._state)
        elif room.phase in ("waiting", "playing") or self._state.result:
            advice = [next_step(self._state)]
        else:
            return []  # the room has come before its result
        said, self._advice = self._advice, advice
        return [] if advice == said else advice

    def _on_room(self, room: Room, news: list[str]) -> Iterator[str]:
        before, self._room = self._room, room
        if before is None or room.phase != "playing":
            self._counts, self._cards = [], []
        if before is None:
            self._advice = []
            yield from reports.overview(room, None, solo=self._state.solo)
        if room.you is None and (before is None or before.queued != room.queued):
            yield (
                _("You are watching, and will play next round.")
                if room.queued
                else _("You are watching.")
            )
        yield from news
        yield from self._invite()
        if room.phase != "playing" or (before and before.paused != room.paused):
            yield from self._advise(room)

    def _on_table(self, room: Room, table: Table) -> Iterator[str]:
        if table.over and not table.events:
            return
        state, before, self._counts = self._state, self._counts, table.counts
        changed = [
            seat for seat, count in enumerate(table.counts) if before[seat : seat + 1] != [count]
        ]
        news = self._news.latest()
        said = [line.sentence() for line in news if line.kind is Kind.TABLE]
        counts = [reports.counts_line(room, table, changed)] if changed else []
        yield paragraph([*(said or [reports.top_line(table)]), *counts])
        yield from (line.sentence() for line in news if line.kind is not Kind.TABLE)
        if state.hand and state.hand.cards != self._cards:
            yield from self._hand_news(state.hand)
        if state.hand:
            yield from reports.exposed_lines(room, table)
        if table.move != self._move:
            self._move, self._advice = table.move, []
        yield from self._advise(room)

    def _hand_news(self, hand: messages.Hand) -> Iterator[str]:
        before, self._cards = self._cards, hand.cards
        if self._state.my_turn:
            return  # the whole hand is about to be read out
        if self._state.new_cards:
            yield _("You got: {cards}.").format(cards=card_list(self._state.new_cards))
        elif Counter(hand.cards) - Counter(before):
            yield from reports.hand_lines(hand)


def _result_lines(result: Result) -> Iterator[str]:
    names = [safe(name) for name in result.names]
    for seat, cards in enumerate(result.hands):
        if cards:
            yield full_stop(narration.narrate_shown(messages.Shown(seat, cards), names))
    yield from reports.score_lines(result)


def next_step(state: State) -> str:
    """What can be done while no round is in play, and what to type for it."""
    room = state.room
    if room is None:
        return paragraph([what_now(state), _('Type "rooms", "join ROOM", "create" or "help".')])
    if state.is_host and room.phase == "waiting":
        return paragraph([what_now(state), _('Type "bot", "rules" or "start".')])
    steps = [_(_TO_TYPE[step.command]) for step in next_steps(state) if step.command in _TO_TYPE]
    # The news has just said who paused.
    return paragraph(steps[:1] if room.paused and steps else [what_now(state), *steps[:1]])
