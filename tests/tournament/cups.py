"""A tournament on the fake clock, with its organiser and players."""

from tests.support.world import simple_move
from uno_protocol.requests import Join, Start
from uno_protocol.tournaments import CreateTournament

QUICK = {"preset": "numbers", "rules": {"hand_size": 2}, "heat_seconds": 20}


class Cup:
    """The organiser does not play. Players are named p0, p1 and so on."""

    def __init__(self, world, players, *, start=False, address="127.0.0.1", **settings):
        self.world, self._address = world, address
        self.organiser = world.client("teacher", address=address)
        self.organiser.do(CreateTournament(**{"room": "cup", **QUICK, **settings}))
        self.id = self.seen.room
        self.players = []
        for number in range(players):
            self.add(f"p{number}")
        if start:
            self.start()

    @property
    def seen(self):
        return self.organiser.state.tournament

    def add(self, name):
        self.players.append(player := self.world.client(name, address=self._address))
        player.do(Join(self.id))
        return player

    def watch(self):
        projector = self.world.client("projector")
        projector.do(Join(self.id, watch=True))
        return projector

    def start(self):
        self.organiser.do(Start())

    def at_table(self, number):
        return [one for one in self._inside() if one.state.tournament.table == number]

    def row(self, name):
        self.world.wait(0.5)
        return next(row for row in self.seen.ranking if row.name == name)

    def play(self, seconds):
        """Each table that can makes a move every quarter of a second."""
        for _ in range(round(seconds * 4)):
            movers = [one for one in self._inside() if one.state.my_turn]
            for mover in movers:
                mover.send(simple_move(mover.state))
            self.world.wait(0.25)

    def finish_heat(self):
        for _ in range(5000):
            if self.seen.phase != "playing":
                return
            self.play(1)
        raise AssertionError("the heat never ended")

    def play_heat(self):
        self.start()
        self.finish_heat()

    def restart(self):
        self.world.restart()
        for client in (self.organiser, *self.players):
            client.connect()

    def _inside(self):
        return [one for one in self.players if one.state.tournament and not one.transport.ended]
