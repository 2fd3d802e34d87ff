"""The table with no widget: it hears updates, obeys commands and gives pictures."""

from collections.abc import Callable

from textual.geometry import Region, Size

from uno_client.net.connection import Update
from uno_client.tui.session import Session
from uno_client.tui.table.canvas import Canvas
from uno_client.tui.table.commands import Command
from uno_client.tui.table.controls import Controls
from uno_client.tui.table.hand_layout import lay_out_hand
from uno_client.tui.table.layout import lay_out
from uno_client.tui.table.moments import Moments
from uno_client.tui.table.paint import paint
from uno_client.tui.table.scene import Scene
from uno_client.tui.table.timer import seconds_left
from uno_protocol.messages import Result, Table

_FRAME_SECONDS = 1 / 30


class Presenter:
    def __init__(self, session: Session, clock: Callable[[], float]) -> None:
        self._session = session
        self._state = session.connection.state
        self._clock = clock
        self._moments = Moments()
        self._scrolled = 0
        self.controls = Controls(self._state, session.send, clock)
        # Of the latest picture:
        self.good_for: float | None = None  # seconds; none if it stays until something happens
        self.cards_area = Region()  # empty if a seam there could split a wide character
        self._columns = 1

    def hear(self, update: Update) -> None:
        self.controls.hear(update)
        self._moments.hear(update, self._clock(), self._session.launch.preferences.motion)
        if isinstance(update, Result) or (isinstance(update, Table) and self._state.my_turn):
            self._scrolled = 0

    def obey(self, command: Command) -> None:
        match command, self._state.result:
            case ("scroll", lines), None:
                self._scrolled = max(0, self._scrolled + lines)
            case ("scroll", lines), _:
                self._scrolled = max(0, self._scrolled - lines)
            case ("row", lines), Result():
                self._scrolled = max(0, self._scrolled + lines)
            case _:
                self.controls.obey(command, self._columns)

    def picture(self, size: Size) -> Canvas:
        state, look, now = self._state, self._session.look, self._clock()
        self.good_for, self.cards_area = None, Region()
        if not state.room:
            return Canvas(*size, look.palette.background)
        layout = lay_out(size, len(state.room.seats), seated=state.room.you is not None)
        scene = Scene(
            state=state,
            room=state.room,
            title=self._session.title(state.room),
            look=look,
            layout=layout,
            controls=self.controls,
            moments=self._moments,
            log=self._session.log,
            scrolled=self._scrolled,
            now=now,
        )
        canvas = paint(scene, size)
        self._scrolled = scene.scrolled
        if state.hand and not state.result:
            self._columns = lay_out_hand(layout.hand, len(state.hand.cards)).columns
            cards = layout.hand.shrink((0, 0, 1, 0))
            if not canvas.has_wide_text(cards):
                self.cards_area = cards
        if self._moments.age(now) is not None:
            self.good_for = _FRAME_SECONDS
        elif left := seconds_left(scene):
            self.good_for = left % 1 + 0.01
        return canvas
