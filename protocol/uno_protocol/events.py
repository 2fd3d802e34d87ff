"""What just happened at the table. Events are public, and only for narration and bots' memory."""

from collections.abc import Sequence
from typing import Final, Literal, TypeAlias

from msgspec import Struct

from uno_protocol.cards import Card, Color

DrawReason: TypeAlias = Literal["turn", "penalty", "lost_challenge", "bluff", "caught", "roulette"]
SideName: TypeAlias = Literal["light", "dark"]
SIDES: Final[tuple[SideName, ...]] = ("light", "dark")


class _Event(Struct, frozen=True, gc=False, omit_defaults=True):
    @property
    def type(self) -> str:
        """Its name on the wire, by which a bot file tells events apart."""
        return str(self.__struct_config__.tag)


class Dealt(_Event, frozen=True, tag="dealt"):
    first: int
    card: Card | None  # the card turned up, if the opening turns one


class Played(_Event, frozen=True, tag="played"):
    """A card was laid. A set gives one event for each card, in a row and in the order laid."""

    seat: int
    card: Card
    color: Color | None = None  # named for a wild
    jumped: bool = False


class Drew(_Event, frozen=True, tag="drew"):
    """Cards were drawn. For `penalty`, `lost_challenge` and `roulette` the turn is lost too."""

    seat: int
    count: int
    reason: DrawReason
    until: Color | None = None  # the colour that was drawn for
    cards: Sequence[Card] = ()  # of a Roulette, which are drawn face up; in order


class Discarded(_Event, frozen=True, tag="discarded"):
    """These cards went under the Discard All just played."""

    seat: int
    cards: Sequence[Card]


class Named(_Event, frozen=True, tag="named"):
    """A colour that was owed, for a Roulette or after a Flip."""

    seat: int
    color: Color


class Flipped(_Event, frozen=True, tag="flipped"):
    seat: int
    side: SideName
    top: Card


class Passed(_Event, frozen=True, tag="passed"):
    seat: int


class Skipped(_Event, frozen=True, tag="skipped"):
    seat: int


class SkippedAll(_Event, frozen=True, tag="skipped_all"):
    seat: int  # who plays again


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
    returned: bool  # the card went back to the target's hand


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


class KnockedOut(_Event, frozen=True, tag="knocked_out"):
    seat: int
    count: int  # cards held, which go under the draw pile


class Stalled(_Event, frozen=True, tag="stalled"):
    """The round has gone on so long that it ends, and the hands are ranked as they are."""


class TimedOut(_Event, frozen=True, tag="timed_out"):
    seat: int


Event: TypeAlias = (
    Dealt
    | Played
    | Drew
    | Discarded
    | Named
    | Flipped
    | Passed
    | Skipped
    | SkippedAll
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
    | KnockedOut
    | Stalled
    | TimedOut
)
