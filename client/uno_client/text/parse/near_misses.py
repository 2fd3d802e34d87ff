"""What to say to a line that is no card and no command."""

from uno_client.text.i18n import _
from uno_client.text.parse.cards import CARD_WORDS, respelt
from uno_client.text.parse.commands import VERBS, parse
from uno_client.text.parse.spelling import NearMiss, UnknownWords, nearest, squash
from uno_client.text.safe import safe


def unknown_words(typed: str) -> UnknownWords:
    first, *rest = typed[:60].split() or [""]
    word = nearest(squash(first), [*VERBS, *CARD_WORDS])
    # "had fun" is no slip for "hand fun", which is no command either.
    if word in VERBS and word != squash(first) and parse(line := " ".join([word, *rest])).spoken:
        return NearMiss(line)
    if guess := respelt(typed):
        return NearMiss(guess)
    sentence = _('"{typed}" is no card or command. Try "play red 5", or "help".')
    return UnknownWords(sentence.format(typed=safe(typed[:60])))
