"""The only source of scores: one list of entries, from which every total is added up.

Entries are filed by player, so a score follows one who moves, leaves or returns.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, Self, TypeAlias

from msgspec import Struct

from uno_protocol.messages import Sheet, SheetRow, Total
from uno_server.rooms.room.seats import SeatState, distinct_names

EntryKind: TypeAlias = Literal["round", "handicap", "correction", "carried"]

_PLAYED = ("round", "carried")
_MOST_ENTRIES = 100  # past this, the oldest are added together
_MOST_CARRIED = 64  # players in such a sum; those who played longest ago are forgotten


class Tally(Struct, frozen=True, gc=False, array_like=True):
    """What one player gained, in one entry or in several."""

    score: int = 0
    rounds: int = 0  # won
    wins: int = 0  # games
    earned: int = 0  # the losers' cards' worth in the rounds won, for the standings

    def __add__(self, other: Self) -> "Tally":
        return Tally(
            self.score + other.score,
            self.rounds + other.rounds,
            self.wins + other.wins,
            self.earned + other.earned,
        )


_NOTHING = Tally()


class Entry(Struct, frozen=True, gc=False, array_like=True):
    kind: EntryKind
    game: int  # 0 for the sum of games that are no longer listed
    round: int  # the round that was played, or the one that a handicap or correction follows
    tallies: dict[bytes, Tally]


class ScoreBook(Struct, dict=True):
    entries: list[Entry] = []
    names: dict[bytes, str] = {}  # those who have left first, then the seated
    game: int = 1  # the current game's number
    lowest_wins: bool = False  # in the latest round entered

    def __post_init__(self) -> None:
        # Not saved:
        self._seated: dict[bytes, str] = {}
        self._in_game: dict[bytes, Tally] = {}
        self._in_room: dict[bytes, Tally] = {}
        self._shown_names: dict[bytes, str] = {}  # once written out
        self._rows: list[SheetRow | None] = []  # by entry, once written out
        self._sheet: Sheet | None = None
        self._add_up()

    def tally(self, owner: bytes) -> Tally:
        """What the owner has gained in the current game."""
        return self._in_game.get(owner, _NOTHING)

    def score(self, seat: SeatState) -> int:
        """The seat's score. A vacated seat shows 0, and the book keeps its player's score."""
        return 0 if seat.vacated else self.tally(seat.owner).score

    def wins(self, seat: SeatState) -> int:
        return 0 if seat.vacated else self._in_room.get(seat.owner, _NOTHING).wins

    def is_in_game(self, owner: bytes) -> bool:
        return owner in self._in_game

    def totals_of(self, game: int) -> dict[bytes, Tally]:
        if game == self.game:
            return self._in_game
        return _summed(entry for entry in self.entries if entry.game == game)

    def add(self, entry: Entry) -> None:
        """Adds an entry, which must belong to the current game."""
        self.entries.append(entry)
        self._rows.append(None)
        self._sheet = None
        for totals in (self._in_game, self._in_room):
            _add_to(totals, entry)
        while len(self.entries) > _MOST_ENTRIES:
            self._carry()

    def turn_page(self) -> None:
        """Closes the current game, or erases it if none of its rounds was finished."""
        if any(e.game == self.game and e.kind in _PLAYED for e in reversed(self.entries)):
            self.game, self._in_game = self.game + 1, {}
        elif self._in_game:
            self.entries = [entry for entry in self.entries if entry.game != self.game]
            self._add_up()

    def start_game(self, handicaps: Mapping[bytes, int]) -> None:
        """Opens a game. Before its first deal, calling this again replaces the handicaps."""
        self.turn_page()
        if handicaps:
            self.add(Entry("handicap", self.game, 0, {o: Tally(s) for o, s in handicaps.items()}))

    def set_scores(self, kind: EntryKind, round: int, owners: Iterable[bytes], score: int) -> None:
        """Enters the changes that bring each of the owners to that score."""
        changes = {owner: score - self.tally(owner).score for owner in owners}
        if tallies := {owner: Tally(change) for owner, change in changes.items() if change}:
            self.add(Entry(kind, self.game, round, tallies))

    def note_seats(self, seats: Sequence[SeatState]) -> None:
        """Records the seats' names, and forgets whoever has left without finishing a round."""
        seated = {seat.owner: seat.name for seat in seats}
        if seated == self._seated:
            return
        self._seated = seated
        played = {id for entry in self.entries if entry.kind in _PLAYED for id in entry.tallies}
        gone = {id: name for id, name in self.names.items() if id in played and id not in seated}
        self.names = gone | seated
        for entry in self.entries:
            for owner in entry.tallies.keys() - self.names.keys():
                del entry.tallies[owner]
        self.entries = [entry for entry in self.entries if entry.tallies]
        self._add_up()

    def refile(self, old: bytes, new: bytes) -> None:
        """Moves `old`'s name and tallies to `new`, adding them to any that `new` has."""
        for entry in self.entries:
            lines = list(entry.tallies.items())
            entry.tallies.clear()
            for owner, tally in lines:
                filed = new if owner == old else owner
                entry.tallies[filed] = entry.tallies.get(filed, _NOTHING) + tally
        if old in self.names:
            self.names[new] = self.names.pop(old)
        self._add_up()

    def shown_names(self) -> Mapping[bytes, str]:
        """The names for the sheet and the result."""
        self._shown_names = self._shown_names or distinct_names(self.names)
        return self._shown_names

    def message(self) -> Sheet:
        self._sheet = self._sheet or self._written_out()
        return self._sheet

    def _written_out(self) -> Sheet:
        names, sign = self.shown_names(), 1 if self.lowest_wins else -1
        rows = [row or self._row(number, names) for number, row in enumerate(self._rows)]
        self._rows = [*rows]
        totals = [Total(names[id], t.wins, t.rounds, t.score) for id, t in self._in_room.items()]
        totals.sort(key=lambda total: (-total.wins, sign * total.points, -total.rounds))
        return Sheet(rows, totals)

    def _row(self, number: int, names: Mapping[bytes, str]) -> SheetRow:
        entry = self.entries[number]
        lines = entry.tallies.items()
        played = lines if entry.kind == "round" else ()
        so_far = [e.tallies for e in self.entries[: number + 1] if e.game == entry.game]
        return SheetRow(
            game=entry.game,
            round=entry.round,
            winners=[names[owner] for owner, tally in played if tally.rounds],
            names=[names[owner] for owner, _ in lines],
            gains=[tally.score for _, tally in lines],
            champions=[names[owner] for owner, tally in played if tally.wins],
            kind=entry.kind,
            scores=[sum(t[owner].score for t in so_far if owner in t) for owner, _ in lines],
        )

    def _carry(self) -> None:
        """Folds the oldest game into the sum of old games, or else joins two entries of a game."""
        entries = self.entries
        oldest = next(entry.game for entry in entries if entry.game)
        if oldest < self.game - 1:  # the game before this one may still be on the screens
            start, end, game = 0, sum(entry.game <= oldest for entry in entries), 0
        else:
            start = next(n for n, entry in enumerate(entries) if entry.game == entries[n + 1].game)
            end, game = start + 2, entries[start].game
        tallies = _summed(entries[start:end])
        round = entries[end - 1].round if game else 0
        entries[start:end], self._rows[start:end] = [Entry("carried", game, round, tallies)], [None]
        if not game and len(tallies) > _MOST_CARRIED:
            for owner in [owner for owner in self.names if owner in tallies][:-_MOST_CARRIED]:
                del tallies[owner]
            self._add_up()

    def _add_up(self) -> None:
        """Rebuilds the totals and caches from the entries. `add` updates them more cheaply."""
        self._in_game = _summed(entry for entry in self.entries if entry.game == self.game)
        self._in_room = _summed(self.entries)
        self._shown_names = {}
        self._rows = [None] * len(self.entries)
        self._sheet = None


def _summed(entries: Iterable[Entry]) -> dict[bytes, Tally]:
    totals: dict[bytes, Tally] = {}
    for entry in entries:
        _add_to(totals, entry)
    return totals


def _add_to(totals: dict[bytes, Tally], entry: Entry) -> None:
    for owner, tally in entry.tallies.items():
        totals[owner] = totals.get(owner, _NOTHING) + tally
