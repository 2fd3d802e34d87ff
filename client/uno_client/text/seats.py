"""What there is to say about a person: composed here, and picked from by each front end."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from uno_client.net.state import State
from uno_client.text.i18n import _, ngettext
from uno_client.text.settings import level_label
from uno_protocol.messages import Room, Table, Watcher

FactId: TypeAlias = Literal[
    "cards", "place", "knocked_out", "danger", "exposed", "uno",
    "you", "host", "bot", "away", "offline", "team", "ready", "points", "wins",
    "watching", "queued",
]  # fmt: skip


class Fact(NamedTuple):
    id: FactId
    words: str
    brief: str = ""  # for where `words` would not fit


def seat_status(state: State, index: int, *only: FactId, drawn: bool = False) -> list[Fact]:
    """The facts that hold for a seat. With `only`, just those named, in the order given.

    A finished round's facts are left out, unless its table is still being `drawn`.
    """
    assert state.room
    facts = list(_in_the_room(state, state.room, index))
    if state.table and (drawn or not state.table.over):
        facts[:0] = _in_the_round(state, state.room, state.table, index)
    return [fact for wanted in only for fact in facts if fact.id == wanted] if only else facts


def watcher_status(watcher: Watcher) -> list[Fact]:
    queued = Fact("queued", _("plays next round"))
    facts = [queued if watcher.queued else Fact("watching", _("watching"))]
    return facts if watcher.online else [*facts, Fact("offline", _("offline"))]


def _in_the_round(state: State, room: Room, table: Table, index: int) -> Iterator[Fact]:
    count = table.counts[index]
    if index in table.knocked_out:
        yield Fact("knocked_out", _("knocked out"), _("OUT"))
    elif index in table.out:
        yield Fact("place", _("#{place}").format(place=table.out.index(index) + 1))
    else:
        yield Fact("cards", ngettext("{count} card", "{count} cards", count).format(count=count))
    if room.rules.near_knockout(count):
        yield Fact("danger", _("out at {count}").format(count=room.rules.knockout))
    if index == table.exposed:
        yield Fact("exposed", _("has not called UNO"))
    elif count == 1 and index in state.called:
        yield Fact("uno", _("UNO!"))


def _in_the_room(state: State, room: Room, index: int) -> Iterator[Fact]:
    seat = room.seats[index]
    if index == room.you:
        yield Fact("you", _("you"))
    if index == room.host:
        yield Fact("host", _("host"))
    if seat.bot:
        yield Fact("bot", _("{level} bot").format(level=level_label(seat.bot)), _("bot"))
    if not (seat.online or seat.bot):
        yield Fact("offline", _("offline"))
    if seat.away and not seat.bot:
        yield Fact("away", _("a bot is playing"), _("away"))
    if seat.team is not None:
        yield Fact("team", _("team {number}").format(number=seat.team + 1))
    if seat.ready and not seat.bot:
        yield Fact("ready", _("ready"))
    if _scores_count(state, room) and not seat.vacated:
        yield Fact("points", _("{points} pts").format(points=seat.score))
    if wins := seat.wins:
        yield Fact("wins", ngettext("{count} win", "{count} wins", wins).format(count=wins))


def _scores_count(state: State, room: Room) -> bool:
    """False while the scores are still a single round's, though a match has been chosen since."""
    result, rows = state.result, state.sheet.rows if state.sheet else ()
    from_a_round = result and not result.match and rows and rows[-1].game == result.game
    return room.rules.is_match and not from_a_round
