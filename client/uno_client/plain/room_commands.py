"""The commands for the server that the player is on, and for their saved rules."""

import contextlib
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from uno_client.api import Player
from uno_client.files.spreadsheet import csv_bytes, save_csv
from uno_client.net.connection import Connection, Update
from uno_client.plain.commentary import Commentary, next_step
from uno_client.plain.console import LineConsole
from uno_client.plain.help import where_to_play
from uno_client.play import room_setup
from uno_client.play.client import Client
from uno_client.play.outcomes import Entered, NoSeat, Outcome, StillSeated
from uno_client.play.typed.interpreter import Interpreter
from uno_client.play.typed.seats import room_of
from uno_client.text.i18n import _
from uno_client.text.joining import listed
from uno_client.text.lobby_reports import lobby_lines
from uno_client.text.parse.commands import TypedCommand, Verb
from uno_client.text.parse.settings import read_new_room, read_settings
from uno_client.text.parse.spelling import NotUnderstood, read_page, squash
from uno_client.text.parse.tournament import read_new_tournament
from uno_client.text.safe import safe
from uno_client.text.tournaments import ranking_rows
from uno_protocol.messages import Lobby
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Configure, Join, ListRooms, Rename, Request


class RoomCommands:
    def __init__(self, client: Client, console: LineConsole) -> None:
        self._client = client
        self._console = console
        self._commented = False  # whether anything has been said since the latest request
        self.fall_silent: Callable[[], None] = lambda: None

    def follow(self, connection: Connection) -> None:
        """Starts to follow a new connection. Must come before any command is carried out on it."""
        state, news, scripted = connection.state, self._client.news, self._console.scripted
        self._interpreter = Interpreter(state, news, connection.try_send, scripted=scripted)
        connection.subscribe(self._interpreter.hear)
        self._player = Player(connection)
        self._commentary = Commentary(self._client)
        self.fall_silent = connection.subscribe(self._comment)

    def _comment(self, update: Update) -> None:
        if lines := self._commentary.on(update):
            self._console.say(*lines)
            self._commented = True

    async def obey(self, command: TypedCommand) -> None:
        """Carries out a command, and returns once the server has answered."""
        if command.verb in (Verb.SAVE, Verb.SAVED, Verb.FORGET):
            self._console.say(self._change_saved_rules(command))
        elif self._client.connection:
            await self._on_server(command)
        else:
            not_yet = _("You are not on a server yet. Type one of these:")
            self._console.say(not_yet, *where_to_play())

    async def tell(self, outcome: Outcome) -> None:
        """Says where the player has ended up, and what to type next."""
        self._console.say(*self._client.words_for(outcome))
        if isinstance(outcome, NoSeat):
            self._console.say(_way_in(outcome))
        elif not isinstance(outcome, Entered | StillSeated):
            self._console.say(*lobby_lines(await self._lobby()), next_step(self._client.state))

    def read_rules(self, typed: str) -> Configure:
        """Reads the name of saved rules, or else a preset and settings."""
        return room_setup.find_rules(self._client.launch, typed) or read_settings(typed)

    async def _on_server(self, command: TypedCommand) -> None:
        client, verb, rest = self._client, command.verb, command.rest
        may_be_an_id = not (command.spoken or client.state.place)
        leave = not client.state.committed  # a place in a running game goes only by `leave`
        match verb:
            case Verb.ROOMS:
                self._console.say(*lobby_lines(await self._lobby(read_page(rest))))
            case Verb.CREATE:
                create = replace(read_new_room(rest, self.read_rules), leave=leave)
                await self.tell(await client.create(create))
            case Verb.TOURNAMENT if rest or not client.state.tournament:
                plan = replace(read_new_tournament(rest, self.read_rules), leave=leave)
                await self.tell(await client.create_tournament(plan))
            case Verb.EXPORT:
                self._console.say(*self._export(rest))
            case Verb.JOIN | Verb.WATCH | Verb.QUEUE:
                room = await self._room_meant(command) if rest else await self._obvious_room()
                join = Join(room, watch=verb is Verb.WATCH, queue=verb is Verb.QUEUE, leave=leave)
                await self.tell(await client.join(join))
            case Verb.PLAY if may_be_an_id and await self._joins(rest):
                pass
            case Verb.RULES | Verb.SETTINGS if rest:
                await self._ask(self.read_rules(rest))
            case Verb.INVITE:
                lines = self._commentary.invitation() or [_("That cannot be done here.")]
                self._console.say(*lines)
            case Verb.QR if url := client.ways_in().web:
                self._console.show_qr(url)
            case Verb.QR:
                self._console.say(_("The web door is closed, so phones cannot join."))
            case Verb.WAIT:
                await self._player.wait_until(self._has_a_move)
                self._interpreter.note_seen()
            case _:
                self._console.say(*await self._interpreter.carry_out(command, self._ask))

    async def _ask(self, request: Request) -> None:
        """Sends a request, and confirms it if no update did: there is no screen to look at."""
        client, self._commented = self._client, False
        # In a tournament, the others' rows come a moment later, in a batch.
        confirmation = _("Done.") if client.state.tournament else _("Nothing has changed.")
        if isinstance(request, Configure):
            await client.configure(request)
        elif isinstance(request, Rename) and request.before in (None, client.state.my_name):
            await client.rename(request.name)
            confirmation = _("Your name is now {name}.").format(name=safe(request.name))
        else:
            await client.ask(request)
        if not self._commented:
            self._console.say(confirmation)

    def _export(self, typed: str) -> list[str]:
        if (cup := self._client.state.tournament) is None:
            raise NotUnderstood(_("That cannot be done here."))
        if self._client.launch.guest:  # a guest's files would be the server's
            rows = csv_bytes(ranking_rows(cup)).decode("utf-8-sig").splitlines()
            return [_("Copy these lines into a .csv file:"), *map(safe, rows)]
        try:
            path = Path(typed.strip('"') or "uno-ranking").expanduser()
            if path.is_dir():
                path /= "uno-ranking"
            if path.suffix.lower() != ".csv":
                path = path.with_name(f"{path.name}.csv")
            path = save_csv(ranking_rows(cup), path)
        except (OSError, RuntimeError) as error:
            sentence = _("The file was not saved: {reason}")
            raise NotUnderstood(sentence.format(reason=safe(str(error)))) from None
        return [_("The ranking is saved in {path}").format(path=safe(str(path)))]

    def _change_saved_rules(self, command: TypedCommand) -> str:
        launch, name = self._client.launch, command.rest
        if command.verb is Verb.SAVE:
            if not name or _reads_as_rules(name):
                raise NotUnderstood(_('Give them a name of their own, as in "save Sunday".'))
            room_setup.save_rules(
                launch, name, room_setup.RoomChoices.of(room_of(self._client.state))
            )
        elif command.verb is Verb.FORGET:
            if not room_setup.find_rules(launch, name):
                raise NotUnderstood(_('No rules have that name. Type "saved" to list them.'))
            room_setup.forget_rules(launch, name)
        if not (names := listed(map(safe, room_setup.saved_rules(launch)))):
            return _('No rules are saved. In a room, type "save NAME".')
        return _('Saved rules: {names}. Type "rules NAME" or "solo NAME".').format(names=names)

    def _has_a_move(self) -> bool:
        """Whether `wait` is over: the player can act, or no waiting would bring them a move."""
        state, room = self._client.state, self._client.state.room
        if not state.online:
            return False
        if cup := state.tournament:
            may_start = cup.phase != "playing" and sum(each.online for each in cup.entrants) > 1
            return cup.phase == "over" or state.may_move or (cup.organising and may_start)
        if room and room.phase == "waiting":
            return state.is_host and len(room.seats) > 1
        return room is None or room.phase != "playing" or state.may_move

    async def _lobby(self, page: int = 0) -> Lobby:
        await self._client.ask(ListRooms(page))
        assert self._client.state.lobby
        return self._client.state.lobby

    async def _room_meant(self, command: TypedCommand) -> str:
        """`join room 5` means room 5, unless the lobby has one called "Room 5"."""
        whole = squash("room" + command.rest)
        if squash(command.spoken).endswith("room"):
            for listing in (await self._lobby()).rooms:
                if squash(listing.room) == whole:
                    return listing.room
        return command.rest

    async def _obvious_room(self) -> str:
        if place := self._client.state.place:
            return place.room
        lobby = await self._lobby()
        if len(lobby.rooms) == 1:
            return lobby.rooms[0].room
        self._console.say(*lobby_lines(lobby))
        raise NotUnderstood(_('Say which room, as in "join 123".'))

    async def _joins(self, typed: str) -> bool:
        """Tries words with no verb as a room's id, and returns whether they were one.

        A number can be nothing else, so its refusal is raised.
        """
        try:
            await self.tell(await self._client.join(Join(typed)))
        except Refusal as refusal:
            if typed.isdecimal() or refusal.code not in (Code.NO_SUCH_ROOM, Code.BAD_ROOM_ID):
                raise
            return False
        return True


def _reads_as_rules(name: str) -> bool:
    with contextlib.suppress(NotUnderstood):
        read_settings(name)
        return True
    return False


def _way_in(no_seat: NoSeat) -> str:
    if no_seat.refusal.code == Code.GAME_RUNNING:
        hint = _('Type "queue {room}" to watch now and play next round.')
    else:
        hint = _('Type "watch {room}" to look on, then "sit BOT" to take over from a bot.')
    return hint.format(room=safe(no_seat.room))
