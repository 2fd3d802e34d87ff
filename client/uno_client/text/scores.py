"""The evening's score sheet and the server's standings, for any front end to lay out."""

import itertools
import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from uno_client.text.i18n import N_, _, pgettext
from uno_client.text.joining import listed, numbered_line
from uno_client.text.safe import safe
from uno_protocol.messages import Placing, Result, Sheet, SheetRow, Standing, Standings

_ENTRIES = {"handicap": N_("Handicap"), "correction": N_("Correction"), "carried": N_("Earlier")}


class Grid(NamedTuple):
    header: list[str]
    rows: list[list[str]]
    totals: tuple[int, ...] = ()  # the rows that close a match, to be set apart


class Ranking(NamedTuple):
    title: str
    rows: list[Standing]  # one page of the ranking, and the reader's own row
    own: Standing | None


def signed(points: int) -> str:
    return f"{points:+}" if points else "0"


def sheet_grid(sheet: Sheet) -> Grid:
    """Lays out the sheet: a column a player, a row an entry, and totals after each match."""
    names = list(dict.fromkeys(name for row in sheet.rows for name in row.names))
    rows, totals = [], []

    def add(label: str, said: str, whose: list[str], values: Iterable[str]) -> None:
        by_name = dict(zip(whose, values, strict=False))
        rows.append([label, said, *(by_name.get(name, "") for name in names)])

    for _game, entries in itertools.groupby(sheet.rows, lambda row: row.game):
        game, scores = list(entries), dict[str, int]()
        for row in game:
            add(_round_number(row), row_title(row), row.names, map(signed, row.gains))
            scores.update(zip(row.names, row.scores, strict=False))
        if len(game) > 1:
            totals.append(len(rows))
            champions = next((row.champions for row in game if row.champions), [])
            add(_("Total"), listed(map(safe, champions)), list(scores), map(str, scores.values()))
    return Grid([_("Round"), _("Won by"), *map(safe, names)], rows, tuple(totals))


def row_title(row: SheetRow) -> str:
    """Who won the round, or what kind of entry it is."""
    if row.kind == "round":
        return listed(map(safe, row.winners)) or _("A bot")
    return _(_ENTRIES[row.kind]) if row.kind in _ENTRIES else safe(row.kind)


def _round_number(row: SheetRow) -> str:
    """`3` for the third game if it had one round; `3.2` for that game's second round."""
    if row.kind != "round":
        return ""
    return str(row.game) if row.champions and row.round == 1 else f"{row.game}.{row.round}"


def placing_note(placing: Placing) -> str:
    """What to show for a row of a result that has no cards."""
    if placing.knocked_out:
        return _("knocked out")
    if placing.seat is None:
        return _("plays next round")
    return "" if placing.cards else _("went out")


def score_text(placing: Placing) -> str:
    return _("has left") if placing.score is None else str(placing.score)


def on_podium(result: Result) -> list[Placing]:
    """Everyone in the first three places, however many share them."""
    return [each for each in result.placings if each.rank <= 3 and each.score is not None]


def totals_grid(sheet: Sheet) -> Grid:
    rows = [[safe(t.name), str(t.wins), str(t.rounds), str(t.points)] for t in sheet.totals]
    header = [_("Player"), _("Games won"), _("Rounds won"), pgettext("a column", "Points")]
    return Grid(header, rows)


def rankings(standings: Standings) -> Iterator[Ranking]:
    """The ranking with people and the one against bots, leaving out any that is empty."""
    for title, page, own in (
        (_("With people"), standings.people, standings.own_people),
        (_("Against bots"), standings.bots, standings.own_bots),
    ):
        if page:
            rows = [*page, own] if own and own not in page else page
            yield Ranking(title, sorted(rows, key=lambda row: row.rank or math.inf), own)


def ranked(row: Standing, text: str) -> str:
    """Puts the row's rank before `text`, if it has one: the server ranks only its pages' rows."""
    return numbered_line(row.rank, text) if row.rank else text
