import itertools
import random

import pytest
from msgspec.structs import replace

from tests.client.text.positions import MOVE, position, room, table
from uno_client.net.connection import LineDown
from uno_client.net.state import State
from uno_client.play.available import Command, Tone, moves
from uno_client.play.controls import Controls
from uno_client.play.draft import Need, held_cards
from uno_protocol.cards import DARK_COLORS
from uno_protocol.messages import Shown, Welcome
from uno_protocol.requests import Draw, NameColor, Play
from uno_protocol.settings import Rules
from uno_server.engine import apply, deal, hand_of, table_of


def controls_for(state):
    sent = []
    return Controls(
        state, lambda request: sent.append(request) or True, itertools.count().__next__
    ), sent


def test_a_tap_on_an_older_table_is_not_sent():
    controls, sent = controls_for(position("R1 R2 R3"))
    controls.play("R1", MOVE - 1)
    controls.do(Command.DRAW, MOVE - 1)
    assert not sent and "The table changed" in controls.complaint
    controls.do(Command.DRAW, MOVE)
    assert sent == [Draw(MOVE)] and not controls.complaint


def test_a_set_whose_lead_is_dropped_is_led_by_another_card_or_ends():
    sets = {"R3": ["B3", "G3"], "G3": ["R3", "B3"]}
    controls, _sent = controls_for(position("R3 B3 G3 Y9", "R3 G3", sets=sets))
    for card in ("R3", "B3", "Y9", "G3", "G3"):
        controls.add(card)
    assert controls.draft.cards == ["R3", "B3", "G3"] and controls.complaint
    controls.drop("R3")
    assert controls.draft.cards == ["G3", "B3"]
    controls.drop("G3")
    assert controls.draft is None


def test_a_card_that_cannot_finish_does_not_join_as_the_last():
    controls, _sent = controls_for(position("RS BS", sets={"RS": ["BS"]}, no_finish=["RS", "BS"]))
    controls.add("RS")
    controls.add("BS")
    assert controls.draft.cards == ["RS"] and "cannot finish" in controls.complaint


def test_the_call_goes_with_a_set_that_leaves_one_card():
    controls, sent = controls_for(position("R3 B3 G9", sets={"R3": ["B3"]}))
    controls.add("R3")
    controls.add("B3")
    controls.do(Command.UNO)
    controls.do(Command.PLAY)
    assert sent == [Play(MOVE, "R3", uno=True, more=("B3",))]


def test_a_half_made_play_ends_when_a_catch_changes_the_hand():
    state = position("WH")
    controls, _sent = controls_for(state)
    controls.play("WH")
    assert controls.draft.need is Need.COLOR
    state.hand = position("WH R1 R2", swaps=["WH"], targets=[1, 2]).hand
    controls.hear(state.table)  # a catch keeps the move's number
    assert controls.draft is None


@pytest.mark.parametrize("seed", range(6))
def test_the_engine_accepts_whatever_is_made_of_the_offers(seed):
    family = {"multi_play": "faces", "last_card": "number", "deflect": True, "seven_zero": True}
    chance, rules = random.Random(seed), Rules(deck="swap", forced_play=seed % 2 == 0, **family)
    round, _events = deal(rules, 3, 0, chance.shuffle)
    for move in range(200):
        seat, hand = round.turn, hand_of(round, round.turn)
        seated = room(*"ABC", you=seat, rules=rules)
        state = State(online=True, room=seated, table=table_of(round, move), hand=hand)
        controls, sent = controls_for(state)
        if not hand.playable:
            controls.do(next(o.command for o in moves(state) if o.tone is Tone.MAIN))
        elif (card := chance.choice(hand.playable)) in hand.sets:
            controls.add(card)
        else:
            controls.play(card)
        while draft := controls.draft:
            if draft.need is Need.COLOR:
                controls.choose_color(controls.likeliest_color)
            elif draft.need is Need.TARGET:
                controls.choose_target(draft.likeliest_target(state.table))
            elif draft.joinable:
                controls.add(chance.choice(draft.joinable))
            else:
                controls.do(Command.PLAY)
        assert len(sent) == 1
        apply(round, seat, sent[0])
        if round.over:
            break


def test_an_owed_colour_is_one_of_the_side_in_play_and_a_roulette_asks_for_none():
    dark = table("W", naming=True, colors=DARK_COLORS)
    controls, sent = controls_for(position("T1 T2 P3", "", on=dark, actions=["name_color"]))
    assert (controls.question, controls.likeliest_color) == ("Which colour?", "T")
    for color in "RV":
        controls.choose_color(color)
    assert sent == [NameColor(MOVE, "V")]
    controls, sent = controls_for(position("WC R1"))
    controls.pick("WC")
    assert sent == [Play(MOVE, "WC")]


def test_a_discard_all_shows_what_goes_with_it_and_can_carry_the_call():
    state = position("RD R1 R1 R2 G9", takes={"RD": ["R1", "R1", "R2"]})
    controls, sent = controls_for(state)
    controls.pick("RD")
    going = [held.card for held in held_cards(state, controls.draft) if held.goes_with]
    assert (going, sent) == (["R1", "R1", "R2"], [])
    controls.do(Command.UNO)
    controls.do(Command.PLAY)
    assert sent == [Play(MOVE, "RD", uno=True)]


def test_a_card_that_cannot_finish_is_marked_only_when_the_hand_is_nearly_out():
    for cards, marked in (("RS R1 R2 R3", False), ("RS R1 R2", True)):
        assert held_cards(position(cards, no_finish=["RS"]))[-1].no_finish is marked


def test_a_shown_hand_does_not_outlast_its_table():
    state, now = State(online=True), position("R1 R2", on=table(turn=1))
    controls, _sent = controls_for(state)
    smaller = replace(now.room, seats=now.room.seats[:-1])  # dealt while the line was down
    shown = Shown(len(smaller.seats), ["R1"], bluff=True)
    for update in (now.room, shown, now.hand, now.table, LineDown(), smaller):
        state.absorb(update, 0)
        controls.hear(update)
    assert controls.shown is None


def test_a_drop_costs_neither_an_early_call_nor_a_shown_hand_which_ends_when_it_is_old():
    state, shown = State(online=True), Shown(1, ["R1"], bluff=True)
    controls, _sent = controls_for(state)

    def hear(*updates):
        for update in updates:
            state.absorb(update, 0)
            controls.hear(update)

    now = position("R1 R2", on=table(turn=1))
    greeting = (Welcome(1, "token", "42"), now.room, shown, now.hand, now.table)
    hear(*greeting)
    controls.do(Command.UNO)
    hear(LineDown(), *greeting)
    assert controls.uno_armed and controls.shown == shown
    hear(table(move=MOVE + 1, turn=0))
    assert controls.shown is None
    hear(LineDown(), *greeting)
    assert controls.shown is None
