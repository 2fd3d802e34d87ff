"""The deal and the first card."""

from uno_protocol.cards import COLOR_OF, DECKS, DRAW_FOUR, DRAW_TWO, FACE_OF, REVERSE, SKIP
from uno_protocol.events import Dealt, Event
from uno_protocol.refusals import Code, Refusal
from uno_protocol.settings import Rules
from uno_server.engine.action_cards import reverse
from uno_server.engine.round import Round, Shuffle

_FEWEST_UNDEALT = 10


def check_rules(rules: Rules, players: int) -> None:
    """Refuses rules that this many cannot play by."""
    if rules.teams and rules.goal == "places":
        raise Refusal(Code.TEAMS_WITH_PLACES)
    if players < 2:
        raise Refusal(Code.TOO_FEW_PLAYERS)
    if rules.teams and (players < 4 or players % 2):
        raise Refusal(Code.TEAMS_UNEVEN)
    if len(DECKS[rules.deck]) - players * rules.hand_size < _FEWEST_UNDEALT:
        raise Refusal(Code.DECK_TOO_SMALL, count=players, hand_size=rules.hand_size)


def deal(rules: Rules, players: int, first: int, shuffle: Shuffle) -> tuple[Round, list[Event]]:
    check_rules(rules, players)
    deck, size = list(DECKS[rules.deck]), rules.hand_size
    shuffle(deck)
    hands = [deck[seat * size : (seat + 1) * size] for seat in range(players)]
    round = Round(rules, shuffle, hands, deck[players * size :], turn=first)
    return round, open_round(round)


def open_round(round: Round) -> list[Event]:
    if round.rules.opening == "lead":
        return [Dealt(round.turn, None)]
    while (card := round.draw_pile.pop()) == DRAW_FOUR:
        round.draw_pile.insert(0, card)
    round.pile.append(card)
    round.color = COLOR_OF[card]
    round.events.append(Dealt(round.turn, card))
    if FACE_OF[card] == SKIP:
        round.skip()
    elif FACE_OF[card] == REVERSE:
        reverse(round, round.turn)
    elif FACE_OF[card] == DRAW_TWO:
        round.penalty = 2
        round.take_penalty()
    events, round.events = round.events, []
    return events
