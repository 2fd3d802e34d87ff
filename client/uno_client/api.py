"""Play from Python: connect, enter a room, wait for your turn, look, act. See docs/api.md."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

from uno_client.errors import ClientError, Disconnected, Unreachable
from uno_client.files.folders import data_folder
from uno_client.files.tokens import TokenFile
from uno_client.net.address import parse_address
from uno_client.net.connection import Closed, Connection, Update
from uno_client.net.transports import TcpRoute
from uno_protocol import requests
from uno_protocol.cards import Card, Color
from uno_protocol.labels import fold
from uno_protocol.messages import Hand, Notice, Result, Room, Sheet, Table
from uno_protocol.refusals import Code, Refusal
from uno_protocol.settings import Level, Options
from uno_protocol.tournaments import Bell, CreateTournament, Tournament

__all__ = ["ClientError", "Disconnected", "Player", "Refusal", "Unreachable", "connect"]

_TOURNAMENT_NUMBERS = ("heats", "heat_seconds", "table_size")
_Known = TypeVar("_Known")


@contextlib.asynccontextmanager
async def connect(
    server: str, name: str, *, tls: bool = False, tls_ca: Path | None = None, remember: bool = False
) -> AsyncIterator["Player"]:
    """A player on `server` (`host` or `host:port`), who leaves their room at the end.

    With `remember` it is the same player as in earlier runs under this name, and otherwise new.
    """
    route = TcpRoute(parse_address(server), tls or tls_ca is not None, tls_ca)
    folder = data_folder() / "api"  # apart from the tokens of a person with the same name
    tokens = TokenFile(str(route), name, folder) if remember else None
    connection = Connection(route, name, tokens)
    player = Player(connection)
    await connection.open()
    try:
        if tokens and not tokens.saved:
            raise ClientError(f"cannot remember this player: {folder} cannot be written")
        yield player
    finally:
        try:
            # Leave, so that the others do not wait for a program that has ended.
            with contextlib.suppress(Refusal, Disconnected):
                await player.leave()
        finally:
            await connection.close()


class Player:
    """Each action returns once its outcome can be seen, or raises `Refusal` or `Disconnected`."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.result: Result | None = None  # of the latest round; none if the host ended it
        self._round_ended = False
        self._closed: Closed | None = None
        self._changed = asyncio.Event()
        connection.subscribe(self._hear)

    def _hear(self, update: Update) -> None:
        if isinstance(update, Result) and self.connection.state.result_is_new:
            self.result, self._round_ended = update, True
        elif isinstance(update, Result) and self.result:
            self.result = update  # with corrected scores
        elif isinstance(update, Notice) and update.code == "game_ended":
            self.result, self._round_ended = None, True
        elif isinstance(update, Closed):
            self._closed = update
        self._changed.set()

    @property
    def room(self) -> Room:
        return _known(self.connection.state.room, Code.NOT_IN_ROOM)

    @property
    def table(self) -> Table:
        return _known(self.connection.state.table, Code.NO_GAME)

    @property
    def hand(self) -> Hand:
        return _known(self.connection.state.hand, Code.NO_GAME)

    @property
    def tournament(self) -> Tournament:
        return _known(self.connection.state.tournament, Code.NOT_IN_ROOM)

    @property
    def sheet(self) -> Sheet:
        """The rounds played in this room, and everyone's totals."""
        return self.connection.state.sheet or Sheet([], [])

    async def wait_until(self, condition: Callable[[], object]) -> None:
        """Asks `condition` after each message. Outlasts a line that drops and comes back."""
        while not condition():
            if self._closed:
                raise self._closed.error
            self._changed.clear()
            await self._changed.wait()

    async def wait_for_turn(self) -> bool:
        """True on your turn. False, once, when a round has ended: see `result`.

        In a tournament it waits through all rounds and heats, and is false once that is over.
        """
        state = self.connection.state

        def is_over() -> bool:
            return state.tournament.phase == "over" if state.tournament else self._round_ended

        def may_move() -> bool:
            room = state.room if state.tournament else self.room
            return bool(room and room.phase == "playing" and state.may_move)

        await self.wait_until(lambda: is_over() or may_move())
        ended, self._round_ended = is_over(), False
        return not ended

    async def create(
        self,
        room: str | None = None,
        preset: str | None = None,
        *,
        leave: bool = False,
        **settings: object,
    ) -> str:
        """Makes a room with you as its host, and returns its id. Takes any rule or option."""
        await self._enter(requests.Create(room, preset, *_rules_and_options(settings), leave))
        return self.room.room

    async def create_tournament(
        self,
        room: str | None = None,
        preset: str | None = None,
        *,
        leave: bool = False,
        **settings: Any,
    ) -> str:
        """As `create`, and takes `heats`, `heat_seconds` and `table_size`. `join` it to play."""
        numbers = {name: settings.pop(name) for name in _TOURNAMENT_NUMBERS if name in settings}
        rules, options = _rules_and_options(settings)
        await self._enter(
            CreateTournament(
                room=room, preset=preset, rules=rules, options=options, leave=leave, **numbers
            )
        )
        return self.tournament.room

    async def join(self, room: str, *, leave: bool = False) -> None:
        """Enters a room or a tournament. `leave` gives up a seat elsewhere, if this succeeds."""
        seated = self.connection.state.room
        # A remembered player is put back in the seat that a crash left behind.
        if not (seated and seated.you is not None and fold(seated.room) == fold(room)):
            await self._enter(requests.Join(room, leave=leave))

    async def _enter(self, request: requests.Request) -> None:
        await self.connection.ask(request)
        self.result, self._round_ended = None, False  # what ended before you came is not news

    async def add_bot(self, level: Level = "normal") -> None:
        await self.connection.ask(requests.AddBot(level))

    async def start(self) -> None:
        await self.connection.ask(requests.Start())

    async def arrange(self, names: Iterable[str]) -> None:
        """Reseats the room. `names` must list every seat, in the new order."""
        await self.connection.ask(requests.Arrange(list(names)))

    async def make_host(self, name: str) -> None:
        await self.connection.ask(requests.MakeHost(name))

    async def give_seat(self, name: str, to: str) -> None:
        await self.connection.ask(requests.GiveSeat(name, to))

    async def rename(self, name: str) -> None:
        await self.connection.ask(requests.Rename(name))

    async def bell(self) -> None:
        await self.connection.ask(Bell())

    async def end(self) -> None:
        await self.connection.ask(requests.End())

    async def set_score(self, name: str, score: int) -> None:
        await self.connection.ask(requests.SetScore(name, score))

    async def ready(self, ready: bool = True) -> None:
        await self.connection.ask(requests.Ready(ready))

    async def pause(self, paused: bool = True) -> None:
        await self.connection.ask(requests.Pause(paused))

    async def leave(self) -> None:
        await self.connection.ask(requests.Leave())

    async def say(self, text: str) -> None:
        await self.connection.ask(requests.Say(text))

    async def react(self, phrase: requests.Phrase) -> None:
        await self.connection.ask(requests.React(phrase))

    async def play(
        self,
        card: Card,
        color: Color | None = None,
        target: int | None = None,
        *,
        uno: bool = False,
        more: Iterable[Card] = (),
    ) -> None:
        """Plays a card. A wild needs a `color`, and a card in `hand.swaps` a `target`.

        `more` are the rest of a set, from `hand.sets[card]`. The last will lie on top.
        A `color` or `target` that is not needed is ignored.
        """
        play = requests.Play(self.table.move, card, color, target, uno, tuple(more))
        await self.connection.ask(play)

    async def name_color(self, color: Color) -> None:
        """Names one of `table.colors`, when "name_color" is in `hand.actions`."""
        await self.connection.ask(requests.NameColor(self.table.move, color))

    async def draw(self) -> None:
        """Draws a card, or takes the waiting penalty."""
        await self.connection.ask(requests.Draw(self.table.move))

    async def keep(self) -> None:
        """Keeps the card just drawn, and passes."""
        await self.connection.ask(requests.Pass(self.table.move))

    async def challenge(self) -> None:
        await self.connection.ask(requests.Challenge(self.table.move))

    async def call_uno(self) -> None:
        await self.connection.ask(requests.CallUno(self.table.move))

    async def catch(self) -> None:
        await self.connection.ask(requests.Catch(self.table.move))


def _rules_and_options(settings: dict[str, object]) -> tuple[dict[str, object], dict[str, object]]:
    options = {name: settings[name] for name in Options.__struct_fields__ if name in settings}
    return {name: value for name, value in settings.items() if name not in options}, options


def _known(value: _Known | None, code: Code) -> _Known:
    if value is None:
        raise Refusal(code)
    return value
