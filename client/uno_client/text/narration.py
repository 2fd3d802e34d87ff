"""What just happened, in sentences.

They are in the past tense and have no possessives, so "You" fits wherever a name does.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import assert_never

from uno_client.net.state import State
from uno_client.text.cards import card_list, marked_card, marked_color
from uno_client.text.i18n import N_, _, ngettext, pgettext
from uno_client.text.joining import listed, paragraph
from uno_client.text.marked import Marked, Span, fill, marked_list
from uno_client.text.safe import safe
from uno_client.text.settings import (
    house_settings,
    preset_title,
    setting_line,
    setting_title,
    value_label,
)
from uno_protocol import events
from uno_protocol.cards import Card
from uno_protocol.events import Event
from uno_protocol.messages import Left, Notice, Result, Room, ScoreSet, Seat, Shown, Table
from uno_protocol.settings import PRESETS, Rules, differences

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


def tinted_names(room: Room, names: Iterable[str] | None = None) -> list[Marked]:
    """The seats' names, or other `names`, in the tints of those who are seated now."""
    tints = {seat.name: seat.tint for seat in room.seats}
    return [Marked(Span(safe(n), tint=tints.get(n))) for n in (tints if names is None else names)]


def your_seat(room: Room, names: Sequence[str]) -> int | None:
    """Among the `names` of an earlier moment: seats may have changed since."""
    name = None if room.you is None else room.seats[room.you].name
    return names.index(name) if name in names else None


def narrate_events(happened: Iterable[Event], names: Sequence[str], you: int | None) -> list[str]:
    """A set, and the call that goes with a play, are told as one line."""
    lines: list[str] = []
    play: list[events.Played] = []
    for event in happened:
        called = bool(play) and event == events.Called(play[0].seat)
        if isinstance(event, events.Played) and not (play and play[0].seat == event.seat):
            play = [event]
            lines.append(narrate(event, names, you))
        elif isinstance(event, events.Played) or called:
            play += [event] if isinstance(event, events.Played) else []
            lines[-1] = _played(play, _subject(play[0].seat, names, you), called=called)
        else:
            play = []
            lines.append(narrate(event, names, you))
    return lines


def narrate_table(table: Table, names: Sequence[str], you: int | None) -> list[str]:
    return narrate_events(table.events, names, you)


def _subject(seat: int, names: Sequence[str], you: int | None) -> str:
    return _("You") if seat == you else names[seat]


def narrate(event: Event, names: Sequence[str], you: int | None) -> str:
    def by(seat: int, sentence: str, other: int | None = None, **values: int) -> Marked:
        whom = "" if other is None else pgettext("object", "you") if other == you else names[other]
        return fill(sentence, name=_subject(seat, names, you), other=whom, **values)

    match event:
        case events.Dealt(_first, card):
            if card is None:
                return _("The cards are dealt. Any card may open")
            return fill(_("The cards are dealt. {card} is turned up"), card=marked_card(card))
        case events.Played(seat):
            return _played([event], _subject(seat, names, you), called=False)
        case events.Drew(seat):
            return by(seat, _drew(event), count=event.count)
        case events.Passed(seat):
            return by(seat, _("{name} kept the card and passed"))
        case events.Skipped(seat):
            return by(seat, _("{name} got skipped"))
        case events.Reversed():
            return _("Play changed direction")
        case events.Deflected(seat, target, count):
            return by(seat, _("{name} sent the +{count} on to {other}"), target, count=count)
        case events.Challenged(seat, target):
            return by(seat, _verdict(event), target)
        case events.Called(seat):
            return by(seat, _("{name} called UNO!"))
        case events.Caught(seat):
            return by(event.by, _("{name} caught {other}!"), seat)
        case events.Swapped(seat, target):
            return by(seat, _("{name} swapped hands with {other}"), target)
        case events.Rotated():
            return _("Every hand moved on to the next player")
        case events.Redealt():
            return _("All hands were shuffled and dealt again")
        case events.Refilled():
            return _("The discards were shuffled into a new draw pile")
        case events.WentOut(seat, 1):
            return by(seat, _("{name} went out!"))
        case events.WentOut():
            return by(event.seat, _("{name} went out in place {place}"), place=event.place)
        case events.TimedOut(seat):
            return by(seat, _("{name} ran out of time"))
    assert_never(event)


def _played(play: Sequence[events.Played], name: str, *, called: bool) -> Marked:
    event, card = play[0], marked_list(marked_card(each.card) for each in play)
    if event.color:
        card = fill(_("{card} ({color})"), card=card, color=marked_color(event.color))
    if event.jumped and called:
        sentence = _("{name} jumped in with {card} and called UNO!")
    elif event.jumped:
        sentence = _("{name} jumped in with {card}")
    elif called:
        sentence = _("{name} played {card} and called UNO!")
    else:
        sentence = _("{name} played {card}")
    return fill(sentence, name=name, card=card)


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


def narrate_room(before: Room | None, after: Room) -> list[str]:
    """Nothing on entering a room: the front end shows it whole."""
    if before is None:
        return []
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


def _pause_changes(before: Room, after: Room) -> Iterator[str]:
    was, now = narrate_pause(before), narrate_pause(after)
    if now and now != was:
        yield now
    elif was and not now and after.phase == "playing":
        yield _("Play goes on")


def narrate_pause(room: Room) -> str:
    """Why play has stopped, if it has."""
    if room.paused and room.paused_by:
        return fill(_("{name} paused the game"), name=_who(room, [room.paused_by]))
    if room.paused:
        return _("The game is paused.")
    return _("Everyone is away, so the game waits") if room.unattended else ""


def _who(room: Room, names: Sequence[str]) -> Marked:
    return _several(range(len(names)), tinted_names(room, names), your_seat(room, names))


def _several(seats: Iterable[int], names: Sequence[str], you: int | None) -> Marked:
    """The reader first."""
    return marked_list(_subject(s, names, you) for s in sorted(seats, key=lambda s: s != you))


def narrate_score_set(change: ScoreSet, room: Room) -> str:
    sentence = _("{name} set the score of {other} to {score}")
    (other,) = tinted_names(room, [change.name])
    return fill(sentence, name=_who(room, [change.by]), other=other, score=change.score)


def narrate_hand_changed(gone: Sequence[Card], rules: Rules) -> str:
    """Only a card that has `gone` from the hand shows that a bot played, unless hands move."""
    if gone and not (rules.seven_zero or rules.deck == "swap"):
        return _("A bot played for you while you were away")
    return _("Play went on while you were away, and your hand has changed")


def seat_is_gone(room: str) -> str:
    return _("The game in room {room} is over, or has no seat for you now.").format(room=safe(room))


def listed_as(name: str | None) -> list[str]:
    sentence = _('Or they pick "{name}" from the games nearby.')
    return [sentence.format(name=safe(name))] if name else []


def narrate_shown(shown: Shown, names: Sequence[str]) -> str:
    return fill(_("{name} held: {cards}"), name=names[shown.seat], cards=card_list(shown.cards))


def narrate_ending(result: Result, room: Room) -> list[str]:
    """The round, and then the match if it ended too."""
    names, you = tinted_names(room, result.names), your_seat(room, result.names)
    last_round = [narrate_round(result, you, names)] if result.final and room.rules.is_match else []
    return [*last_round, narrate_result(result, you, names)]


def narrate_result(result: Result, you: int | None, names: Sequence[str] = ()) -> str:
    """The headline: who won the game, or the round while a match goes on."""
    if not result.final:
        return narrate_round(result, you, names)
    champions = result.champions or result.winners
    match = result.round > 1 or list(champions) != result.winners
    sentence = _("{name} won the match!") if match else _("{name} won!")
    return fill(sentence, name=_several(champions, names or list(map(safe, result.names)), you))


def narrate_round(result: Result, you: int | None, names: Sequence[str] = ()) -> str:
    # Where the lowest total wins, a round's winner scores nothing.
    points = result.gains[result.winners[0]] if result.gains else result.points
    scored = ngettext(
        "{name} won round {round} and scored {points} point",
        "{name} won round {round} and scored {points} points",
        points,
    )
    name = _several(result.winners, names or list(map(safe, result.names)), you)
    sentence = scored if points > 0 else _("{name} won round {round}")
    return fill(sentence, name=name, round=result.round, points=points)


def narrate_notice(notice: Notice) -> str:
    said = [_(_NOTICES[notice.code]) if notice.code in _NOTICES else safe(notice.code)]
    if notice.leaders:
        lead = _("In the lead: {names}, on {score}.")
        said.append(lead.format(names=listed(map(safe, notice.leaders)), score=notice.score))
    return paragraph(said)


def narrate_left(left: Left) -> str:
    return _(_LEAVINGS[left.reason]) if left.reason in _LEAVINGS else safe(left.reason)


def narrate_absence(state: State) -> list[str]:
    gone, room = state.gone_unseen, state.room
    return [narrate_hand_changed(gone, room.rules)] if room and gone is not None else []
