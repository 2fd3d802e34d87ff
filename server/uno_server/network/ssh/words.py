"""The few things that the door says itself, when no client is running to say them."""

from typing import Literal, TypeAlias

Occasion: TypeAlias = Literal[
    "only_the_game", "full", "busy", "idle", "replaced", "stopping", "fault", "return"
]

LANGUAGES = ("en", "zh", "ja")

_WORDS: dict[Occasion, tuple[str, str, str]] = {
    "only_the_game": (
        "This server runs UNO and no commands. Connect again without one.",
        "这台服务器只能玩 UNO，不能运行命令。请不带命令重新连接。",
        "このサーバーは UNO 専用です。コマンドを付けずに接続し直してください。",
    ),
    "full": (
        "This server takes {value} SSH guests and is full. Try later, or use uno-client.",
        "这台服务器最多接待 {value} 位 SSH 访客，现已满员。请稍后再试，或使用 uno-client。",
        "SSH ゲストは {value} 人までで、満員です。後で試すか、uno-client を使ってください。",
    ),
    "busy": (
        "Too many logins from your address: the limit is {value} a minute.",
        "你的地址登录过于频繁：每分钟最多 {value} 次。",
        "このアドレスからのログインが多すぎます。上限は毎分 {value} 回です。",
    ),
    "idle": (
        "Disconnected after {value} idle minutes outside a game.",
        "未在游戏中且 {value} 分钟没有操作，连接已断开。",
        "ゲーム外で {value} 分間操作がなかったため、切断しました。",
    ),
    "replaced": (
        "You have logged in from somewhere else with the same key or code.",
        "你已在别处用同一密钥或返回码登录。",
        "同じ鍵またはコードで、別の場所からログインされました。",
    ),
    "stopping": (
        "The server has stopped. Games are saved.",
        "服务器已停止。游戏已保存。",
        "サーバーが停止しました。ゲームは保存されています。",
    ),
    "fault": (
        "The game ran into a fault. Connect again to go on.",
        "游戏出现故障。请重新连接以继续。",
        "ゲームで問題が発生しました。接続し直すと続けられます。",
    ),
    "return": (
        "To get back to your seat, log in as {value}",
        "要回到你的座位，请用此用户名登录：{value}",
        "席に戻るには、このユーザー名でログインしてください：{value}",
    ),
}


def words(occasion: Occasion, language: str, value: object = "") -> str:
    return _WORDS[occasion][LANGUAGES.index(language)].format(value=value)
