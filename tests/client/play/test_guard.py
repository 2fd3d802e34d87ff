"""A tap does only what was showing when it was meant."""

import random

import pytest

from tests.client.play.seated import Seated
from tests.client.text.positions import MOVE, position, table
from uno_client.play.available import Command, moves, next_steps
from uno_client.play.controls import Controls
from uno_client.play.draft import Draft, Need
from uno_protocol import events
from uno_protocol.messages import Shown
from uno_protocol.requests import CallUno, Create, Draw, Join, Play


def buttons(player):
    """All that a page would show, by where: what is tapped twice may change in between."""
    state, controls = player.state, player.controls
    offers = moves(state) + next_steps(state)
    pause = Command.RESUME if state.room.paused else Command.PAUSE
    row = [lambda command=offer.command: controls.do(command) for offer in offers]
    if draft := controls.draft:
        row = [controls.cancel, *[lambda: controls.do(Command.PLAY)] * draft.gathering]
    answers = [lambda color=color: controls.choose_color(color) for color in controls.colors]
    if draft and draft.need is Need.TARGET:
        answers = [lambda seat=seat: controls.choose_target(seat) for seat in draft.hand.targets]
    cards = state.hand.playable if state.hand and not state.halted and not answers else ()
    picked = draft.cards if draft else ()
    hand = [lambda c=c: (controls.drop if c in picked else controls.pick)(c) for c in cards]
    return {"row": row, "middle": answers or hand, "menu": [lambda: controls.do(pause)]}


def shown(player):
    draft = player.controls.draft
    return draft and (list(draft.cards), draft.need)


@pytest.mark.parametrize("preset", ["standard", "party", "family", "no_mercy", "flip"])
def test_a_second_tap_on_the_same_spot_does_nothing(world, preset):
    chance, players = random.Random(1), [Seated(world, name) for name in "ABC"]
    players[0].do(Create("den", preset, {"hand_size": 4}, {"turn_seconds": 0}))
    for guest in players[1:]:
        guest.do(Join("den"))
    made = 0
    for _ in range(250):
        world.wait(1)
        player = next((p for p in players if p.state.may_move and chance.random() < 0.8), None)
        player = player or chance.choice(players)
        if not (spots := [(at, i) for at, row in buttons(player).items() for i in range(len(row))]):
            continue
        where, index = chance.choice(spots)
        buttons(player)[where][index]()
        made += len(player.flush())
        world.wait(0.2)
        after_one, beneath = shown(player), buttons(player)[where]
        if index < len(beneath) and beneath[index] != player.controls.cancel:
            beneath[index]()
        # A call of UNO is never held up, as it costs nothing and cannot wait.
        sent = [request for request in player.flush() if not isinstance(request, CallUno)]
        assert (sent, shown(player)) == ([], after_one)
    assert made > 100


class Scene:
    def __init__(self, state):
        self.state, self.sent, self.now = state, [], 0
        self.controls = Controls(state, lambda r: self.sent.append(r) or True, lambda: self.now)

    def move(self, event, *cards, **hints):
        self.state.table = table(move=self.state.table.move + 1, events=[event])
        self.state.hand = position(*cards, **hints).hand
        self.controls.hear(self.state.table)


def test_a_turn_that_arrives_holds_its_new_buttons_but_not_the_cards_or_the_call():
    scene = Scene(position("R1 R2", "", on=table(turn=3), actions=[]))
    scene.move(events.Played(3, "R3"), "R1 R2")
    scene.controls.do(Command.DRAW)
    assert not scene.sent and "The table changed" in scene.controls.complaint
    scene.controls.do(Command.UNO)
    scene.controls.play("R1")
    assert scene.sent == [Play(MOVE + 1, "R1", uno=True)]


@pytest.mark.parametrize("command", [Command.PLAY, Command.PASS])
def test_a_drawn_card_is_neither_played_nor_kept_before_it_can_be_read(command):
    scene = Scene(position("G1", ""))
    scene.move(events.Drew(0, 1, "turn"), "G1 R5", "R5", drawn="R5", actions=["pass"])
    for scene.now, sent in ((0.35, 0), (0.75, 1)):
        scene.controls.do(command)
        assert len(scene.sent) == sent and not scene.controls.complaint


def test_a_challenged_hand_outlasts_quick_moves_until_it_is_read_or_the_player_moves():
    for last_mover, seconds, stays in ((2, 1, True), (2, 5, False), (0, 1, False)):
        scene = Scene(position("R1 R2"))
        scene.controls.hear(Shown(3, ["G1"]))
        scene.move(events.Challenged(0, 3, False, False), "R1 R2")
        scene.move(events.Played(1, "RR"), "R1 R2")  # which brings the turn straight back
        scene.now = seconds
        scene.move(events.Played(last_mover, "R3"), "R1 R2")
        assert bool(scene.controls.shown) == stays


def test_typed_lines_lose_no_move_however_fast_they_come():
    scene = Scene(position("G1", ""))
    scene.controls.do(Command.DRAW)
    scene.move(events.Drew(0, 1, "turn"), "G1 W", "W", drawn="W", actions=["pass"])
    scene.controls.guard.release()
    scene.controls.submit(Draft(scene.state.hand, ["W"], color="G"), uno=True)
    assert scene.sent == [Draw(MOVE), Play(MOVE + 1, "W", "G", uno=True)]
