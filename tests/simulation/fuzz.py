"""Mangles messages, in both directions.

The server must log no fault, pass on no control character, keep a file that it can read again,
and leave a game in another room as it was. The client's decoder may raise only `Refusal`.
"""

import contextlib
from collections import Counter
from random import Random

import msgspec

from tests.simulation import choices
from tests.simulation.audit import check_agreement
from tests.simulation.fault_log import FaultLog
from tests.simulation.mutations import mutated_body, mutated_frame
from tests.simulation.seeds import run_for_seconds
from tests.support.world import World, on_turn, simple_move
from uno_client.net.state import State
from uno_protocol.codec import decode_message, encode
from uno_protocol.labels import clean
from uno_protocol.messages import Chat, Refused, Room
from uno_protocol.refusals import Refusal
from uno_protocol.requests import FEATURES, Create, Hello, Join, Leave, Ping, Prove, Rename, Start
from uno_protocol.tournaments import Bell, CreateTournament

_INPUTS_AN_EPISODE = 1000


def _honest_request(rng, client):
    state = client.state
    if client.session.player is None:
        hello = Hello([1], client.name, client.token, features=FEATURES)
        return hello if rng.random() < 0.9 else Prove(b"1234", b"n" * 16)
    if state.tournament and (state.room is None or rng.random() < 0.2):
        gift = choices.gift(rng, state.tournament.ranking, (), None)
        steps = [Start(), Start(), Bell(), Leave(), Join("cup"), Rename("lee", "kim"), gift]
        return rng.choice([*steps, choices.whim(rng, state, None)])
    if state.room is None:
        create = Create(
            "den", rng.choice(["party", "flip", "no_mercy"]), {"hand_size": 2}, {"turn_seconds": 5}
        )
        return rng.choice([create, Join("den", queue=True), Join("den", watch=True), Join("den")])
    if rng.random() < 0.5:
        if state.room.phase != "playing":
            return rng.choice(choices.hosting(rng, state.room, 3))
        if state.hand and (action := choices.move(rng, state)):
            return action
    others = [Leave(), Ping(), Join("den", seat=1), Hello([1], "mei"), Create(leave=True)]
    others += [CreateTournament(room="cup", heat_seconds=10, leave=True), Join("cup", leave=True)]
    others += [choices.gift(rng, state.room.seats, state.room.watchers, None)]
    return rng.choice(others) if rng.random() < 0.2 else choices.whim(rng, state, None)


def _check_heard(client, tally):
    for message in client.heard:
        if isinstance(message, Refused):
            tally[message.code] += 1
            assert message.message.isprintable(), message
        elif isinstance(message, Chat):
            assert message.text == clean(message.text), message
        elif isinstance(message, Room):
            labels = [message.room, *(seat.name for seat in message.seats)]
            assert all(label and label == clean(label) for label in labels), message


def _fuzz_the_client(rng, messages):
    state = State()
    for message in messages:
        with contextlib.suppress(Refusal):
            if decoded := decode_message(mutated_body(rng, encode(message))):
                state.absorb(decoded, 0)


def _attack(rng, world, client, tally):
    if client.transport.ended or rng.random() < 0.01:  # or it is half way through a long frame
        client.drop()
        client.dial()
    frame = encode(_honest_request(rng, client))
    if rng.random() < 0.7:
        frame = mutated_frame(rng, frame)
        tally["mutated requests"] += 1
    cut = rng.randrange(len(frame) + 1)
    client.send(frame[:cut])
    client.send(frame[cut:])
    _check_heard(client, tally)
    _fuzz_the_client(rng, client.heard)
    tally["mutated answers"] += len(client.heard)
    client.heard.clear()
    world.wait(rng.choice([0, 0, 0.1, 1]))


def _places(world):
    return {place.state.key: msgspec.to_builtins(place.state) for place in world.hub.directory}


def episode(seed, folder):
    rng, tally = Random(seed), Counter()
    with FaultLog() as log, contextlib.closing(World(folder, seed)) as world:
        bystanders = world.game("ann", "bo", id=None, options={"private": True, "turn_seconds": 0})
        table = bystanders[0].state.table
        attackers = world.game("mei", "ravi", "kim", bots=1)
        for _ in range(_INPUTS_AN_EPISODE):
            _attack(rng, world, rng.choice(attackers), tally)
            log.raise_first()
        assert bystanders[0].state.table == table
        saved = _places(world)
        world.restart()
        assert _places(world) == saved
        for client in bystanders:
            player = client.connect().session.player
            room = world.hub.directory.place_of(player)
            check_agreement(client.state, player, room and room.state)
        mover = on_turn(bystanders)
        mover.do(simple_move(mover.state))
        log.raise_first()
    return tally


if __name__ == "__main__":
    run_for_seconds("tests.simulation.fuzz", __doc__, episode)
