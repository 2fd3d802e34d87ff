"""Kills the real server at random moments, while real connections play and resume by themselves.

A player's table must never go back, and a move must look the same whenever anyone is shown it.
"""

import asyncio
import contextlib
import subprocess
from collections import Counter
from random import Random

from tests.simulation.seeds import parser_for, run_seeds
from tests.support.online import connected, until
from tests.support.server_process import ServerProcess
from tests.support.world import simple_move
from uno_client.net.connection import Closed
from uno_protocol.messages import Left, Result, Room, Table
from uno_protocol.requests import AddBot, Create, Join, Start
from uno_protocol.settings import PRESETS


class Player:
    """Plays as fast as the server answers, so that a kill falls inside a move."""

    def __init__(self, connection, shown):
        self.connection, self._shown = connection, shown
        self.move = self.wins = 0
        self.broken = []
        connection.subscribe(self._hear)

    def _hear(self, update):
        state = self.connection.state
        if isinstance(update, Left | Closed):
            self.broken.append(f"{self.connection.name} lost their seat: {update}")
        elif isinstance(update, Room):
            self._never_less("wins", sum(seat.wins for seat in update.seats))
        elif isinstance(update, Result) and state.room.you == state.room.host:
            self.connection.send(Start())
        elif isinstance(update, Table):
            self._never_less("move", update.move)
            moment = (state.room.room, update.move, update.exposed)
            self._same(moment, (update.turn, update.top, update.color, update.counts))
            self._same((*moment, self.connection.name), (state.hand.seat, state.hand.cards))
            if state.my_turn:
                self.connection.send(simple_move(state))

    def _never_less(self, what, now):
        if now < getattr(self, what):
            self.broken.append(f"{what} went back from {getattr(self, what)} to {now}")
        setattr(self, what, now)

    def _same(self, moment, sight):
        if self._shown.setdefault(moment, sight) != sight:
            self.broken.append(f"{moment} was {self._shown[moment]}, and is now {sight}")


async def _seat_players(server, held):
    players, shown = [], {}
    for number, preset in enumerate(PRESETS):
        host, *guests = [
            await held.enter_async_context(connected(server, f"{preset} {seat}"))
            for seat in range(2 + number % 2)
        ]
        players += [Player(connection, shown) for connection in (host, *guests)]
        await host.ask(Create(preset, preset, options={"bot_delay_ms": 0}))
        for guest in guests:
            await guest.ask(Join(preset))
        await host.ask(AddBot())
        await host.ask(Start())
    return players


async def _all_play_on(players):
    before = {player: player.move for player in players}
    await until(
        lambda: all(player.broken or player.move > before[player] + 3 for player in players)
    )
    assert not (broken := [fault for player in players for fault in player.broken]), broken[0]


async def _kill_while_starting(server, seconds):
    command = [*server.process.args, "--port", str(server.port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        await asyncio.sleep(seconds)
        process.kill()


async def survive(kills, seed, folder):
    rng, tally = Random(seed), Counter(kills=kills)
    async with contextlib.AsyncExitStack() as held:
        server = held.enter_context(ServerProcess(folder, "--max-rate", 10**6))
        players = await _seat_players(server, held)
        for _ in range(kills):
            await asyncio.sleep(rng.uniform(0, 0.3))
            server.kill()
            if rng.random() < 0.2:
                await _kill_while_starting(server, rng.uniform(0, 0.4))
                tally["more kills while starting"] += 1
            await until(lambda: not any(player.connection.state.online for player in players))
            await asyncio.to_thread(server.start)
            await _all_play_on(players)
        assert "Traceback" not in server.log()
    hosts = [player for player in players if player.connection.state.room.you == 0]
    tally.update(moves=sum(host.move for host in hosts), games=sum(host.wins for host in hosts))
    return tally


def main():
    parser = parser_for("tests.simulation.kills", __doc__)
    parser.add_argument("--kills", type=int, default=100)
    arguments = parser.parse_args()
    run_seeds(arguments, lambda *run: asyncio.run(survive(arguments.kills, *run)), enough=bool)


if __name__ == "__main__":
    main()
