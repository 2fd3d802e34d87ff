"""A round between bots, with no room or clock: each is told what its seat would be."""

from uno_server.engine import apply, deal, hand_of, table_of, take_shown


class Game:
    def __init__(self, rules, players, rng):
        self.players, self._rng = players, rng
        first = rng.randrange(len(players))
        self.round, events = deal(rules, len(players), first, rng.shuffle)
        self.move = 0
        self.show(events)

    def step(self):
        """Asks everyone, and makes the move of whoever happens to be quickest."""
        wishes = {
            seat: action
            for seat, player in enumerate(self.players)
            if (action := player.choose(hand_of(self.round, seat), self.table))
        }
        assert self.round.turn in wishes
        seat, action = self._rng.choice(list(wishes.items()))
        assert action.move == self.move
        events = apply(self.round, seat, action)
        if shown := take_shown(self.round):
            self.players[seat].see(shown)
        self.show(events)
        return wishes

    def show(self, events):
        self.move += 1
        self.table = table_of(self.round, self.move, events)
        for player in self.players:
            player.watch(self.table)
