"""Reading a whole play: `CARDS [COLOUR] [PLAYER] [uno]`."""

import itertools
from collections.abc import Iterator

from uno_client.text.parse.cards import LONGEST_CARDS, CardWords, TypedPlay, read_cards
from uno_client.text.parse.players import NAMING_LENGTH, name_and_rest, names_by_seat
from uno_client.text.parse.spelling import splits_a_word
from uno_protocol.labels import fold
from uno_protocol.messages import Room

_AFTER_NAME_LENGTH = 16  # a colour, and the call
_MOST_READINGS = 5  # of where the cards end, and a name that could be cards begins


def read_play(typed: str, room: Room, known: CardWords) -> TypedPlay | None:
    """A card that is not in play is read last, so that the player hears what they lack."""
    if len(fold(typed)) > LONGEST_CARDS + NAMING_LENGTH + _AFTER_NAME_LENGTH:
        return None
    whole = read_cards(typed, known)
    if whole and len({card.face for card in whole.cards}) == 1:
        return whole
    # Cards of several faces are no set, and may be a name: `r7 bruno` reads as R7, BR and "uno".
    names = names_by_seat(room)
    for cut, before in itertools.islice(_cards_at_the_start(typed, known), _MOST_READINGS):
        for seat, rest in name_and_rest(typed[cut:].strip(), names):
            play = read_cards(f"{typed[:cut]},{rest}", known)
            if play and len(play.cards) == len(before.cards):
                return play._replace(target=seat)
    return whole or read_cards(typed)


def _cards_at_the_start(typed: str, known: CardWords) -> Iterator[tuple[int, TypedPlay]]:
    """With where they end, the longest first."""
    for cut in range(len(typed) - 1, 0, -1)[: NAMING_LENGTH + _AFTER_NAME_LENGTH]:
        play = None if splits_a_word(typed, cut) else read_cards(typed[:cut], known)
        if play and play.cards[0].face:
            yield cut, play
