"""The tests share one bot and one server, each in groups and with people of its own."""

import asyncio
import re

import pytest
import pytest_asyncio

from tests.support.plain_process import plain_client
from tests.support.qq_stand_in import qq_bot
from tests.support.server_process import ServerProcess

pytestmark = pytest.mark.asyncio(loop_scope="module")

HAND = r"你的手牌（(\d+) 张）：(.*)。"
JOINED = "加入了"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def qq(tmp_path_factory):
    folder = tmp_path_factory.mktemp("qq")
    with ServerProcess(folder, "--max-rate", 10_000) as server:
        async with qq_bot(folder, server) as qq:
            yield qq


async def seat_two(qq, group, rules=""):
    """Returns the two players, and the arguments that bring a terminal to their room."""
    first, second = group + 1, group + 2
    command = await qq.ask(first, f"创建uno房间 {rules}", group, r"^uno-client (.+)$")
    await qq.ask(second, "加入uno房间", group, JOINED)
    return first, second, command[1].split()


async def whole_game(qq, group, preset):
    first, second, arguments = await seat_two(qq, group, preset)
    async with plain_client(*arguments, "--name", f"Ann{group}") as ann:
        await qq.expect(group, f"Ann{group}{JOINED}")
        dealt = len(qq.inbox[group])
        await qq.send(second, "一起uno", group)
        playing = [asyncio.create_task(qq.play_on(user)) for user in (first, second)]
        try:
            await ann.play_on("won!")
            await qq.expect(group, "赢了！")
        finally:
            for task in playing:
                task.cancel()
        told = qq.inbox[group][dealt:]
    moves = [
        line
        for line in ann.lines
        if re.search(r"dealt\.|played (?!yet)|drew \d|nothing to draw\.", line)
    ]
    assert len(told) == len(moves)
    assert all(
        re.search(r"剩余：玩家\d+ \d+ 张、玩家\d+ \d+ 张、Ann\d+ \d+ 张", text) for text in told
    )
    assert all("轮到" in text for text in told[:-1])
    assert not any(re.search("的手牌[（：]|可以出：", text) for text in qq.inbox[group])
    for seat, user in enumerate((first, second)):
        counts = [re.findall(r"(\d+) 张[、。]", text.split("剩余：")[1])[seat] for text in told]
        await qq.ask(user, "帮助", None, "在私聊里")  # which comes after all the hands
        hands = [hand for text in qq.inbox[user] if (hand := re.search(HAND, text))]
        assert {hand[1] for hand in hands} == set(counts) - {"0"}
        for hand in hands:
            colors = [card[0] for card in hand[2].split("、")]
            assert len(colors) == int(hand[1])
            assert colors == sorted(colors, key="红黄绿蓝万洗".index)


async def test_two_groups_play_whole_games_at_once_each_with_a_player_in_a_terminal(qq):
    await asyncio.gather(whole_game(qq, 100, "numbers"), whole_game(qq, 200, "标准"))


async def test_ordinary_chat_gets_no_reply_and_a_wrong_card_a_private_one(qq):
    first, second, _arguments = await seat_two(qq, 300, "数字")
    await qq.ask(first, "一起uno", 300, "发牌完毕")
    for user in (first, second):
        await qq.expect(user, HAND)
    before = {number: len(qq.inbox[number]) for number in (300, first, 309)}
    for text in (
        "出去",
        "摸鱼",
        "出红包",
        "你好",
        "说得好",
        "uno好玩吗",
        "加入uno房间了吗",
        "抓紧",
        "",
        "x" * 5000,
    ):
        for user, group in ((first, 300), (first, None), (309, 300), (309, None)):
            await qq.send(user, text, group)
    for text in ("过", "5", "红5", "开始", "退出"):
        await qq.send(first, text, 300)
    await qq.send(first, "出 +4 蓝", 300)
    await qq.expect(first, "你没有万能\\+4")
    await qq.ask(309, "uno牌堆", 300, "摸牌堆 62 张，弃牌堆 0 张")
    await qq.ask(309, "uno帮助", None, "创建uno房间")
    assert {number: len(qq.inbox[number]) - 1 for number in before} == before


async def test_whoever_cannot_be_sent_a_hand_is_told_to_befriend_the_bot(qq):
    qq.nicknames[402] = "[CQ:at,qq=all]"
    qq.strangers.add(402)
    await qq.ask(401, "创建uno房间", 400, "uno-client")
    await qq.ask(402, "加入uno房间", 400, r"^\[CQ:at,qq=all\]：.*好友")
    await qq.ask(401, "一起uno", 400, "至少要两个人")
    qq.strangers.clear()
    await qq.ask(402, "加入uno房间", 400, JOINED)
    await qq.ask(402, "uno说 [CQ:face,id=1]", 400, r"说：\[CQ:face,id=1\]")
    qq.strangers.add(402)
    await qq.ask(401, "一起uno", 400, "好友")
    qq.strangers.clear()
    await qq.ask(402, "手牌", None, HAND)


async def test_a_player_can_leave_and_the_host_or_an_admin_can_end(qq):
    first, second, _arguments = await seat_two(qq, 500)
    await qq.ask(first, "摸", None, "没有进行中的游戏")
    await qq.ask(503, "一起uno", 500, "请先发送")
    await qq.ask(503, "创建uno房间", 500, "已经有房间")
    await qq.ask(first, "一起uno", 500, "发牌完毕")
    await qq.ask(second, "创建uno房间", 510, "正在别的群里玩")
    await qq.ask(second, "结束uno", 500, "只有房主")
    await qq.ask(second, "退出uno", 500, "由机器人接替")
    await qq.ask(first, "结束uno", 500, "房间已关闭")
    await qq.ask(second, "创建uno房间 没有这种", 500, "可选玩法")
    await qq.ask(second, "创建uno房间经典", 500, "规则：经典")
    await qq.ask(second, "创建uno房间", 510, "uno-client")
    await qq.expect(500, "房间已关闭")
    await qq.ask(503, "结束uno", 510, "房间已关闭", role="admin")


async def test_seats_survive_a_restart_of_the_bot_and_of_the_server(qq):
    first, second, _arguments = await seat_two(qq, 600, "数字")
    on_turn = int((await qq.ask(second, "一起uno", 600, r"轮到玩家(\d+)"))[1])
    waiting = first + second - on_turn
    hands = {user: (await qq.expect(user, HAND))[0] for user in (first, second)}

    await qq.kill()
    await qq.start()
    assert {user: (await qq.expect(user, HAND))[0] for user in hands} == hands
    await qq.ask(on_turn, "摸", 600, f"玩家{on_turn}摸了 1 张牌")

    qq.server.kill()
    await qq.ask(waiting, "摸", None, "连接已断开")
    qq.server.start()
    for user, group in ((waiting, None), (609, 600)):
        while (await qq.ask(user, "uno牌桌", group, "摸牌堆 61 张|断开|不在任何"))[
            0
        ] != "摸牌堆 61 张":
            await asyncio.sleep(0.05)
    await qq.ask(waiting, "摸", 600, f"玩家{waiting}摸了 1 张牌")
