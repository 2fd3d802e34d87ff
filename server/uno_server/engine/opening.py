"""The deal and the first card."""

from uno_protocol.cards import Card, Kind, color_of
from uno_protocol.decks import Deck
from uno_protocol.events import Dealt, Event
from uno_protocol.refusals import Code, Refusal
from uno_protocol.settings import Rules
from uno_server.engine.action_cards import reverse
from uno_server.engine.flipping import two_sided
from uno_server.engine.round import Round, Shuffle

_FEWEST_UNDEALT = 10


def check_rules(rules: Rules, players: int) -> None:
    """Refuses rules that this many cannot play by."""
    if rules.teams and rules.goal == "places":
        raise Refusal(Code.TEAMS_WITH_PLACES)
    if rules.teams and rules.knockout:
        raise Refusal(Code.TEAMS_WITH_KNOCKOUT)
    if players < 2:
        raise Refusal(Code.TOO_FEW_PLAYERS)
    if rules.teams and (players < 4 or players % 2):
        raise Refusal(Code.TEAMS_UNEVEN)
    if rules.cards.size - players * rules.hand_size < _FEWEST_UNDEALT:
        raise Refusal(Code.DECK_TOO_SMALL, count=players, hand_size=rules.hand_size)


def deal(rules: Rules, players: int, first: int, shuffle: Shuffle) -> tuple[Round, list[Event]]:
    check_rules(rules, players)
    deck, size = _shuffled(rules.cards, shuffle), rules.hand_size
    hands = [deck[seat * size : (seat + 1) * size] for seat in range(players)]
    round = Round(rules, shuffle, hands, deck[players * size :], turn=first)
    return round, open_round(round)


def _shuffled(deck: Deck, shuffle: Shuffle) -> list[Card]:
    """Faces are paired anew at each deal, so that a back says nothing about its front."""
    sides = [list(side.cards) for side in deck.sides]
    for faces in sides:
        shuffle(faces)
    return [*map(two_sided, *sides)] if deck.two_sided else sides[0]


def open_round(round: Round) -> list[Event]:
    card = _turn_up(round)
    round.events.append(Dealt(round.turn, card and str(card)))
    if card:
        round.pile.append(card)
        round.color = color_of(card)
        kind = round.deck.kinds[card]
        if kind.skips:
            round.skip()
        elif kind.reverses:
            reverse(round, round.turn)
        elif kind.penalty:
            round.penalty = kind.penalty
            round.take_penalty()
    events, round.events = round.events, []
    return events


def _turn_up(round: Round) -> Card | None:
    """The opening card. None if the first player leads, by rule or because no card can open."""
    opening = round.rules.opening
    if opening != "lead":
        for _ in range(len(round.draw_pile)):
            card = round.draw_pile.pop()
            kind = round.deck.kinds[card]
            if kind.name == "number" or (opening == "flip" and _can_open(kind)):
                return card
            round.draw_pile.insert(0, card)
    return None


def _can_open(kind: Kind) -> bool:
    """Any card can open but a Flip, or a wild that makes someone draw."""
    return not (kind.flips or (kind.wild and kind.makes_draw))
