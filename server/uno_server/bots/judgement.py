"""What a play is worth: the sum of its traits, each times the weight that the bot's level gives it.

Hard's weights were fitted to simulated games; `uno-arena hard normal` measures them.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Final, TypeAlias

from uno_protocol.cards import Color, color_of, face_of
from uno_protocol.matching import matching
from uno_protocol.settings import Level
from uno_server.bots.odds import Odds
from uno_server.bots.view import Laid, View, takes_a_turn

Traits: TypeAlias = Iterator[tuple[str, float]]
Choice: TypeAlias = tuple[Laid, Color | None]  # a play, and the colour that it leaves in force
WAIT: Final[Choice] = ((), None)  # no play

# A trait that ends in `_late` is divided by the cards left, so it grows towards the finish.
# fmt: off
_WEIGHTS: dict[str, tuple[float, ...]] = {
    #                      easy  normal  hard  hard, one against one
    "extra_cards":         (12,    12,     0,   -10),
    "takes_along":         (12,    12,    20,    20),
    "gain_from_moving":    ( 0,     8,    20,    14),
    "wild":                ( 0,   -11,   -37,   -32),
    "wild_late":           ( 0,    -9,     8,    21),
    "action_card":         ( 0,     0,    -2,   -15),
    "action_card_late":    ( 0,     0,     6,    22),
    "strands_actions":     ( 0,     0,     0,   -10),
    "penalty_spent":       ( 0,     0,  -1.5,  -2.6),
    "hits_a_threat":       ( 0,     4,    26,    27),
    "knocks_out":          ( 0,    20,    40,    80),
    "spends_an_answer":    ( 0,     0,    -6,   -11),
    "hands_over_a_match":  ( 0,     0,    -9,   -23),
    "names_a_short_color": (-1,     0,     0,     0),
    "color_unknown":       ( 0,     0,   -30,   -40),
    "leaves_no_finisher":  (-40,  -40,   -70,   -50),
    "sheds_banned_late":   ( 0,     6,    18,    14),
    "color_goes_on":       ( 0,     6,    14,    16),
    "color_goes_on_late":  ( 0,     6,    14,     4),
    "colors_cleared":      ( 0,     6,     7,    20),
    "colors_cleared_late": ( 0,     0,    15,     6),
    "splits_a_set":        ( 0,     0,   -34,   -28),
    "splits_a_pair":       ( 0,    -2,     0,    -7),
    "keeps_a_twin":        ( 0,     0,     4,    10),
    "cannot_follow_self":  ( 0,     0,    -2,   -21),
    "unseen_matches":      ( 0,   -10,   -51,   -49),
    "next_is_a_danger":    ( 0,     0,   -52,   -42),
    "next_can_go_out":     ( 0,     0,   -19,   -75),
    "others_are_a_danger": ( 0,     0,   -17,     0),
    # Of drawing, or keeping the card drawn, in order to save a wild:
    "waits":               ( 0,     0,   -23,   -10),
    "waits_late":          ( 0,     0,   -52,   -38),
    "waits_under_threat":  ( 0,     0,   -38,   -46),
}
# fmt: on
_COLUMNS: dict[Level, int] = {"easy": 0, "normal": 1, "hard": 2}
_ONE_AGAINST_ONE = 3


class Judge:
    """Weighs the plays of one turn. An easy bot has no `odds`."""

    def __init__(self, level: Level, view: View, odds: Odds | None) -> None:
        self._view, self._odds = view, odds
        self._column = _COLUMNS[level] + (level == "hard" and len(view.others) == 1)
        cards = view.hand.cards
        self._colors = Counter(map(color_of, cards))
        self._most_of_a_color = max(self._colors[color] for color in view.colors)
        self._faces = Counter(map(face_of, cards))
        self._actions = {c for c in cards if color_of(c) and takes_a_turn(view.kinds[c])}
        self._finishers = sum(card not in view.hand.no_finish for card in cards)

    def worth(self, laid: Laid, color: Color | None) -> float:
        """Scores a play that leaves some cards in the hand, and this colour in force."""
        column = self._column
        return sum(_WEIGHTS[trait][column] * amount for trait, amount in self._traits(laid, color))

    def margins(self, better: Choice, worse: Choice) -> dict[str, float]:
        """How much each trait adds to the difference in worth."""
        margins = dict.fromkeys(_WEIGHTS, 0.0)
        for sign, choice in ((1, better), (-1, worse)):
            for trait, amount in self._traits(*choice):
                margins[trait] += sign * _WEIGHTS[trait][self._column] * amount
        return margins

    def _traits(self, laid: Laid, color: Color | None) -> Traits:
        view = self._view
        if not laid:
            yield "waits", 1
            yield "waits_late", 1 / len(view.hand.cards)
            yield "waits_under_threat", view.threat(view.others[0])
            return
        kind, left = view.kinds[laid[0]], view.left_after(laid)
        yield from self._cards_spent(laid, left)
        if color is None:
            yield "color_unknown", 1
            return
        if kind.asks_color:
            yield "names_a_short_color", self._most_of_a_color - self._colors[color]
        if kind.moves_hands:
            yield "gain_from_moving", view.gain_from_moving(laid)
            if view.hands_over_to_next(laid):
                can_follow = self._can_follow(laid, color) or self._left_of(None, laid) > 0
                yield "hands_over_a_match", can_follow / left
        else:
            yield from self._hand_left(laid, color, left)
        if self._odds:
            yield from self._lead_left(laid, color, self._odds)

    def _cards_spent(self, laid: Laid, left: int) -> Traits:
        """Traits of the cards laid. Wilds and action cards are worth most in a run at the end."""
        view, kind = self._view, self._view.kinds[laid[0]]
        yield "extra_cards", len(laid) - 1
        if kind.takes_color:
            yield "takes_along", len(view.shed_by(laid)) - 1
        if kind.wild:
            yield "wild", 1
            yield "wild_late", 1 / left
        elif takes_a_turn(kind):
            yield "action_card", len(laid)
            yield "action_card_late", len(laid) / left
        if kind.makes_draw or view.penalty:
            victim, penalty = view.next_after(laid), kind.penalty * len(laid)
            yield "penalty_spent", penalty
            yield "hits_a_threat", view.threat(victim)
            held = view.counts[victim] + view.penalty + penalty
            yield "knocks_out", 0 < view.rules.knockout <= held
            yield "spends_an_answer", bool(penalty) and view.rules.stacking != "off"

    def _hand_left(self, laid: Laid, color: Color, left: int) -> Traits:
        """Traits of the cards kept. Few colours are soon played out; pairs and wilds link them."""
        view, top = self._view, laid[-1]
        if top in view.hand.no_finish:
            yield "sheds_banned_late", 1 / left
        else:
            yield "leaves_no_finisher", len(laid) == self._finishers
        following = self._left_of(color, laid)
        yield "color_goes_on", following > 0
        yield "color_goes_on_late", following / left
        if view.plays_after(laid) == view.hand.seat:
            yield "cannot_follow_self", not self._can_follow(laid, color)
        if left > 1 and self._column == _ONE_AGAINST_ONE:
            yield "strands_actions", self._stranded_actions(laid)
        if color_of(top):
            cleared = sum(not self._left_of(c, laid) for c in {color_of(card) for card in laid})
            yield "colors_cleared", cleared
            yield "colors_cleared_late", cleared / left
            mates = self._faces[face_of(top)] - len(laid)
            if view.rules.multi_play in ("numbers", "faces"):
                yield "splits_a_set", mates
            else:
                yield "splits_a_pair", mates > 0
            yield (
                "keeps_a_twin",
                view.rules.jump_in and view.hand.cards.count(top) > laid.count(top),
            )

    def _lead_left(self, laid: Laid, color: Color, odds: Odds) -> Traits:
        """Traits of the card left on top: what the others seem to hold that would go on it."""
        view = self._view
        answers = matching(view.deck, laid[-1], color)
        yield "unseen_matches", odds.share(answers)
        follower = view.plays_after(laid)
        if follower == view.hand.seat or view.kinds[laid[0]].moves_hands:
            return
        for seat in view.others:
            chance = odds.holds(seat, answers)
            if seat == follower:
                yield "next_is_a_danger", chance * view.threat(seat)
                yield "next_can_go_out", chance * view.threat(seat) * (view.counts[seat] == 1)
            else:
                yield "others_are_a_danger", chance * view.threat(seat)

    def _stranded_actions(self, laid: Laid) -> int:
        """Action cards left with nothing of their colour or face to play after them."""
        return sum(
            self._left_of(color_of(card), laid) == 1
            and self._faces[face_of(card)] - len(laid) * (face_of(card) == face_of(laid[0])) == 1
            for card in self._actions.difference(laid)
        )

    def _left_of(self, color: Color | None, laid: Laid) -> int:
        return self._colors[color] - [*map(color_of, self._view.shed_by(laid))].count(color)

    def _can_follow(self, laid: Laid, color: Color) -> bool:
        """Whether the rest of the hand has a card, other than a wild, that goes on this play."""
        has_face = self._faces[face_of(laid[0])] > len(laid)
        return bool(has_face or self._left_of(color, laid))
