"""A server's standings: who wins most, against people and against bots, and the latest games."""

from collections.abc import Iterator
from functools import partial

from textual.app import ComposeResult
from textual.content import Content

from uno_client.net.state import State
from uno_client.text.i18n import _
from uno_client.text.safe import safe
from uno_client.text.settings import preset_title
from uno_client.tui.screens.dialog import Reading
from uno_client.tui.session import Session
from uno_client.tui.widgets.drawing import KEY, MUTED, Drawing, spread, wrap
from uno_protocol.messages import PastGame, Standing
from uno_protocol.requests import ListStandings

_ROOM_FOR_POINTS = 34


class StandingsDialog(Reading):
    def __init__(self, session: Session) -> None:
        super().__init__(_("Standings"))
        self._session = session
        self._table = Drawing(partial(draw_standings, session.connection.state))

    def text(self) -> ComposeResult:
        yield self._table

    def on_mount(self) -> None:
        self._unsubscribe = self._session.subscribe(lambda _: self._table.refresh(layout=True))
        self._session.send(ListStandings())

    def on_unmount(self) -> None:
        self._unsubscribe()


def draw_standings(state: State, width: int) -> list[Content]:
    standings = state.standings
    if not (standings and (standings.people or standings.bots or standings.recent)):
        return wrap(Content.styled(_("Nobody has won here yet. Be the first!"), MUTED), width)
    lines = [
        *_ranking(_("With people"), standings.people, standings.own_people, width),
        *_ranking(_("Against bots"), standings.bots, standings.own_bots, width),
    ]
    if standings.recent:
        lines.append(Content.styled(_("Latest games"), "bold"))
    return lines + [line for game in standings.recent for line in wrap(_past(game), width)]


def _ranking(
    title: str, rows: list[Standing], own: Standing | None, width: int
) -> Iterator[Content]:
    columns = 3 if width >= _ROOM_FOR_POINTS else 2

    def line(left: str, *cells: object) -> Content:
        right = Content().join(Content(str(cell)).right(7) for cell in cells[:columns])
        return spread(Content(left), right, width)

    if not rows:
        return
    yield line(title, _("wins"), _("games"), _("points")).stylize("bold")
    ranked = [(str(rank), row) for rank, row in enumerate(rows, 1)]
    for rank, row in ranked + ([("…", own)] if own and own not in rows else []):
        drawn = line(f"{rank:>2} {safe(row.name)}", row.wins, row.games, row.points)
        yield drawn.stylize(KEY) if row == own else drawn
    yield Content()


def _past(game: PastGame) -> Content:
    losers = [name for name in game.names if name not in game.winners]
    facts = [", ".join(map(safe, losers)), preset_title(game.preset)]
    winners = ", ".join(map(safe, game.winners))
    return Content.assemble(("★ ", "$accent"), winners, (f" · {' · '.join(facts)}", MUTED))
