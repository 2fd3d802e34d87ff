"""Each front end with no server behind it: it is told updates, and gives what it would show."""

import contextlib

from textual.geometry import Size

from tests.client.tui.table.stage import LOOKS
from uno_client.files.preferences import Preferences
from uno_client.net.address import Address
from uno_client.net.connection import Connection, LineDown
from uno_client.net.transports import TcpRoute
from uno_client.options import Launch
from uno_client.plain.commentary import Commentary
from uno_client.play.client import Client
from uno_client.play.news import News
from uno_client.play.people import person_menu
from uno_client.play.typed.interpreter import Interpreter
from uno_client.text.parse.commands import parse
from uno_client.text.parse.spelling import NotUnderstood
from uno_client.tui import tournament_pictures as pictures
from uno_client.tui.app import UnoApp
from uno_client.tui.dialogs.help import Help
from uno_client.tui.dialogs.log import BacksDialog, LogDialog
from uno_client.tui.dialogs.room_menu import RoomMenu
from uno_client.tui.dialogs.scores import RankingDialog, ScoresDialog, StandingsDialog
from uno_client.tui.table.input.keys import help_keys
from uno_client.tui.table.presenter import Presenter
from uno_client.tui.widgets.seats import draw_seats
from uno_client.web import pages, taps
from uno_client.web.cookie import GuestPreferences
from uno_client.web.guest import Guest, Overlay, PageAddress
from uno_protocol.messages import Doors, Hand
from uno_protocol.refusals import Refusal

SIZES = [(30, 16), (42, 30), (60, 20), (80, 24), (100, 38), (120, 30), (160, 50), (220, 60)]
_KEYS = ["enter", "enter", " ", "tab", "left", "down", "pageup", "escape", *"rw12udjs"]
_REPORTS = "table,hand,backs,rules,settings,log,sheet,watchers,tournament,standings,explain wild"


class Replay(Connection):
    """A connection that is told what a real one heard, and whose requests go nowhere."""

    def __init__(self):
        super().__init__(TcpRoute(Address("127.0.0.1")), "mei")  # never dialled
        self.now = 0.0
        self.state.doors = Doors(["127.0.0.1"], 7777, web_port=8080, ssh_port=2222)

    def clock(self):
        return self.now

    def send(self, request):
        pass

    async def ask(self, request):
        pass

    def tell(self, update, now):
        self.now, self.state.online = now, not isinstance(update, LineDown)
        self.state.absorb(update, now)
        if not isinstance(update, Hand):
            for listener in self._listeners.copy():
                listener(update)


def names_in(state):
    """Everyone whose menu could be opened."""
    room, cup = state.room, state.tournament
    people = [*(room.seats if room else ()), *(room.watchers if room else ())]
    return [each.name for each in (*people, *(cup.ranking if cup else ()))]


def _client(connection):
    client = Client(Launch("mei", Preferences()), print)
    client.connection, client.news = connection, News(connection.state, connection.clock)
    connection.subscribe(client.news.hear)
    return client


class TerminalTable:
    """Keys are pressed at random, so that plays are half made when the state changes."""

    def __init__(self, connection, rng):
        self._rng, self._look = rng, rng.choice(LOOKS)
        self._presenter = Presenter(_client(connection), connection.clock, id, id)
        connection.subscribe(self._presenter.hear)

    def shown(self, some):
        for size in some(SIZES):
            canvas = self._presenter.picture(Size(*size), self._look)
            yield "\n".join("".join(cell.character for cell in row) for row in canvas.rows)
            if self._rng.random() < 0.3:
                self._presenter.press(self._rng.choice(_KEYS))


class TerminalPages:
    """What the dialogs, the waiting room and a tournament's screen draw, without their widgets."""

    def __init__(self, connection, _rng):
        self._client = client = _client(connection)
        self._app = UnoApp(client.launch)
        with self._app._context():
            kinds = BacksDialog, LogDialog, RankingDialog, ScoresDialog, StandingsDialog
            self._dialogs = [Help(client, help_keys(LOOKS[0])), *(kind(client) for kind in kinds)]
            self._menu = RoomMenu(client)

    def shown(self, some):
        for width, height in some(SIZES):
            with self._app._context():
                lines = [line.plain for line in self._lines(width - 4, height // 2)]
                lines += [row.label for row in self._menu._rows() if self._client.state.place]
            yield "\n".join(lines)

    def _lines(self, width, height):
        state, said = self._client.state, self._client.news.said_lately()
        for dialog in self._dialogs:
            for tab in getattr(dialog, "TABS", [""]):
                dialog.tab = tab
                yield from dialog.draw(width)
        if state.room:
            yield from draw_seats(state, state.room, said, width, large=width > 90, may_add=True)
        if cup := state.tournament:
            yield from pictures.draw_ranking(cup, width, height, 0)
            yield from pictures.draw_tables(cup, width, height, 0)
            yield from pictures.draw_own_heats(cup, width, height)
            yield from pictures.draw_podium(cup, width, height) if cup.phase == "over" else ()


class WebPage:
    """A phone, or a projector. A person's menu and a question stay open as the state changes."""

    def __init__(self, connection, rng):
        self._rng = rng
        self._guest = Guest(connection, GuestPreferences(), PageAddress(watch=rng.random() < 0.1))

    def shown(self, some):
        guest = self._guest
        self._tap()
        for guest.dialog in (None, *some(list(Overlay))):
            guest.wide = self._rng.random() < 0.5
            yield "\n".join(pages.lines_for(guest))

    def _tap(self):
        guest, state, rng = self._guest, self._guest.state, self._rng
        if (names := names_in(state)) and rng.random() < 0.2:
            guest.subject = rng.choice(names)
            risky = (offer for offer in person_menu(state, guest.subject) if offer.warning)
            guest.asking = next(risky, guest.asking)
        if state.hand and state.hand.cards and rng.random() < 0.5:
            taps._at_the_table(
                guest, taps.Tap("card", rng.choice(state.hand.cards), state.table.move)
            )


class PlainMode:
    def __init__(self, connection, _rng):
        client, self._said = _client(connection), []
        self._interpreter = Interpreter(client.state, client.news, client.send)
        commentary = Commentary(client)
        connection.subscribe(self._interpreter.hear)
        connection.subscribe(lambda update: self._said.extend(commentary.on(update)))

    def shown(self, some):
        said, self._said = self._said, []
        yield "\n".join(said)
        for typed in some(_REPORTS.split(",")):
            with contextlib.suppress(NotUnderstood, Refusal):
                if isinstance(answer := self._interpreter.interpret(parse(typed)), list):
                    yield "\n".join(answer)


FRONT_ENDS = TerminalTable, TerminalPages, WebPage, PlainMode
