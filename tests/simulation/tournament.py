"""One seed: a tournament lives through a storm of faults, and then has to reach its podium."""

from msgspec.structs import asdict

from tests.simulation import choices
from tests.simulation.person import Person
from tests.simulation.storm import Storm
from tests.simulation.tournament_audit import TournamentAudit, check_tournament_agreement
from tests.support.random_rules import random_rules
from uno_protocol import requests
from uno_protocol.tournaments import Bell, CreateTournament, overtime_seconds

_BREAK_SECONDS = 200  # for sleepers to return, and for an idle organiser's role to be taken


class TournamentSimulation(Storm):
    def __init__(self, seed, folder, faults=True):
        super().__init__(seed, folder, faults)
        rng, self.audit = self.rng, TournamentAudit(self)
        roles = ["founder", "spectator", *["player"] * rng.choice([2, 3, 4, 5, 7, 11])]
        names = {"player": ["mei", "ravi", "芽衣", "kim"]}
        self.people = [
            Entrant(self, rng.choice(names.get(role, [role])), role, folder / f"client {number}")
            for number, role in enumerate(roles)
        ]
        for latecomer in self.people[3:]:
            latecomer.offline_until = self.clock.now + rng.choice([0, 0, 0, rng.uniform(0, 90)])
        size = rng.randint(2, 6)
        while (rules := random_rules(rng, size + 1)).teams:
            pass
        self.creation = CreateTournament(
            rules=asdict(rules) | {"hand_size": min(rules.hand_size, 4)},
            options=choices.options(rng, 2) | {"turn_seconds": rng.choice([0, 5, 20])},
            heats=rng.randint(1, 4),
            heat_seconds=rng.choice([10, 30, 60]),
            table_size=size,
        )

    def _finish(self):
        heat = self.creation.heat_seconds + overtime_seconds(self.creation.heat_seconds)
        give_up_at = self.clock.now + self.creation.heats * (heat + _BREAK_SECONDS)
        while not (self.server.room and self.server.room.phase == "over"):
            assert self.clock.now < give_up_at, "the tournament does not end"
            self._second()
        self._settle()
        self._second()
        assert not self.server.store.load(), "a table outlived its heat"
        assert not self.games(), "a table's game is in the standings"
        self.tally.update(games=1, heats=len(self.server.room.scored))


class Entrant(Person):
    """The founder organises, and sometimes plays."""

    def _has_business(self):
        hand = self.state.hand
        return hand and (hand.actions or hand.playable or self.state.table.exposed is not None)

    def _check_agreement(self, player, room):
        check_tournament_agreement(self.state, player, self.wire.server.place)

    def _wishes(self):
        cup, rng, simulation = self.state.tournament, self._rng, self._simulation
        if cup is None:
            if truth := simulation.server.room:
                return [requests.Join(truth.id, watch=self.role == "spectator")]
            return [simulation.creation] * (self.role == "founder")
        if cup.you is None and self.role != "spectator" and not cup.organising:
            return [requests.Join(cup.room)] * (cup.phase != "over")
        if (cup.organising or cup.organiser_idle) and (work := self._organisers_work(cup)):
            return [work]
        if self.state.room and self.state.room.seats[self.state.room.you].away:
            return [requests.Back()]
        action = self.state.hand and not cup.paused and choices.move(rng, self.state)
        return [action] if action else []

    def _organisers_work(self, cup):
        if cup.paused:
            return requests.Pause(False)
        if cup.phase in ("playing", "over") or not self._simulation.wants_a_deal():
            return None
        alone = sum(entrant.online for entrant in cup.entrants) < 2
        return requests.End() if alone and not self._simulation.stormy else requests.Start()

    def whim(self):
        cup, rng = self.state.tournament, self._rng
        names = [row.name for row in cup.ranking if row.name != "founder"] if cup else []
        name = rng.choice([*names, "spectator"])
        # Most are the organiser's, and are refused to anyone else.
        return rng.choice(
            [
                Bell(),
                requests.Pause(True),
                requests.Start(),
                requests.StepAway(),
                requests.Say("good game"),
                requests.Remove(name),
                requests.MakeHost(rng.choice([*names, "founder"])),
                requests.Rename(rng.choice(["mei", "lee"]), before=name),
                requests.Join(cup.room if cup else "den", watch=rng.random() < 0.5),
                requests.Configure(preset=rng.choice(["party", "flip", "no_mercy"])),
                requests.End() if cup and cup.heat and rng.random() < 0.2 else requests.Back(),
                requests.ListRooms(),
            ]
        )

    def gift(self):
        cup = self.state.tournament
        return cup and cup.organising and choices.gift(self._rng, cup.entrants, (), "founder")
