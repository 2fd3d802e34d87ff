"""Cuts what a terminal sends into typed characters, whole escape sequences and pastes.

Textual gives up on a sequence that is slow or unknown, and passes its letters on as keys. Here no
part of a sequence is ever typed, however late it comes, and nothing grows with the input.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

ESC = "\x1b"
MOST_PASTED = 4096

_ESCAPE_SECONDS = 0.1  # after which a lone ESC is the Esc key
_MOST_TYPED_AT_ONCE = 256  # more is a paste, from a terminal that doesn't mark them
_PASTE_GAP_SECONDS = 0.3  # the silence that ends such a paste
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"

_REPLY = r"(?:\]\d|P[\d>!+$=]|_G)"  # how a terminal's answers in words begin
_WHOLE = re.compile(
    r"\x1b(?:\[M...|\[\[[A-E]|\[\d+\$"  # an old mouse report; keys of Linux's console and of rxvt
    r"|\[(?![M\[])[0-?]*[ -/]*[@-~]|O[\d;]*[A-FHMP-Sa-dj-y]"
    rf"|{_REPLY}[^\x03\x07\x1b]*(?:\x07|\x1b\\)"
    r"|[^\x03\x1b\[\]OP_])",  # a key with Alt
    re.DOTALL,
)
_BEGUN = re.compile(
    r"\x1b(?:\[M.{0,2}|\[\[|\[[0-?]*[ -/]*|O[\d;]*"
    rf"|{_REPLY}[^\x03\x07\x1b]*(?:\x1b\Z)?|[\]P_])?",
    re.DOTALL,
)
_LATE_TAIL = re.compile(rf"[\[O]|{_REPLY}")


class Piece(NamedTuple):
    kind: Literal["typed", "escape", "sequence", "paste"]
    text: str = ""


class KeyStream:
    def __init__(self) -> None:
        self._unread = ""  # the beginning of a sequence
        self._heard_at = 0.0
        self._after_escape = False  # the last thing to come was an ESC, taken for the key
        self._paste: str | None = None
        self._bracketed = False

    def feed(self, text: str, now: float) -> Iterator[Piece]:
        if self._after_escape and _LATE_TAIL.match(text):
            text = ESC + text
        text, self._unread = self._unread + text, ""
        self._heard_at, self._after_escape = now, False
        typed, sequences = _WHOLE.subn("", text)
        # A pointer's moves are sequences too, and may pile up behind a stall.
        if self._paste is None and len(typed) + sequences // 2 > _MOST_TYPED_AT_ONCE:
            self._paste = ""
        for piece in self._cut(text):
            if piece.text == _PASTE_START:
                self._paste, self._bracketed = self._paste or "", True
            elif piece.text == _PASTE_END:
                yield from self._end_paste()
            elif self._paste is None:
                yield piece
            elif piece.kind == "typed":
                self._paste = (self._paste + piece.text)[:MOST_PASTED]

    def tick(self, now: float) -> Iterator[Piece]:
        """Yields what silence completes: the Esc key, or a paste that has no end marker."""
        silence = now - self._heard_at
        if self._paste is not None:
            if not self._bracketed and silence >= _PASTE_GAP_SECONDS:
                yield from self._end_paste()
        elif self._unread == ESC and silence >= _ESCAPE_SECONDS:
            self._unread, self._after_escape = "", True
            yield Piece("escape")

    def _cut(self, text: str) -> Iterator[Piece]:
        at = 0
        while at < len(text):
            if whole := _WHOLE.match(text, at):
                yield Piece("sequence", whole[0])
                at = whole.end()
            elif begun := _BEGUN.match(text, at):
                at = begun.end()
                if at == len(text):  # keep only its ends, which are enough to identify it
                    self._unread = begun[0][:-1][:64] + begun[0][-1]
                elif begun[0] == ESC:
                    yield Piece("escape")
            else:
                typed = text[at:].partition(ESC)[0]
                yield Piece("typed", typed)
                at += len(typed)

    def _end_paste(self) -> Iterator[Piece]:
        if self._paste:
            yield Piece("paste", self._paste)
        self._paste, self._bracketed = None, False
