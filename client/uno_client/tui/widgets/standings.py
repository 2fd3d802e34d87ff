"""A server's standings: who wins most, against people and against bots, and the latest games."""

from collections.abc import Iterator

from textual.content import Content

from uno_client.net.state import State
from uno_client.text.i18n import _
from uno_client.text.joining import listed
from uno_client.text.safe import safe
from uno_client.text.scores import Ranking, rankings
from uno_client.text.settings import preset_title
from uno_client.tui.look import current_look
from uno_client.tui.widgets.drawing import KEY, MUTED, dotted, spread, wrap
from uno_protocol.messages import PastGame

_ROOM_FOR_POINTS = 34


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
