"""Who made each seat's moves, and so for whom a game counts."""

from collections.abc import Sequence

from msgspec import Struct


class MoveCount(Struct, frozen=True, gc=False, array_like=True):
    own: int = 0  # made by the seat's person
    covered: int = 0  # made by a bot, or by the clock

    def __add__(self, other: "MoveCount") -> "MoveCount":
        return MoveCount(self.own + other.own, self.covered + other.covered)

    @property
    def played(self) -> bool:
        """At least half of the moves were the person's own."""
        return self.own >= self.covered


class MoveLog(Struct, dict=True):
    """For one game."""

    by_owner: dict[bytes, MoveCount] = {}  # in its finished rounds

    def __post_init__(self) -> None:
        # By seat, in the round being played. Every move changes them, so they are saved with it.
        self.own: list[int] = []
        self.covered: list[int] = []

    def of(self, owner: bytes) -> MoveCount:
        return self.by_owner.get(owner, MoveCount())

    def start_round(self, seats: int) -> None:
        self.own, self.covered = [0] * seats, [0] * seats

    def end_round(self, owners: Sequence[bytes]) -> None:
        for owner, own, covered in zip(owners, self.own, self.covered, strict=True):
            self.by_owner[owner] = self.of(owner) + MoveCount(own, covered)
        self.start_round(len(owners))

    def refile(self, old: bytes, new: bytes) -> None:
        if old in self.by_owner:
            self.by_owner[new] = self.of(new) + self.by_owner.pop(old)
