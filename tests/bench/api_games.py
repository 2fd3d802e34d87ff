"""Whole games played through the Python API, as someone who trains a bot would play them."""

import asyncio
import contextlib
import time

from tests.bench.measuring import alternate, fresh_server, report
from uno_client.api import connect

GAMES = 30


async def play_round(me):
    """Returns the moves made."""
    moves = 0
    while await me.wait_for_turn():
        if me.hand.playable:
            await me.play(me.hand.playable[0], "RYGB"[moves % 4], uno=True)
        else:
            await me.draw()
        moves += 1
    return moves


async def play_games(server, games):
    """Four players in one process and one room. Returns the seconds taken and the moves made."""
    async with contextlib.AsyncExitStack() as stack:
        host, *guests = players = [
            await stack.enter_async_context(connect(str(server.address), name))
            for name in ("Ann", "Bo", "Cy", "Di")
        ]
        room = await host.create()
        for guest in guests:
            await guest.join(room)
        moves, began = 0, time.perf_counter()
        for _ in range(games):
            await host.start()
            moves += sum(await asyncio.gather(*map(play_round, players)))
        return time.perf_counter() - began, moves


def api_games():
    with fresh_server() as server:

        def games_a_second():
            return GAMES / asyncio.run(play_games(server, GAMES))[0]

        def move_seconds(games):
            seconds, moves = asyncio.run(play_games(server, games))
            return seconds / moves

        rate, usual, tenfold = alternate(
            rate=games_a_second,
            usual=lambda: move_seconds(GAMES),
            tenfold=lambda: move_seconds(10 * GAMES),
        ).values()
    report("API: four players in one process", f"{rate:.1f} games a second")
    report("API: time a move, over ten times the games", f"{tenfold / usual:.2f}×")
