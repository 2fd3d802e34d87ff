"""The table with no widget: it hears updates, takes keys and clicks, and gives pictures."""

from collections.abc import Callable, Iterator

from textual.geometry import Size

from uno_client.net.connection import Update
from uno_client.play.available import is_away
from uno_client.play.client import Client
from uno_client.play.controls import Controls
from uno_client.tui.look import Look, table_look
from uno_client.tui.table.draw.animation import Animation
from uno_client.tui.table.draw.canvas import Canvas
from uno_client.tui.table.draw.hand import lay_out_hand
from uno_client.tui.table.draw.header import seconds_left
from uno_client.tui.table.draw.layout import lay_out
from uno_client.tui.table.draw.paint import paint
from uno_client.tui.table.draw.scene import Scene
from uno_client.tui.table.input.keyboard import Keyboard
from uno_client.tui.table.input.keys import NOTHING, Gesture, Intent
from uno_protocol.messages import Result, Table

_SPEECH_CHECK_SECONDS = 0.5


class Presenter:
    """Calls `hand_over` with gestures that the screen handles, and `chat` with a word's start."""

    def __init__(
        self,
        client: Client,
        clock: Callable[[], float],
        hand_over: Callable[[Gesture], object],
        chat: Callable[[str], object],
    ) -> None:
        self._state = state = client.state
        self.controls = Controls(state, client.send, clock)
        self.keyboard = Keyboard(state, self.controls, clock, self._scroll_or_hand_over, chat)
        self.redraw_in: float | None = None  # seconds until the picture changes by itself
        self._news = client.news
        self._preferences = client.launch.preferences
        self._clock = clock
        self._hand_over = hand_over
        self._animation = Animation()
        self._scrolled = 0
        self._chat_in_view = 0
        self._unveiling: Result | None = None  # a result kept back while the winning card shows

    def hear(self, update: Update) -> None:
        self.controls.hear(update)
        self.keyboard.hear(update)
        if not self._state.table:
            self._animation.forget_table()
        self._animation.hear(update, self._clock(), self._preferences.motion)
        if isinstance(update, Result) and self._state.result_is_new:
            self._unveiling = update
            self._unveil(skip=False)
        elif isinstance(update, Table) and self._state.my_turn:
            self._scrolled = 0

    def press(self, key: str) -> None:
        """`key` is a character or a key's name."""
        self._note_reading()
        if not self._unveil(skip=True):
            self.keyboard.press(key)

    def click(self, gesture: Gesture) -> None:
        self._note_reading()
        if not self._unveil(skip=True) and (gesture != NOTHING or is_away(self._state)):
            self.keyboard.do(gesture)

    def _note_reading(self) -> None:
        """Marks the chat as read if all of it is in view: whoever presses a key is looking."""
        if self._news.unread <= self._chat_in_view:
            self._news.mark_read()

    def _unveil(self, *, skip: bool) -> bool:
        """Shows the result once the winning card has had its time, or on `skip`. True if it did."""
        result, state, now = self._unveiling, self._state, self._clock()
        card_in_view = state.result and state.table and self._animation.hold_left(now)
        if not result or (card_in_view and not skip):
            return False
        self._unveiling, self._scrolled = None, 0
        if state.result:
            if self._animation.holding:
                self.controls.guard.hold_plays()
            self._animation.celebrate(result, now, self._preferences.motion)
        return bool(state.result)

    def _scroll_or_hand_over(self, gesture: Gesture) -> None:
        if gesture.does in (Intent.SCROLL, Intent.ROW, Intent.STEP):
            self._scrolled += gesture.value
        else:
            self._hand_over(gesture)

    def picture(self, size: Size, look: Look) -> Canvas:
        self.keyboard.tick()
        self._unveil(skip=False)
        state, chooser, now = self._state, self.keyboard.chooser, self._clock()
        self.redraw_in = None
        if not (room := state.room):
            return Canvas(*size, look.palette.background)
        players = max(2, len(room.seats))  # a result stays in view after its players have left
        look = table_look(look, room.rules.deck, bool(state.table and state.table.side == "dark"))
        seated, two_sided = room.you is not None, room.rules.cards.two_sided
        layout = lay_out(size, players, seated, two_sided, bool(state.tournament))
        chooser.seat_order = [((room.you or 0) + at) % players for at in layout.reading_order]
        chooser.columns = lay_out_hand(layout.hand, len(chooser.cursor.cards)).columns
        waiting = self.keyboard.waiting
        scene = Scene(
            state=state,
            room=room,
            result=None if self._unveiling else state.result,
            news=self._news,
            look=look,
            layout=layout,
            controls=self.controls,
            chooser=chooser,
            waiting=waiting.gesture if waiting else None,
            animation=self._animation,
            scrolled=self._scrolled,
            now=now,
        )
        canvas = paint(scene, size)
        self._scrolled, self._chat_in_view = scene.scrolled, scene.chat_in_view
        self.redraw_in = min(self._next_changes(scene), default=None)
        return canvas

    def _next_changes(self, scene: Scene) -> Iterator[float]:
        if frame := self._animation.next_frame(scene.now):
            yield frame
        if self._unveiling:
            yield self._animation.hold_left(scene.now) + 0.01
        if left := seconds_left(scene):
            yield left % 1 + 0.01
        if (bell_at := self._state.bell_at) and bell_at > scene.now:
            yield (bell_at - scene.now) % 1 + 0.01
        if waiting := self.keyboard.waiting:
            yield max(0.01, waiting.until - scene.now)
        if self._news.said_lately():
            yield _SPEECH_CHECK_SECONDS
