"""Splitting a typed line into its verb and the rest, whichever language it is typed in."""

from typing import NamedTuple

from uno_client.text.i18n import _
from uno_client.text.parse.spelling import (
    NearMiss,
    NotUnderstood,
    splits_a_word,
    squash,
    vocabulary,
)
from uno_protocol.labels import clean

LINE_LENGTH = 1000
_VERB_LENGTH = 24
_END_MARKS = "!.。~～！ "

# Spaces make no difference, so `takehost` is also "take host".
VERBS = vocabulary(
    {
        "play": "play p 出 出牌 打 打出 出す プレイ",
        "draw": "draw d take drawcard drawacard 摸 摸牌 摸一张 抽 抽牌 抓牌 引く ひく ドロー",
        "pass": "pass keep 过 過 过牌 不出 不要 留 保留 パス",
        "challenge": "challenge 质疑 質疑 挑战 チャレンジ",
        "uno": "uno u calluno 喊uno ウノ",
        "catch": "catch c 抓 抓人 举报 キャッチ 指摘",
        "hand": "hand cards myhand 手牌 看牌 我的牌 手札",
        "table": "table status look who players piles 桌面 牌桌 牌堆 状态 场面 場 場札 山札 状況",
        "say": "say chat 说 說 聊天 言う チャット",
        "rooms": "rooms list lobby 房间列表 大厅 部屋一覧 ロビー",
        "create": "create createroom 创建 创建房间 創建房間 开房间 "
        "作成 部屋作成 部屋を作る 部屋を作成",
        "join": "join joinroom 加入 加入房间 加入房間 参加 unoに参加 "
        "部屋参加 部屋に参加 部屋に入る 入室",
        "watch": "watch spectate 观战 旁观 観戦",
        "queue": "queue 排队 予約",
        "sit": "sit 入座 坐下 着席",
        "bot": "bot addbot addabot 机器人 加机器人 添加机器人 ボット ボット追加",
        "rules": "rules rule set 规则 規則 ルール",
        "settings": "settings options 设置 設定",
        "start": "start deal again rematch playagain 开始 開始 开始游戏 一起uno 再来一局 "
        "再戦 スタート 一緒にuno みんなでuno",
        "leave": "leave leaveroom 离开 离开房间 退出房间 退室 部屋を出る",
        "remove": "remove kick 踢 踢出 移除 キック",
        "lock": "lock 锁定 锁房 ロック",
        "unlock": "unlock 解锁 ロック解除",
        "end": "end endgame 结束 結束 结束游戏 结束房间 解散 解散房间 中止 uno終了",
        "host": "host takehost 当房主 接任房主 开服 ホスト",
        "back": "back 回来 我回来了 取消托管 戻る 復帰",
        "standings": "standings scores 排行 排行榜 战绩 成績 ランキング",
        "wait": "wait 等待 待つ",
        "servers": "servers nearby 服务器列表 サーバー一覧",
        "connect": "connect 连接 接続",
        "solo": "solo 单机 ソロ ひとりで",
        "continue": "continue resume 继续 続き 続きから",
        "help": "help h ? 帮助 幫助 ヘルプ",
        "quit": "quit q exit 退出 終了",
    }
)
_YES = vocabulary({"yes": "yes y yeah ok 是 是的 对 好 はい うん ええ"})
_TAKE_MORE = frozenset(
    [
        "play",
        "draw",
        "catch",
        "say",
        "rooms",
        "create",
        "join",
        "watch",
        "queue",
        "sit",
        "bot",
        "rules",
        "settings",
        "remove",
        "connect",
        "solo",
        "continue",
        "help",
    ]
)


class Command(NamedTuple):
    """A line with no verb is a `play` that is not `spoken`: a card alone, or an answer."""

    verb: str
    rest: str = ""  # as typed
    spoken: str = ""  # the verb as typed
    run_on: bool = False  # no space follows the verb, as in 出红5, but also in 出去

    @property
    def names_uno(self) -> bool:
        return "uno" in squash(self.spoken)

    def mended(self, miss: NearMiss) -> "Command":
        return self._replace(rest=miss.mended) if self.spoken else parse(miss.mended)


def is_yes(line: str) -> bool:
    return squash(line).strip(_END_MARKS) in _YES


def parse(line: str) -> Command:
    if len(line) > LINE_LENGTH:
        raise NotUnderstood(
            _("A line may have at most {limit} characters.").format(limit=LINE_LENGTH)
        )
    line = clean(line).removeprefix("/")
    for cut in range(min(len(line), _VERB_LENGTH), 0, -1):
        spoken, rest = line[:cut], line[cut:]
        verb = None if spoken.endswith(" ") or splits_a_word(line, cut) else _verb(squash(spoken))
        if verb and verb != "say" and not rest.strip(_END_MARKS):
            return Command(verb, "", spoken)
        if verb in _TAKE_MORE:
            run_on = bool(rest) and not rest.startswith(" ")
            return Command(
                verb, rest.strip().lstrip(":：").strip() if run_on else rest.strip(), spoken, run_on
            )
    return Command("play", line)


def _verb(word: str) -> str | None:
    """The game's name may be worked in, as in 创建uno房间 and "uno help"."""
    if verb := VERBS.get(word) or VERBS.get(word.removeprefix("uno")):
        return verb
    # After a Latin verb, or one for saying, it is the start of what follows.
    verb = None if word.isascii() else VERBS.get(word.replace("uno", "", 1))
    return None if verb == "say" else verb
