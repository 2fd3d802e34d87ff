"""One seat's computer player, for one round. It has no clock: its room sets the pace."""

from random import Random
from typing import Final, NamedTuple

from msgspec.structs import replace

from uno_protocol.cards import Color
from uno_protocol.matching import of_color
from uno_protocol.messages import Hand, Shown, Suggestion, Table
from uno_protocol.requests import Action, CallUno, Catch, Challenge, Draw, NameColor, Pass, Play
from uno_protocol.settings import Level, Rules
from uno_server.bots.judgement import WAIT, Choice, Judge
from uno_server.bots.memory import Memory
from uno_server.bots.reasons import reason_for
from uno_server.bots.view import Laid, View

_NEARLY_OUT = 2
_RUINOUS_TRADE = 2  # cards gained by moving hands, from which drawing one is better
_ASSUMED_BLUFFING = 0.05  # how often a player with a match is taken to prefer their W+4
# What all the draw cards together make players draw. From thinner piles they come straight back
# into hands, and bots that played them whenever they could would never finish.
_THIN_PILES = 32


class Habits(NamedTuple):
    """How often a level does the things that take attention or nerve."""

    calls: float  # says UNO with the play
    notices: float  # takes a chance to catch, to call late or to jump in
    bluffs: float  # risks a bluff on an opponent who is nearly out
    challenges: float  # with no memory of the hand to go by


HABITS: Final[dict[Level, Habits]] = {
    "easy": Habits(calls=0.7, notices=0.35, bluffs=0.1, challenges=0.2),
    "normal": Habits(calls=1, notices=0.75, bluffs=0.2, challenges=0.15),
    "hard": Habits(calls=1, notices=1, bluffs=0.35, challenges=0.15),
}


class Bot:
    __slots__ = ("_habits", "_level", "_memory", "_rng", "_rules")

    def __init__(self, level: Level, rules: Rules, rng: Random) -> None:
        self._level, self._rules, self._rng = level, rules, rng
        self._habits = HABITS[level]
        self._memory = None if level == "easy" else Memory(rules)

    def watch(self, table: Table) -> None:
        """Takes every table, in order, starting anywhere in the round."""
        if self._memory:
            self._memory.watch(table)

    def see(self, shown: Shown) -> None:
        if self._memory:
            self._memory.know(shown.seat, shown.cards)

    def choose(self, hand: Hand, table: Table) -> Action | None:
        """Picks an action, or None if it is not its turn and it waits. Ask once for each table."""
        if table.over or not hand.cards:
            return None
        if self._memory:
            self._memory.look_at(hand, table)
        on_turn = table.turn == hand.seat
        if not (on_turn or hand.playable or table.exposed is not None):
            return None
        view = View(self._rules, hand, table)
        if table.exposed is not None and self._by_chance(self._habits.notices):
            if table.exposed == hand.seat:
                return CallUno(table.move)
            if not view.is_partner(table.exposed):
                return Catch(table.move)
        if on_turn:
            return self._take_turn(view, table.move)
        jumps = [laid for laid in view.plays() if view.gain_from_moving(laid) >= 0]
        if jumps and self._by_chance(self._habits.notices):
            return self._play(view, self._best(view, _choices(view, jumps)), table.move)
        return None

    def move(self, hand: Hand, table: Table) -> Action:
        """Chooses a move on the bot's own turn, and never a call or a catch."""
        action = self.choose(hand, replace(table, exposed=None))
        assert action, "a bot always moves on its turn"
        return action

    def suggest(self, hand: Hand, table: Table) -> Suggestion:
        """Its move on its turn, with the reason. Asking again gives the same answer."""
        self._rng = Random(str((table.move, hand.cards)))
        action, view = self.move(hand, table), View(self._rules, hand, table)
        reason = reason_for(action, view, self._judge(view), _choices(view, list(view.plays())))
        if isinstance(action, Play):
            cards = [action.card, *action.more]
            return Suggestion(table.move, "play", cards, action.color, action.target, reason)
        color = action.color if isinstance(action, NameColor) else None
        return Suggestion(table.move, str(action.__struct_config__.tag), (), color, None, reason)

    def _take_turn(self, view: View, move: int) -> Action:
        hand = view.hand
        if "name_color" in hand.actions:
            return NameColor(move, self._color_to_name(view))
        if choices := _choices(view, self._worth_playing(view)):
            best = self._best(view, [*choices, WAIT] if self._may_wait(view, choices) else choices)
            if best != WAIT:
                return self._play(view, best, move)
        if "challenge" in hand.actions and self._by_chance(self._suspicion(hand)):
            return Challenge(move)
        return Draw(move) if "draw" in hand.actions else Pass(move)

    def _color_to_name(self, view: View) -> Color:
        if not (view.faces_roulette and self._memory):
            return view.longest_color()
        odds = self._memory.odds(view.hand.cards)
        return max(view.colors, key=lambda color: odds.share(of_color(view.deck, color)))

    def _worth_playing(self, view: View) -> list[Laid]:
        plays = list(view.plays())
        urgent = view.counts[view.others[0]] <= _NEARLY_OUT
        bluffs = [laid for laid in plays if view.hand.bluff and view.kinds[laid[0]].can_bluff]
        if bluffs and self._rules.challenges:
            if urgent and self._by_chance(self._habits.bluffs):
                return bluffs
            plays = [laid for laid in plays if laid not in bluffs]
        if view.cards_in_piles < _THIN_PILES and not urgent:
            plays = [laid for laid in plays if not view.kinds[laid[0]].makes_draw] or plays
        if self._level == "easy":
            return plays
        sound = [laid for laid in plays if not view.backfires(laid)]
        plays = sound if sound or view.hand.actions else plays
        if view.hand.actions and not self._rules.draw_to_match:
            return [laid for laid in plays if -view.gain_from_moving(laid) < _RUINOUS_TRADE]
        return plays

    def _may_wait(self, view: View, choices: list[Choice]) -> bool:
        """Hard weighs taking one card against spending a wild that it could finish on."""
        hand = view.hand
        if self._level != "hard" or not hand.actions or view.penalty or hand.no_finish:
            return False
        cheap = not self._rules.draw_to_match and view.cards_in_piles >= _THIN_PILES
        return cheap and all(view.kinds[laid[0]].wild for laid, _color in choices)

    def _play(self, view: View, choice: Choice, move: int) -> Play:
        laid, color = choice
        return Play(
            move,
            laid[0],
            color=color if view.kinds[laid[0]].asks_color else None,
            target=view.swap_target() if laid[0] in view.hand.swaps else None,
            uno=view.left_after(laid) == 1 and self._by_chance(self._habits.calls),
            more=laid[1:],
        )

    def _best(self, view: View, choices: list[Choice]) -> Choice:
        going_out = [(laid, color) for laid, color in choices if laid and not view.left_after(laid)]
        if going_out or len(choices) == 1:
            return (going_out or choices)[0]
        worth = self._judge(view).worth
        self._rng.shuffle(choices)  # so that ties fall at random
        return max(choices, key=lambda choice: worth(*choice))

    def _judge(self, view: View) -> Judge:
        odds = self._memory.odds(view.hand.cards) if self._memory else None
        return Judge(self._level, view, odds)

    def _suspicion(self, hand: Hand) -> float:
        """The chance that the play was a bluff. Challenging just that often is hard to exploit."""
        memory = self._memory if self._level == "hard" else None
        could = memory.could_have_bluffed(hand.cards) if memory else None
        if could is None:
            return self._habits.challenges
        did = could * _ASSUMED_BLUFFING
        return did / (did + 1 - could)

    def _by_chance(self, chance: float) -> bool:
        return self._rng.random() < chance


def _choices(view: View, plays: list[Laid]) -> list[Choice]:
    return [(laid, color) for laid in plays for color in view.colors_after(laid)]


def timeout_move(rules: Rules, hand: Hand, table: Table, rng: Random) -> Action:
    """For a player who ran out of time: a draw, a pass or their longest colour; or else a play."""
    if "name_color" in hand.actions:
        return NameColor(table.move, View(rules, hand, table).longest_color())
    if "draw" in hand.actions or "pass" in hand.actions:
        return Draw(table.move) if "draw" in hand.actions else Pass(table.move)
    return Bot("normal", rules, rng).move(hand, table)
