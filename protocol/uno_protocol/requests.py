"""What a client sends."""

from collections.abc import Sequence
from typing import Annotated, Final, Literal, Self, TypeAlias

from msgspec import Meta, Struct

from uno_protocol.cards import Card, Color
from uno_protocol.keys import PREFIX_BYTES
from uno_protocol.labels import fold
from uno_protocol.limits import MOST_SCORE
from uno_protocol.settings import (
    DEFAULT_PRESET,
    PRESETS,
    Level,
    Options,
    Rules,
    changed,
    preset_rules,
)
from uno_protocol.tournaments import Bell, CreateTournament

Phrase: TypeAlias = Literal[
    "good_game", "well_played", "thanks", "sorry", "oops", "hurry_up", "watch_out", "revenge"
]
# What a table can need of a client. This release's own clients have them all.
FEATURES: Final = ("no_mercy", "flip", "tournament")


class _Request(Struct, frozen=True, kw_only=True, omit_defaults=True):
    # With a `ref`, the request is answered by exactly one `done` or `refused` that repeats it.
    ref: int | None = None


class Hello(_Request, frozen=True, tag="hello"):
    versions: list[int]
    name: str
    token: str | None = None
    release: str | None = None  # of the client
    features: Sequence[str] = ()


class Prove(_Request, frozen=True, tag="prove"):
    """Before `hello`: asks the server to show that it knows a token. Answered by a `Proof`."""

    prefix: Annotated[bytes, Meta(min_length=PREFIX_BYTES, max_length=PREFIX_BYTES)]
    nonce: Annotated[bytes, Meta(min_length=16, max_length=64)]


class Ping(_Request, frozen=True, tag="ping"):
    pass


class ListRooms(_Request, frozen=True, tag="list_rooms"):
    page: Annotated[int, Meta(ge=0)] = 0
    follow: bool = False  # send the page again as it changes, until a room is entered


class ListStandings(_Request, frozen=True, tag="list_standings"):
    page: Annotated[int, Meta(ge=0, le=10_000)] = 0


class Create(_Request, frozen=True, tag="create"):
    room: str | None = None
    preset: str | None = None
    rules: dict[str, object] | None = None
    options: dict[str, object] | None = None
    leave: bool = False  # as in `Join`


class Join(_Request, frozen=True, tag="join"):
    """Enters a room. A spectator may send it again for the same room, to sit down or to queue."""

    room: str
    watch: bool = False
    queue: bool = False  # if a round is under way: watch it, and be seated when it ends
    seat: int | None = None  # a bot's seat to take, between rounds
    leave: bool = False  # give up a seat in another room, once this one has said yes


class Leave(_Request, frozen=True, tag="leave"):
    pass


class Say(_Request, frozen=True, tag="chat"):
    text: str


class React(_Request, frozen=True, tag="react"):
    phrase: Phrase


class Rename(_Request, frozen=True, tag="rename"):
    name: str
    before: str | None = None  # for an organiser: whose name to change


class Pause(_Request, frozen=True, tag="pause"):
    paused: bool


class Ready(_Request, frozen=True, tag="ready"):
    ready: bool


class Suggest(_Request, frozen=True, tag="suggest"):
    """Answered by a `Suggestion`, on one's turn in a game against bots alone."""


class StepAway(_Request, frozen=True, tag="step_away"):
    """Has a bot keep one's seat from now on, so that nobody waits for a timer."""


class Back(_Request, frozen=True, tag="back"):
    """Takes one's seat back from the bot that is keeping it, as any other request does."""


class TakeHost(_Request, frozen=True, tag="take_host"):
    pass


class Configure(_Request, frozen=True, tag="configure"):
    """A `preset` resets the rules before `rules` change them; what is left out stays."""

    preset: str | None = None
    rules: dict[str, object] | None = None
    options: dict[str, object] | None = None


class Choices(Struct, frozen=True):
    """What a table plays by. Both sides work out from this what a request would make of it."""

    preset: str = DEFAULT_PRESET
    rules: Rules = PRESETS[DEFAULT_PRESET]
    options: Options = Options()

    def after(self, request: Create | Configure) -> Self:
        preset, rules = self.preset, self.rules
        if request.preset is not None:
            preset = fold(request.preset)
            rules = preset_rules(preset)
        rules, options = changed(rules, request.rules), changed(self.options, request.options)
        return type(self)(preset, rules, options)


class AddBot(_Request, frozen=True, tag="add_bot"):
    level: Level = "normal"


class Remove(_Request, frozen=True, tag="remove"):
    """Removes someone by name, since seat numbers shift when a player leaves."""

    name: str


class Arrange(_Request, frozen=True, tag="arrange"):
    names: list[str]  # every seat, in its new order


class MakeHost(_Request, frozen=True, tag="make_host"):
    name: str


class GiveSeat(_Request, frozen=True, tag="give_seat"):
    """Gives an offline person's seat, with its hand and score, to someone else in the room."""

    name: str
    to: str


class SetScore(_Request, frozen=True, tag="set_score"):
    name: str
    score: Annotated[int, Meta(ge=-MOST_SCORE, le=MOST_SCORE)]


class Lock(_Request, frozen=True, tag="lock"):
    locked: bool


class Start(_Request, frozen=True, tag="start"):
    pass


class End(_Request, frozen=True, tag="end"):
    pass


class Action(_Request, frozen=True):
    """Something done at the table, in answer to the `table` with this `move`."""

    move: int


class Play(Action, frozen=True, tag="play"):
    card: Card
    color: Color | None = None
    target: int | None = None
    uno: bool = False
    more: Sequence[Card] = ()  # the rest of a set, in the order laid


class Draw(Action, frozen=True, tag="draw"):
    pass


class Pass(Action, frozen=True, tag="pass"):
    pass


class Challenge(Action, frozen=True, tag="challenge"):
    pass


class NameColor(Action, frozen=True, tag="name_color"):
    color: Color


class CallUno(Action, frozen=True, tag="uno"):
    pass


class Catch(Action, frozen=True, tag="catch"):
    pass


HostRequest: TypeAlias = (
    TakeHost
    | Configure
    | AddBot
    | Remove
    | Arrange
    | MakeHost
    | GiveSeat
    | SetScore
    | Lock
    | Start
    | End
)
RoomRequest: TypeAlias = (
    Leave | Say | React | Rename | Pause | Ready | Suggest | StepAway | Back | HostRequest
)
Request: TypeAlias = (
    Hello
    | Prove
    | Ping
    | ListRooms
    | ListStandings
    | Create
    | CreateTournament
    | Bell
    | Join
    | RoomRequest
    | Action
)
