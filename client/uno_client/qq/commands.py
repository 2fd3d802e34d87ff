"""What each command does in QQ, where that is not the shared interpreter's work."""

import dataclasses

from uno_client.play.invitation import invitation_lines, ways_in
from uno_client.play.typed.seats import named_person, room_of
from uno_client.qq.clients import QqPlayer
from uno_client.qq.config import PluginConfig
from uno_client.qq.game import GroupGame, befriend, no_room
from uno_client.qq.games import GroupGames
from uno_client.qq.incoming import Incoming
from uno_client.qq.outbox import ChatOutboxes
from uno_client.text.i18n import _
from uno_client.text.parse.commands import TypedCommand, Verb
from uno_client.text.parse.settings import read_settings
from uno_client.text.parse.spelling import NotUnderstood, UnknownWords
from uno_client.text.prompts import what_now
from uno_client.text.safe import safe
from uno_client.text.settings import preset_title
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Create, Start
from uno_protocol.settings import DEFAULT_PRESET

JOINING = frozenset({Verb.JOIN, Verb.SIT, Verb.QUEUE})
# Anyone in the group may ask these. The reporter answers, so no answer can hold a hand.
_QUESTIONS = frozenset({Verb.TABLE, Verb.SHEET, Verb.LOG, Verb.STANDINGS, Verb.EXPLAIN})
_QUESTIONS_IF_ALONE = frozenset({Verb.RULES, Verb.SETTINGS, Verb.SCORE, Verb.TIMER, Verb.PACE})


class Commands:
    def __init__(self, config: PluginConfig, games: GroupGames, outboxes: ChatOutboxes) -> None:
        self._config = config
        self._games = games
        self._outboxes = outboxes
        self._public_address = config.public_address()

    async def run(
        self,
        command: TypedCommand,
        message: Incoming,
        game: GroupGame | None,
        player: QqPlayer | None,
    ) -> list[str]:
        """Carries out a command and returns the answer.

        Raises `NotUnderstood`, `Refusal` or `ClientError`.
        """
        verb = command.verb
        if verb is Verb.HELP:
            return help_lines()
        if verb is Verb.TOURNAMENT:
            return [_("A tournament cannot be joined from QQ. Join it by phone or in a terminal.")]
        if verb is Verb.CREATE and message.group and game is None:
            return await self._create(command.rest, message, message.group)
        if game is None:
            raise UnknownWords(no_room())
        await game.wait_for_return()
        if game.wrong_server:
            return _with_wrong_server(game, verb, may_end=bool(player or message.admin))
        state = (player or game.reporter).state
        if not state.online:
            return [what_now(state)]
        if message.group and _is_question(command):
            return await game.reporter.carry_out(command)
        match verb:
            case Verb.CREATE:
                return self._already_has_a_room(game)
            case Verb.INVITE:
                return self._invitation(game)
            case Verb.END:
                await _end(game, player, admin=message.admin)
            case Verb.REMOVE if player and _names_reporter(command.rest, game, player):
                return [_("That watcher is me: it is how this group hears of the game.")]
            case _ if verb in JOINING and player:
                return [_("{name}, you already have a seat.").format(name=safe(message.name))]
            case _ if verb in JOINING:
                return await self._join(message, game)
            case _ if player:
                return await _run_as_player(command, game, player)
            case _:
                raise UnknownWords(_('Take a seat first: send "uno join".'))
        return []

    async def _create(self, typed: str, message: Incoming, group: int) -> list[str]:
        chosen = read_settings(typed)
        options = {
            "turn_seconds": self._config.uno_turn_seconds,
            "bot_delay_ms": self._config.uno_bot_delay_ms,
            **(chosen.options or {}),
            "private": True,
        }
        await self._prepare_to_sit(message)
        async with self._games.lock(group):
            if game := self._games.in_group(group):
                return self._already_has_a_room(game)
            game = self._games.add(message.bot, group)
            create = Create(None, chosen.preset, chosen.rules, options)
            elsewhere = self._games.of_player(message.user)
            await game.seat(message.user, message.name, create, coming_from=elsewhere)
        headline = _("{name} made a room, and has a seat. Rules: {rules}.").format(
            name=safe(message.name), rules=preset_title(chosen.preset or DEFAULT_PRESET)
        )
        return [headline, *self._invitation(game)]

    async def _join(self, message: Incoming, game: GroupGame) -> list[str]:
        await self._prepare_to_sit(message)
        async with self._games.lock(game.group):
            elsewhere = self._games.of_player(message.user)
            player = await game.seat(message.user, message.name, coming_from=elsewhere)
        if player.state.room and player.state.room.queued:
            return [_("{name} gets a seat when this round ends.").format(name=safe(message.name))]
        return []

    async def _prepare_to_sit(self, message: Incoming) -> None:
        """Raises `NotUnderstood` for someone who is playing elsewhere, or cannot be sent cards.

        QQ can take ten seconds to refuse a message, so no group's lock may be held here.
        """
        if elsewhere := self._games.of_player(message.user):
            state = elsewhere.players[message.user].state
            if not state.online or state.in_game:
                sentence = _('{name}, you are playing in another group. "uno leave" there first.')
                raise NotUnderstood(sentence.format(name=safe(message.name)))
        outbox = self._outboxes.open(message.bot, "private", message.user)
        sent = await outbox.send(_("Your UNO cards will be sent here."))
        if not sent and await outbox.is_friend() is False:
            raise NotUnderstood(befriend(message.name))

    def _already_has_a_room(self, game: GroupGame) -> list[str]:
        return [_('This group already has a room. "uno end" closes it.'), *self._invitation(game)]

    def _invitation(self, game: GroupGame) -> list[str]:
        ways = ways_in(game.reporter.connection, game.saved.room, self._public_address)
        ways = dataclasses.replace(ways, listed_as=None)  # the room is private, so in no list
        return [
            _('Send "uno join" to take a seat, "uno start" to deal, or "uno help".'),
            *invitation_lines(ways, for_host=False),
        ]


def _is_question(command: TypedCommand) -> bool:
    return command.verb in _QUESTIONS or (command.verb in _QUESTIONS_IF_ALONE and not command.rest)


def _names_reporter(typed: str, game: GroupGame, player: QqPlayer) -> bool:
    watched = game.reporter.state.room
    return bool(watched and named_person(room_of(player.state), typed) == watched.your_name)


async def _run_as_player(command: TypedCommand, game: GroupGame, player: QqPlayer) -> list[str]:
    match command.verb:
        case Verb.START:
            await (game.host or player).connection.ask(Start())
        case Verb.LEAVE | Verb.QUIT:
            await game.unseat(player)
        case Verb.MUTE | Verb.UNMUTE:  # chat is shown only in the group
            return await game.reporter.carry_out(command)
        case _:
            return await player.carry_out(command)
    return []


async def _end(game: GroupGame, player: QqPlayer | None, *, admin: bool) -> None:
    if player and player.state.may_host:
        await game.end(player)
    elif admin:
        await game.end(game.host)
    else:
        raise Refusal(Code.NOT_HOST)


def _with_wrong_server(game: GroupGame, verb: Verb, *, may_end: bool) -> list[str]:
    """Answers while another server has the address: the game waits, unless it gets "uno end"."""
    if verb is Verb.END and may_end:
        game.forget()
        return []
    return [
        _("Another server is answering. Waiting for yours to come back..."),
        _('A player or an admin can send "uno end" to give this game up.'),
    ]


def help_lines() -> list[str]:
    return [
        _("In the group:"),
        _("uno create [classic|numbers|party|family|no mercy|flip]: make the group's room"),
        _("uno join: take a seat. uno start: deal. uno bot: add a bot"),
        _("uno table: the players and both piles. uno rules: how to play"),
        _("uno ready, uno pause, uno resume, uno sheet, uno log, uno phrase, uno mute @NAME"),
        _("For the host: uno rules stacking any, uno remove @NAME, uno make host @NAME"),
        _("uno move @NAME 1, uno team @NAME, uno shuffle seats, uno score @NAME 100"),
        _("uno watchers, uno give @NAME to @NAME: hand on an offline seat. uno rename NAME"),
        _("uno leave: give up your seat. uno end: end the game and close the room"),
        _("In private, where your cards are sent:"),
        _("play red 5, play +4 blue, play red 5 uno"),
        _("Several of one number, where the rules allow it: play red 3 blue 3"),
        _("draw, pass, challenge, uno, catch, hand, table, say TEXT"),
        _("colour red, when you must name one. backs: the others' cards from behind, in Flip"),
    ]
