"""The Textual app, which wires the client, the screens and the dialogs together."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from typing import TYPE_CHECKING, ClassVar

from textual import events, work
from textual.binding import Binding, BindingType

from uno_client.errors import ClientError
from uno_client.net.connection import Closed, Update
from uno_client.options import Launch
from uno_client.play.available import Command
from uno_client.play.client import Client
from uno_client.play.outcomes import NoSeat, Outcome
from uno_client.play.solo import SoloGame
from uno_client.text.errors import error_text
from uno_client.text.joining import paragraph
from uno_client.text.narration import narrate_left, narrate_notice
from uno_client.tui import messages
from uno_client.tui.dialogs.question import Choice, LeavingDialog, Option, QuitDialog, confirm
from uno_client.tui.dialogs.seat_menu import ask_for_name, open_seat_menu
from uno_client.tui.look import look_for, textual_theme
from uno_client.tui.screens.home import Home
from uno_client.tui.screens.page import Page
from uno_client.tui.screens.splash import Splash, first_words
from uno_client.tui.terminal.full_screen import FullScreenApp
from uno_client.tui.widgets.drawing import Drawing
from uno_protocol.messages import Left, Notice, Result, Room
from uno_protocol.refusals import Refusal
from uno_protocol.requests import Create, Join
from uno_protocol.tournaments import Tournament

if TYPE_CHECKING:
    from uno_client.tui.router import ScreenRouter

_SPLASH_AFTER_SECONDS = 0.25


class UnoApp(FullScreenApp):
    """The app. Its result is a sentence to print once the terminal is restored."""

    TITLE = "UNO"
    CSS_PATH = "uno.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("f1", "help", priority=True)]

    def __init__(self, launch: Launch, solo: SoloGame | None = None) -> None:
        super().__init__()
        self.launch = launch
        self.client = Client(launch, lambda connection: connection.subscribe(self._hear))
        self._solo = solo
        self._following = False  # whether the server's updates decide the screen
        self.restyle()

    @cached_property
    def router(self) -> "ScreenRouter":
        from uno_client.tui.router import ScreenRouter  # slow, and the home screen does without

        return ScreenRouter(self, self.client)

    def on_mount(self) -> None:
        if words := first_words(self.launch):
            self.on_connect(messages.Connect(words, partial(self.client.start, self._solo)))
        else:  # later, as Textual draws what is mounted with the app and then discards the picture
            self.call_later(self._start_at_home)

    def _start_at_home(self) -> None:
        self.push_screen(Home(self.client))
        self.call_after_refresh(lambda: self.router)  # loads the other screens before the first key

    async def on_unmount(self) -> None:
        await self.client.close()

    def restyle(self) -> None:
        preferences = self.launch.preferences
        glyphs = "ascii" if self.launch.ascii else preferences.glyphs
        ascii = not self.draws_symbols if glyphs == "auto" else glyphs == "ascii"
        self.look = look_for(preferences, ascii)
        self.register_theme(theme := textual_theme(self.look))
        self.update_classes({"-shades": self.look.shades, "-ascii": ascii})
        self.animation_level = "full" if preferences.motion else "none"
        if self.is_running:
            self.theme = theme.name
            self._redraw()
        else:  # which spares Textual from parsing every style twice before the first frame
            self.set_reactive(UnoApp.theme, theme.name)
            self.stylesheet.set_variables(self.get_css_variables())

    def _redraw(self) -> None:
        """Draws the screen again after a local change, such as a preference or a mute."""
        if self.router.place:
            self.router.place.restyle(self.look)
            for drawing in self.screen.query(Drawing):  # a dialog's too
                drawing.redraw()

    def on_preferences_changed(self) -> None:
        self.restyle()

    def _hear(self, update: Update) -> None:
        if isinstance(update, Closed):
            self._go_home(error_text(update.error))
        elif self._following:
            self.call_later(self._show_update, update)

    def _show_update(self, update: Update) -> None:
        if not (self._following and self.screen_stack):
            return
        if isinstance(update, Left) and self.client.state.moving:
            return
        if isinstance(update, Room | Result | Left | Tournament):
            self.router.follow_update(asked=isinstance(update, Left) and update.reason == "left")
        if isinstance(update, Left) and update.reason != "left":
            self._tell(narrate_left(update))
        elif isinstance(update, Notice) and (
            update.code == "game_ended" or isinstance(self.router.place, Page)
        ):  # the table has a log for these, unless it is about to go
            self._tell(narrate_notice(update))
        # Any message to Textual's own blank screen makes it repaint the whole of the one above.
        for screen in self.screen_stack[1:]:
            screen.post_message(messages.Updated(update))

    def _tell(self, *sentences: str) -> None:
        if sentences:
            self.notify(paragraph(sentences), markup=False)

    @contextmanager
    def _telling_failure(self) -> Iterator[None]:
        try:
            yield
        except (ClientError, Refusal) as error:
            self._tell(error_text(error))

    # Coming and going

    @work(group="going", exclusive=True)
    async def on_connect(self, message: messages.Connect) -> None:
        self._following = False
        try:
            with self._splash(message.words):
                outcome = await message.reach()
        except (ClientError, Refusal) as error:
            if self.router.place or self._solo:
                self._go_home(error_text(error), stay=True)
            else:
                self.exit(error_text(error), return_code=1)
        else:
            self._following = True
            self.router.follow()
            if outcome:
                self.post_message(messages.ShowOutcome(outcome))

    @contextmanager
    def _splash(self, words: str) -> Iterator[None]:
        """Shows the words while connecting. At start-up it waits, as a quick server needs none."""
        show = partial(self.push_screen, Splash(self.client, words))
        if self.router.place:
            show()
            yield
            return
        timer = asyncio.get_running_loop().call_later(_SPLASH_AFTER_SECONDS, show)
        try:
            yield
        finally:
            timer.cancel()

    @work
    async def on_enter_room(self, message: messages.EnterRoom) -> None:
        client, request = self.client, message.request
        with self._telling_failure():
            outcome: Outcome
            if isinstance(request, Join):
                outcome = await client.join(request)
            elif isinstance(request, Create):
                outcome = await client.create(request)
            else:
                outcome = await client.create_tournament(request)
            self.post_message(messages.ShowOutcome(outcome))

    @work
    async def on_show_outcome(self, message: messages.ShowOutcome) -> None:
        outcome = message.outcome
        words = self.client.words_for(outcome)
        if not isinstance(outcome, NoSeat):
            self._tell(*words)
            return
        options = [
            Option(label, join, "p" if join.queue else "w") for label, join in outcome.offers
        ]
        if join := await self.push_screen_wait(Choice(outcome.title, "\n\n".join(words), options)):
            self.post_message(messages.EnterRoom(join))

    @work(group="going", exclusive=True)
    async def _go_home(self, trouble: str = "", *, stay: bool = False) -> None:
        """Hangs up and shows the home screen, or with `stay` the screen that is showing."""
        self._following = False
        farewell = await self.client.hang_up()
        if self.launch.guest:  # a guest has no home screen
            self.exit(trouble or "\n".join(farewell), return_code=int(bool(trouble)))
            return
        if stay and self.router.place:
            self.router.close_dialogs()
        else:
            self.router.show(Home(self.client))
        self._tell(*([trouble] if trouble else farewell))

    @work
    async def on_leave_room(self) -> None:
        question = self.client.before_leaving()
        departure = await self.push_screen_wait(LeavingDialog(question)) if question else "give up"
        if departure == "give up":
            self._following = not self.client.state.solo  # a solo game has no lobby to show
            await self.client.leave()
        if departure == "keep" or self.client.connection is None:
            self._go_home()

    async def action_quit(self) -> None:
        self._quit()

    @work
    async def _quit(self) -> None:
        asked = any(isinstance(screen, QuitDialog) for screen in self.screen_stack)
        question = None if asked else self.client.before_quitting()  # Ctrl-C twice loses nothing
        if departure := await self.push_screen_wait(QuitDialog(question)) if question else "keep":
            self._following = False
            self.workers.cancel_group(self, "going")
            if departure == "give up":
                await self.client.leave()
            self.exit("\n".join(await self.client.quit()))

    # In a room

    @work
    async def on_take_offer(self, message: messages.TakeOffer) -> None:
        offer = message.offer
        if offer.command is Command.RENAME:
            await ask_for_name(self, self.client, offer)
        elif offer.request and (
            not offer.warning or await confirm(self, offer.words, offer.warning)
        ):
            with self._telling_failure():
                await self.client.ask(offer.request)

    @work
    async def on_change_setup(self, message: messages.ChangeSetup) -> None:
        with self._telling_failure():
            await self.client.configure(message.change)

    @work
    async def on_show_seat_menu(self, message: messages.ShowSeatMenu) -> None:
        if offer := await open_seat_menu(self, self.client, message.name):
            self.post_message(messages.TakeOffer(offer))
        self._redraw()  # someone may have been muted

    # Screens and dialogs

    def on_show_view(self, message: messages.ShowView) -> None:
        if message.view == "home":
            self._go_home()
        else:
            self.router.show_view(message.view)

    def action_help(self) -> None:
        self.router.show_view("help")

    def on_key(self, event: events.Key) -> None:
        if self.screen is not self.router.place:
            self.router.watch_for_word(event)

    def pass_over(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and event.is_printable:
            self.router.watch_for_word(event)
