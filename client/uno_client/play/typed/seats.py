"""Typed commands that name a player."""

from collections.abc import Mapping

from uno_client.net.state import State
from uno_client.play.available import exchange
from uno_client.play.news import News
from uno_client.text.i18n import _
from uno_client.text.joining import listed, paragraph
from uno_client.text.parse.players import find_name, name_and_rest, names_by_seat, numbered
from uno_client.text.parse.score import read_score, score_needed
from uno_client.text.parse.spelling import NotUnderstood, UnknownWords
from uno_client.text.safe import safe
from uno_protocol.messages import Room
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Arrange, SetScore


def room_of(state: State) -> Room:
    if state.room is None:
        raise Refusal(Code.NOT_IN_ROOM)
    return state.room


def named_seat(room: Room, typed: str) -> int:
    """Any but the player's own."""
    return _one_of(names_by_seat(room), typed)


def _one_of(names: Mapping[int, str], typed: str) -> int:
    if not names:
        raise Refusal(Code.NO_SUCH_SEAT)
    if (seat := find_name(typed, names)) is None:
        raise UnknownWords(_("Name one of: {names}.").format(names=numbered(names)))
    return seat


def move(room: Room, typed: str) -> Arrange:
    """`PLAYER SEAT`, where the seat is a number or the player in it."""
    names = names_by_seat(room, yours=True)
    for seat, rest in name_and_rest(typed, names):
        if (other := find_name(rest, names)) is not None:
            return exchange(room, seat, other)
    sentence = _('Name two who are to change seats, as in "move 1 2": {names}.')
    raise UnknownWords(sentence.format(names=numbered(names)))


def change_team(room: Room, typed: str) -> Arrange:
    """Neighbours are opponents, so the player changes seats with one."""
    if not room.rules.teams:
        raise NotUnderstood(_('There are no teams here. "rules teams" turns them on.'))
    seat = _one_of(names_by_seat(room, yours=True), typed)
    return exchange(room, seat, seat + 1 if seat + 1 < len(room.seats) else seat - 1)


def set_score(room: Room, typed: str) -> SetScore:
    names = names_by_seat(room, yours=True)
    for seat, rest in name_and_rest(typed, names):
        if (score := read_score(rest)) is not None:
            return SetScore(names[seat], score)
    sentence = _('Name a player and a score, as in "score 2 100": {names}.')
    raise UnknownWords(paragraph([sentence.format(names=numbered(names)), score_needed()]))


def mute(room: Room, news: News, typed: str, *, muted: bool) -> list[str]:
    """Spectators who have spoken are numbered after the seats."""
    seated = names_by_seat(room)
    others = [name for name in news.mutable() if name not in seated.values()]
    names = seated | dict(enumerate(others, len(room.seats)))
    news.mute(names[_one_of(names, typed)], muted)
    if not news.muted:
        return [_("Nobody is muted.")]
    return [_("Muted: {names}.").format(names=listed(map(safe, sorted(news.muted))))]
