"""A tournament on the wire, and the sums about it that both sides need."""

import math
from collections.abc import Sequence
from typing import Annotated, Final, Literal, TypeAlias

from msgspec import Meta, Struct

from uno_protocol.cards import Card, Color
from uno_protocol.settings import Options, Rules

# waiting: before the first heat; between: after a heat, with another to come.
Stage: TypeAlias = Literal["waiting", "playing", "between", "over"]

MOST_ENTRANTS: Final = 200
HEAT_POINTS: Final = 12  # for beating everyone at the table
# Where a tournament's defaults differ from a room's.
DEFAULT_SCORING: Final = "exchange"
DEFAULT_TURN_SECONDS: Final = 20
_BREAK_SECONDS = 60  # a guess at how long an organiser waits between heats


class CreateTournament(
    Struct, frozen=True, kw_only=True, omit_defaults=True, tag="create_tournament"
):
    """Has `Create`'s fields too. Its sender is the organiser, and plays only after a `join`."""

    ref: int | None = None
    room: str | None = None
    preset: str | None = None
    rules: dict[str, object] | None = None
    options: dict[str, object] | None = None
    leave: bool = False
    heats: Annotated[int, Meta(ge=1, le=10)] = 3
    heat_seconds: Annotated[int, Meta(ge=10, le=3600)] = 480
    table_size: Annotated[int, Meta(ge=2, le=6)] = 4


class Bell(Struct, frozen=True, kw_only=True, omit_defaults=True, tag="bell"):
    """The organiser ends the heat's time early. Rounds under way still get their overtime."""

    ref: int | None = None


class Entrant(Struct, frozen=True, gc=False):
    """A row of the ranking. During a heat it counts the tables as they stand."""

    name: str
    rank: int  # from 1; equals share one
    points: float
    rounds: int  # won
    heats: Sequence[float | None] = ()  # the points of each so far; none for one that was missed
    online: bool = True
    left: bool = False  # they keep their points, and are seated no more


class HeatRow(Struct, frozen=True, gc=False):
    """How someone did at their table."""

    name: str
    rank: int  # at the table
    score: int  # at the table
    rounds: int  # won
    beat: int  # opponents
    tied: int
    points: float
    absent: bool = False  # made under half of the seat's moves, and so is last


class HeatResult(Struct, frozen=True, gc=False):
    heat: int
    table: int  # from 1
    rows: list[HeatRow]  # the best first


class TableGlance(Struct, frozen=True, gc=False):
    """What a passer-by sees of a table. Lists are by seat, as in `Tournament.tables`."""

    round: int
    counts: list[int]
    scores: list[int]
    turn: int | None  # none between rounds
    top: Card | None
    color: Color | None
    direction: int = 1
    done: bool = False  # it has played its last round of this heat


class Tournament(Struct, frozen=True, gc=False, tag="tournament"):
    room: str
    phase: Stage
    heat: int  # being played, or played last; 0 before the first
    heats: int
    ms_left: int | None  # until the bell, or with `overtime` until rounds are cut off
    tables: list[list[str]]  # names by seat, in this heat. The last heat's first is the final
    ranking: list[Entrant]  # the best first; equals in the order that they came
    heat_seconds: int = 480
    table_size: int = 4
    preset: str = "standard"
    rules: Rules = Rules()  # the goal means nothing: a table plays until the bell
    options: Options = Options()
    organiser: str = ""
    organiser_idle: bool = False  # any player may take the role
    overtime: bool = False  # the bell has rung
    paused: bool = False  # `ms_left` stands still
    locked: bool = False
    watchers: int = 0
    glances: Sequence[TableGlance] = ()  # by table, for the organiser and watchers
    # About whoever is told:
    your_name: str = ""
    you: int | None = None  # your row of `ranking`; none unless you play
    organising: bool = False
    table: int | None = None  # yours, from 1; none while you are at no table
    results: Sequence[HeatResult] = ()  # of your table, in each finished heat that you played

    @property
    def own(self) -> Entrant | None:
        return None if self.you is None else self.ranking[self.you]

    @property
    def entrants(self) -> list[Entrant]:
        """The players who have not left."""
        return [entrant for entrant in self.ranking if not entrant.left]

    @property
    def winners(self) -> list[Entrant]:
        return [entrant for entrant in self.ranking if entrant.rank == 1 and self.phase == "over"]

    @property
    def is_final(self) -> bool:
        """The last of several heats is being played, with the leaders at table 1."""
        return self.phase == "playing" and self.heat == self.heats > 1


def overtime_seconds(heat_seconds: int) -> float:
    """How long a round may go on after the bell."""
    return min(heat_seconds / 4, 60)


def lasts_minutes(heats: int, heat_seconds: int) -> int:
    """How long a tournament takes from the first deal, with overtime and short breaks."""
    heat = heat_seconds + overtime_seconds(heat_seconds)
    return math.ceil((heats * heat + (heats - 1) * _BREAK_SECONDS) / 60)


def table_sizes(players: int, table_size: int) -> list[int]:
    """A heat's tables, largest first: as near `table_size` as can be, and at most one above."""
    if players < 2:
        return []
    fewest = math.ceil(players / (table_size + 1))
    tables = min(range(fewest, players // 2 + 1), key=lambda n: abs(players / n - table_size))
    size, larger = divmod(players, tables)
    return [size + 1] * larger + [size] * (tables - larger)


def points_text(points: float) -> str:
    """Writes points as "12" or "4.5". They are always whole tenths."""
    return f"{points:g}"
