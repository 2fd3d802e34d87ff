"""What the server sends. Only `Hand`, `Shown` and `Result` have a field that can hold a hand."""

from collections.abc import Sequence
from typing import Final, Literal, Self, TypeAlias

from msgspec import Struct

from uno_protocol.cards import USUAL_COLORS, Card, Color
from uno_protocol.events import Event
from uno_protocol.refusals import Refusal
from uno_protocol.settings import Level, Options, Rules
from uno_protocol.tournaments import Tournament

# waiting: nothing dealt yet, or the game was ended; between: rounds of a match; over: someone won.
Phase: TypeAlias = Literal["waiting", "playing", "between", "over"]
UNDER_WAY: Final = ("playing", "between")  # the phases of a game that is neither won nor ended


class _Record(Struct, frozen=True, gc=False):
    pass


class Refused(_Record, frozen=True, omit_defaults=True, tag="refused"):
    code: str
    message: str
    values: dict[str, str | int] = {}
    ref: int | None = None

    @classmethod
    def of(cls, refusal: Refusal, ref: int | None = None) -> Self:
        return cls(refusal.code, str(refusal), refusal.values, refusal.ref if ref is None else ref)


class Welcome(_Record, frozen=True, tag="welcome"):
    version: int
    token: str
    room: str | None = None  # the room that the player is being put back in


class Seat(_Record, frozen=True):
    name: str
    bot: Level | None = None
    online: bool = True
    away: bool = False  # a bot is keeping the seat for its player
    team: int | None = None
    score: int = 0  # in this match
    wins: int = 0  # games won in this room
    ready: bool = False
    tint: int = 0  # 0 to 9, no two alike: the player's colour, wherever they move
    vacated: bool = False  # its person has left, and a bot stands in. It has no score


class Watcher(_Record, frozen=True):
    name: str
    queued: bool = False  # for a seat, when the round ends
    online: bool = True


class Room(_Record, frozen=True, tag="room"):
    room: str
    seats: list[Seat]
    host: int | None  # none at a tournament's table
    you: int | None  # none for a spectator
    phase: Phase
    preset: str
    rules: Rules
    options: Options
    round: int = 0  # of this match, from 1
    locked: bool = False
    host_idle: bool = False  # any seated player may take the role
    spectators: int = 0
    queued: bool = False  # you are watching, and will be seated when the round ends
    turn_ms: int | None = None  # as in `Table`: who is present changes the timer
    paused: bool = False
    paused_by: str | None = None
    may_pause: bool = False  # you may pause the game
    unattended: bool = False  # every person is away or offline, so the game waits
    your_name: str = ""  # as it is shown here, seated or watching
    watchers: list[Watcher] = []  # sent to the seated
    deal_ms: int | None = None  # all who are here are ready: the time left for the offline
    no_deal: Refused | None = None  # why these seats cannot be dealt to by these rules


class Hand(_Record, frozen=True, tag="hand"):
    seat: int
    cards: list[Card]
    playable: Sequence[Card]
    actions: Sequence[str]  # of draw, pass, challenge and name_color
    bluff: bool = False  # a card such as W+4, played now, would be a bluff
    drawn: Card | None = None  # just drawn, and waiting to be played or kept
    swaps: Sequence[Card] = ()  # the playable cards that take a target
    targets: Sequence[int] = ()
    # For each playable card that can lead a set: the other cards held, copies too, that may follow.
    sets: dict[Card, list[Card]] = {}
    no_finish: Sequence[Card] = ()  # the cards held that may not be the last, alone or in a set
    backs: Sequence[Sequence[Card]] = ()  # by seat, each sorted; your own is empty
    takes: dict[Card, list[Card]] = {}  # for a playable card: the others held that go with it


class Table(_Record, frozen=True, omit_defaults=True, tag="table"):
    move: int
    turn: int | None
    direction: int
    top: Card | None
    color: Color | None
    counts: list[int]
    penalty: int
    exposed: int | None
    draw_count: int
    pile_count: int
    over: bool
    events: Sequence[Event]
    out: Sequence[int]  # the seats that went out, in order
    turn_ms: int | None  # left on the turn timer when this was sent
    # These are left out of the frame while they have their usual values:
    colors: Sequence[Color] = USUAL_COLORS  # of the side in play
    side: Literal["light", "dark"] = "light"
    draw_back: Card | None = None  # the back of the draw pile's top card
    until: Color | None = None  # the colour that the waiting penalty draws for
    naming: bool = False  # the seat on turn owes a colour
    knocked_out: Sequence[int] = ()  # seats, in order
    by_bot: bool = False  # a bot made this move for the seat's person


class Shown(_Record, frozen=True, tag="shown"):
    """The hand that you challenged, with the verdict."""

    seat: int
    cards: list[Card]
    bluff: bool = False
    returned: bool = False  # the card went back to that hand


class Placing(_Record, frozen=True):
    """A row of a result, as it is to be shown."""

    rank: int  # from 1; equals, and so partners, share one
    name: str
    seat: int | None  # in that round; none for someone who sat down after it
    cards: list[Card]  # left in the hand, sorted
    worth: int  # of those cards
    gain: int  # in that round
    score: int | None  # in this game; none for a vacated seat
    won_round: bool = False
    champion: bool = False  # won the whole game
    knocked_out: bool = False
    team: int | None = None
    tint: int = 0


class Result(_Record, frozen=True, tag="result"):
    """How a round ended. It names its players, as seats may change. Lists are by seat."""

    out: list[int]
    winners: list[int]  # the first out, with their partners
    names: list[str]
    hands: list[list[Card]]
    points: int  # scored by the winners in this round
    scores: list[int]
    round: int
    final: bool  # false while a match goes on
    gains: Sequence[int] = ()  # what this round added to each score; below 0 for a loss
    champions: Sequence[int] = ()  # once final: who won the game. Equal totals share it
    game: int = 0  # in this room, from 1. With `round`, it tells a new result from a corrected one
    placings: Sequence[Placing] = ()  # the best first
    card: Card | None = None  # the winning card
    match: bool = False  # the game is a match, so totals count
    lowest_wins: bool = False
    podium: bool = False  # a match has ended, with scores to rank by


class SheetRow(_Record, frozen=True):
    game: int  # in this room, from 1
    round: int
    winners: list[str]
    names: list[str]
    gains: list[int]  # by name
    champions: list[str]  # if the round ended its game
    kind: Literal["round", "handicap", "correction", "carried"] = "round"
    scores: Sequence[int] = ()  # by name: the game's totals after this row


class Total(_Record, frozen=True):
    name: str
    wins: int  # games
    rounds: int  # won
    points: int  # the cards that others were left with in those rounds


class Sheet(_Record, frozen=True, tag="sheet"):
    """The evening so far: its latest rounds, oldest first, and all who played, the best first."""

    rows: list[SheetRow]
    totals: list[Total]


class ScoreSet(_Record, frozen=True, tag="score_set"):
    name: str
    score: int
    by: str


class SeatGiven(_Record, frozen=True, tag="seat_given"):
    name: str  # whose seat it was
    to: str  # the new player's name before they took it
    by: str


class Renamed(_Record, frozen=True, tag="renamed"):
    before: str
    name: str


class Suggestion(_Record, frozen=True, tag="suggestion"):
    """What a hard bot would do with your hand at this `move`."""

    move: int
    action: str  # play, draw, pass, challenge or name_color
    cards: Sequence[Card] = ()  # of a play, in the order to lay them
    color: Color | None = None
    target: int | None = None
    reason: str = ""  # an id, for each client to put into its own language


class Chat(_Record, frozen=True, tag="chat"):
    name: str
    text: str
    seat: int | None = None  # none for a spectator


class Reaction(_Record, frozen=True, tag="reaction"):
    name: str
    phrase: str  # an id, for each client to put into its own language
    seat: int | None = None


class PastMove(_Record, frozen=True, tag="past_move"):
    """The events of an earlier `Table`, with the seats' names as they were."""

    move: int
    names: list[str]
    events: Sequence[Event]
    by_bot: bool = False


class History(_Record, frozen=True, tag="history"):
    """For someone who comes in or comes back: what happened lately, oldest first."""

    entries: list[PastMove | Chat | Reaction]


class Doors(_Record, frozen=True, tag="doors"):
    """The ways into this server, for invitations. A port is none if friends cannot use it."""

    hosts: list[str]  # the likeliest first; loopback if only the server's own machine can join
    port: int | None = None
    tls: bool = False  # with an authority's certificate, so `--tls` and https
    ssh_port: int | None = None
    web_port: int | None = None
    listed_as: str | None = None


class Left(_Record, frozen=True, tag="left"):
    """You are no longer in the room."""

    reason: Literal["left", "removed", "closed"]
    # If the seat went while you were offline: after an hour, to a newcomer, or by the host's gift.
    cause: Literal["expired", "newcomer", "given"] | None = None


class Notice(_Record, frozen=True, tag="notice"):
    code: Literal["saving_paused", "saving_resumed", "shutting_down", "game_ended"]
    # With `game_ended`, if anyone had scored: who was in the lead, and on what score.
    leaders: Sequence[str] = ()
    score: int = 0


class Listing(_Record, frozen=True):
    room: str
    names: list[str]
    max_players: int
    preset: str
    changes: dict[str, object]  # the rules that differ from the preset
    phase: Phase
    locked: bool
    tournament: bool = False
    players: int = 0  # of a tournament, whose `names` are only the first few


class Lobby(_Record, frozen=True, tag="lobby"):
    rooms: list[Listing]
    page: int
    pages: int


class Standing(_Record, frozen=True):
    name: str
    games: int
    wins: int
    points: int
    rank: int = 0  # from 1; 0 below the last page


class PastGame(_Record, frozen=True):
    room: str | None  # none for a private room
    preset: str
    winners: list[str]
    names: list[str]
    against_bots: bool


class Standings(_Record, frozen=True, tag="standings"):
    people: list[Standing]  # games with other people, the most wins first
    bots: list[Standing]  # games against bots alone
    recent: list[PastGame]  # the latest first
    own_people: Standing | None = None  # the asker's rows, wherever they rank
    own_bots: Standing | None = None
    page: int = 0  # of `people` and `bots`
    pages: int = 1


class Done(_Record, frozen=True, tag="done"):
    ref: int


class Proof(_Record, frozen=True, tag="proof"):
    proofs: list[bytes]  # `keys.proof`, for each known player whose id has the prefix


class Pong(_Record, frozen=True, tag="pong"):
    pass


Message: TypeAlias = (
    Welcome
    | Room
    | Hand
    | Table
    | Shown
    | Result
    | Sheet
    | ScoreSet
    | SeatGiven
    | Renamed
    | Suggestion
    | Chat
    | Reaction
    | History
    | Doors
    | Left
    | Notice
    | Lobby
    | Standings
    | Tournament
    | Refused
    | Done
    | Proof
    | Pong
)
