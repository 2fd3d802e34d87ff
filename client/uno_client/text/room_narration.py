"""What changed in a room, in sentences: its seats, its rules and its pauses."""

from collections.abc import Iterator

from uno_client.text.i18n import _
from uno_client.text.joining import listed
from uno_client.text.marked import fill, marked_list
from uno_client.text.narration import named, narrate_pause, tinted_names
from uno_client.text.safe import safe
from uno_client.text.settings import (
    house_settings,
    preset_title,
    setting_line,
    setting_title,
    value_label,
)
from uno_protocol.messages import UNDER_WAY, Room, ScoreSet, Seat
from uno_protocol.settings import PRESETS, differences


def narrate_house_rules(room: Room) -> str:
    """Nothing where there are none."""
    rules = listed(
        setting_title(name)
        if value is True
        else _("{setting} ({value})").format(
            setting=setting_title(name), value=value_label(name, value)
        )
        for name, value in house_settings(room.rules).items()
    )
    return rules and _("House rules: {rules}").format(rules=rules)


def narrate_room(before: Room, after: Room) -> list[str]:
    return [
        *_seat_changes(before, after),
        *_setting_changes(before, after),
        *_pause_changes(before, after),
    ]


def narrate_connections(before: Room, after: Room) -> Iterator[str]:
    """Lines that dropped or came back, with no bot stepping in."""
    were = {seat.name: seat for seat in before.seats}
    for index, (now, name) in enumerate(zip(after.seats, tinted_names(after), strict=True)):
        was = were.get(now.name, now)
        if was.online == now.online or was.away != now.away or was.bot or now.bot:
            continue
        back = _("You are back") if index == after.you else _("{name} is back")
        yield fill(back if now.online else _("{name} went offline"), name=name)


def _seat_changes(before: Room, after: Room) -> Iterator[str]:
    # Seats shift when someone leaves, but a name is unique in its room.
    were, names = {seat.name: seat for seat in before.seats}, tinted_names(after)
    order = [seat.name for seat in after.seats]
    for name in were:
        if name not in order:
            yield _("{name} left").format(name=safe(name))
    for index, seat in enumerate(after.seats):
        was, yours = were.get(seat.name), index == after.you
        if sentence := _seat_news(was, seat, yours=yours):
            yield fill(sentence, name=names[index])
        if was and was.ready != seat.ready and _chose_it(seat, before, after):
            yield fill(_readiness(seat, yours=yours), name=names[index])
    if order != list(were) and set(order) == set(were):
        yield fill(_("The seats are now: {names}"), names=marked_list(names))
    if order[after.host] != before.seats[before.host].name:
        sentence = _("You are now the host") if after.host == after.you else _("{name} is now host")
        yield fill(sentence, name=names[after.host])


def _seat_news(was: Seat | None, now: Seat, *, yours: bool) -> str | None:
    if was is None or (was.bot and not now.bot):
        if yours:
            return _("You have a seat")
        return _("{name} joined as a bot") if now.bot else _("{name} joined")
    if now.bot:
        return None if was.bot else _("{name} left, and a bot took the seat")
    if now.away and not was.away:
        return _("A bot is playing for you") if yours else _("A bot is playing for {name}")
    if was.away and not now.away:
        return _("You are back") if yours else _("{name} is back")
    return None


def _chose_it(seat: Seat, before: Room, after: Room) -> bool:
    """A deal, a change of rules and a dropped line also end a player's readiness."""
    return (
        seat.online and not seat.bot and (before.phase, before.rules) == (after.phase, after.rules)
    )


def _readiness(seat: Seat, *, yours: bool) -> str:
    if seat.ready:
        return _("You are ready") if yours else _("{name} is ready")
    return _("You are not ready") if yours else _("{name} is not ready")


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


def settings_touched(before: Room, after: Room) -> set[str]:
    if after.preset != before.preset:
        return {"preset"}
    return {*differences(before.rules, after.rules), *differences(before.options, after.options)}


def _pause_changes(before: Room, after: Room) -> Iterator[str]:
    was, now = narrate_pause(before), narrate_pause(after)
    if now and now != was:
        yield now
    elif was and not now and after.phase in UNDER_WAY:
        yield _("Play goes on")


def narrate_score_set(change: ScoreSet, room: Room) -> str:
    sentence = _("{name} set the score of {other} to {score}")
    (other,) = tinted_names(room, [change.name])
    return fill(sentence, name=named(room, change.by), other=other, score=change.score)
