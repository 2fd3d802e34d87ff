"""What just happened, in sentences.

They are in the past tense and have no possessives, so "You" fits wherever a name does.
"""

from collections.abc import Iterator
from typing import assert_never

from uno_client.net.state import State
from uno_client.text.cards import card_list, card_name, color_name
from uno_client.text.i18n import N_, _, ngettext, pgettext
from uno_client.text.joining import listed
from uno_client.text.safe import safe
from uno_client.text.settings import preset_title, setting_line
from uno_protocol import events
from uno_protocol.events import Event
from uno_protocol.messages import Left, Notice, Result, Room, Seat, Shown, Table
from uno_protocol.settings import PRESETS, differences

_DRAWS = {
    "penalty": N_("{name} drew {count} and lost the turn"),
    "lost_challenge": N_("{name} drew {count} and lost the turn"),
    "bluff": N_("{name} drew {count} for the bluff"),
    "caught": N_("{name} drew {count} for not calling UNO"),
}
_NOTICES = {
    "saving_paused": N_("Play is paused until the server can save again. Its disk may be full."),
    "saving_resumed": N_("The server can save again. Play goes on."),
    "shutting_down": N_("The server is shutting down. Your seat is saved."),
    "game_ended": N_("The host ended the game."),
}
_LEAVINGS = {
    "left": N_("You left the room."),
    "removed": N_("The host removed you from the room."),
    "closed": N_("The room has closed, or no longer has a seat for you."),
}


def seat_names(room: Room) -> list[str]:
    return [safe(seat.name) for seat in room.seats]


def narrate(event: Event, names: list[str], you: int | None) -> str:
    def subject(seat: int) -> str:
        return _("You") if seat == you else names[seat]

    def object_(seat: int) -> str:
        return pgettext("object", "you") if seat == you else names[seat]

    match event:
        case events.Dealt(_first, None):
            return _("The cards are dealt. Any card may open")
        case events.Dealt():
            return _("The cards are dealt. {card} is turned up").format(
                card=card_name(str(event.card))
            )
        case events.Played(seat):
            return _played(event, subject(seat), called=False)
        case events.Drew(seat):
            return _drew(event).format(name=subject(seat), count=event.count)
        case events.Passed(seat):
            return _("{name} kept the card and passed").format(name=subject(seat))
        case events.Skipped(seat):
            return _("{name} got skipped").format(name=subject(seat))
        case events.Reversed():
            return _("Play changed direction")
        case events.Deflected(seat, target, count):
            sentence = _("{name} sent the +{count} on to {other}")
            return sentence.format(name=subject(seat), count=count, other=object_(target))
        case events.Challenged(seat, target):
            return _verdict(event).format(name=subject(seat), other=object_(target))
        case events.Called(seat):
            return _("{name} called UNO!").format(name=subject(seat))
        case events.Caught(seat, by):
            return _("{name} caught {other}!").format(name=subject(by), other=object_(seat))
        case events.Swapped(seat, target):
            sentence = _("{name} swapped hands with {other}")
            return sentence.format(name=subject(seat), other=object_(target))
        case events.Rotated():
            return _("Every hand moved on to the next player")
        case events.Redealt():
            return _("All hands were shuffled and dealt again")
        case events.Refilled():
            return _("The discards were shuffled into a new draw pile")
        case events.WentOut(seat, 1):
            return _("{name} went out!").format(name=subject(seat))
        case events.WentOut():
            sentence = _("{name} went out in place {place}")
            return sentence.format(name=subject(event.seat), place=event.place)
        case events.TimedOut(seat):
            return _("{name} ran out of time").format(name=subject(seat))
    assert_never(event)


def _played(event: events.Played, name: str, *, called: bool) -> str:
    card = card_name(event.card)
    if event.color:
        card = _("{card} ({color})").format(card=card, color=color_name(event.color))
    if event.jumped and called:
        sentence = _("{name} jumped in with {card} and called UNO!")
    elif event.jumped:
        sentence = _("{name} jumped in with {card}")
    elif called:
        sentence = _("{name} played {card} and called UNO!")
    else:
        sentence = _("{name} played {card}")
    return sentence.format(name=name, card=card)


def _drew(event: events.Drew) -> str:
    if event.reason in _DRAWS:
        return _(_DRAWS[event.reason])
    if not event.count:
        return _("{name} found nothing to draw")
    return ngettext("{name} drew {count} card", "{name} drew {count} cards", event.count)


def _verdict(event: events.Challenged) -> str:
    if event.returned:
        return _("{name} challenged {other}: a bluff! The +4 goes back")
    if event.bluff:
        return _("{name} challenged {other}: a bluff!")
    return _("{name} challenged {other}, but the +4 was honest")


def narrate_table(table: Table, names: list[str], you: int | None) -> list[str]:
    lines: list[str] = []
    previous = None
    for event in table.events:
        if isinstance(previous, events.Played) and event == events.Called(previous.seat):
            name = _("You") if previous.seat == you else names[previous.seat]
            lines[-1] = _played(previous, name, called=True)
        else:
            lines.append(narrate(event, names, you))
        previous = event
    return lines


def narrate_room(before: Room | None, after: Room) -> list[str]:
    """Nothing on entering a room: the front end shows it whole."""
    if before is None:
        return []
    return [*_seat_changes(before, after), *_setting_changes(before, after)]


def _seat_changes(before: Room, after: Room) -> Iterator[str]:
    # Seats shift when someone leaves, but a name is unique in its room.
    gone = {seat.name: seat for seat in before.seats}
    news = [
        (_seat_news(gone.pop(seat.name, None), seat, yours=index == after.you), seat.name)
        for index, seat in enumerate(after.seats)
    ]
    for name in gone:
        yield _("{name} left").format(name=safe(name))
    for sentence, name in news:
        if sentence:
            yield sentence.format(name=safe(name))
    host = after.seats[after.host].name
    if host != before.seats[before.host].name:
        sentence = _("You are now the host") if after.host == after.you else _("{name} is now host")
        yield sentence.format(name=safe(host))


def _seat_news(was: Seat | None, now: Seat, *, yours: bool) -> str | None:
    if was is None or (was.bot and not now.bot):
        if yours:
            return _("You have a seat")
        return _("{name} joined as a bot") if now.bot else _("{name} joined")
    if now.bot:
        return None if was.bot else _("{name} left, and a bot took the seat")
    if now.away and not was.away:
        return _("A bot is playing for you") if yours else _("A bot is playing for {name}")
    if (was.away and not now.away) or (now.online and not was.online):
        return _("You are back") if yours else _("{name} is back")
    return _("{name} went offline") if was.online and not now.online else None


def _setting_changes(before: Room, after: Room) -> Iterator[str]:
    rules = before.rules
    if after.preset != before.preset:
        yield _("The rules are now {preset}").format(preset=preset_title(after.preset))
        rules = PRESETS.get(after.preset, rules)
    changes = differences(rules, after.rules) | differences(before.options, after.options)
    for name, value in changes.items():
        yield setting_line(name, value)
    if after.room != before.room:
        yield _("The room's id is now {room}").format(room=safe(after.room))
    if after.locked != before.locked:
        yield _("The room is locked") if after.locked else _("The room is open again")


def narrate_absence(state: State) -> list[str]:
    """Goes with the latest table. Only a card that has left the hand shows that a bot played."""
    if state.gone_unseen is None or state.room is None:
        return []
    if state.gone_unseen and not state.room.rules.seven_zero:
        return [_("A bot played for you while you were away")]
    return [_("Play went on while you were away, and your hand has changed")]


def seat_is_gone(room: str) -> str:
    return _("The game in room {room} is over, or has no seat for you now.").format(room=safe(room))


def listed_as(name: str | None) -> list[str]:
    sentence = _('Or they pick "{name}" from the games nearby.')
    return [sentence.format(name=safe(name))] if name else []


def narrate_shown(shown: Shown, names: list[str]) -> str:
    return _("{name} held: {cards}").format(name=names[shown.seat], cards=card_list(shown.cards))


def narrate_result(result: Result, you: int | None) -> str:
    winners = sorted(result.winners, key=lambda seat: seat != you)
    name = listed(_("You") if seat == you else safe(result.names[seat]) for seat in winners)
    if result.final:
        sentence = _("{name} won the match!") if result.round > 1 else _("{name} won!")
    else:
        sentence = ngettext(
            "{name} won round {round} and scored {points} point",
            "{name} won round {round} and scored {points} points",
            result.points,
        )
    return sentence.format(name=name, round=result.round, points=result.points)


def narrate_notice(notice: Notice) -> str:
    return _(_NOTICES[notice.code])


def narrate_left(left: Left) -> str:
    return _(_LEAVINGS[left.reason])
