"""What can be done about one person: someone seated, watching, or entered in a tournament."""

from collections.abc import Collection, Iterator
from urllib.parse import unquote

from uno_client.net.state import State
from uno_client.play.available import Command, Offer, Tone, exchange, next_steps, room_menu
from uno_client.text.i18n import _
from uno_client.text.joining import paragraph
from uno_client.text.returning import is_namesake
from uno_client.text.safe import safe
from uno_protocol import requests
from uno_protocol.messages import UNDER_WAY, Room
from uno_protocol.tournaments import Tournament


def person_menu(state: State, name: str, muted: Collection[str] = ()) -> list[Offer]:
    """The offers, harmful ones last. `RENAME`, `SET_SCORE`, `MUTE` and `UNMUTE` have no request."""
    place, offers = state.place, list[Offer]()
    if isinstance(place, Room):
        offers += _seat_offers(state, place, name)
    if place and name == state.my_name:
        offers.append(Offer(Command.RENAME, _("Change my name")))
    elif state.room and name in muted:
        offers.append(Offer(Command.UNMUTE, _("Unmute {name}").format(name=safe(name))))
    elif state.room:
        offers.append(Offer(Command.MUTE, _("Mute {name}").format(name=safe(name))))
    if isinstance(place, Room) and state.is_host and name != state.my_name:
        offers += _hosts_offers(state, place, name)
    elif isinstance(place, Tournament) and place.organising and name != state.my_name:
        offers += _organisers_offers(state, place, name)
    return [offer._replace(about=offer.about or (name,)) for offer in offers]


def seat_returns(state: State) -> list[Offer]:
    """Offers the host to give back each offline seat whose player seems to have come in anew."""
    absent, present = _absent_and_present(state)
    pairs = ((name, taker) for name in absent for taker in present if is_namesake(taker, name))
    return [_seat_return(state, name, taker) for name, taker in pairs]


def _seat_return(state: State, name: str, taker: str) -> Offer:
    offer, words = _gift(state, name, taker), _("Give {name} their old seat")
    warning = offer.warning if _has_played(state, taker) else None
    return offer._replace(words=words.format(name=safe(taker)), tone=Tone.MAIN, warning=warning)


def find_offer(state: State, offer_id: str, muted: Collection[str] = ()) -> Offer | None:
    """The current offer with this id, if any. For moves, use `Controls.do` instead."""
    if names := offer_id.split(":")[1:]:
        offers = seat_returns(state) + person_menu(state, unquote(names[0]), muted)
    else:
        offers = next_steps(state) + room_menu(state)
    return next((offer for offer in offers if offer.id == offer_id), None)


def _seat_offers(state: State, room: Room, name: str) -> Iterator[Offer]:
    names = [seat.name for seat in room.seats]
    if name not in names:
        return
    seat, dealt = names.index(name), room.phase == "playing"
    if room.you is None and room.seats[seat].bot and not (dealt or state.nameless):
        take = requests.Join(room.room, seat=seat)
        yield Offer(Command.TAKE_SEAT, _("Take this seat"), Tone.MAIN, take)
    if state.is_host and room.phase not in UNDER_WAY:
        yield from _moves_of_seat(room, seat)
    if state.is_host and room.rules.is_match and not dealt:
        yield Offer(Command.SET_SCORE, _("Set the score"))


def _moves_of_seat(room: Room, seat: int) -> Iterator[Offer]:
    for command, other in ((Command.MOVE_UP, seat - 1), (Command.MOVE_DOWN, seat + 1)):
        if 0 <= other < len(room.seats):
            words = _("Move to seat {number}").format(number=other + 1)
            yield Offer(command, words, request=exchange(room, seat, other))
    for other, who in enumerate(room.seats):
        if room.rules.team_of(other) != room.rules.team_of(seat):
            words = _("Change teams with {name}").format(name=safe(who.name))
            request, about = exchange(room, seat, other), (room.seats[seat].name, who.name)
            yield Offer(Command.CHANGE_TEAM, words, request=request, about=about)


def _hosts_offers(state: State, room: Room, name: str) -> Iterator[Offer]:
    seat = next((seat for seat in room.seats if seat.name == name), None)
    if not (seat or any(watcher.name == name for watcher in room.watchers)):
        return
    yield from _gifts(state, name)
    if seat and seat.online and not seat.bot:
        yield _handing_over(_("Make {name} the host"), name)
    if not (seat and seat.bot):
        yield _removal(name, _("A person who is removed cannot join this room again."))
    elif room.phase != "playing":
        yield _removal(name, None)


def _organisers_offers(state: State, cup: Tournament, name: str) -> Iterator[Offer]:
    if not (entrant := next((each for each in cup.entrants if each.name == name), None)):
        return
    yield Offer(Command.RENAME, _("Rename {name}").format(name=safe(name)))
    yield from _gifts(state, name)
    if entrant.online:
        yield _handing_over(_("Make {name} the organiser"), name)
    yield _removal(name, _("A person who is removed cannot enter this tournament again."))


def _handing_over(words: str, name: str) -> Offer:
    words, warning = words.format(name=safe(name)), _("Only they can give the role back.")
    return Offer(Command.MAKE_HOST, words, Tone.PLAIN, requests.MakeHost(name), warning)


def _removal(name: str, warning: str | None) -> Offer:
    words = _("Remove {name}").format(name=safe(name))
    return Offer(Command.REMOVE, words, Tone.PLAIN, requests.Remove(name), warning)


def _gifts(state: State, name: str) -> list[Offer]:
    """Offers to give a seat from or to `name`. A tournament lists only namesakes as takers."""
    absent, present = _absent_and_present(state)
    if name in present:
        return [_gift(state, other, name)._replace(about=(name, other)) for other in absent]
    takers = [each for each in present if not state.tournament or is_namesake(each, name)]
    return [_gift(state, name, taker) for taker in takers] if name in absent else []


def _gift(state: State, name: str, taker: str) -> Offer:
    words = _("Give {name}'s seat to {other}").format(name=safe(name), other=safe(taker))
    warning = _("{other} gets the cards and the score, and {name} loses the seat.")
    if _has_played(state, taker):
        warning = paragraph([warning, _("{other}'s own name and score are lost.")])
    warning = warning.format(name=safe(name), other=safe(taker))
    request = requests.GiveSeat(name, taker)
    return Offer(Command.GIVE_SEAT, words, Tone.PLAIN, request, warning, (name, taker))


def _has_played(state: State, name: str) -> bool:
    """Whether they have a part of their own in this tournament or game."""
    if cup := state.tournament:
        heats = (points for each in cup.ranking if each.name == name for points in each.heats)
        return any(points is not None for points in heats) or any(name in t for t in cup.tables)
    room = state.room
    return bool(room and room.phase in UNDER_WAY and name in (seat.name for seat in room.seats))


def _absent_and_present(state: State) -> tuple[list[str], list[str]]:
    """The people whose seats this player may give away, and the people who could take one."""
    place, online = state.place, {}
    if isinstance(place, Tournament) and place.organising and place.phase != "over":
        online = {entrant.name: entrant.online for entrant in place.entrants}
    elif isinstance(place, Room) and state.is_host:
        online = {seat.name: seat.online for seat in place.seats if not seat.bot}
        online |= {watcher.name: True for watcher in place.watchers if watcher.online}
    online.pop(state.my_name, None)
    return [name for name in online if not online[name]], [name for name in online if online[name]]
