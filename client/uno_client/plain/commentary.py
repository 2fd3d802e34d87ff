"""What plain mode says as updates come: the news, the cards, and what to type next."""

from collections import Counter
from collections.abc import Iterator

from uno_client.net.connection import LineDown, Silence, Update
from uno_client.net.state import State
from uno_client.play.available import Command, next_steps
from uno_client.play.client import Client
from uno_client.play.invitation import invitation_lines
from uno_client.play.log import Topic
from uno_client.play.typed.seats import seat_return_lines
from uno_client.play.typed.turn_report import turn_report
from uno_client.text import reports
from uno_client.text.cards import card_list
from uno_client.text.errors import refusal_text
from uno_client.text.i18n import N_, _
from uno_client.text.joining import full_stop, listed, paragraph
from uno_client.text.lobby_reports import ranking_lines, standings_lines
from uno_client.text.prompts import what_now
from uno_client.text.safe import safe
from uno_client.text.suggestions import suggestion_text
from uno_client.text.tournaments import plan_sentence, scoring_help
from uno_protocol import messages
from uno_protocol.messages import Result, Room, Table
from uno_protocol.tournaments import Tournament

_EARLIER_LINES = 10
_LAST_RANK_READ = 10  # of the ranking that is read out after each heat
_TO_TYPE = {
    Command.SIT: N_('Type "sit" to take a seat.'),
    Command.START: N_('Type "start".'),
    Command.READY: N_('Type "ready" when you are.'),
    Command.RESUME: N_('Type "resume" to go on.'),
    Command.TAKE_HOST: N_('Type "host" to take over.'),
}


class Commentary:
    """Turns updates into lines. `on` must get each update, after the client's `news` has."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._state = client.state
        self._news = client.news
        self._room: Room | None = None
        self._cup: Tournament | None = None
        self._move = 0
        self._counts: list[int] = []
        self._cards: list[str] = []
        self._doors: messages.Doors | None = None
        self._said: dict[str, list[str]] = {}  # the latest on each topic

    def on(self, update: Update) -> list[str]:
        room, news = self._state.room, [line.sentence() for line in self._news.latest()]
        match update:
            case LineDown() | Silence() | messages.Welcome():
                return self._on_line(dropped=isinstance(update, LineDown))
            case Tournament():
                return list(self._on_tournament(update, news))
            case Room(phase="waiting") if self._state.solo and self._room is None:
                return []  # a solo game's room is still being set up
            case Room():
                return list(self._on_room(update, news))
            case Table() if room:
                return list(self._on_table(room, update))
            case Result() if room:
                return [*self._on_result(update, news), *self._advise(room)]
            case messages.History() if news:
                return [_("Earlier:"), *news[-_EARLIER_LINES:], _("Now:")]
            case messages.Doors():
                # The first comes with the welcome, before the room that the ways should lead to.
                changed, self._doors = self._doors not in (None, update), update
                return self._invite() if changed else []
            case messages.Suggestion() if room:
                return [suggestion_text(update, room)]
            case messages.Left():
                self._room, self._cup, self._said["ways"] = None, None, []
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
        cup = self._state.tournament
        return self._state.is_host or self._client.on_hosted or bool(cup and cup.organising)

    def _invite(self) -> list[str]:
        """Tells the host of the room, or of the server, the ways in whenever they change."""
        return self._once("ways", self.invitation() if self._invites else [])

    def _advise(self, room: Room) -> list[str]:
        """Says what the player can do, once, however many updates leave that true."""
        if room.phase == "playing" and not room.paused:
            advice = turn_report(self._state)
        elif room.phase in ("waiting", "playing") or self._state.result:
            advice = [next_step(self._state)]
        else:
            return []  # the room has come before its result
        return self._once("advice", advice)

    def _once(self, topic: str, lines: list[str]) -> list[str]:
        """Returns the lines, or none if they are what was last said on this topic."""
        said, self._said[topic] = self._said.get(topic, []), lines
        return [] if lines == said else [line for line in lines if line]

    def _on_line(self, *, dropped: bool) -> list[str]:
        if dropped:
            self._said["advice"] = []
        if self._state.line_down:
            return self._once("line", [what_now(self._state)])
        return [_("Connected again.")] if self._said.pop("line", None) else []

    def _on_tournament(self, cup: Tournament, news: list[str]) -> Iterator[str]:
        before, self._cup = self._cup, cup
        if self._state.room is None:
            self._room, self._move = None, 0
        if before is None:
            yield from (reports.title_line(self._state, cup), plan_sentence(cup), scoring_help())
        else:
            yield from _tournament_changes(before, cup)
        yield from news
        if cup.phase in ("between", "over") and not (before and before.phase == cup.phase):
            yield from ranking_lines(cup, _LAST_RANK_READ)
        yield from self._invite()
        yield from self._once("seats", seat_return_lines(self._state))
        if cup.table is None:
            yield from self._once("advice", [next_step(self._state)])

    def _on_room(self, room: Room, news: list[str]) -> Iterator[str]:
        before, self._room = self._room, room
        if before is None or room.phase != "playing":
            self._counts, self._cards = [], []
        if before is None:
            self._said["advice"] = []
            yield from reports.overview(self._state, room)
        if room.you is None and (before is None or before.queued != room.queued):
            queued = _("You are watching, and will play next round.")
            yield queued if room.queued else _("You are watching.")
        yield from news
        yield from self._invite()
        yield from self._once("seats", seat_return_lines(self._state))
        if room.phase != "playing" or (before and before.paused != room.paused):
            yield from self._advise(room)

    def _on_table(self, room: Room, table: Table) -> Iterator[str]:
        if table.over and not table.events:
            return
        state, before, self._counts = self._state, self._counts, table.counts
        changed = [
            seat
            for seat, count in enumerate(table.counts)
            if before[seat : seat + 1] != [count] and seat not in table.knocked_out
        ]
        news = self._news.latest()
        said = [line.sentence() for line in news if line.kind is Topic.TABLE]
        counts = [reports.counts_line(room, table, changed)] if changed else []
        yield paragraph([*(said or [reports.top_line(table)]), *counts])
        yield from (line.sentence() for line in news if line.kind is not Topic.TABLE)
        if state.hand and state.hand.cards != self._cards:
            yield from self._hand_news(state.hand)
        if state.hand:
            yield from reports.exposed_lines(room, table)
        if table.move != self._move:
            self._move, self._said["advice"] = table.move, []
        yield from self._advise(room)

    def _hand_news(self, hand: messages.Hand) -> Iterator[str]:
        before, self._cards = self._cards, hand.cards
        if self._state.my_turn:
            return  # the whole hand is about to be read out
        if self._state.new_cards:
            yield _("You got: {cards}.").format(cards=card_list(self._state.new_cards))
        elif Counter(hand.cards) - Counter(before):
            yield from reports.hand_lines(hand)

    def _on_result(self, result: Result, news: list[str]) -> list[str]:
        """Tells a result. One that is sent again has no news, and only changed scores are said."""
        if not news:
            return self._once("scores", reports.score_lines(result))
        self._said["scores"] = scores = reports.score_lines(result)
        held = (
            _("{name} held: {cards}").format(name=safe(each.name), cards=card_list(each.cards))
            for each in result.placings
            if each.cards
        )
        return [*news, *map(full_stop, held), *scores]


def _tournament_changes(before: Tournament, cup: Tournament) -> Iterator[str]:
    """Tells the changes that the news leaves out because a screen shows them without words."""
    had, has = ({each.name for each in told.entrants} for told in (before, cup))
    if cup.organising and (count := len(has)) != len(had):
        came = [safe(each.name) for each in cup.entrants if each.name not in had]
        gone = [safe(each.name) for each in before.entrants if each.name not in has]
        if came:
            yield _("Entered: {names}. Players: {count}.").format(names=listed(came), count=count)
        else:
            yield _("Left: {names}. Players: {count}.").format(names=listed(gone), count=count)
    elif (before.you is None) != (cup.you is None):
        yield _("You are watching.") if cup.you is None else _("You are in the tournament.")
    if (before.rules, before.options) != (cup.rules, cup.options):
        yield reports.rules_line(cup)
    if before.locked != cup.locked:
        yield _("Newcomers are kept out.") if cup.locked else _("Newcomers are let in.")
    if before.organiser != cup.organiser and not cup.organising:
        yield _("Organiser: {name}.").format(name=safe(cup.organiser))


def next_step(state: State) -> str:
    """What can be done while no round is in play, and what to type for it."""
    room, cup = state.room, state.tournament
    steps = [_(_TO_TYPE[step.command]) for step in next_steps(state) if step.command in _TO_TYPE]
    if room and room.paused:
        return paragraph(steps[:1])  # the news has just said who paused
    if cup and cup.phase == "over":
        return _('Type "standings" for the whole ranking, "export" to save it, or "leave".')
    if cup and cup.organising and cup.phase == "waiting":
        return paragraph([what_now(state), _('Type "rules", "start", or "sit" to play too.')])
    if cup:
        return paragraph([what_now(state), *steps])
    if room is None:
        return paragraph([what_now(state), _('Type "rooms", "join ROOM", "create" or "help".')])
    if state.is_host and room.phase == "waiting":
        return paragraph([what_now(state), _('Type "bot", "rules" or "start".')])
    return paragraph([what_now(state), *(steps if state.may_stand_in else steps[:1])])
