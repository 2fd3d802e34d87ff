"""What a play is worth at each level. The bot makes the one that is worth the most.

The weights were fitted to the results of simulated games; tests/bench/tournament.py measures them.
"""

from collections import Counter

from uno_protocol.cards import ACTION_FACES, COLOR_OF, COLORS, FACE_OF, Color
from uno_protocol.matching import matching
from uno_server.bots.card_sets import CardSet, all_copies
from uno_server.bots.memory import Odds
from uno_server.bots.view import Laid, View


class Casual:
    """Lays all that it can, keeps a card to finish on, and names the colour most held."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._colors = Counter(map(COLOR_OF.__getitem__, view.hand.cards))
        self._finishers = sum(card not in view.hand.no_finish for card in view.hand.cards)

    def worth(self, laid: Laid, color: Color) -> float:
        if not COLOR_OF[laid[0]]:
            return self._colors[color] - max(self._colors[c] for c in COLORS)
        return self._for_shedding(laid)

    def _for_shedding(self, laid: Laid) -> float:
        hand = self._view.hand
        strands = hand.no_finish and laid[0] not in hand.no_finish and len(laid) == self._finishers
        return 12 * (len(laid) - 1) - 40 * bool(strands)


class Sensible(Casual):
    """Saves wilds, stays in its long colours, hits whoever is nearly out, and trades up."""

    def worth(self, laid: Laid, color: Color) -> float:
        view, kind = self._view, self._view.kinds[laid[0]]
        left = view.left_after(laid) or 1
        following = self._left_of(color, laid)
        worth = self._for_shedding(laid) + 8 * view.gain_from_moving(laid)
        worth += 6 * bool(following) + 6 * following / left
        if kind.wild:
            worth -= 11 + 9 / left
        if kind.penalty or view.penalty:
            worth += 4 * view.threat(view.next_after(laid))
        return worth

    def _left_of(self, color: Color | None, laid: Laid) -> int:
        return self._colors[color] - sum(COLOR_OF[card] == color for card in laid)


class Shrewd(Sensible):
    """Also shapes its hand for the finish, and leaves on top what the others seem to lack."""

    def __init__(self, view: View, odds: Odds) -> None:
        super().__init__(view)
        self._odds = odds
        colored = [card for card in view.hand.cards if COLOR_OF[card]]
        self._faces = Counter(FACE_OF[card] for card in colored)
        self._actions = Counter(COLOR_OF[card] for card in colored if FACE_OF[card] in ACTION_FACES)

    def worth(self, laid: Laid, color: Color) -> float:
        return (
            super().worth(laid, color)
            + self._shape_left(laid, color)
            + self._lead_left(laid, color)
        )

    def _shape_left(self, laid: Laid, color: Color) -> float:
        """Few colours are soon played out, and pairs, action cards and a wild lead between them."""
        card = laid[-1]
        if not COLOR_OF[card]:
            return -5 * (not self._left_of(None, laid))
        clears_color = not self._left_of(color, laid)
        splits_pair = self._faces[FACE_OF[card]] > len(laid)
        actions_left = self._actions[color] - (FACE_OF[card] in ACTION_FACES)
        if len(self._view.others) > 1:
            return 5 * clears_color
        return 12 * clears_color - 6 * splits_pair - 2.5 * actions_left

    def _lead_left(self, laid: Laid, color: Color) -> float:
        view, answers = self._view, all_copies(matching(laid[-1], color))
        follower = view.plays_after(laid)
        worth = -55 * self._odds.share(answers)
        if follower == view.hand.seat:
            can_go_on = (
                self._left_of(color, laid)
                or self._left_of(None, laid)
                or self._faces[FACE_OF[laid[0]]] > len(laid)
            )
            return worth - 8 * (not can_go_on)
        worth -= (25 if view.counts[follower] == 1 else 12) * self._danger(follower, answers)
        return worth - 8 * sum(self._danger(s, answers) for s in view.others if s != follower)

    def _danger(self, seat: int, answers: CardSet) -> float:
        return self._view.threat(seat) * self._odds.holds(seat, answers)
