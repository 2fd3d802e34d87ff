"""Players, results, notices and quick phrases, in sentences.

All narration is in the past tense and has no possessives, so "You" fits wherever a name does.
"""

import functools
from collections.abc import Iterable, Sequence
from typing import get_args

from uno_client.text.cards import card_list
from uno_client.text.i18n import N_, _, ngettext
from uno_client.text.joining import listed, paragraph
from uno_client.text.marked import Marked, Span, fill, marked_list
from uno_client.text.safe import safe
from uno_protocol.messages import Left, Notice, Result, Room, Shown
from uno_protocol.requests import Phrase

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
    # Values of `Left.cause`, which say more than those of `Left.reason` above.
    "expired": N_("You were offline for an hour, so your seat was freed."),
    "newcomer": N_("The room was full, so a newcomer got your seat while you were offline."),
    "given": N_("The host gave your seat to someone else while you were offline."),
}
# The quick phrases travel as ids, so that each player reads them in their own language.
PHRASE_WORDS: dict[str, str] = {
    "good_game": N_("Good game!"),
    "well_played": N_("Well played!"),
    "thanks": N_("Thanks!"),
    "sorry": N_("Sorry!"),
    "oops": N_("Oops!"),
    "hurry_up": N_("Hurry up!"),
    "watch_out": N_("Watch out!"),
    "revenge": N_("I'll get you back!"),
}
PHRASES: tuple[Phrase, ...] = get_args(Phrase)


def seat_names(room: Room) -> list[str]:
    return [safe(seat.name) for seat in room.seats]


def tinted_names(room: Room, names: Iterable[str] | None = None) -> list[Marked]:
    """The seats' names, or other `names`, in the tints of those who are seated now."""
    tints = {seat.name: seat.tint for seat in room.seats}
    return [_tinted(safe(n), tints.get(n)) for n in (tints if names is None else names)]


@functools.lru_cache(1024)  # every move is told with the same few names
def _tinted(name: str, tint: int | None) -> Marked:
    return Marked(Span(name, tint=tint))


def your_seat(room: Room, names: Sequence[str]) -> int | None:
    """Finds the reader among the `names` of an earlier moment, as seats may have changed since."""
    name = None if room.you is None else room.seats[room.you].name
    return names.index(name) if name in names else None


def subject(seat: int, names: Sequence[str], you: int | None) -> str:
    return _("You") if seat == you else names[seat]


def narrate_pause(room: Room) -> str:
    """Says why play has stopped. Empty if it has not."""
    if room.paused and room.paused_by:
        return fill(_("{name} paused the game"), name=named(room, room.paused_by))
    if room.paused:
        return _("The game is paused.")
    return _("Everyone is away, so the game waits") if room.unattended else ""


def named(room: Room, name: str) -> str:
    """The name in its tint, or "You" if it is the reader's."""
    yours = room.your_name if room.you is None else room.seats[room.you].name
    return _("You") if name == yours else tinted_names(room, [name])[0]


def several(seats: Iterable[int], names: Sequence[str], you: int | None) -> Marked:
    """Joins the seats' names, as in "You, Ann and Mei", with the reader first."""
    who = [subject(s, names, you) for s in sorted(seats, key=lambda s: s != you)]
    if len(who) < 2:
        return Marked(*who)
    return fill(_("{others} and {last}"), others=marked_list(who[:-1]), last=who[-1])


def narrate_shown(shown: Shown, names: Sequence[str]) -> str:
    return fill(_("{name} held: {cards}"), name=names[shown.seat], cards=card_list(shown.cards))


def narrate_ending(result: Result, room: Room) -> list[str]:
    """Says who won the round, and then who won the match if that ended too."""
    names, you = tinted_names(room, result.names), your_seat(room, result.names)
    last_round = [narrate_round(result, you, names)] if result.final and result.match else []
    return [*last_round, narrate_result(result, you, names)]


def narrate_result(result: Result, you: int | None, names: Sequence[str] = ()) -> str:
    """The headline: who won the game, or the round while a match goes on."""
    if not result.final:
        return narrate_round(result, you, names)
    sentence = _("{name} won the match!") if result.match else _("{name} won!")
    return fill(sentence, name=_winners(result, result.champions, you, names))


def _winners(result: Result, seats: Iterable[int], you: int | None, names: Sequence[str]) -> str:
    """Names the winners, leaving out vacated seats: their bots win nothing for those who left."""
    vacated = {placing.seat for placing in result.placings if placing.score is None}
    people = [seat for seat in seats if seat not in vacated]
    return several(people, names or list(map(safe, result.names)), you) or _("A bot")


def narrate_round(result: Result, you: int | None, names: Sequence[str] = ()) -> str:
    # Where the lowest total wins, a round's winner scores nothing.
    points = result.gains[result.winners[0]] if result.gains else result.points
    scored = ngettext(
        "{name} won round {round} and scored {points} point",
        "{name} won round {round} and scored {points} points",
        points,
    )
    name = _winners(result, result.winners, you, names)
    sentence = scored if points > 0 else _("{name} won round {round}")
    return fill(sentence, name=name, round=result.round, points=points)


def narrate_notice(notice: Notice, *, seated: bool = True) -> str:
    if notice.code == "shutting_down" and not seated:
        return _("The server is shutting down.")
    said = [_(_NOTICES[notice.code]) if notice.code in _NOTICES else safe(notice.code)]
    if notice.leaders:
        lead = _("In the lead: {names}, on {score}.")
        said.append(lead.format(names=listed(map(safe, notice.leaders)), score=notice.score))
    return paragraph(said)


def narrate_left(left: Left) -> str:
    why = left.cause if left.cause in _LEAVINGS else left.reason
    return _(_LEAVINGS[why]) if why in _LEAVINGS else safe(why)


def phrase_text(phrase: str) -> str:
    return _(PHRASE_WORDS[phrase]) if phrase in PHRASE_WORDS else safe(phrase)
