"""A NoneBot 2 plugin for OneBot v11: a QQ group plays on an `uno-server`. See docs/qq.md."""

from nonebot import get_driver, get_plugin_config, on_message
from nonebot.adapters.onebot.v11 import Bot, MessageEvent
from nonebot.matcher import Matcher
from nonebot.plugin import PluginMetadata

from uno_client.qq.commands import help_lines
from uno_client.qq.config import PluginConfig
from uno_client.qq.games import GroupGames
from uno_client.qq.outbox import ChatOutboxes
from uno_client.qq.router import MessageRouter
from uno_client.text.i18n import _, set_language
from uno_client.text.safe import as_typed

_config = get_plugin_config(PluginConfig)
set_language(_config.uno_language)

__plugin_meta__ = PluginMetadata(
    name="UNO",
    description=_("Play UNO in a group, at one table with players in terminals."),
    usage="\n".join(help_lines()),
    type="application",
    config=PluginConfig,
    supported_adapters={"~onebot.v11"},
)

_outboxes = ChatOutboxes(_config.uno_send_seconds)
_games = GroupGames(_config, _outboxes)
_router = MessageRouter(_config, _games, _outboxes)
get_driver().on_shutdown(_games.hang_up)


@get_driver().on_bot_connect
async def _resume(bot: Bot) -> None:
    with as_typed("chat"):
        _games.resume(bot.self_id)


# Not on_command: that needs `command_start`, and would take 出去 for 出.
@on_message(block=False).handle()
async def _hear(event: MessageEvent, matcher: Matcher) -> None:
    with as_typed("chat"):
        handled = await _router.handle(event)
    if handled:
        matcher.stop_propagation()  # type: ignore[no-untyped-call]
