"""The clients of 0.1.0, which crash or dial for ever at a preset or rule value new to them."""

from msgspec.structs import replace

from uno_protocol import VERSION
from uno_protocol.messages import Refused, Room
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Hello
from uno_protocol.settings import Rules


def is_old(hello: Hello) -> bool:
    return hello.ref == 0 and hello.release is None


def refusal(rules: Rules) -> Refusal | None:
    """For a table that they could not show. On this code they stop, and ask for an update."""
    if rules.deck == "swap" or rules.goal == "rounds":
        return Refusal(Code.UNSUPPORTED_VERSION, versions=f"{VERSION} (0.2.0)")
    return None


def readable(room: Room) -> Room | Refused:
    if why := refusal(room.rules):
        return Refused.of(why)
    if room.preset == "family":
        room = replace(room, preset="standard")  # shown with its changes
    if room.rules.opening == "number":  # to a player, it is a flip that turned up a number
        return replace(room, rules=replace(room.rules, opening="flip"))
    return room
