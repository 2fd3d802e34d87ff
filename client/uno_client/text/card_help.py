"""What each card does under a room's rules, in one short line."""

from uno_client.text.i18n import _
from uno_protocol.cards import Card
from uno_protocol.settings import Rules

_SAMPLES = ("R5", "GS", "BR", "Y+2", "W", "W+4", "WS", "WH")
_SEVEN_AND_ZERO = ("G7", "B0")


def card_effect(card: Card, rules: Rules) -> str:
    """Without the card's name. Nothing for a card that only a newer server knows."""
    kind = rules.kinds[card]
    if kind.asks_color:
        return _wild_effect(card, rules)
    if kind.moves_hands == "swap":
        return _("Swap hands with a player you choose.")
    if kind.moves_hands == "rotate":
        return _("Every hand moves on to the next player.")
    if kind.skips and rules.deflect:
        return _("Skips the next player, or sends a penalty on.")
    if kind.skips:
        return _("The next player loses the turn.")
    if kind.reverses and rules.deflect:
        return _("Changes direction, or sends a penalty back.")
    if kind.reverses:
        return _("Changes direction. With two players, it skips.")
    if kind.penalty and rules.stacking != "off":
        return _("The next player draws 2, or stacks.")
    if kind.penalty:
        return _("The next player draws 2 and loses the turn.")
    return _("Goes on the same colour or number.") if kind.name == "number" else ""


def _wild_effect(card: Card, rules: Rules) -> str:
    kind = rules.kinds[card]
    if kind.moves_hands == "swap":
        return _("Name a colour, and swap hands with a player.")
    if kind.moves_hands == "redeal":
        return _("Name a colour; all hands are dealt again.")
    if kind.penalty and rules.stacking not in ("off", "twos"):
        return _("Name a colour; the next player draws 4, or stacks.")
    if kind.penalty:
        return _("Name a colour; the next player draws 4.")
    return _("Goes on any card, and you name the colour.")


def card_help(rules: Rules) -> list[tuple[Card, str]]:
    """One of each kind of card in this room's deck."""
    samples = _SAMPLES + _SEVEN_AND_ZERO if rules.seven_zero else _SAMPLES
    return [(card, card_effect(card, rules)) for card in samples if card in rules.cards.faces]
