"""The promises, checked wherever the server moves, writes or comes back."""

import contextlib
import hashlib
import math
from unittest import mock

from tests.simulation.absence import AbsenceWatch
from tests.simulation.ledger import Ledger, Position
from tests.simulation.scores import ScoreWatch, check_sums
from tests.simulation.secrecy import Eavesdropper
from uno_server import engine
from uno_server.rooms.room import joining
from uno_server.rooms.room.state import unpack

_TIMER_SLACK_SECONDS = 0.005
_SLOWEST_BOT_SECONDS = 30  # the longest delay, begun again after a call or a catch


class Audit:
    def __init__(self, simulation):
        self._simulation = simulation
        self.ledger = Ledger()
        self.digest = hashlib.blake2b(digest_size=8)
        self.types_sent = set()
        self._listeners = {}
        self._scores = ScoreWatch()
        self.sender = None
        self._turn_ends_at = math.inf  # as last announced
        self._compared_at = self._bots_turn = None
        self._bots_turn_since = 0.0
        self._games_shown = set()

    def restarted(self):
        self.ledger.rewind_to(self._simulation.server.room)
        self._scores.forget()

    @contextlib.contextmanager
    def watching(self):
        deal, apply, give_seat = engine.deal, engine.apply, joining.give_seat

        def watched_deal(*arguments):
            round, events = deal(*arguments)
            seats = self._simulation.server.room.seats.taken
            self.ledger.dealt(round, [seat.owner for seat in seats])
            return round, events

        def watched_apply(round, seat, action):
            self._check_mover(round, seat)
            events = apply(round, seat, action)
            self.ledger.applied(round, seat, action, events)
            return events

        def watched_gift(room, owner, taker, *arguments):
            self.ledger.given(owner.id, taker.id)
            self._scores.forget()
            give_seat(room, owner, taker, *arguments)

        with (
            mock.patch.object(joining, "give_seat", watched_gift),
            AbsenceWatch(self._simulation).watching(),
            mock.patch.multiple(engine, deal=watched_deal, apply=watched_apply),
            self._scores.watching(),
        ):
            yield

    @contextlib.contextmanager
    def request_on(self, wire, sign_of_life):
        paused, self.sender = wire.server.hub.outbox.paused, wire.session.player
        try:
            with self._scores.across_request(wire.server):
                yield
        finally:
            self.sender = None
        player, room = wire.session.player, wire.server.room
        seat = room.seats.number_of(player.id) if player and room else None
        if sign_of_life and not paused and seat is not None:
            assert player.link is wire.session, "an old connection ejected the new one"
            assert not room.seats.taken[seat].away, "a bot keeps a seat from its owner"

    def _check_mover(self, round, number):
        server = self._simulation.server
        seat = server.room.seats.taken[number]
        assert server.room.match.paused_by is None, "a move in a paused game"
        if self.sender:
            assert self.sender.id == seat.owner and not seat.bot, "someone moved for another"
            return
        assert any(server.room.seats.present()), "the game went on with every person away"
        if not (seat.bot or seat.away):
            # What a commit is still holding back may have announced another time.
            link = server.room.seats.present()[0].link
            told = not server.hub.outbox.held_for(link)
            early = self._turn_ends_at - self._simulation.clock.now - server.disk.seconds * 2
            assert number == round.turn and not (told and early > _TIMER_SLACK_SECONDS), (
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
                # One who left just before a deal may be written to after those who were dealt in.
                if kind == "table" or message["phase"] == "playing":
                    self._turn_ends_at = math.inf if left is None else now + left / 1000
                # The restarts test every move; the file is read for one in eight, as that is slow.
                if now != self._compared_at and (kind == "room" or message["move"] % 8 == 0):
                    self._compared_at = now
                    _check_saved(wire.server, message.get("move", 0))
            elif kind == "result" and message["final"]:
                self._games_shown.add(repr(message["hands"]))  # it is sent again if it changes
            elif kind in ("lobby", "standings") and (room := wire.server.room):
                listed = room.setup.options.private and room.id in repr(message)
                assert not listed, "a secret room id was listed"

    def check_each_second(self):
        """Bots keep pace. In a storm, the next fault would soon wake a room that had dozed off."""
        server, now, turn = self._simulation.server, self._simulation.clock.now, None
        room = server.room
        running = server.alive and not server.hub.outbox.paused
        if running and room and room.match.turn is not None and room.match.paused_by is None:
            waits = room.person_on_turn() or not any(room.seats.present())
            turn = None if waits else room.match.move
        if turn is None or turn != self._bots_turn:
            self._bots_turn, self._bots_turn_since = turn, now
        assert now - self._bots_turn_since < _SLOWEST_BOT_SECONDS, "a bot is stuck"

    def check_games_recorded(self, games):
        rounds = sum(move.positions[-1].over for move in self.ledger.moves[1:])
        assert len(self._games_shown) <= games <= rounds, "a game was lost, or counted twice"


def _check_saved(server, move):
    """The file holds that move, and all that the server knows if nothing has happened since."""
    saved = [unpack(room, round, id) for _, room, round in server.store.load()]
    assert saved[0].match.move >= move, "shown, but not saved"
    if not server.store.has_changes:
        kept, live = (
            (s, s.match.round and Position.of(s.match.round)) for s in (*saved, server.room)
        )
        assert kept == live, "known, but not saved"


def check_agreement(state, player, room):
    """For a client that has received all that was sent to it."""
    seen, inside = state.room, bool(room and player.id in room.seats.players)
    assert inside == bool(seen), "client and server disagree on being in a room"
    if not inside:
        return
    seat, truth, setup = room.seats.number_of(player.id), room.match, room.setup
    assert (seen.room, seen.you, seen.phase, seen.rules, seen.options, seen.paused_by) == (
        room.id, seat, truth.phase, setup.rules, setup.options, truth.paused_by
    ), "client and server disagree on the room"  # fmt: skip
    assert (seen.host, state.result) == (room.seats.number_of(room.host.id), truth.result)
    assert (state.sheet.rows if state.sheet else []) == truth.score_sheet.rows
    assert [(s.name, s.bot, s.away, s.score, s.ready, s.online) for s in seen.seats] == [
        (
            *(s.name, s.bot, s.away, truth.book.score(s), s.ready),
            bool(s.bot or room.seats.players[s.owner].link),
        )
        for s in room.seats.taken
    ], "client and server disagree on the seats"
    check_sums(state)
    watchers = [(w.name, w.queued) for w in seen.watchers]
    assert watchers == ([] if seat is None else [*room.seats.spectators.values()])
    assert (seen.your_name, seen.queued) == (
        room.seats.name_of(player),
        room.seats.is_queued(player),
    )
    round, table = truth.round, state.table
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
    hand = None if seat is None else engine.hand_of(round, seat)
    assert _plain(state.hand) == _plain(hand), "client and server disagree on the hand"


def _plain(hand):
    return hand and (
        hand.seat,
        hand.cards,
        hand.bluff,
        hand.drawn,
        hand.sets,
        hand.takes,
        [*map(list, hand.backs)],
        *map(list, (hand.playable, hand.actions, hand.swaps, hand.targets, hand.no_finish)),
    )
