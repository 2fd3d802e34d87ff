"""The tests share one bot and one server, each in groups and with people of its own."""

import asyncio
import contextlib
import re
import shutil
from pathlib import Path

import psutil
import pytest
import pytest_asyncio

from tests.support.plain_process import plain_client
from tests.support.qq_stand_in import (
    ACCOUNTS,
    FIRST_ACCOUNT,
    PICTURE,
    SECOND_ACCOUNT,
    at,
    qq_bot,
    reply_to,
)
from tests.support.server_process import ServerProcess

pytestmark = pytest.mark.asyncio(loop_scope="module")

HAND = r"你的手牌（(\d+) 张）：(.*)。"
JOINED = "加入了"
RELEASED = Path(__file__).parent / "samples" / "qq-0.1.0"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def qq(tmp_path_factory):
    folder = tmp_path_factory.mktemp("qq")
    with ServerProcess(folder, "--max-rate", 10_000) as server:
        async with qq_bot(folder, server) as qq:
            yield qq


async def seat_two(qq, group, rules=""):
    """Returns the two players, and the arguments that bring a terminal to their room."""
    first, second = group + 1, group + 2
    command = await qq.ask(first, f"创建uno房间 {rules}", group, r"uno-client ([ -~]+)")
    assert "0.0.0.0" not in command.string
    await qq.ask(second, "加入uno房间", group, JOINED)
    return first, second, command[1].split()


async def deal(qq, group, rules="数字"):
    """Returns the player on turn, then the other, once both have their hands."""
    first, second, _arguments = await seat_two(qq, group, rules)
    on_turn = int((await qq.ask(first, "一起uno", group, r"轮到玩家(\d+)"))[1])
    for user in (first, second):
        await qq.expect(user, HAND)
    return on_turn, first + second - on_turn


@contextlib.contextmanager
def playing(qq, *users):
    tasks = [asyncio.create_task(qq.play_on(user)) for user in users]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()


async def whole_game(qq, group, preset):
    first, second, arguments = await seat_two(qq, group, f"{preset} hand_size 3")
    async with plain_client(*arguments, "--name", f"Ann{group}") as ann:
        await qq.expect(group, f"Ann{group}{JOINED}")
        await qq.send(second, "一起uno", group)
        with playing(qq, first, second):
            await ann.play_on("won!")
            await qq.expect(group, "赢了！")
    dealt = next(index for index, text in enumerate(qq.inbox[group]) if "发牌完毕" in text)
    told = qq.inbox[group][dealt:]
    plays = len(re.findall(r"played (?!yet)", "".join(ann.lines)))
    assert "".join(told).count("出了") == plays
    for text in told[:-2]:  # however many moves it holds, it ends with how things stand, once
        assert len(re.findall(r"剩余：玩家\d+ \d+ 张、玩家\d+ \d+ 张、Ann\d+ \d+ 张", text)) == 1
        assert "轮到" in text.splitlines()[-1]
    assert not any(re.search("的手牌[（：]|可以出：", text) for text in qq.inbox[group])
    for count, cards in re.findall(HAND, "\n".join(qq.inbox[first] + qq.inbox[second])):
        colors = [card[0] for card in cards.split("、")]
        assert len(colors) == int(count)
        assert colors == sorted(colors, key="红黄绿蓝万洗".index)
    await qq.ask(group + 9, "uno记分表", group, "第 1 局")
    await qq.ask(first, "排行", None, f"Ann{group}")


async def test_two_groups_play_whole_games_at_once_each_with_a_player_in_a_terminal(qq):
    await asyncio.gather(whole_game(qq, 100, "numbers"), whole_game(qq, 200, "标准"))


async def test_ordinary_chat_gets_no_reply_and_a_wrong_card_a_private_one(qq):
    first, second = await deal(qq, 300)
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
    for message in (
        *("过", "5", "红5", "开始", "退出", "暂停"),
        [at(second), " 摸"],
        ["摸 ", at(second)],
        ["出 ", at(second)],
        [at(309), " 退出uno"],
        [reply_to(second), at(second), " 摸"],
        [PICTURE, "摸"],
    ):
        await qq.send(first, message, 300)
    await qq.send(309, ["加入uno房间 ", at(308)], 300)
    await qq.send(SECOND_ACCOUNT, "uno帮助", 300)
    await qq.send(first, "出 +4 蓝", 300)
    await qq.expect(first, "你没有万能\\+4")
    await qq.ask(309, "uno牌堆", 300, "摸牌堆 62 张，弃牌堆 0 张")
    await qq.ask(309, "uno帮助", None, "创建uno房间")
    assert {number: len(qq.inbox[number]) - 1 for number in before} == before
    await qq.ask(first, [at(FIRST_ACCOUNT), " 摸"], 300, f"玩家{first}摸了")
    await qq.ask(second, [reply_to(FIRST_ACCOUNT), "摸"], 300, f"玩家{second}摸了")


async def test_a_command_may_begin_with_the_bots_nickname(qq):
    """NoneBot cuts it off, and this bot is called UNO."""
    await qq.ask(331, "uno帮助", 330, "在群里")
    await qq.ask(331, [at(FIRST_ACCOUNT), " UNO create"], 330, "uno-client")
    await qq.ask(332, "UNO，加入uno房间", 330, JOINED)
    await qq.ask(332, "小乌 uno牌桌", 330, "房主")
    await qq.send(332, "小乌 退出", 330)
    await qq.ask(332, "uno锦标赛", 330, "不能参加锦标赛")
    await qq.ask(332, "uno牌桌", 330, "玩家332")


async def test_a_seat_goes_only_once_another_groups_room_has_said_yes(qq):
    await seat_two(qq, 360, "max_players 2")
    await seat_two(qq, 370)
    await qq.ask(372, "加入uno房间", 360, "满")
    await qq.ask(372, "uno准备", 370, "玩家372准备好")
    await qq.ask(362, "退出uno", 360, "玩家362")
    await qq.ask(372, "加入uno房间", 360, f"玩家372{JOINED}")
    await qq.expect(370, "玩家372离开")
    await qq.ask(372, "一起uno", 360, "发牌完毕")
    await qq.expect(372, HAND)


async def test_the_backs_are_told_in_private_only(qq):
    on_turn, other = await deal(qq, 380, "翻转")
    await qq.send(other, "uno牌背", 380)
    backs = await qq.expect(other, f"^玩家{on_turn}：(.+)")
    assert len(backs[1].split("、")) >= 7
    await qq.ask(other, "uno牌桌", 380, "摸牌堆")
    assert backs[1] not in "".join(qq.inbox[380] + qq.inbox[on_turn])


async def test_a_host_sees_the_watchers_and_gives_a_seat_back(qq):
    command = await qq.ask(391, "创建uno房间 数字", 390, r"uno-client ([ -~]+)")
    async with plain_client(*command[1].split(), "--name", "Ann") as ann:
        await qq.expect(390, f"Ann{JOINED}")
        await qq.ask(391, "一起uno", 390, "发牌完毕")
        hand = (await ann.expect(r"Your hand \((\d+)\)"))[1]
    await qq.ask(392, "加入uno房间", 390, "入座")
    await qq.ask(392, "uno改名 🇯🇵安", 390, "🇯🇵安")
    await qq.ask(391, "uno观众", 390, "3. QQ(?s:.*)4. 🇯🇵安")
    await qq.ask(391, "uno踢 QQ", 390, "就是我")
    await qq.send(391, ["uno给座位 Ann ", at(392)], 390)
    assert (await qq.expect(392, HAND))[1] == hand


async def test_a_mention_names_that_player_and_no_other(qq):
    qq.nicknames |= {351: "小美", 352: "小美", 353: "\u3164"}
    first, second, _arguments = await seat_two(qq, 350)
    await qq.ask(353, "加入uno房间", 350, f"353{JOINED}")
    await qq.ask(first, ["uno踢", at(359)], 350, "1 小美|2 小美 2")
    await qq.ask(first, ["uno换座", at(first), at(353)], 350, "353")
    await qq.ask(first, ["uno改分", at(second), "50"], 350, "小美 2.*50")
    await qq.send(first, ["uno踢", at(second)], 350)
    await qq.expect(second, "移出")
    await qq.ask(first, "uno牌桌", 350, r"1\. 353\n2\. 小美：房主")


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
    await qq.expect(402, HAND)


async def test_a_friend_whose_messages_fail_is_seated_and_sent_the_hand_again(qq):
    await qq.ask(421, "创建uno房间", 420, "uno-client")
    qq.to_lose[422] = 1
    await qq.ask(422, "加入uno房间", 420, JOINED)
    qq.to_lose.update({420: 1, 422: 4})
    await qq.ask(421, "一起uno", 420, "发牌完毕")
    await qq.expect(422, HAND)
    told = "\n".join(qq.inbox[420])
    assert (told.count("玩家422：QQ 暂时没能"), told.count("好友")) == (1, 0)


async def test_a_slow_failure_holds_up_nobody_else(qq):
    qq.strangers.add(449)
    for friend, words in ((441, "创建uno房间"), (442, "加入uno房间")):
        qq.may_fail.clear()
        qq.failing.clear()
        for _twice in range(2):
            await qq.send(449, words, 440)
        await qq.failing.wait()
        await qq.ask(friend, words, 440, f"uno-client|{JOINED}")
        qq.may_fail.set()
        await qq.expect(440, "玩家449：.*好友")
        await qq.ask(449, "uno牌桌", 440, "房主")


async def test_what_waits_for_a_group_goes_as_one_message(qq):
    on_turn, other = await deal(qq, 460)
    qq.to_lose[460] = 1
    qq.may_fail.clear()
    for user, next_user in ((on_turn, other), (other, on_turn), (on_turn, other)):
        await qq.send(user, "摸", 460)
        await qq.expect(next_user, "轮到你")
    qq.may_fail.set()
    text = (await qq.expect(460, "摸了")).string
    assert (text.count("摸了"), text.count("剩余"), text.count("轮到")) == (3, 1, 1)


async def test_with_two_accounts_in_a_group_one_answers_until_it_hears_no_more(qq):
    await qq.ask(481, "创建uno房间", 480, "uno-client")
    for heard_by in (ACCOUNTS, ACCOUNTS[::-1]):
        await qq.ask(481, "uno机器人", 480, "加入", heard_by=heard_by)
    await qq.ask(481, [at(SECOND_ACCOUNT), " uno机器人"], 480, "加入", heard_by=ACCOUNTS)
    table = await qq.ask(481, "uno牌桌", 480, "房主", heard_by=ACCOUNTS)
    assert table.string.count("普通机器人") == 3
    assert qq.senders[480] == {FIRST_ACCOUNT}


async def test_an_evening_is_run_from_the_group(qq):
    first, second, _arguments = await seat_two(qq, 700, "数字")
    await qq.ask(first, "uno准备", 700, "准备好")
    await qq.send(second, "准备")
    on_turn = int((await qq.expect(700, r"轮到玩家(\d+)"))[1])
    await qq.ask(second, "uno暂停", 700, "玩家702暂停(?s:.*)uno继续")
    await qq.ask(on_turn, "摸", None, "暂停")
    await qq.ask(first, "uno继续", 700, f"轮到玩家{on_turn}")
    await qq.expect(on_turn, "轮到你")
    await qq.ask(second, "uno短语 1", 700, "玩家702说：")
    await qq.ask(first, ["uno屏蔽", at(second)], 700, "屏蔽.*玩家702")
    await qq.send(second, "uno说 吵吵吵", 700)
    await qq.ask(second, "uno记录", 700, "发牌完毕")
    assert "吵吵吵" not in "".join(qq.inbox[700])


async def test_a_latecomer_is_seated_after_the_round_or_told_that_there_is_no_room(qq):
    first, second, _arguments = await seat_two(qq, 710, "数字 hand_size 2 max_players 3")
    await qq.ask(first, "一起uno", 710, "发牌完毕")
    for user in (713, 714):
        await qq.ask(user, "加入uno房间", 710, f"玩家{user}将在这一局结束后入座")
    with playing(qq, first, second):
        await qq.expect(714, "满")
    # Not "start", which would deal if it came before the bot has dropped this player.
    await ask_until(qq, 714, "uno ready", 710, "请先发送")
    await qq.ask(713, "一起uno", 710, r"玩家713 2 张")


async def test_a_set_is_played_as_the_turn_offers_it(qq):
    on_turn, _other = await deal(qq, 720, "数字 连出 同数字 hand_size 15")  # some number twice
    command = re.search("“(出.+?)”", qq.inbox[on_turn][-1])[1]
    laid = len(re.findall(r"\d", command))
    assert laid > 1
    await qq.ask(on_turn, command.replace("、", " "), 720, f"玩家{on_turn} {15 - laid} 张")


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


async def test_nobody_is_seated_in_a_game_that_its_last_player_leaves_meanwhile(qq):
    command = await qq.ask(521, "创建uno房间", 520, r"uno-client ([ -~]+)")
    async with plain_client(*command[1].split(), "--name", "Ann"):  # who keeps the room open
        await qq.expect(520, f"Ann{JOINED}")
        server = psutil.Process(qq.server.process.pid)
        server.suspend()
        try:
            await qq.send(522, "加入uno房间", 520)
            await qq.expect(522, "手牌")
            await qq.send(521, "退出uno", 520)
            await qq.ask(529, "uno帮助", 520, "在群里")
        finally:
            server.resume()
        await qq.expect(520, "还没有房间")
    await qq.ask(522, "创建uno房间", 520, "规则：标准")


async def test_seats_survive_a_restart_of_the_bot_and_of_the_server(qq):
    on_turn, waiting = await deal(qq, 600)
    hands = {user: re.search(HAND, qq.inbox[user][-1])[0] for user in (on_turn, waiting)}
    await qq.ask(601, "uno锁定", 600, "锁")  # which must not shut out the group's own watcher

    await qq.kill()
    await qq.start()
    assert {user: (await qq.expect(user, HAND))[0] for user in hands} == hands
    # The first account is still connected, but no longer hears this group.
    await qq.ask(on_turn, "摸", 600, f"玩家{on_turn}摸了 1 张牌", heard_by=[SECOND_ACCOUNT])
    assert qq.senders[600] == set(ACCOUNTS)

    qq.server.kill()
    await qq.ask(waiting, "摸", None, "断")
    qq.server.start()
    for user, group in ((waiting, None), (609, 600)):
        await ask_until(qq, user, "uno牌桌", group, "摸牌堆 61 张", heard_by=[SECOND_ACCOUNT])
    await qq.ask(waiting, "摸", 600, f"玩家{waiting}摸了 1 张牌", heard_by=[SECOND_ACCOUNT])


async def ask_until(qq, user, text, group, wanted, **options):
    while wanted not in (await qq.ask(user, text, group, ".", **options)).string:
        await asyncio.sleep(0.1)


async def test_a_game_saved_by_0_1_0_goes_on_and_then_waits_for_its_own_server(tmp_path):
    shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True)
    own, other = ServerProcess(tmp_path), ServerProcess(tmp_path / "other")
    own.port = other.port = 17_108  # that version named its token files after the address
    with own:
        async with qq_bot(tmp_path, own) as qq:
            await qq.expect(901, "红4、黄5、黄8、蓝3、蓝5、蓝6、蓝6")
            await qq.ask(902, "出 红5", 900, "玩家902.*红5")
            await qq.kill()
            own.kill()
            with other:
                await qq.start()
                await qq.ask(909, "结束uno", 900, "放弃这场游戏")
                assert "玩家901" in (tmp_path / "qq" / "groups.json").read_text("utf-8")
                await qq.ask(901, "结束uno", 900, "房间已关闭")
                await qq.ask(901, "创建uno房间", 900, "uno-client")
