"""What changed in a room, in sentences: its seats, its rules and its pauses."""

from collections.abc import Iterator

from uno_client.text.i18n import _
from uno_client.text.joining import listed
from uno_client.text.marked import Marked, fill, marked_list
from uno_client.text.narration import named, narrate_pause, tinted_names
from uno_client.text.safe import safe
from uno_client.text.setting_words import house_settings
from uno_client.text.settings import preset_title, setting_line, setting_title, value_label
from uno_protocol.messages import UNDER_WAY, Renamed, Room, ScoreSet, Seat, SeatGiven
from uno_protocol.settings import PRESETS, differences


def narrate_house_rules(room: Room) -> str:
    """Lists the house rules in force. Empty if there are none."""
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
    """Tells of changes to a room's people, its id and lock, and its pauses."""
    return [
        *_seat_changes(before, after),
        *_watcher_changes(before, after),
        *_access_changes(before, after),
        *_pause_changes(before, after),
    ]


def narrate_readiness(before: Room, after: Room) -> Iterator[str]:
    """Says who became ready or unready, unless a deal or a change of rules did it."""
    if (before.phase, before.rules) != (after.phase, after.rules):
        return
    for was, now, name, yours in _seats(before, after):
        if was and was.ready != now.ready and now.online and not now.bot:
            ready = _("You are ready") if yours else _("{name} is ready")
            not_ready = _("You are not ready") if yours else _("{name} is not ready")
            yield fill(ready if now.ready else not_ready, name=name)


def _seats(before: Room, after: Room) -> Iterator[tuple[Seat | None, Seat, Marked, bool]]:
    """Each seat as it was and as it is, its tinted name, and whether it is the reader's."""
    # Seats shift when someone leaves, but a name is unique in its room.
    were = {seat.name: seat for seat in before.seats}
    for index, (now, name) in enumerate(zip(after.seats, tinted_names(after), strict=True)):
        yield were.get(now.name), now, name, index == after.you


def narrate_renamed(renamed: Renamed) -> str:
    sentence = _("{before} is now called {name}")
    return sentence.format(before=safe(renamed.before), name=safe(renamed.name))


def narrate_seat_given(given: SeatGiven, room: Room | None) -> str:
    by = named(room, given.by) if room else safe(given.by)
    sentence = _("{name} gave the seat of {before} to {other}")
    return fill(sentence, name=by, before=safe(given.name), other=safe(given.to))


def narrate_connections(before: Room, after: Room) -> Iterator[str]:
    """Says who went offline or came back, where no bot stepped in or out."""
    for was, now, name, yours in _seats(before, after):
        if was and was.online != now.online and was.away == now.away and not (was.bot or now.bot):
            back = _("You are back") if yours else _("{name} is back")
            yield fill(back if now.online else _("{name} went offline"), name=name)


def _seat_changes(before: Room, after: Room) -> Iterator[str]:
    were, names = [seat.name for seat in before.seats], tinted_names(after)
    order = [seat.name for seat in after.seats]
    queued = [watcher.name for watcher in after.watchers if watcher.queued]
    for name in were:
        if name in queued:
            yield _("{name} is offline, and plays again once back").format(name=safe(name))
        elif name not in order and name != after.your_name:
            yield _("{name} left").format(name=safe(name))
    for was, now, name, yours in _seats(before, after):
        if sentence := _seat_news(was, now, yours=yours):
            yield fill(sentence, name=name)
    if order != were and set(order) == set(were):
        yield fill(_("The seats are now: {names}"), names=marked_list(names))
    if after.host is not None and _host_name(after) != _host_name(before):
        sentence = _("You are now the host") if after.host == after.you else _("{name} is now host")
        yield fill(sentence, name=names[after.host])


def _host_name(room: Room) -> str | None:
    return None if room.host is None else room.seats[room.host].name


def _watcher_changes(before: Room, after: Room) -> Iterator[str]:
    if before.you is not None and after.you is None and after.queued:
        yield _("The cards were dealt while you were offline. You play from the next round")
    if before.you is None or after.you is None:  # only the seated are told who is watching
        return
    were = {watcher.name: watcher.queued for watcher in before.watchers}
    seated = [seat.name for seat in before.seats]
    for watcher in after.watchers:
        if were.get(watcher.name) != watcher.queued and watcher.name not in seated:
            joined = _("{name} will play next round") if watcher.queued else _("{name} is watching")
            yield joined.format(name=safe(watcher.name))


def _access_changes(before: Room, after: Room) -> Iterator[str]:
    if after.room != before.room:
        yield _("The room's id is now {room}").format(room=safe(after.room))
    if after.locked != before.locked:
        yield _("The room is locked") if after.locked else _("The room is open again")


def narrate_still_watching(before: Room, after: Room) -> str:
    """Tells a host who has just shut the room to newcomers who is still watching."""
    shut = after.locked > before.locked or after.options.private > before.options.private
    if not (shut and after.watchers and after.you == after.host):
        return ""
    sentence = _("Still watching: {names}. You can remove them as you would a player.")
    return sentence.format(names=listed(safe(watcher.name) for watcher in after.watchers))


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


def narrate_settings(before: Room, after: Room) -> Iterator[str]:
    rules = before.rules
    if after.preset != before.preset:
        yield _("The rules are now {preset}").format(preset=preset_title(after.preset))
        rules = PRESETS.get(after.preset, rules)
    changes = differences(rules, after.rules) | differences(before.options, after.options)
    for name, value in changes.items():
        yield setting_line(name, value)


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
