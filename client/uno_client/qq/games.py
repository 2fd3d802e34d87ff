"""Every group's game, and the file from which they come back after a restart."""

import asyncio
from collections import defaultdict

import msgspec
from nonebot import logger

from uno_client.files.folders import replace_file
from uno_client.qq.config import PluginConfig
from uno_client.qq.game import GroupGame, SavedGroup
from uno_client.qq.outbox import ChatOutboxes


class GroupGames:
    def __init__(self, config: PluginConfig, outboxes: ChatOutboxes) -> None:
        config.route()  # a wrong address should stop the plugin from loading, not its first game
        self._config = config
        self._outboxes = outboxes
        self._file = config.uno_data_dir / "groups.json"
        self._locks: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._by_group = {
            group: GroupGame(config, outboxes, group, saved, self._save)
            for group, saved in self._load().items()
        }

    def in_group(self, group: int) -> GroupGame | None:
        game = self._by_group.get(group)
        return game if game and game.players else None

    def of_player(self, user: int) -> GroupGame | None:
        """The game that a person is in. It is one at most, so a private message names no group."""
        return next((game for game in self._by_group.values() if user in game.players), None)

    def accounts(self) -> dict[int, str]:
        """The bot's account in each group that has a game."""
        return {group: game.saved.bot for group, game in self._by_group.items()}

    def lock(self, group: int) -> asyncio.Lock:
        """The lock to hold while seating someone, so a group gets one room and seats in order."""
        return self._locks[group]

    def add(self, bot: str, group: int) -> GroupGame:
        saved = SavedGroup(bot, "", {})
        self._by_group[group] = GroupGame(self._config, self._outboxes, group, saved, self._save)
        return self._by_group[group]

    def resume(self, bot: str) -> None:
        for game in self._by_group.values():
            if game.saved.bot == bot:
                game.resume()

    async def hang_up(self) -> None:
        for game in list(self._by_group.values()):
            await game.hang_up()

    def _load(self) -> dict[int, SavedGroup]:
        try:
            return msgspec.json.decode(self._file.read_bytes(), type=dict[int, SavedGroup])
        except FileNotFoundError:
            return {}
        except (OSError, ValueError) as error:
            logger.error("The groups' games in {} cannot be read: {}", self._file, error)
            return {}

    def _save(self) -> None:
        saved = {group: game.saved for group, game in self._by_group.items() if game.players}
        try:
            replace_file(self._file, msgspec.json.encode(saved), sync=True)
        except OSError as error:
            logger.error("The groups' games will not survive a restart: {}", error)
