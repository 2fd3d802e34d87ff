"""A run's ranking: on the screen, as JSON and as CSV."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import msgspec
from rich.console import Console, Group, RenderableType
from rich.progress_bar import ProgressBar
from rich.table import Column, Table
from rich.text import Text

from uno_arena.contest import Contest
from uno_arena.contestants import Contestant
from uno_arena.ranking import groups
from uno_client.bot.mistakes import advice
from uno_client.files.spreadsheet import csv_bytes
from uno_client.text.i18n import _, pgettext
from uno_client.text.safe import safe

_NAME_WIDTH = 24
_BESIDE_BAR = 38  # the width of the other columns, without the name


class _RankedBot(NamedTuple):
    who: Contestant
    group: int | None  # shared by those that are too close to call; none if set aside
    low: float
    high: float


def _ranked(run: Contest) -> list[_RankedBot]:
    playing = [
        who for who in run.contestants if not who.set_aside and (who.named or who.record.games)
    ]
    playing.sort(key=lambda who: -who.record.share)
    numbers = dict(zip(playing, groups([who.record for who in playing]), strict=True))
    aside = [who for who in run.contestants if who.set_aside]
    return [_RankedBot(who, numbers.get(who), *who.record.interval()) for who in playing + aside]


def as_json(run: Contest) -> bytes:
    bots = [
        {
            "name": who.name,
            "games": who.record.games,
            "wins": who.record.wins,
            "low": low,
            "high": high,
            "faults": who.faults,
            "group": group,
            "set_aside": who.set_aside and who.set_aside.kind,
        }
        for who, group, low, high in _ranked(run)
    ]
    whole = {"games": run.games, "moves": run.moves, "bots": bots}
    return msgspec.json.format(msgspec.json.encode(whole)) + b"\n"


def as_csv(run: Contest) -> bytes:
    titles = [pgettext("column", "Place"), _("Group"), _("Bot"), _("Games"), _("Wins")]
    titles += [_("Won (%)"), _("At least (%)"), _("At most (%)"), _("Faults"), _("Set aside")]
    rows: list[Sequence[str | float]] = [titles]
    for place, (who, group, low, high) in enumerate(_ranked(run), 1):
        shares = [round(100 * share, 2) for share in (who.record.share, low, high)]
        counts = who.record.games, who.record.wins
        why = advice(who.set_aside) if who.set_aside else ""
        rows.append(
            [place if group else "", group or "", who.name, *counts, *shares, who.faults, why]
        )
    return csv_bytes(rows)


def live_view(run: Contest, console: Console) -> RenderableType:
    progress = Table.grid(Column(ratio=1), Column(), padding=(0, 1), expand=True)
    done = _("{done} of {games} games").format(done=f"{run.games:,}", games=f"{run.plan.games:,}")
    progress.add_row(ProgressBar(run.plan.games, run.games), Text(done))
    return Group(progress, _ranking(_ranked(run), console))


def final_view(run: Contest, console: Console) -> RenderableType:
    rows = _ranked(run)
    notes = Group(*map(Text, _notes(run, rows)))
    return Group(_ranking(rows, console), "", notes) if run.has_named_bots else notes


def _ranking(rows: list[_RankedBot], console: Console) -> Table:
    names = [Text(safe(row.who.name), no_wrap=True, overflow="ellipsis") for row in rows]
    name_width = min(_NAME_WIDTH, max(name.cell_len for name in names))
    width = max(10, console.width - name_width - _BESIDE_BAR)
    scale = width / max((row.high for row in rows if row.group), default=1)
    sure, unsure, brackets = ("#", "-", ",|'") if console.options.ascii_only else ("▇", "░", "┌│└")
    table = Table(box=None, padding=(0, 1, 0, 0), header_style="dim")
    add_column = partial(table.add_column, no_wrap=True)
    add_column(justify="right")  # the place
    add_column()  # the bracket
    add_column(Text(_("Bot")), max_width=max(name_width, 6))
    add_column(Text(_("Won")), justify="right")
    add_column()  # the bar
    add_column(Text(_("{percent} interval").format(percent="95%")))
    add_column(Text(_("Faults")), justify="right")
    for place, ((who, group, low, high), name) in enumerate(zip(rows, names, strict=True)):
        faults = Text(f"{who.faults:,}" if who.faults else "", "#ff6b6b")
        if group is None:
            table.add_row("", "", name, "", Text(_("Set aside"), "#ff6b6b"), "", faults)
            continue
        above = place > 0 and rows[place - 1].group == group
        below = place + 1 < len(rows) and rows[place + 1].group == group
        bracket = brackets[above + (not below)] if above or below else " "
        bar = (sure * round(low * scale)).ljust(round(high * scale), unsure).ljust(width)
        share, interval = Text(f"{who.record.share:.1%}", "bold"), f"{low:5.1%} - {high:5.1%}"
        color = "#3ecf6e" if who.path else "#5aa9ff"
        table.add_row(str(place + 1), bracket, name, share, Text(bar, color), interval, faults)
    return table


def _notes(run: Contest, rows: list[_RankedBot]) -> Iterator[str]:
    numbers = [row.group for row in rows if row.group]
    if run.games and len(set(numbers)) < len(numbers):
        yield _("Neighbours in one bracket are too close to call. More --games may part them.")
    for who, *_rest in rows:
        if who.set_aside:
            sentence = _("{name} was set aside: {reason}")
            yield sentence.format(name=safe(who.name), reason=advice(who.set_aside))
    named = [who for who in run.contestants if who.named]
    if len(named) == 1 and named[0].record.games and not named[0].set_aside:
        even = 1 / (2 if run.plan.rules.teams else run.plan.players)
        sentence = _("{name} won {share} of its games. An even share would be {even}.")
        share = named[0].record.share
        yield sentence.format(name=safe(named[0].name), share=f"{share:.1%}", even=f"{even:.1%}")
