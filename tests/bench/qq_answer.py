"""How long the QQ plugin takes to answer, in a real NoneBot process, without QQ's own delay."""

import asyncio
import itertools
import statistics
import time

from tests.bench.measuring import fresh_server, percentile, report
from tests.support.qq_stand_in import SEND_SECONDS, qq_bot

_COMMANDS = 100
_USUAL_GROUPS = 5


def qq_answer():
    with fresh_server() as server:
        asyncio.run(_measure(server))


async def _measure(server):
    async with qq_bot(server.folder, server) as qq:
        turns, medians = {}, []
        for count in (_USUAL_GROUPS, 10 * _USUAL_GROUPS):
            while len(turns) < count:
                group = 100 + 10 * len(turns)
                turns[group] = await _deal(qq, group)
            groups = list(itertools.islice(itertools.cycle(turns), _COMMANDS))
            helps = [await _time(qq, group + 1, "uno帮助", group, "在群里") for group in groups]
            draws = [await _time(qq, next(turns[group]), "摸", group, "摸了") for group in groups]
            medians.append(statistics.median(draws))
            report(
                f"QQ, {count} groups in a game: from a move to the group's message",
                f"median {medians[-1]:.1f} ms, p95 {percentile(draws, 95):.1f} ms; "
                f"{medians[-1] / statistics.median(helps):.1f}× the help, which asks no server",
            )
        report("QQ: that median at ten times the groups", f"{medians[1] / medians[0]:.2f}×")


async def _deal(qq, group):
    """Returns the players in turn, for as long as they only draw."""
    await qq.ask(group + 1, "创建uno房间 数字", group, "uno-client")
    await qq.ask(group + 2, "加入uno房间", group, "加入了")
    first = int((await qq.ask(group + 1, "一起uno", group, r"轮到玩家(\d+)"))[1])
    return itertools.cycle((first, 2 * group + 3 - first))


async def _time(qq, user, text, group, answer):
    await asyncio.sleep(SEND_SECONDS)  # the pause between a chat's messages is not the answer's
    start = time.perf_counter()
    await qq.ask(user, text, group, answer)
    return (time.perf_counter() - start) * 1000
