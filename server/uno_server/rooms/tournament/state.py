"""Who is in a tournament and what they have scored. Changing these fields changes the format.

A member is filed under a number, so their points stay with them under a new name or a new id.
"""

from msgspec import Struct, field

from uno_protocol.labels import fold
from uno_protocol.refusals import Code, Refusal
from uno_protocol.tournaments import Stage
from uno_server.rooms.person import Person
from uno_server.rooms.room.host import Host
from uno_server.rooms.room.seats import unused_name
from uno_server.rooms.room.state import Setup
from uno_server.rooms.room.timers import Expiry
from uno_server.rooms.tournament.points import Award, Haul, SeatScore, awards, ranking


class Member(Struct, gc=False, array_like=True, eq=False):
    """A player, a watcher or the organiser. One who was dealt in stays a member after leaving."""

    number: int
    id: bytes
    name: str
    plays: bool = False
    inside: bool = True
    dealt_in: bool = False  # in any heat
    struck_off: bool = False  # removed, or given another's seat. Only their opponents' points stay

    @property
    def is_ranked(self) -> bool:
        return (self.plays or self.dealt_in) and not self.struck_off


class Seating(Struct, gc=False, array_like=True):
    key: int  # of the table's room
    members: list[int]


class ScoredHeat(Struct, dict=True):
    tables: list[list[SeatScore]]
    lowest_wins: bool

    def __post_init__(self) -> None:
        # Not saved:
        self.awards = [awards(table, lowest_wins=self.lowest_wins) for table in self.tables]
        self.by_member: dict[int, Award] = {a.seat.member: a for t in self.awards for a in t}
        self.table_of = {seat.member: n for n, table in enumerate(self.tables) for seat in table}


class TournamentState(Struct, dict=True):
    key: int  # its row in the file
    id: str
    opened_from: str | None
    setup: Setup
    heats: int
    heat_seconds: int
    table_size: int
    organiser: Host
    founder: bytes  # who gets the organiser's role back on returning
    phase: Stage = "waiting"
    members: dict[int, Member] = {}  # in the order that they came
    scored: list[ScoredHeat] = []
    expiry: Expiry = field(default_factory=Expiry)
    # Of the heat being played:
    seatings: list[Seating] = []
    bell_at: float | None = None  # on the heat's clock, once the bell has rung
    paused_by: str | None = None

    def __post_init__(self) -> None:
        # Not saved:
        self.players: dict[bytes, Person] = {}  # all who are inside, online or not
        self.by_id = {m.id: m for m in self.members.values() if not m.struck_off}

    def __str__(self) -> str:
        """Names the tournament for the log, where a private id must not appear."""
        private = self.setup.options.private
        return f"private tournament #{self.key}" if private else f"tournament {self.id}"

    @property
    def heat(self) -> int:
        return len(self.scored) + (self.phase == "playing")

    def entrants(self) -> list[Member]:
        return [member for member in self.by_id.values() if member.plays and member.inside]

    def ranking(self, so_far: ScoredHeat | None = None) -> dict[int, Haul]:
        heats = [heat.by_member for heat in (*self.scored, so_far) if heat]
        return ranking([m.number for m in self.members.values() if m.is_ranked], heats)

    def is_online(self, member: Member) -> bool:
        return member.inside and self.players[member.id].link is not None

    def named(self, name: str) -> Member:
        for member in self.by_id.values():
            if fold(member.name) == fold(name):
                return member
        raise Refusal(Code.NO_SUCH_SEAT)

    def free_name(self, wanted: str, id: bytes) -> str:
        return unused_name(wanted, (other.name for other in self.by_id.values() if other.id != id))

    def admit(self, player: Person) -> Member:
        if (member := self.by_id.get(player.id)) is None:
            number = max(self.members, default=0) + 1
            member = Member(number, player.id, self.free_name(player.name, player.id))
            self.members[number] = self.by_id[player.id] = member
        member.inside, self.players[player.id] = True, player
        return member

    def let_go(self, member: Member) -> None:
        """Takes the member out. If they were ever dealt in, their points wait for their return."""
        self.players.pop(member.id, None)
        member.inside = False
        member.plays &= self.phase == "over"  # going home afterwards is not dropping out
        if not member.dealt_in:
            self.strike_off(member)

    def strike_off(self, member: Member) -> None:
        member.inside, member.plays, member.struck_off = False, False, True
        self.by_id.pop(member.id, None)
        if not member.dealt_in:
            self.members.pop(member.number, None)

    def hand_over(self, member: Member, taker: Member) -> None:
        """Puts the taker's id on `member`, and strikes off the taker's own record."""
        del self.players[member.id], self.by_id[member.id]
        self.strike_off(taker)
        member.id = taker.id
        self.by_id[member.id] = member
