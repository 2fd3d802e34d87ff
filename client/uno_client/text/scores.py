"""The evening's score sheet and the server's standings, for any front end to lay out."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from uno_client.text.i18n import _, pgettext
from uno_client.text.joining import listed, numbered_line
from uno_client.text.safe import safe
from uno_protocol.messages import Sheet, SheetRow, Standing, Standings


class Grid(NamedTuple):
    header: list[str]
    rows: list[list[str]]


class Ranking(NamedTuple):
    title: str
    rows: list[Standing]  # a page of them, and the reader's own
    own: Standing | None


def signed(points: int) -> str:
    return f"{points:+}" if points else "0"


def sheet_grid(sheet: Sheet) -> Grid:
    """A row a round, oldest first, and a column for each who played in one."""
    names = list(dict.fromkeys(name for row in sheet.rows for name in row.names))
    rows = []
    for row in sheet.rows:
        gains = dict(zip(row.names, map(signed, row.gains), strict=False))
        winners = listed(map(safe, row.winners))
        rows.append([_round_number(row), winners, *(gains.get(name, "") for name in names)])
    return Grid([_("Round"), _("Won by"), *map(safe, names)], rows)


def _round_number(row: SheetRow) -> str:
    """`3` for the third game if it had one round; `3.2` for that game's second round."""
    return str(row.game) if row.champions and row.round == 1 else f"{row.game}.{row.round}"


def totals_grid(sheet: Sheet) -> Grid:
    rows = [[safe(t.name), str(t.wins), str(t.rounds), str(t.points)] for t in sheet.totals]
    return Grid(
        [_("Player"), _("Games won"), _("Rounds won"), pgettext("a column", "Points")], rows
    )


def rankings(standings: Standings) -> Iterator[Ranking]:
    """With people and against bots, if anyone has played so."""
    for title, page, own in (
        (_("With people"), standings.people, standings.own_people),
        (_("Against bots"), standings.bots, standings.own_bots),
    ):
        if page:
            rows = [*page, own] if own and own not in page else page
            yield Ranking(title, sorted(rows, key=lambda row: row.rank or math.inf), own)


def ranked(row: Standing, text: str) -> str:
    """The server ranks only those on its pages."""
    return numbered_line(row.rank, text) if row.rank else text
