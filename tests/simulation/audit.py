"""The promises, checked wherever the server moves, writes or comes back."""

import contextlib
import hashlib
import math
from unittest import mock

from tests.simulation.ledger import Ledger, Position
from tests.simulation.secrecy import Eavesdropper
from uno_server import engine
from uno_server.storage.store import Store

_TIMER_SLACK_SECONDS = 0.005
_SLOWEST_BOT_SECONDS = 30  # the longest delay, begun again after a call or a catch


class Audit:
    def __init__(self, simulation):
        self._simulation = simulation
        self.ledger = Ledger()
        self.digest = hashlib.blake2b(digest_size=8)
        self.types_sent = set()
        self._listeners = {}
        self._sender = None
        self._turn_ends_at = math.inf  # as last announced
        self._compared_at = self._bots_turn = None
        self._bots_turn_since = 0.0
        self._games_shown = set()

    @contextlib.contextmanager
    def watching(self):
        deal, apply = engine.deal, engine.apply

        def watched_deal(*arguments):
            round, events = deal(*arguments)
            seats = self._simulation.server.room.state.seats
            self.ledger.dealt(round, [seat.player for seat in seats])
            return round, events

        def watched_apply(round, seat, action):
            self._check_mover(round, seat)
            events = apply(round, seat, action)
            self.ledger.applied(round, seat, action)
            return events

        with mock.patch.multiple(engine, deal=watched_deal, apply=watched_apply):
            yield

    @contextlib.contextmanager
    def request_on(self, wire, sign_of_life):
        paused, self._sender = wire.server.hub.outbox.paused, wire.session.player
        try:
            yield
        finally:
            self._sender = None
        player = wire.session.player
        if sign_of_life and not paused and player and player.seat is not None:
            assert player.link is wire.session, "an old connection ejected the new one"
            assert not player.room.state.seats[player.seat].away, (
                "a bot keeps a seat from its owner"
            )

    def _check_mover(self, round, number):
        room = self._simulation.server.room
        seat = room.state.seats[number]
        if self._sender:
            assert self._sender.id == seat.player, "someone moved for another"
        elif seat.player and not seat.away:
            early = self._turn_ends_at - self._simulation.clock.now
            assert early <= _TIMER_SLACK_SECONDS and number == round.turn, (
                f"a bot or timer moved for someone who is back: seat {number}, {early:.2f} s early"
            )

    def written(self, wire, data):
        self.digest.update(data)
        if wire not in self._listeners:
            self._listeners[wire] = Eavesdropper(self.ledger)
        now = self._simulation.clock.now
        for message in self._listeners[wire].read(data):
            kind = message["type"]
            self.types_sent.add(kind)
            if kind in ("room", "table"):
                left = message["turn_ms"]
                self._turn_ends_at = math.inf if left is None else now + left / 1000
                # The restarts test every move; the file is read for one in eight, as that is slow.
                if now != self._compared_at and (kind == "room" or message["move"] % 8 == 0):
                    self._compared_at = now
                    _check_saved(wire.server)
            elif kind == "result" and message["final"]:
                self._games_shown.add(repr(message))
            elif kind in ("lobby", "standings") and (room := wire.server.room):
                listed = room.state.options.private and room.state.id in repr(message)
                assert not listed, "a secret room id was listed"

    def check_bots_keep_pace(self):
        """Once a second. In a storm, the next fault would soon wake a room that had dozed off."""
        server, now, turn = self._simulation.server, self._simulation.clock.now, None
        room = server.room
        running = server.alive and not server.hub.outbox.paused
        if running and room and room.state.phase == "playing" and room.attended():
            seat = room.state.seats[room.round.turn]
            turn = (room.state.move, room.turn_started) if seat.bot or seat.away else None
        if turn is None or turn != self._bots_turn:
            self._bots_turn, self._bots_turn_since = turn, now
        assert now - self._bots_turn_since < _SLOWEST_BOT_SECONDS, "a bot is stuck"

    def check_games_recorded(self, games):
        rounds = sum(move.positions[-1].over for move in self.ledger.moves[1:])
        assert len(self._games_shown) <= games <= rounds, "a game was lost, or counted twice"


def _check_saved(server):
    room = server.room
    saved = [
        (state, round and Position.of(round)) for _, state, round in Store(server.sql).load(id)
    ]
    live = (room.state, room.round and Position.of(room.round))
    assert saved == [live] and not server.sql.in_transaction, "shown, but not saved"


def check_agreement(state, player):
    """For a client that has received all that was sent to it."""
    room, seen = player.room, state.room
    assert (room is None) == (seen is None), "client and server disagree on being in a room"
    if room is None:
        return
    truth = room.state
    assert (seen.room, seen.you, seen.host, seen.phase, seen.rules, seen.options, state.result) == (
        truth.id, player.seat, truth.host, truth.phase, truth.rules, truth.options, truth.result
    ), "client and server disagree on the room"  # fmt: skip
    assert [(s.name, s.bot, s.away, s.score, s.wins, s.online) for s in seen.seats] == [
        (s.name, s.bot, s.away, s.score, s.wins, not sitter or bool(sitter.link))
        for s, sitter in zip(truth.seats, room.by_seat, strict=True)
    ], "client and server disagree on the seats"
    round, table = room.round, state.table
    if round is None:  # the client may keep a finished round on show
        assert table is None or (
            table.over and table.move == truth.move and len(table.counts) == len(seen.seats)
        ), "client and server disagree on whether there is a round"
        return
    assert table and (table.move, table.turn, table.color, table.counts, table.exposed) == (
        truth.move,
        None if round.over else round.turn,
        round.color,
        [len(hand) for hand in round.hands],
        round.exposed,
    ), "client and server disagree on the table"
    hand = None if player.seat is None else engine.hand_of(round, player.seat)
    assert _plain(state.hand) == _plain(hand), "client and server disagree on the hand"


def _plain(hand):
    return hand and (
        hand.seat,
        hand.cards,
        hand.bluff,
        hand.drawn,
        *map(list, (hand.playable, hand.actions, hand.swaps, hand.targets)),
    )
