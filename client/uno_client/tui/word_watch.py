"""Notices when keys spell a word: the player meant to chat, and forgot to press `t` first."""

from textual import events

# The longest gap within a word. A letter that would make a move waits this long for another.
WORD_SECONDS = 0.45
_SLOW_WORD_SECONDS = 2.0  # the same, for a slow typist who has already hit a letter with no meaning


def key_of(event: events.Key) -> str:
    """The key's character, or else its name."""
    return (event.is_printable and event.character) or event.key


class WordWatch:
    def __init__(self) -> None:
        self._typed = ""
        self._stray = False
        self._last = 0.0

    def hear(self, key: str, meaningless: bool, now: float) -> str | None:
        """Returns what was typed, once it is clearly a word. `key` comes from `key_of`."""
        stray = self._stray or (meaningless and key.isalpha() and len(key) == 1)
        if now - self._last > (_SLOW_WORD_SECONDS if stray else WORD_SECONDS):
            self.forget()
        self._last = now
        if len(key) > 1:
            # A repeated letter goes from card to card, and is a word ("gg") only if Enter ends it.
            said = key == "enter" and (len(self._typed.strip()) > 1 or self._stray)
            word = self._typed if said else None
        else:
            self._typed = (self._typed + key).lstrip()
            self._stray |= meaningless and key != " "
            if len(set(self._typed) - {" "}) < 2:
                return None
            word = self._typed
        self.forget()
        return word

    def hear_in_dialog(self, key: str, now: float) -> str | None:
        """Like `hear`, but only continues a word whose first letter has just opened a dialog."""
        begun = self._typed and now - self._last <= WORD_SECONDS
        return self.hear(key, False, now) if begun else None

    def forget(self) -> None:
        self._typed, self._stray = "", False
