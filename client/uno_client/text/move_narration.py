"""The events of a move, in sentences."""

from collections.abc import Iterable, Sequence
from typing import assert_never

from uno_client.text.cards import card_list, marked_card, marked_color
from uno_client.text.i18n import N_, _, ngettext, pgettext
from uno_client.text.marked import Marked, fill, marked_list
from uno_client.text.narration import subject
from uno_protocol import events
from uno_protocol.events import Event

_DRAWS = {
    "penalty": N_("{name} drew {count} and lost the turn"),
    "lost_challenge": N_("{name} drew {count} and lost the turn"),
    "bluff": N_("{name} drew {count} for the bluff"),
    "caught": N_("{name} drew {count} for not calling UNO"),
}
_DRAWS_FOR_COLOR = {
    "penalty": N_("{name} drew {count}, looking for {color}, and lost the turn"),
    "lost_challenge": N_("{name} drew {count} and lost the turn"),
    "bluff": N_("{name} drew {count}, looking for {color}, for the bluff"),
    "roulette": N_("{name} drew {count} face up: {cards}"),
}
_FLIPS = {
    "light": N_("Flip! The light side is up, with {card} on top"),
    "dark": N_("Flip! The dark side is up, with {card} on top"),
}


def narrate_events(
    happened: Iterable[Event], names: Sequence[str], you: int | None, by_bot: bool = False
) -> list[str]:
    """Tells a move, a line an event. A set, and the call that goes with a play, share one line.

    With `by_bot`, a bot made the move for a seat's person, and its first line says so.
    """
    lines: list[str] = []
    play: list[events.Played] = []
    name = ""
    for event in happened:
        if play and isinstance(event, events.Played):
            play.append(event)
            lines[-1] = _played(play, name, called=False)
        elif play and event == events.Called(play[0].seat):
            lines[-1] = _played(play, name, called=True)
        else:
            play = [event] if isinstance(event, events.Played) else []
            name = _subject(play[0].seat, names, you, by_bot) if play else ""
            lines.append(narrate(event, names, you, by_bot))
            by_bot = by_bot and isinstance(event, events.Refilled | events.TimedOut)
    return lines


def _subject(seat: int, names: Sequence[str], you: int | None, by_bot: bool) -> str:
    if not by_bot:
        return subject(seat, names, you)
    return _("A bot in your seat") if seat == you else fill(_("A bot for {name}"), name=names[seat])


def narrate(event: Event, names: Sequence[str], you: int | None, by_bot: bool = False) -> str:
    def by(seat: int, sentence: str, other: int | None = None, **values: int | str) -> Marked:
        whom = "" if other is None else pgettext("object", "you") if other == you else names[other]
        return fill(sentence, name=_subject(seat, names, you, by_bot), other=whom, **values)

    match event:
        case events.Dealt(_first, card):
            if card is None:
                return _("The cards are dealt. Any card may open")
            return fill(_("The cards are dealt. {card} is turned up"), card=marked_card(card))
        case events.Played(seat):
            return _played([event], _subject(seat, names, you, by_bot), called=False)
        case events.Drew(seat, count, reason, str(color)) if count and reason in _DRAWS_FOR_COLOR:
            sentence = _(_DRAWS_FOR_COLOR[reason])
            cards = marked_list(map(marked_card, event.cards))
            return by(seat, sentence, count=count, color=marked_color(color), cards=cards)
        case events.Drew(seat):
            return by(seat, _drew(event), count=event.count)
        case events.Discarded(_seat, cards_under):
            return fill(_("With it went {cards}"), cards=card_list(cards_under))
        case events.Named(seat, color):
            return by(seat, _("{name} named {color}"), color=marked_color(color))
        case events.Flipped(_seat, side, top):
            return fill(_(_FLIPS.get(side, _FLIPS["dark"])), card=marked_card(top))
        case events.Passed(seat):
            return by(seat, _("{name} kept the card and passed"))
        case events.Skipped(seat):
            return by(seat, _("{name} got skipped"))
        case events.SkippedAll():
            return _("Everyone else got skipped")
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
        case events.KnockedOut(seat, count):
            return by(seat, _("{name} got knocked out with {count} cards!"), count=count)
        case events.Stalled():
            return _("Nobody could finish, so the round goes by the points in each hand")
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
        return _("{name} challenged {other}: a bluff! The card goes back")
    if event.bluff:
        return _("{name} challenged {other}: a bluff!")
    return _("{name} challenged {other}, but it was no bluff")
