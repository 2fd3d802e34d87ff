"""Typed commands that mean something else, or more, inside a tournament."""

import re

from uno_client.net.state import State
from uno_client.play.typed import seats
from uno_client.text.i18n import _
from uno_client.text.joining import full_stop, labelled, listed
from uno_client.text.lobby_reports import ranking_lines
from uno_client.text.parse import vocabulary
from uno_client.text.parse.commands import Verb
from uno_client.text.parse.players import find_name
from uno_client.text.parse.spelling import any_of
from uno_client.text.safe import safe
from uno_client.text.tournaments import (
    plan_sentence,
    points_story,
    progress,
    table_title,
    tournament_title,
    what_next,
)
from uno_protocol.requests import MakeHost, Remove, Rename, Request
from uno_protocol.tournaments import Tournament

# Between the two names of `rename Mie to Mei`.
_BECOMES = re.compile(rf"\sto\s|{any_of(vocabulary.words('becomes'))}", re.IGNORECASE)


class TypedTournament:
    def __init__(self, state: State) -> None:
        self._state = state
        # A name keeps its number, as the ranking moves while a command is being typed.
        self._numbers: dict[str, int] = {}

    def interpret(self, verb: Verb, rest: str, cup: Tournament) -> Request | list[str] | None:
        """Returns None for a command that means the same as in a room."""
        at_table = self._state.room is not None
        match verb:
            case Verb.TOURNAMENT | Verb.TABLE if verb is Verb.TOURNAMENT or not at_table:
                return self._overview(cup)
            case Verb.STANDINGS | Verb.SHEET if verb is Verb.STANDINGS or not at_table:
                return [*ranking_lines(cup), *points_story(cup)]
            case Verb.WATCHERS:
                return [_("Watching: {count}.").format(count=cup.watchers)]
            case Verb.REMOVE:
                return Remove(self._named(cup, rest))
            case Verb.MAKE_HOST:
                return MakeHost(self._named(cup, rest))
            case Verb.GIVE:
                return seats.give(self._names(cup), rest)
            case Verb.RENAME if cup.organising:
                return self._rename(cup, rest)
        return None

    def _names(self, cup: Tournament) -> dict[int, str]:
        for entrant in cup.entrants:
            self._numbers.setdefault(entrant.name, len(self._numbers))
        return dict(sorted((self._numbers[each.name], each.name) for each in cup.entrants))

    def _named(self, cup: Tournament, typed: str) -> str:
        others = {n: name for n, name in self._names(cup).items() if name != cup.your_name}
        return others[seats.one_of(others, typed)]

    def _rename(self, cup: Tournament, typed: str) -> Rename:
        """Reads `PLAYER to NAME`, or the organiser's own new name."""
        names, cuts = self._names(cup), list(_BECOMES.finditer(typed))
        for cut in cuts:
            if (number := find_name(typed[: cut.start()].strip(), names)) is not None:
                return Rename(typed[cut.end() :].strip(), before=names[number])
        if cuts:
            seats.one_of(names, typed[: cuts[0].start()])  # raises, with the names to choose from
        return seats.rename(typed)

    def _overview(self, cup: Tournament) -> list[str]:
        offline = _("offline")
        marks = {each.name: "" if each.online else f" ({offline})" for each in cup.entrants}
        people = [
            f"{number + 1} {safe(name)}{marks[name]}" for number, name in self._names(cup).items()
        ]
        lines = [full_stop(listed([tournament_title(cup), *progress(self._state)]))]
        lines += [plan_sentence(cup), _("Organiser: {name}.").format(name=safe(cup.organiser))]
        lines += [_("Players: {names}.").format(names=listed(people))] if people else []
        for number, names in enumerate(cup.tables, 1):
            lines.append(full_stop(labelled(table_title(cup, number), listed(map(safe, names)))))
        return lines if self._state.room else [*lines, what_next(cup)]
