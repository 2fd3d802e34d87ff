"""A tournament in pictures: its ranking, its tables, a player's heats, and the podium."""

from itertools import groupby
from math import ceil

from rich.cells import cell_len
from textual.content import Content

from uno_client.text import tournaments as words
from uno_client.text.i18n import _
from uno_client.text.safe import safe
from uno_client.tui.look import current_look
from uno_client.tui.table.draw.canvas import Pen, cells
from uno_client.tui.table.draw.card_labels import card_index, suit_of
from uno_client.tui.table.draw.podium import Step, podium, ribbon
from uno_client.tui.table.repaint import as_content
from uno_client.tui.widgets.drawing import CHOSEN, KEY, MUTED, centered, clickable, spread, wrap
from uno_client.tui.widgets.grid import paged
from uno_protocol.tournaments import Entrant, TableGlance, Tournament, points_text

_TABLE_WIDTH = 19


def draw_ranking(cup: Tournament, width: int, height: int, page: int) -> list[Content]:
    """One page of the ranking; page 0 has the reader's own row. Rows are clickable by name."""
    ranking = cup.ranking if cup.heat else cup.entrants
    longest = max((cell_len(safe(each.name)) for each in ranking), default=0)
    split = words.split_points(cup)
    figures = (14 if split else 10) if cup.heat else 0
    wanted = ceil(len(ranking) / max(1, height))
    columns = max(1, min(wanted, (width + 1) // (min(longest, 12) + figures + 4)))
    pitch = min((width + 1) // columns, longest + figures + 14)
    inner = pitch - 1 - (columns > 1)
    rows = [[_entrant(cup, each, inner, each.points in split)] for each in ranking]
    start = ranking.index(cup.own) if cup.own in ranking and cup.own else 0
    return paged(rows, pitch, width, height, page, start)


def tie_legend(cup: Tournament) -> list[Content]:
    """Explains the ranking's stars, if it has any."""
    legend = _("Equal points are split by rounds won (★).").replace("★", current_look().glyphs.star)
    return [Content.styled(legend, MUTED)] if words.split_points(cup) else []


def _entrant(cup: Tournament, entrant: Entrant, width: int, with_rounds: bool) -> Content:
    glyphs, absent = current_look().glyphs, entrant.left or not entrant.online
    sign = glyphs.no_finish if entrant.left else glyphs.offline
    name = Content.assemble((f"{sign} " * absent, "$error"), (safe(entrant.name), MUTED * absent))
    if cup.heat:
        rank = Content.styled(f"{entrant.rank:>3} ", KEY if entrant.rank <= 3 else MUTED)
        rounds = f" {glyphs.star}{entrant.rounds}" * with_rounds
        figures = Content.assemble((rounds, MUTED), (f" {points_text(entrant.points)}", "bold"))
        line = spread(rank + name, figures, width)
    else:
        note = _("offline") if absent and name.cell_length + 11 <= width else ""
        line = spread(name, Content.styled(note, MUTED), width)
    return clickable(
        Content.styled(line.plain, CHOSEN) if entrant is cup.own else line, entrant.name
    )


def draw_tables(cup: Tournament, width: int, height: int, page: int) -> list[Content]:
    """One page of the tables, with each seat's cards and score if the server sends them."""
    wanted = ceil(len(cup.tables) / max(1, height // (1 + max(map(len, cup.tables), default=0))))
    pitch = (width + 1) // max(1, min(wanted, (width + 1) // _TABLE_WIDTH))
    pitch, blocks = min(pitch, 2 * _TABLE_WIDTH), []
    for at, names in enumerate(cup.tables):
        glance = cup.glances[at] if at < len(cup.glances) else None
        title = Content.styled(words.table_title(cup, at + 1), KEY)
        seats = [_seat(safe(name), seat, glance, pitch - 2) for seat, name in enumerate(names)]
        blocks.append([spread(title, _top_card(glance), pitch - 2), *seats])
    return paged(blocks, pitch, width, height, page)


def _top_card(glance: TableGlance | None) -> Content:
    look = current_look()
    if glance and glance.done:
        return Content.styled(look.glyphs.check, "bold $success")
    if not (glance and glance.top):
        return Content()
    suit, palette = suit_of(glance.color or glance.top), look.palette
    style = f"bold {palette.inks[suit]} on {palette.suits[suit]}"
    return Content.styled(f" {card_index(glance.top, look)} ", style)


def _seat(name: str, seat: int, glance: TableGlance | None, width: int) -> Content:
    glyphs = current_look().glyphs
    if not (glance and seat < len(glance.counts)):
        return Content(f" {name}")
    turn = Content.styled(glyphs.turn if seat == glance.turn else " ", KEY)
    cards = f" {glyphs.card}{glance.counts[seat]:<2}"
    figures = Content.assemble((cards, "bold"), (f"{glance.scores[seat]:4}", MUTED))
    return spread(turn + name, figures, width)


def draw_own_heats(cup: Tournament, width: int, height: int) -> list[Content]:
    """How the player's points came about, the latest heat first, with its table if that fits."""
    if not cup.results:
        return []
    latest, *earlier = reversed(words.points_story(cup) or [""])
    lines = wrap(Content.styled(latest, "bold"), width)
    header, rows, _totals = words.heat_grid(cup.results[-1])
    if len(lines) + len(rows) < height:
        lines += [Content()] * (len(lines) + len(rows) + 2 < height)
        lines.append(_heat_row(["", *header[1:]], width).stylize(MUTED))
        own = safe(cup.your_name)
        lines += [_heat_row(row, width).stylize(KEY if row[1] == own else "") for row in rows]
        lines.append(Content())
    return lines + [line for story in earlier for line in wrap(Content.styled(story, MUTED), width)]


def _heat_row(row: list[str], width: int) -> Content:
    rank, name, *figures = row
    right = Content().join(Content(figure).right(9) for figure in figures)
    return spread(Content(f"{rank:1} {name}"), right, width)


def draw_podium(cup: Tournament, width: int, most_rows: int) -> list[Content]:
    look = current_look()
    best = (each for each in cup.ranking if each.rank <= 3)
    steps = [_step(list(equals)) for _rank, equals in groupby(best, lambda each: each.rank)]
    title = ribbon(look, words.winners_line(cup), width, look.palette.accent, stars=3)
    if len(title) > most_rows // 2:  # a tie of very many
        title = ribbon(look, words.heat_line(cup), width, look.palette.accent, stars=3)
    picture = podium(look, steps, width, most_rows - len(title)) if steps else ()
    return [centered(line, width) for line in as_content([*title, *picture])]


def _step(equals: list[Entrant]) -> Step:
    palette, first = current_look().palette, equals[0]
    color = (palette.accent, palette.text, palette.tints["O"])[first.rank - 1]
    names = [cells(safe(each.name), Pen(color, None, bold=True)) for each in equals]
    points = _("{points} pts").format(points=points_text(first.points))
    return Step(first.rank, names, color, points)
