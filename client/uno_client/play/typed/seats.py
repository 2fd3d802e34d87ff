"""Typed commands that name a player."""

from collections.abc import Mapping

from uno_client.net.state import State
from uno_client.play.available import exchange
from uno_client.play.news import News
from uno_client.play.people import seat_returns
from uno_client.text.i18n import _
from uno_client.text.joining import listed, paragraph
from uno_client.text.parse.players import (
    find_name,
    name_and_rest,
    names_by_seat,
    numbered,
    people_by_number,
    read_score,
    score_needed,
)
from uno_client.text.parse.spelling import NotUnderstood, UnknownWords
from uno_client.text.safe import safe
from uno_protocol.messages import Room
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Arrange, GiveSeat, Rename, SetScore


def room_of(state: State) -> Room:
    if state.room is None and state.tournament:
        raise NotUnderstood(_("You are at no table just now."))
    if state.room is None:
        raise Refusal(Code.NOT_IN_ROOM)
    return state.room


def named_seat(room: Room, typed: str) -> int:
    """The seat that `typed` names, which cannot be the player's own."""
    return one_of(names_by_seat(room), typed)


def named_person(room: Room, typed: str) -> str:
    """The name of the other player or watcher whom `typed` names."""
    people = people_by_number(room)
    return people[one_of(people, typed)]


def one_of(names: Mapping[int, str], typed: str) -> int:
    if not names:
        raise Refusal(Code.NO_SUCH_SEAT)
    if (seat := find_name(typed, names)) is None:
        raise UnknownWords(_("Name one of: {names}.").format(names=numbered(names)))
    return seat


def move(room: Room, typed: str) -> Arrange:
    """Reads `PLAYER SEAT`, where the seat is a number or the player in it."""
    names = names_by_seat(room, yours=True)
    for seat, rest in name_and_rest(typed, names):
        if (other := find_name(rest, names)) is not None:
            return exchange(room, seat, other)
    sentence = _('Name two who are to change seats, as in "move 1 2": {names}.')
    raise UnknownWords(sentence.format(names=numbered(names)))


def give(names: Mapping[int, str], typed: str) -> GiveSeat:
    """Reads `PLAYER PLAYER`: whose seat it is, and who gets it."""
    for seat, rest in name_and_rest(typed, names):
        if (other := find_name(rest, names)) is not None and other != seat:
            return GiveSeat(names[seat], names[other])
    sentence = _('Name whose seat it is and who gets it, as in "give 2 to 5": {names}.')
    raise UnknownWords(sentence.format(names=numbered(names)))


def seat_return_lines(state: State) -> list[str]:
    """Tells a host how to give back each seat whose player seems to have come in anew."""
    sentence = _('Is {other} the same person as {name}? Then type "give {name} to {other}".')
    pairs = (map(safe, offer.about) for offer in seat_returns(state))
    return [sentence.format(name=name, other=other) for name, other in pairs]


def rename(typed: str) -> Rename:
    if not typed:
        raise UnknownWords(_('Give your new name, as in "rename Mei".'))
    return Rename(typed)


def change_team(room: Room, typed: str) -> Arrange:
    """Swaps the named player with a neighbour, as neighbours are always opponents."""
    if not room.rules.teams:
        raise NotUnderstood(_('There are no teams here. "rules teams" turns them on.'))
    seat = one_of(names_by_seat(room, yours=True), typed)
    return exchange(room, seat, seat + 1 if seat + 1 < len(room.seats) else seat - 1)


def set_score(room: Room, typed: str) -> SetScore:
    names = names_by_seat(room, yours=True)
    for seat, rest in name_and_rest(typed, names):
        if (score := read_score(rest)) is not None:
            return SetScore(names[seat], score)
    sentence = _('Name a player and a score, as in "score 2 100": {names}.')
    raise UnknownWords(paragraph([sentence.format(names=numbered(names)), score_needed()]))


def mute(room: Room, news: News, typed: str, *, muted: bool) -> list[str]:
    """Mutes or unmutes someone. People who spoke and left are numbered after the watchers."""
    here = people_by_number(room)
    others = [name for name in news.mutable() if name not in here.values()]
    names = here | dict(enumerate(others, len(room.seats) + len(room.watchers)))
    news.mute(names[one_of(names, typed)], muted)
    if not news.muted:
        return [_("Nobody is muted.")]
    return [_("Muted: {names}.").format(names=listed(map(safe, sorted(news.muted))))]
