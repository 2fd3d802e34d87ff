"""Single decisions. The bot sits at A, and is asked many times over, as some are left to chance."""

from random import Random

import pytest

from tests.engine.case_files import Case, parse_step
from uno_protocol.messages import Shown
from uno_protocol.requests import CallUno, Catch, Challenge, Draw, NameColor, Pass, Play
from uno_server.bots import Bot, timeout_move
from uno_server.engine import apply, hand_of, table_of

DRAW = "Y1 Y2 Y3 Y4 Y6 Y7 Y8 Y9 " * 5
MANY = "G1 G2 G3 G4 G6 G8"

every_level = pytest.mark.parametrize("level", ["easy", "normal", "hard"])
thinking_levels = pytest.mark.parametrize("level", ["normal", "hard"])


def choices(level, hands, steps="", *, first=0, draw=DRAW, pile="R5", shown=None, **rules):
    """All that A does after the steps, with a red 5 on top before them."""
    round = Case("", hands, pile=pile, draw=draw, rules=rules).position()
    round.turn = first
    bots = [Bot(level, round.rules, Random(seed)) for seed in range(40)]
    events = ()
    for step in [*filter(None, steps.split("; ")), None]:
        table = table_of(round, 1, events)
        for bot in bots:
            bot.watch(table)
            if shown and not events:
                bot.see(shown)
        found = {bot.choose(hand_of(round, 0), table) for bot in bots}
        if step:
            events = apply(round, *parse_step(step)[:2])
    return found


def cards(plays):
    return {play.card for play in plays}


@every_level
def test_a_wild_names_the_colour_held(level):
    assert choices(level, ["W B1 B2 B3", MANY]) == {Play(1, "W", "B")}


@thinking_levels
def test_wilds_are_saved(level):
    assert cards(choices(level, ["W W+4 R1 R2 B3", MANY])) == {"R1", "R2"}


@thinking_levels
def test_an_opponent_who_is_nearly_out_is_hit(level):
    assert cards(choices(level, ["R+2 R1 R2 B3", "G1", MANY])) == {"R+2"}


@pytest.mark.parametrize(
    ("level", "calls"), [("easy", {True, False}), ("normal", {True}), ("hard", {True})]
)
def test_only_easy_forgets_to_call(level, calls):
    assert {play.uno for play in choices(level, ["R1 B2", MANY])} == calls


def test_easy_may_remember_its_call_late():
    assert choices("easy", ["R1 B2", MANY], "A play R1") == {CallUno(1), None}


@every_level
def test_an_opponent_is_caught_and_a_partner_spared(level):
    hands = [MANY, "R1 B2", "R2 B3", MANY]
    assert Catch(1) in choices(level, hands, "B play R1", first=1, teams=True)
    assert choices(level, hands, "C play R2", first=2, teams=True) == {None}


@every_level
def test_a_7_takes_the_smallest_hand_that_is_not_a_partners(level):
    hands = ["R7 B1 B2 B3", MANY, "G1", "Y1 Y2"]
    assert choices(level, hands, seven_zero=True) == {Play(1, "R7", target=2)}
    assert choices(level, hands, seven_zero=True, teams=True) == {Play(1, "R7", target=3)}


@thinking_levels
@pytest.mark.parametrize("card", ["R7", "R0"])
def test_a_winning_hand_is_not_traded_away(level, card):
    assert choices(level, [f"{card} B1", MANY], seven_zero=True) == {Draw(1)}
    assert choices(level, ["B1", MANY], "A draw", draw=card, seven_zero=True) == {Pass(1)}


@every_level
def test_a_bot_does_not_jump_in_to_trade_down(level):
    rules = {"seven_zero": True, "jump_in": True}
    assert choices(level, [MANY, f"R0 {MANY}", "R0 B1"], "B play R0", first=1, **rules) == {None}


@every_level
def test_a_penalty_is_passed_on(level):
    found = choices(level, ["B+2 B1 B2", "R+2 " + MANY], "B play R+2", first=1, stacking="twos")
    assert found == {Play(1, "B+2")}


@every_level
def test_a_whole_set_is_laid_with_the_call_that_it_needs(level):
    found = choices(level, ["R3 B3 G3 B1", MANY], multi_play="numbers")
    assert {(play.card, *sorted(play.more)) for play in found} == {("R3", "B3", "G3")}
    assert any(play.uno for play in found)


@thinking_levels
def test_a_set_is_topped_with_the_colour_that_is_left(level):
    found = choices(level, ["R3 B3 G3 B1", MANY], multi_play="numbers")
    assert found == {Play(1, "R3", uno=True, more=("G3", "B3"))}


@every_level
def test_a_set_that_goes_out_is_never_missed(level):
    found = choices(level, ["R7 B7", "G1", MANY], multi_play="faces", seven_zero=True)
    assert {(play.card, play.more) for play in found} == {("R7", ("B7",))}


@every_level
@pytest.mark.parametrize("card", ["RS", "W"])
def test_a_card_that_cannot_finish_is_shed_in_time(level, card):
    assert cards(choices(level, [f"{card} R1", MANY, MANY], last_card="number")) == {card}


@every_level
@pytest.mark.parametrize("card", ["RS", "RR"])
def test_a_penalty_is_deflected(level, card):
    found = choices(level, [f"{card} B1 B2", "R+2 " + MANY], "B play R+2", first=1, deflect=True)
    assert found == {Play(1, card)}


@thinking_levels
@pytest.mark.parametrize(
    ("hands", "card"), [(["G1", f"R+2 {MANY}"], "RS"), ([MANY, "R+2 G1"], "RR")]
)
def test_a_penalty_is_deflected_onto_whoever_is_nearly_out(level, hands, card):
    found = choices(level, ["RS RR B1 B2", *hands], "C play R+2 uno", first=2, deflect=True)
    assert cards(found) == {card}


@thinking_levels
def test_swap_hands_takes_a_much_smaller_hand(level):
    found = choices(level, [f"WH R1 {MANY}", MANY, "B1"], deck="swap")
    assert {(play.card, play.target) for play in found} == {("WH", 2)}


@every_level
def test_under_forced_play_even_a_bad_trade_is_made(level):
    found = choices(level, ["R7 B1", MANY], seven_zero=True, forced_play=True)
    assert cards(found) == {"R7"}


@every_level
def test_a_bluff_is_sometimes_risked_but_only_on_someone_nearly_out(level):
    assert cards(choices(level, ["W+4 R1 B2", "G1"])) == {"W+4", "R1"}
    assert cards(choices(level, ["W+4 R1 B2", MANY])) == {"R1"}


@every_level
def test_a_four_from_an_unknown_hand_is_sometimes_challenged(level):
    found = choices(level, [MANY, "W+4 " + MANY], "B play W+4 G", first=1)
    assert found == {Challenge(1), Draw(1)}


def test_hard_never_challenges_someone_who_has_just_had_to_draw():
    assert choices("hard", [MANY, MANY], "B draw; B play W+4 G", first=1, draw="W+4") == {Draw(1)}


def test_hard_always_challenges_a_hand_it_was_shown_to_hold_a_match():
    shown = Shown(1, ["W+4", "R1", "B2"])
    found = choices("hard", [MANY, "W+4 R1 B2"], "B play W+4 G", first=1, shown=shown)
    assert found == {Challenge(1)}


def test_hard_names_the_colour_that_the_next_player_could_not_follow():
    steps = "B draw; A play G5; B play Y5"
    assert choices("hard", ["G5 W R1 B1", "Y5 B8"], steps, first=1) == {Play(1, "W", "R")}


@pytest.mark.parametrize(("held", "color"), [("B8 B9", "G"), ("G8 G9", "B")])
@pytest.mark.parametrize(
    ("card", "rules"), [("R7", {"seven_zero": True}), ("WH", {"deck": "swap"})]
)
def test_hard_remembers_the_hand_that_it_gave_away(held, color, card, rules):
    hands = [f"{card} {held} R2", "W G1 B1"]
    found = choices("hard", hands, f"A play {card} R; B play R2", **rules)
    assert found == {Play(1, "W", color)}


@pytest.mark.parametrize(("held", "color"), [("B8 B9", "G"), ("G8 G9", "B")])
def test_hard_follows_its_hand_round_the_table(held, color):
    hands = [f"R0 {held} R2", "R3 Y8 Y9", "W G1 B1"]
    found = choices("hard", hands, "A play R0; B play R2; C play R3", seven_zero=True)
    assert found == {Play(1, "W", color)}


def test_hard_draws_to_save_a_wild_unless_the_other_is_nearly_out():
    assert choices("hard", ["W B1 B2 G3 G4 Y6", MANY]) == {Draw(1)}
    assert cards(choices("hard", ["W B1 B2 G3 G4 Y6", "G1"])) == {"W"}
    assert cards(choices("hard", ["W B1 B2 G3 G4 Y6", MANY], draw_to_match=True)) == {"W"}


@thinking_levels
def test_between_two_a_reverse_four_is_played_only_with_a_card_to_pass_it_on(level):
    rules = {"deck": "no_mercy", "stacking": "higher", "first": 1}
    assert choices(level, ["WR+4 B1 B2", f"R+2 {MANY}"], "B play R+2", **rules) == {Draw(1)}
    steps, hands = "B play R+2; A play WR+4 B", ["WR+4 G+4 B2", f"R+2 {MANY}"]
    assert cards(choices(level, hands, steps, **rules)) == {"G+4"}


@every_level
def test_discard_all_is_played_with_the_call_that_it_needs(level):
    found = choices(level, ["RD R1 R2 R3 B1", MANY], deck="no_mercy")
    assert cards(found) == {"RD"} and any(play.uno for play in found)


@thinking_levels
def test_a_roulette_is_answered_with_the_colour_most_likely_to_come(level):
    hands = ["R1 R2 G1 G2 B1 B2", f"WC {MANY}"]
    assert choices(level, hands, "B play WC", first=1, deck="no_mercy") == {NameColor(1, "Y")}


@pytest.mark.parametrize(("held", "color"), [("T", "O"), ("O", "T")])
def test_after_a_flip_hard_remembers_the_backs_that_it_saw(held, color):
    hands = ["RF/P1 B1/W B2/T3 B3/O3", f"G1/V1 G2/{held}7"]
    found = choices(
        "hard", hands, "A play RF; B play V1 uno", pile="R5/V9", draw="Y1/P2", deck="flip"
    )
    assert found == {Play(1, "W", color)}


def test_a_timeout_names_the_longest_colour():
    round = Case("", ["WC G8", "R1 B1 B2"], preset="no_mercy", pile="R5").position()
    apply(round, 0, Play(0, "WC"))
    action = timeout_move(round.rules, hand_of(round, 1), table_of(round, 1), Random(0))
    assert action == NameColor(1, "B")


@pytest.mark.parametrize(
    ("hands", "card", "reason"),
    [
        (["W R1 B3", MANY], "R1", "keeps_wild"),
        (["R1 B3", MANY], "R1", "only_match"),
        (["R1", MANY], "R1", "goes_out"),
        (["R+2 R1 R2 B3", "G1", MANY], "R+2", "hits_leader"),
        (["B1 B2", MANY], None, "no_match"),
    ],
)
def test_a_suggestion_says_why(hands, card, reason):
    round = Case("", hands, pile="R5", draw=DRAW).position()
    said = Bot("hard", round.rules, Random(0)).suggest(hand_of(round, 0), table_of(round, 1))
    assert (list(said.cards), said.reason) == ([card] if card else [], reason)
