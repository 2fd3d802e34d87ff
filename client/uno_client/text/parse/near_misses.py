"""What to say to a line that is no card and no command."""

from uno_client.text.i18n import _
from uno_client.text.parse import vocabulary
from uno_client.text.parse.cards import CARD_WORDS, read_cards, respelt
from uno_client.text.parse.commands import VERBS, parse
from uno_client.text.parse.spelling import NearMiss, UnknownWords, nearest, squash
from uno_client.text.safe import safe

_QUOTES = "\"'`“”‘’「」『』"


def unknown_words(typed: str) -> UnknownWords:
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
