"""Reading a whole play: `CARDS [COLOUR] [PLAYER] [uno]`. And what to say to a line that is none."""

import itertools
from collections.abc import Iterator

from uno_client.text.i18n import _
from uno_client.text.parse import vocabulary
from uno_client.text.parse.cards import (
    CARD_WORDS,
    LONGEST_CARDS,
    CardWords,
    TypedPlay,
    read_cards,
    respelt,
)
from uno_client.text.parse.commands import VERBS, parse
from uno_client.text.parse.players import NAMING_LENGTH, name_and_rest, names_by_seat
from uno_client.text.parse.spelling import NearMiss, UnknownWords, nearest, splits_a_word, squash
from uno_client.text.safe import safe
from uno_protocol.labels import fold
from uno_protocol.messages import Room

_QUOTES = "\"'`“”‘’「」『』"
_AFTER_NAME_LENGTH = 16  # a colour, and the call
_MOST_READINGS = 5  # how many places are tried for the end of the cards and the start of a name


def read_play(typed: str, room: Room, known: CardWords) -> TypedPlay | None:
    """Reads cards, and perhaps a player to swap with. Returns None if `typed` is no play.

    As a last resort it reads cards of any deck, so that the player is told what they do not hold.
    """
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
    """Yields each way to read cards from the start, with where they end, the longest first."""
    for cut in range(len(typed) - 1, 0, -1)[: NAMING_LENGTH + _AFTER_NAME_LENGTH]:
        play = None if splits_a_word(typed, cut) else read_cards(typed[:cut], known)
        if play and play.cards[0].face:
            yield cut, play


def unknown_words(typed: str) -> UnknownWords:
    """Returns the error for a line that is no command, with a guess at what was meant if any."""
    quoted = typed.strip(_QUOTES)
    if quoted != typed and (parse(quoted).spoken or read_cards(quoted)):
        return NearMiss(quoted)  # copied from a hint, or only mentioned
    first, *rest = typed[:60].split() or [""]
    word = nearest(squash(first), [*VERBS, *CARD_WORDS])
    if word and word in VERBS and word != squash(first):
        line = " ".join([vocabulary.as_written("verbs", word), *rest])
        if parse(line).spoken:  # "had fun" is no slip for "hand fun", which is no command either
            return NearMiss(line)
    if guess := respelt(typed):
        return NearMiss(guess)
    sentence = _('"{typed}" is no card or command. Try "play red 5", or "help".')
    return UnknownWords(sentence.format(typed=safe(typed[:60])))
