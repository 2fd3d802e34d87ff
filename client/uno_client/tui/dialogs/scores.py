"""Who is winning: a room's score sheet, a tournament's ranking, and a server's standings."""

from collections.abc import Iterator
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from uno_client.net.state import State
from uno_client.text.i18n import N_, _
from uno_client.text.joining import listed
from uno_client.text.safe import safe
from uno_client.text.scores import Ranking, rankings, sheet_grid, totals_grid
from uno_client.text.settings import preset_title
from uno_client.text.tournaments import points_story
from uno_client.tui.dialogs.dialog import TextDialog
from uno_client.tui.look import current_look
from uno_client.tui.tournament_pictures import draw_ranking, tie_legend
from uno_client.tui.widgets.drawing import KEY, MUTED, dotted, set_title, spread, wrap
from uno_client.tui.widgets.grid import draw_grid
from uno_protocol.messages import PastGame
from uno_protocol.requests import ListStandings

_ROOM_FOR_POINTS = 34


class ScoresDialog(TextDialog):
    HEADING = N_("Score sheet")

    def draw(self, width: int) -> list[Content]:
        sheet, room = self.client.state.sheet, self.client.state.room
        if not (sheet and sheet.rows and room):
            return wrap(Content.styled(_("No round has been finished here yet."), MUTED), width)
        palette = current_look().palette
        colors = {safe(seat.name): f"bold {palette.player(seat.tint)}" for seat in room.seats}
        grids = totals_grid(sheet), sheet_grid(sheet)
        return [line for grid in grids for line in draw_grid(grid, colors, width)]


class RankingDialog(TextDialog):
    """The tournament's ranking, for a player at one of its tables."""

    HEADING = N_("Ranking")

    def draw(self, width: int) -> list[Content]:
        if not (cup := self.client.state.tournament):
            return []
        said = [*map(Content, points_story(cup)), *tie_legend(cup)]
        story = [line for words in said for line in wrap(words, width)]
        rows = (len(cup.ranking) + 1) // 2 if width > 50 else len(cup.ranking)
        return [*story, *[Content()] * bool(story), *draw_ranking(cup, width, rows, 0)]


class StandingsDialog(TextDialog):
    HEADING = N_("Standings")
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,left_square_bracket", "turn(-1)", priority=True),
        Binding("right,right_square_bracket", "turn(1)", priority=True),
    ]

    def on_mount(self) -> None:
        self.client.send(ListStandings())

    def on_updated(self) -> None:
        if (standings := self.client.state.standings) and standings.pages > 1:
            page = f"{standings.page + 1}/{standings.pages} {current_look().glyphs.arrows}"
            set_title(self.frame, _("Standings") + " " + page)

    def action_turn(self, by: int) -> None:
        if standings := self.client.state.standings:
            self.client.send(ListStandings((standings.page + by) % standings.pages))
            self.scroller.scroll_home(animate=False)

    def draw(self, width: int) -> list[Content]:
        return draw_standings(self.client.state, width)


def draw_standings(state: State, width: int) -> list[Content]:
    standings = state.standings
    if not (standings and (standings.people or standings.bots or standings.recent)):
        return wrap(Content.styled(_("Nobody has won here yet. Be the first!"), MUTED), width)
    lines = [line for ranking in rankings(standings) for line in _ranking(ranking, width)]
    if standings.recent:
        lines.append(Content.styled(_("Latest games"), "bold"))
    return lines + [line for game in standings.recent for line in wrap(_past(game), width)]


def _ranking(ranking: Ranking, width: int) -> Iterator[Content]:
    columns = 3 if width >= _ROOM_FOR_POINTS else 2

    def line(left: str, *cells: object) -> Content:
        right = Content().join(Content(str(cell)).right(7) for cell in cells[:columns])
        return spread(Content(left), right, width)

    yield line(ranking.title, _("wins"), _("games"), _("points")).stylize("bold")
    for row in ranking.rows:
        drawn = line(f"{row.rank or '':>2} {safe(row.name)}", row.wins, row.games, row.points)
        yield drawn.stylize(KEY) if row == ranking.own else drawn
    yield Content()


def _past(game: PastGame) -> Content:
    winners = listed(map(safe, game.winners))
    losers = listed(safe(name) for name in game.names if name not in game.winners)
    line = Content(dotted(winners, losers, preset_title(game.preset))).stylize(MUTED, len(winners))
    return Content.assemble((f"{current_look().glyphs.star} ", "$accent"), line)
