"""Which QQ messages are meant for the game, and where their answers go."""

import asyncio
from weakref import WeakValueDictionary

from uno_client.errors import ClientError
from uno_client.qq.config import Config
from uno_client.qq.games import Games
from uno_client.qq.letter import Letter
from uno_client.qq.member import Member
from uno_client.qq.orders import PUBLIC, Orders
from uno_client.qq.post import Mailbox
from uno_client.text.errors import error_text
from uno_client.text.parse.commands import Command, parse
from uno_client.text.parse.interpreter import MOVES
from uno_client.text.parse.spelling import NotUnderstood, UnknownWords
from uno_protocol.refusals import Refusal

_SECRET = MOVES | {"hand"}  # even a refusal of these can tell of a hand
_SEATING = frozenset({"create", "join", "start", "leave", "quit", "end", "bot", "remove"})
_VERBS = _SECRET | PUBLIC | _SEATING | {"help", "say", "host", "back"}
# In a group, any other command has "uno" in it: 过 and "pass" are everyday words.
_GROUP_MOVES = frozenset({"出", "出牌", "摸", "摸牌", "质疑", "抓"})
_RESUME_SECONDS = 5


class Desk:
    def __init__(self, games: Games, config: Config) -> None:
        self._games = games
        self._orders = Orders(games, config)
        self._locks: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()

    async def handle(self, letter: Letter) -> bool:
        """Whether the message was for the game."""
        try:
            command = parse(letter.text)
        except NotUnderstood:
            return False
        # NoneBot handles messages side by side; a group's, and a person's, must keep their order.
        place = self._locks.setdefault((letter.group, letter.group or letter.user), asyncio.Lock())
        async with place, self._locks.setdefault(letter.user, asyncio.Lock()):
            game = (
                self._games.in_group(letter.group)
                if letter.group
                else self._games.of_player(letter.user)
            )
            member = game.members.get(letter.user) if game else None
            if not _is_for_the_game(command, letter, member):
                return False
            if game and game.resuming:
                await asyncio.wait([game.resuming], timeout=_RESUME_SECONDS)
            try:
                answer = await self._orders.obey(command, letter, game, member)
            except NotUnderstood as error:
                if isinstance(error, UnknownWords) and (command.run_on or not command.spoken):
                    return False  # 出去, 摸鱼, and talk in general
                answer = [str(error)]
            except (ClientError, Refusal) as error:
                answer = [error_text(error)]
            if letter.group and command.verb not in _SECRET:
                mailbox = game.mailbox if game else Mailbox(letter.bot, "group", letter.group)
            else:
                mailbox = member.mailbox if member else letter.private()
            mailbox.post(*answer)
        return True


def _is_for_the_game(command: Command, letter: Letter, member: Member | None) -> bool:
    if command.verb not in _VERBS or command == Command("play"):
        return False
    if command.run_on and command.verb in ("say", "join", "help", "remove"):
        return False  # 说得好, 加入uno房间了吗
    if command.verb in _SECRET:
        if member is None:
            return False
        playing = bool(member.state.hand or not member.state.online)
        if not letter.group:
            return playing or bool(command.spoken)
        return playing and (command.names_uno or command.spoken in _GROUP_MOVES)
    return command.names_uno or bool(member and not letter.group)
