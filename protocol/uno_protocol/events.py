"""What just happened at the table. Events are public, and only for narration and bots' memory."""

from typing import Literal, TypeAlias

from msgspec import Struct

from uno_protocol.cards import Card, Color

DrawReason: TypeAlias = Literal["turn", "penalty", "lost_challenge", "bluff", "caught"]


class _Event(Struct, frozen=True, gc=False, omit_defaults=True):
    pass


class Dealt(_Event, frozen=True, tag="dealt"):
    first: int
    card: Card | None  # the card turned up, if the opening turns one


class Played(_Event, frozen=True, tag="played"):
    """A set gives one for each of its cards, in a row and in the order laid."""

    seat: int
    card: Card
    color: Color | None = None  # named for a wild
    jumped: bool = False


class Drew(_Event, frozen=True, tag="drew"):
    """`penalty` and `lost_challenge` also cost the turn."""

    seat: int
    count: int
    reason: DrawReason


class Passed(_Event, frozen=True, tag="passed"):
    seat: int


class Skipped(_Event, frozen=True, tag="skipped"):
    seat: int


class Reversed(_Event, frozen=True, tag="reversed"):
    direction: int


class Deflected(_Event, frozen=True, tag="deflected"):
    """The Skip or Reverse just played has sent the penalty on."""

    seat: int
    target: int
    count: int


class Challenged(_Event, frozen=True, tag="challenged"):
    seat: int
    target: int
    bluff: bool
    returned: bool  # the +4 went back to the target's hand


class Called(_Event, frozen=True, tag="called"):
    seat: int


class Caught(_Event, frozen=True, tag="caught"):
    seat: int
    by: int


class Swapped(_Event, frozen=True, tag="swapped"):
    seat: int
    target: int


class Rotated(_Event, frozen=True, tag="rotated"):
    direction: int


class Redealt(_Event, frozen=True, tag="redealt"):
    """A Shuffle Wild mixed all hands."""

    seat: int


class Refilled(_Event, frozen=True, tag="refilled"):
    count: int


class WentOut(_Event, frozen=True, tag="went_out"):
    seat: int
    place: int  # from 1


class TimedOut(_Event, frozen=True, tag="timed_out"):
    seat: int


Event: TypeAlias = (
    Dealt
    | Played
    | Drew
    | Passed
    | Skipped
    | Reversed
    | Deflected
    | Challenged
    | Called
    | Caught
    | Swapped
    | Rotated
    | Redealt
    | Refilled
    | WentOut
    | TimedOut
)
