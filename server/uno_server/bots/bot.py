"""One seat's computer player, for one round."""

from random import Random

from uno_protocol.cards import COLOR_OF, COLORS
from uno_protocol.messages import Hand, Shown, Table
from uno_protocol.requests import Action, CallUno, Draw, Pass, Play
from uno_protocol.settings import Level, Rules


class Bot:
    def __init__(self, level: Level, rules: Rules, rng: Random) -> None:
        self._rng = rng

    def watch(self, table: Table) -> None:
        """Takes every table, in order."""

    def see(self, shown: Shown) -> None:
        """Takes the hand shown after a challenge."""

    def choose(self, hand: Hand, table: Table) -> Action | None:
        """Never None on the bot's own turn."""
        if table.exposed == hand.seat:
            return CallUno(table.move)
        if hand.playable:
            card = self._rng.choice(hand.playable)
            color = None if COLOR_OF[card] else self._rng.choice(COLORS)
            target = self._rng.choice(hand.targets) if card in hand.swaps else None
            return Play(table.move, card, color, target, uno=True)
        if "draw" in hand.actions:
            return Draw(table.move)
        return Pass(table.move) if "pass" in hand.actions else None
