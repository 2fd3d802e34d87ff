"""What a play is worth at each level. The bot makes the one that is worth the most.

The weights were fitted to the results of simulated games; tests/bench/tournament.py measures them.
"""

from collections import Counter

from uno_protocol.cards import ACTION_FACES, COLOR_OF, COLORS, FACE_OF, Card, Color
from uno_server.bots.card_sets import CardSet, going_on
from uno_server.bots.memory import Odds
from uno_server.bots.view import DRAW_FACES, View


class Casual:
    """Any card will do, and a wild names the colour most held."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._colors = Counter(map(COLOR_OF.__getitem__, view.hand.cards))

    def worth(self, card: Card, color: Color) -> float:
        return 0 if COLOR_OF[card] else self._colors[color] - max(self._colors[c] for c in COLORS)


class Sensible(Casual):
    """Saves wilds, stays in its long colours, hits whoever is nearly out, and trades up."""

    def worth(self, card: Card, color: Color) -> float:
        view = self._view
        left = len(view.hand.cards) - 1 or 1
        following = self._left_of(color, card)
        worth = 8 * view.cards_shed(card) + 6 * bool(following) + 6 * following / left
        if not COLOR_OF[card]:
            worth -= 11 + 9 / left
        if FACE_OF[card] in DRAW_FACES:
            worth += 4 * view.threat(view.others[0])
        return worth

    def _left_of(self, color: Color | None, played: Card) -> int:
        return self._colors[color] - (COLOR_OF[played] == color)


class Shrewd(Sensible):
    """Also shapes its hand for the finish, and leaves on top what the others seem to lack."""

    def __init__(self, view: View, odds: Odds) -> None:
        super().__init__(view)
        self._odds = odds
        colored = [card for card in view.hand.cards if COLOR_OF[card]]
        self._faces = Counter(FACE_OF[card] for card in colored)
        self._actions = Counter(COLOR_OF[card] for card in colored if FACE_OF[card] in ACTION_FACES)

    def worth(self, card: Card, color: Color) -> float:
        return (
            super().worth(card, color)
            + self._shape_left(card, color)
            + self._lead_left(card, color)
        )

    def _shape_left(self, card: Card, color: Color) -> float:
        """Few colours are soon played out, and pairs, action cards and a wild lead between them."""
        if not COLOR_OF[card]:
            return -5 * (not self._left_of(None, card))
        clears_color = not self._left_of(color, card)
        splits_pair = self._faces[FACE_OF[card]] > 1
        actions_left = self._actions[color] - (FACE_OF[card] in ACTION_FACES)
        if len(self._view.others) > 1:
            return 5 * clears_color
        return 12 * clears_color - 6 * splits_pair - 2.5 * actions_left

    def _lead_left(self, card: Card, color: Color) -> float:
        view, answers = self._view, going_on(card, color)
        follower = view.plays_after(card)
        worth = -55 * self._odds.share(answers)
        if follower == view.hand.seat:
            can_go_on = (
                self._left_of(color, card)
                or self._left_of(None, card)
                or self._faces[FACE_OF[card]] > 1
            )
            return worth - 8 * (not can_go_on)
        worth -= (25 if view.counts[follower] == 1 else 12) * self._danger(follower, answers)
        return worth - 8 * sum(self._danger(s, answers) for s in view.others if s != follower)

    def _danger(self, seat: int, answers: CardSet) -> float:
        return self._view.threat(seat) * self._odds.holds(seat, answers)
