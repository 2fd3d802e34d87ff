"""Other people's text, made harmless to a terminal and of a width that can be counted."""

import functools
import re

from uno_protocol.labels import clean

# Terminals disagree on how wide these make an emoji: joiners, the keycap, variation selectors
# and skin tones.
_MODIFIERS = re.compile(
    "[\u200c\u200d\u20e3\ufe00-\ufe0f\U000e0100-\U000e01ef\U0001f3fb-\U0001f3ff]"
)
_FLAG_LETTERS = {0x1F1E6 + index: ord("A") + index for index in range(26)}


@functools.lru_cache(1024)  # the same few names are in every frame, and every reading of a line
def safe(text: str) -> str:
    """One line. A flag becomes its two letters, and text of which nothing is left becomes `?`."""
    return clean(_MODIFIERS.sub("", text).translate(_FLAG_LETTERS)) or ("?" if text else "")
