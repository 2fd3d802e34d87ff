"""The largest cards at which a whole hand fits its area."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from textual.geometry import Region, Size

from uno_client.tui.table.draw.card_art import BIG, FULL, MEDIUM

_SIZES = (
    FULL,
    BIG,
    MEDIUM,
    Size(5, 5),
    Size(5, 3),
    Size(3, 4),
    Size(5, 2),
    Size(3, 2),
    Size(3, 1),
)


class HandLayout(NamedTuple):
    """The last row of the area is left for the name of the card under the cursor."""

    area: Region
    card: Size
    columns: int
    rows: int
    pitch: int  # from one row of cards to the next

    @property
    def lifts(self) -> bool:
        """Whether there is room to raise a playable card by a whole row."""
        return self.rows == 1 and self.area.height >= self.card.height + 3

    @property
    def rows_shown(self) -> int:
        return min(self.rows, max(1, (self.area.height - 1) // self.pitch))

    def first_row(self, cursor: int) -> int:
        """The top row shown, which is 0 unless the hand is so large that it turns pages."""
        return cursor // self.columns // self.rows_shown * self.rows_shown

    def place(self, index: int, cursor: int) -> Region | None:
        row, column = divmod(index, self.columns)
        row -= self.first_row(cursor)
        if not 0 <= row < self.rows_shown:
            return None
        step = self.card.width + 1
        x = self.area.x + (self.area.width - self.columns * step + 2) // 2 + column * step
        bottom = self.area.bottom - 1 - (self.rows_shown - 1 - row) * self.pitch
        return Region(x, bottom - self.card.height, *self.card)


@lru_cache(32)
def lay_out_hand(area: Region, count: int) -> HandLayout:
    count = max(count, 1)
    for card in _SIZES:
        width = area.width - (card.height == 1)  # a chip has no margin for the cursor to lie on
        rows = ceil(count / max(1, width // (card.width + 1)))
        fitted = HandLayout(area, card, ceil(count / rows), rows, card.height + 1)
        if fitted.lifts or (rows * fitted.pitch < area.height and (rows > 1 or card.height < 3)):
            return fitted
    return fitted._replace(pitch=1)
