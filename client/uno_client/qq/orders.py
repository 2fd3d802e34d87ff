"""What each command does in QQ."""

from uno_client.errors import Disconnected
from uno_client.qq.audience import Audience
from uno_client.qq.config import Config
from uno_client.qq.game import Game
from uno_client.qq.games import Games
from uno_client.qq.letter import Letter
from uno_client.qq.member import Member
from uno_client.qq.words import befriend, help_text
from uno_client.text.i18n import _
from uno_client.text.parse.commands import Command
from uno_client.text.parse.settings import read_settings
from uno_client.text.parse.spelling import NotUnderstood, UnknownWords
from uno_client.text.safe import safe
from uno_client.text.settings import preset_title
from uno_protocol.messages import UNDER_WAY
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Create, Join, Start
from uno_protocol.settings import DEFAULT_PRESET

PUBLIC = frozenset({"table", "rules", "settings"})


class Orders:
    def __init__(self, games: Games, config: Config) -> None:
        self._games = games
        self._config = config

    async def obey(
        self, command: Command, letter: Letter, game: Game | None, member: Member | None
    ) -> list[str]:
        verb = command.verb
        if verb == "help":
            return [help_text()]
        if verb == "create" and letter.group:
            return await self._create(command.rest, letter, letter.group, game)
        if game is None:
            raise UnknownWords(_('There is no room yet. Send "uno create" in a group to make one.'))
        if not (member or game.audience).connection.state.online:
            raise Disconnected("the line is down")
        if verb in PUBLIC and not command.rest and letter.group:
            return await _carry_out(command, game.audience)
        if verb == "end":
            await _end(game, member, admin=letter.admin)
        elif verb in ("create", "join") and member:
            return [_("{name}, you already have a seat.").format(name=safe(letter.name))]
        elif verb == "join":
            await self._make_ready(letter)
            await game.seat(letter.user, letter.name, Join(game.saved.room))
        elif member is None:
            raise UnknownWords(_('Take a seat first: send "uno join".'))
        elif verb == "start":
            await (game.host or member).connection.ask(Start())
        elif verb in ("leave", "quit"):
            await game.unseat(member)
        else:
            return await _carry_out(command, member)
        return []

    async def _create(self, typed: str, letter: Letter, group: int, game: Game | None) -> list[str]:
        chosen = read_settings(typed)
        if game:
            headline = _('This group already has a room. "uno end" closes it.')
        else:
            await self._make_ready(letter)
            options = {
                "turn_seconds": self._config.uno_turn_seconds,
                "bot_delay_ms": self._config.uno_bot_delay_ms,
                **(chosen.options or {}),
                "private": True,
            }
            request = Create(None, chosen.preset, chosen.rules, options)
            game = await self._games.create(letter.bot, group, letter.user, letter.name, request)
            headline = _("{name} made a room, and has a seat. Rules: {rules}.").format(
                name=safe(letter.name), rules=preset_title(chosen.preset or DEFAULT_PRESET)
            )
        return [
            headline,
            _('Send "uno join" to take a seat, "uno start" to deal, or "uno help".'),
            _("To join from a terminal:"),
            self._config.terminal_command(game.saved.room),
        ]

    async def _make_ready(self, letter: Letter) -> None:
        """Nobody sits down who could not be sent their cards, or who is playing elsewhere."""
        elsewhere = self._games.of_player(letter.user)
        if elsewhere:
            room = elsewhere.members[letter.user].state.room
            if room is None or room.phase in UNDER_WAY:
                sentence = _('{name}, you are playing in another group. "uno leave" there first.')
                raise NotUnderstood(sentence.format(name=safe(letter.name)))
        if not await letter.private().deliver(_("Your UNO cards will be sent here.")):
            raise NotUnderstood(befriend(safe(letter.name)))
        if elsewhere and (member := elsewhere.members.get(letter.user)):
            await elsewhere.unseat(member)


async def _carry_out(command: Command, party: Member | Audience) -> list[str]:
    answer = party.interpreter.interpret(command)
    if isinstance(answer, list):
        return answer
    await party.connection.ask(answer)
    return []


async def _end(game: Game, member: Member | None, *, admin: bool) -> None:
    room = member.state.room if member else None
    if member and room and (member.is_host or room.host_idle):
        await game.end(member)
    elif admin:
        await game.end(game.host or next(iter(game.members.values())))
    else:
        raise Refusal(Code.NOT_HOST)
