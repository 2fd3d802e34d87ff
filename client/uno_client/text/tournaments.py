"""A tournament in words: how it is set up, how far it has got, and how each player stands."""

import math
import time
from collections.abc import Iterator
from itertools import pairwise
from typing import Final, NamedTuple

from uno_client.net.state import State
from uno_client.text.i18n import N_, _, ngettext, pgettext
from uno_client.text.joining import listed, paragraph
from uno_client.text.narration import several
from uno_client.text.safe import safe
from uno_client.text.scores import Grid
from uno_protocol.tournaments import (
    HEAT_POINTS,
    CreateTournament,
    HeatResult,
    Tournament,
    lasts_minutes,
    points_text,
)

_MOST_NAMED = 5  # players, in one sentence


class PlanSetting(NamedTuple):
    title: str  # untranslated
    steps: tuple[int, ...]


# What an organiser chooses beside the rules, by the fields of `CreateTournament`.
PLAN: Final = {
    "heats": PlanSetting(N_("Heats"), tuple(range(1, 11))),
    "heat_seconds": PlanSetting(
        N_("Each heat"), tuple(60 * minutes for minutes in (1, 2, 3, 5, 8, 10, 12, 15, 20, 30, 60))
    ),
    "table_size": PlanSetting(N_("Players at a table"), tuple(range(2, 7))),
}


def plan_label(name: str, value: int) -> str:
    if name != "heat_seconds":
        return str(value)
    if value % 60:
        return _("{number} s").format(number=value)
    return _("{number} min").format(number=value // 60)


def plan_sentence(plan: CreateTournament | Tournament) -> str:
    """Says how many heats there are, the tables' size, and how long it all lasts."""
    sentence = ngettext(
        "{heats} heat of {length}, at tables of {size}: about {minutes} min in all.",
        "{heats} heats of {length}, at tables of {size}: about {minutes} min in all.",
        plan.heats,
    )
    return sentence.format(
        heats=plan.heats,
        length=plan_label("heat_seconds", plan.heat_seconds),
        size=plan.table_size,
        minutes=lasts_minutes(plan.heats, plan.heat_seconds),
    )


def scoring_help() -> str:
    sentence = _(
        "Each table plays round after round until the bell. You then get up to {points} points, "
        "by the share of your table that you beat. The last heat seats the leaders together."
    )
    return sentence.format(points=HEAT_POINTS)


def tournament_title(cup: Tournament) -> str:
    return _("Tournament {room}").format(room=safe(cup.room))


def heat_line(cup: Tournament) -> str:
    if cup.phase == "waiting":
        count = len(cup.entrants)
        return ngettext("{count} player", "{count} players", count).format(count=count)
    if cup.phase == "over":
        return _("Final ranking")
    if cup.phase == "playing":
        return _("Heat {heat} of {heats}").format(heat=cup.heat, heats=cup.heats)
    return _("After heat {heat} of {heats}").format(heat=cup.heat, heats=cup.heats)


def table_title(cup: Tournament, table: int) -> str:
    return _("The final") if cup.is_final and table == 1 else _("Table {table}").format(table=table)


def seconds_left(state: State, now: float | None = None) -> int | None:
    """The seconds left of the heat, or of its overtime. None while no heat is being played."""
    cup = state.tournament
    # Offline, nobody can tell whether the clock runs: it stops with the server.
    if not cup or cup.ms_left is None or not state.online:
        return None
    if state.bell_at is None:
        return math.ceil(cup.ms_left / 1000)
    return max(0, math.ceil(state.bell_at - (time.monotonic() if now is None else now)))


def clock_label(cup: Tournament) -> str:
    """The clock's words with `{time}` not filled in, for a page that counts down by itself."""
    if cup.paused:
        return _("Paused at {time}")
    return _("Last round: {time}") if cup.overtime else _("{time} left")


def time_line(state: State, now: float | None = None) -> str:
    if not state.tournament or (seconds := seconds_left(state, now)) is None:
        return ""
    return clock_label(state.tournament).format(time=f"{seconds // 60}:{seconds % 60:02}")


def place_line(cup: Tournament) -> str:
    """The player's place and points. Empty for one who does not play, or while nobody has any."""
    if not (cup.own and cup.ranking[0].points):
        return ""
    line = _("#{place} of {count}, {points} pts")
    return line.format(
        place=cup.own.rank, count=len(cup.ranking), points=points_text(cup.own.points)
    )


def split_points(cup: Tournament) -> set[float]:
    """The totals that several players share without sharing a place: rounds won decided."""
    pairs = pairwise(cup.ranking)
    return {a.points for a, b in pairs if a.points == b.points and a.rank != b.rank}


def progress(state: State, now: float | None = None) -> list[str]:
    """What a player always sees: the heat, the time left and their place."""
    if not (cup := state.tournament):
        return []
    return [line for line in (heat_line(cup), time_line(state, now), place_line(cup)) if line]


def winners_line(cup: Tournament) -> str:
    rows = range(len(cup.winners))  # the winners head the ranking
    if not 0 < len(rows) <= _MOST_NAMED:
        return _("The tournament is over.")
    names = several(rows, [safe(each.name) for each in cup.winners], cup.you)
    return _("{name} won the tournament!").format(name=names)


def what_next(cup: Tournament) -> str:
    """Tells someone who is at no table what is happening, or what to do."""
    if cup.phase == "over":
        return winners_line(cup)
    if cup.organiser_idle:
        sentence = _("{name} is offline, so any player may take over as organiser.")
        return sentence.format(name=safe(cup.organiser))
    if cup.paused:
        return _("The organiser has paused every table.")
    if cup.phase == "playing":
        return _during_a_heat(cup)
    if not cup.organising:
        sentence = _("Waiting for {name} to start heat {heat}.")
        return sentence.format(name=safe(cup.organiser), heat=cup.heat + 1)
    if len(cup.entrants) < 2:
        return _("It takes two to play. Share the code, and names will appear here.")
    if offline := [safe(entrant.name) for entrant in cup.entrants if not entrant.online]:
        sentence = _("Start when everyone is here. Offline: {names}.")
        names = listed(offline[:_MOST_NAMED]) + "..." * (len(offline) > _MOST_NAMED)
        return sentence.format(names=names)
    return _("Start when everyone is here.")


def _during_a_heat(cup: Tournament) -> str:
    if cup.own and cup.heat < cup.heats:
        return _("A heat is under way. You play from the next one.")
    if cup.own:
        return _("The last heat is under way, so there is no table for you.")
    if cup.overtime:
        return _("The bell has rung. The tables are finishing their rounds.")
    return _("The tables play until the bell.")


def points_story(cup: Tournament) -> list[str]:
    """How the player's points came about: a line a heat."""
    return [line for result in cup.results if (line := _heat_story(result, cup.your_name))]


def _heat_story(result: HeatResult, name: str) -> str:
    if not (row := next((row for row in result.rows if row.name == name), None)):
        return ""
    if row.absent:
        sentence = _("Heat {heat}: you missed most of your turns, so you came last: {points} pts.")
    elif not any(each.rounds for each in result.rows):
        sentence = _("Heat {heat}: no round was finished in time, so the table tied: {points} pts.")
    elif row.tied:
        sentence = _(
            "Heat {heat}: with a score of {score} you beat {beat} of {others} "
            "and tied with {tied}: {points} pts."
        )
    else:
        sentence = _(
            "Heat {heat}: with a score of {score} you beat {beat} of {others}: {points} pts."
        )
    return sentence.format(
        heat=result.heat,
        score=row.score,
        beat=row.beat,
        tied=row.tied,
        others=len(result.rows) - 1,
        points=points_text(row.points),
    )


def heat_grid(result: HeatResult) -> Grid:
    """The result of one heat at the player's own table."""
    header = [_("Place"), _("Player"), _("Score"), pgettext("a column", "Points")]
    rows = []
    for row in result.rows:
        score = _("absent") if row.absent else str(row.score)
        rows.append([str(row.rank), safe(row.name), score, points_text(row.points)])
    return Grid(header, rows)


def ranking_rows(cup: Tournament) -> list[list[str | float]]:
    """The ranking as rows for `spreadsheet.csv_bytes`: a header, then everyone, named as typed."""
    header = [_("Place"), _("Player"), pgettext("a column", "Points"), _("Rounds won")]
    heats = [_("Heat {heat}").format(heat=heat + 1) for heat in range(cup.heat)]
    rows: list[list[str | float]] = [[*header, *heats]]
    for each in cup.ranking:
        played = [*each.heats, *[None] * cup.heat][: cup.heat]
        by_heat: list[str | float] = ["" if points is None else points for points in played]
        rows.append([each.rank, each.name, each.points, each.rounds, *by_heat])
    return rows


def narrate_tournament(before: Tournament | None, now: Tournament) -> Iterator[str]:
    if before is None:
        return
    if before.your_name != now.your_name and before.table is None:  # a table tells of it itself
        yield _("You are in, as {name}.").format(name=safe(now.your_name))
    scored = len(now.results) > len(before.results)
    story = [_heat_story(now.results[-1], now.your_name)] if scored else []
    if now.phase == "playing" and (before.phase, before.heat) != (now.phase, now.heat):
        where = [_("You are at table {table}.").format(table=now.table)] if now.table else []
        if now.is_final and now.table == 1:
            where = [_("You are in the final!")]
        begun = _("Heat {heat} of {heats} has begun.").format(heat=now.heat, heats=now.heats)
        # The last heat's story is told here for a phone that slept through the break.
        yield from (*story, paragraph([begun, *where]))
    elif now.phase != before.phase:
        over = _("Heat {heat} is over.").format(heat=now.heat)
        yield from (*story, winners_line(now)) if now.phase == "over" else (over, *story)
    elif now.overtime and not before.overtime:
        yield _("The bell! Rounds under way have a moment to finish.")
    if now.paused != before.paused and now.table is None and now.phase == "playing":
        yield _("The organiser has paused every table.") if now.paused else _("Play goes on")
    if now.organising and not before.organising:
        yield _("You are now the organiser")
