"""Everything that one picture of the table is drawn from."""

from dataclasses import dataclass
from functools import cached_property

from uno_client.net.state import State
from uno_client.play.controls import Controls
from uno_client.play.draft import Held, held_cards
from uno_client.play.news import News
from uno_client.text.card_help import play_effect
from uno_client.text.narration import seat_names
from uno_client.tui.glyphs import Glyphs
from uno_client.tui.look import Look
from uno_client.tui.palettes import Palette
from uno_client.tui.table.draw.animation import Animation
from uno_client.tui.table.draw.canvas import Cells, Pen, cells, clip
from uno_client.tui.table.draw.layout import Layout
from uno_client.tui.table.input.chooser import Chooser
from uno_client.tui.table.input.keys import Gesture
from uno_protocol.messages import Result, Room


@dataclass
class Scene:
    state: State
    room: Room
    result: Result | None  # None while the winning card is still in view
    news: News
    look: Look
    layout: Layout
    controls: Controls
    chooser: Chooser
    waiting: Gesture | None  # a key that has been seen, and is about to act
    animation: Animation
    scrolled: int  # rows down a result, or negative for lines back in the log. Painting clamps it
    now: float
    chat_in_view: int = 0  # how many chat lines were drawn whole. Painting counts them

    @cached_property
    def names(self) -> list[str]:
        return seat_names(self.room)

    @cached_property
    def unread(self) -> int:
        return self.news.unread

    @cached_property
    def held(self) -> list[Held]:
        return held_cards(self.state, self.controls.draft, self.chooser.cursor.card)

    @property
    def chosen(self) -> Held | None:
        return self.held[self.chooser.cursor.index] if self.held else None

    @cached_property
    def effect(self) -> str:
        """What the chosen card would do, or the set that is being gathered."""
        draft, hand, table = self.controls.draft, self.state.hand, self.state.table
        if not (self.chosen and hand and table):
            return ""
        cards = draft.cards if draft and self.chosen.order else [self.chosen.card]
        return play_effect(cards, self.room.rules, hand, table)

    @property
    def result_waits(self) -> bool:
        """The result has come, but the table with the winning card is still drawn."""
        return bool(self.state.result and not self.result)

    @property
    def palette(self) -> Palette:
        return self.look.palette

    @property
    def glyphs(self) -> Glyphs:
        return self.look.glyphs

    def place_of(self, seat: int) -> int:
        """The seat's index in `layout.seats`."""
        return (seat - (self.room.you or 0)) % len(self.room.seats)

    def seat_color(self, seat: int) -> str:
        return self.palette.player(self.room.seats[seat].tint)

    def plain(self, text: str, bold: bool = False) -> Cells:
        return cells(text, Pen(self.palette.text, None, bold))

    def muted(self, text: str) -> Cells:
        return cells(text, Pen(self.palette.muted))

    def strong(self, text: str, color: str) -> Cells:
        return cells(text, Pen(color, None, bold=True))

    def badge(self, text: str, color: str) -> Cells:
        return cells(f" {text} ", Pen(self.palette.background, color, bold=True))

    def clip(self, line: Cells, width: int) -> Cells:
        return clip(line, width, self.glyphs.ellipsis)
