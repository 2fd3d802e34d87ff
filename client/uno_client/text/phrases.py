"""The quick phrases. They travel as ids, so that each player reads them in their own language."""

from typing import get_args

from uno_client.text.i18n import N_, _
from uno_client.text.safe import safe
from uno_protocol.requests import Phrase

PHRASE_WORDS: dict[str, str] = {
    "good_game": N_("Good game!"),
    "well_played": N_("Well played!"),
    "thanks": N_("Thanks!"),
    "sorry": N_("Sorry!"),
    "oops": N_("Oops!"),
    "hurry_up": N_("Hurry up!"),
    "watch_out": N_("Watch out!"),
    "revenge": N_("I'll get you back!"),
}
PHRASES: tuple[Phrase, ...] = get_args(Phrase)


def phrase_text(phrase: str) -> str:
    return _(PHRASE_WORDS[phrase]) if phrase in PHRASE_WORDS else safe(phrase)
