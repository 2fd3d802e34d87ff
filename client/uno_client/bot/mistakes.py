"""What a bot file did wrong, in words that a beginner can act on."""

import linecache
from pathlib import Path

from uno_client.bot.process import AVERAGE_MS, MEMORY_MB
from uno_client.bot.turn import BotMove, Turn
from uno_client.bot.worker import TURN_SECONDS, Fault
from uno_client.text.errors import refusal_text
from uno_client.text.i18n import N_, _
from uno_client.text.joining import paragraph
from uno_client.text.safe import safe
from uno_protocol.refusals import Refusal
from uno_protocol.requests import NameColor, Pass, Play

_ADVICE = {
    "syntax": N_("Python cannot read this line: {detail}"),
    "full_width": N_(
        "This line has a full-width space or mark. Type it again with the input method off."
    ),
    "encoding": N_("The file is not in UTF-8. Save it again with that encoding."),
    "no_choose": N_("The file has no function named choose. Start with: def choose(turn):"),
    "raised": N_("It crashed with {detail}"),
    "input": N_("input() has nobody to ask. Decide from what turn holds."),
    "exit": N_("It called exit(). End a turn with return instead."),
    "no_answer": N_("choose returned nothing. Every way through it needs a return."),
    "bad_answer": N_(
        'choose returned {detail}, which is no move. Return a card from turn.playable, or "draw".'
    ),
    "refused": N_('{detail} Return a card from turn.playable, or "draw" if that is empty.'),
    "stuck": N_("It did not finish within {seconds} seconds. Look for a loop that never ends."),
    "slow": N_("It is too slow: a turn may take {ms} ms on average. Do less, or print less."),
    "memory": N_("It used more than {mb} MB of memory. Look for a list that keeps growing."),
    "died": N_("Its process ended in the middle of the run."),
}


def refused(move: BotMove, refusal: Refusal) -> Fault:
    sentence = _("choose returned {answer}, which is not allowed.")
    detail = paragraph([sentence.format(answer=_as_returned(move)), refusal_text(refusal)])
    return Fault("refused", None, detail)


def _as_returned(move: BotMove) -> str:
    match move:
        case Play():
            return " ".join([move.card, *move.more])
        case NameColor():
            return move.color
        case Pass():
            return '"draw"'
    return f'"{move.__struct_config__.tag}"'


def advice(fault: Fault) -> str:
    limits = {"seconds": TURN_SECONDS, "ms": AVERAGE_MS, "mb": MEMORY_MB}
    return _(_ADVICE[fault.kind]).format(detail=safe(fault.detail), **limits)


def same_mistake(fault: Fault) -> tuple[str, int | None, str]:
    """A key that is equal for faults that one report covers."""
    return fault.kind, fault.line, fault.detail.partition(":")[0] if fault.kind == "raised" else ""


def report(path: Path, fault: Fault, choose_line: int | None, turn: Turn | None) -> list[str]:
    """Says where the fault was and what to do, with the code and the turn if they are known."""
    file, line = safe(str(path)), fault.line or (choose_line if turn else None)
    place = _("{file}, line {line}").format(file=file, line=line) if line else file
    lines = [f"{place}: {advice(fault)}"]
    if line:
        lines.append("    " + safe(linecache.getline(str(path), line).strip()[:200]))
    if turn:
        shown = ["hand", "playable", "top", "color"]
        shown += [name for name in ("penalty", "drawn") if getattr(turn, name)]
        lines += [f"    turn.{name} = {getattr(turn, name)!r}" for name in shown]
    return lines
