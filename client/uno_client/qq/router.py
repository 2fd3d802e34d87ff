"""Which QQ messages are meant for the game, and where their answers go."""

import asyncio
import math
import time
from weakref import WeakValueDictionary

from nonebot import get_bots
from nonebot.adapters.onebot.v11 import MessageEvent

from uno_client.errors import ClientError
from uno_client.qq.clients import QqPlayer
from uno_client.qq.commands import JOINING, Commands
from uno_client.qq.config import PluginConfig
from uno_client.qq.game import GroupGame
from uno_client.qq.games import GroupGames
from uno_client.qq.incoming import Incoming, group_of, read_event
from uno_client.qq.outbox import ChatOutboxes
from uno_client.text.errors import error_text
from uno_client.text.parse.commands import MOVES, TypedCommand, Verb, parse
from uno_client.text.parse.spelling import NotUnderstood, UnknownWords
from uno_protocol.refusals import Refusal

_LAG_SECONDS = 2  # how long a command waits for its copy to reach the answering account
_SILENT_SECONDS = 60  # an account can stay connected after QQ has logged it out
_SECRET = MOVES | {Verb.HAND, Verb.BACKS, Verb.HINT}  # even a refusal of these can tell of a hand
_ONLY_IN_A_TERMINAL = frozenset({
    Verb.ROOMS, Verb.WATCH, Verb.SAVE, Verb.SAVED, Verb.FORGET, Verb.OPEN, Verb.CLOSE,
    Verb.SERVERS, Verb.CONNECT, Verb.SOLO, Verb.WAIT, Verb.QR, Verb.BELL, Verb.EXPORT,
})  # fmt: skip
# In a group, any other command has "uno" in it: 过 and "pass" are everyday words.
_GROUP_MOVES = frozenset({"出", "出牌", "摸", "摸牌", "质疑", "抓", "选", "选色"})


class MessageRouter:
    def __init__(self, config: PluginConfig, games: GroupGames, outboxes: ChatOutboxes) -> None:
        self._games = games
        self._outboxes = outboxes
        self._accounts = _Accounts(games.accounts())
        self._commands = Commands(config, games, outboxes)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def handle(self, event: MessageEvent) -> bool:
        """Answers a message if it is for the game, and returns whether it was."""
        if group := group_of(event):
            self._accounts.note_heard(group, str(event.self_id))
        game, player = self._find(group, event.user_id)
        if (message := read_event(event, game.saved.names if game else {})) is None:
            return False
        try:
            command = parse(message.text)
        except NotUnderstood:
            return False
        if not _is_for_the_game(command, message, player):
            return False
        if group and not await self._accounts.answers(group, message.bot):
            return True
        # NoneBot handles messages side by side. This keeps each person's messages in order.
        async with self._locks.setdefault(message.user, asyncio.Lock()):
            return await self._answer(command, message)

    def _find(self, group: int | None, user: int) -> tuple[GroupGame | None, QqPlayer | None]:
        game = self._games.in_group(group) if group else self._games.of_player(user)
        return game, game.players.get(user) if game else None

    async def _answer(self, command: TypedCommand, message: Incoming) -> bool:
        game, player = self._find(message.group, message.user)
        if game and message.group:
            game.use_account(message.bot)
        try:
            answer = await self._commands.run(command, message, game, player)
        except NotUnderstood as error:
            if isinstance(error, UnknownWords) and _may_be_talk(command, message):
                return False
            answer = [str(error)]
        except (ClientError, Refusal) as error:
            answer = [error_text(error)]
        if message.group is None:
            outbox = self._outboxes.open(message.bot, "private", message.user)
        elif command.verb not in _SECRET:
            outbox = self._outboxes.open(message.bot, "group", message.group)
        elif player:
            outbox = player.outbox
        else:
            return True  # they lost their seat while this waited its turn
        outbox.post(*answer)
        return True


def _is_for_the_game(command: TypedCommand, message: Incoming, player: QqPlayer | None) -> bool:
    if command.verb in _ONLY_IN_A_TERMINAL or command == TypedCommand(Verb.PLAY):
        return False
    if command.run_on and command.verb in (Verb.SAY, Verb.REMOVE, Verb.RENAME):
        return False  # 说得好 is talk, though it begins with the verb 说
    if (command.run_on or message.mentions) and command.verb in (*JOINING, Verb.HELP):
        return False  # 加入uno房间了吗 and 加入uno房间 @小美 are said to other people
    if command.verb not in _SECRET:
        return command.names_uno or bool(player and not message.group)
    if player is None:
        return False
    playing = bool(player.state.hand or not player.state.online)
    if not message.group:
        return playing or bool(command.spoken)
    # After a leading mention nothing is `spoken`: "@小美 摸" is said to her.
    bare_move = command.spoken in _GROUP_MOVES and message.only_words
    return playing and (command.names_uno or bare_move)


def _may_be_talk(command: TypedCommand, message: Incoming) -> bool:
    """Whether it may be chat that only begins like a command: 出去, 摸鱼, "摸 @小美"."""
    return command.run_on or not command.spoken or (message.mentions and not command.names_uno)


class _Accounts:
    """Picks which of the bot's accounts answers in a group, where several of them hear it."""

    def __init__(self, answering: dict[int, str]) -> None:
        self._answering = answering  # by group
        self._heard_at: dict[tuple[int, str], float] = {}

    def note_heard(self, group: int, bot: str) -> None:
        self._heard_at[group, bot] = time.monotonic()

    async def answers(self, group: int, bot: str) -> bool:
        """Whether `bot` answers. The first to hear a command does, until it hears no more."""
        if self._has_another(group, bot) and self._is_silent(group):
            await asyncio.sleep(_LAG_SECONDS)
        if self._has_another(group, bot) and not self._is_silent(group):
            return False
        self._answering[group] = bot
        return True

    def _has_another(self, group: int, bot: str) -> bool:
        return self._answering.get(group) in get_bots().keys() - {bot}

    def _is_silent(self, group: int) -> bool:
        heard_at = self._heard_at.get((group, self._answering[group]), -math.inf)
        return time.monotonic() - heard_at > _SILENT_SECONDS
