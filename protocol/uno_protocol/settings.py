"""The rules that a table can choose, their presets, and a room's options."""

from collections.abc import Mapping
from typing import Annotated, Final, Literal, TypeAlias, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict

from uno_protocol.cards import Card, Kind
from uno_protocol.decks import Deck, deck_named
from uno_protocol.refusals import Code, Refusal

Level: TypeAlias = Literal["easy", "normal", "hard"]

LOST_CHALLENGE_EXTRA: Final = 2
LEAST_KNOCKOUT: Final = 20
KNOCKED_OUT_POINTS: Final = 250
# A round is stopped once its draw pile has been made anew this often. No Mercy's cards hand out
# more than get played, so with no knock-outs a round of it could go on for ever.
MOST_REFILLS: Final = 300
_DANGER_CARDS: Final = 5


class Rules(Struct, frozen=True):
    """The defaults are the `standard` preset."""

    deck: Literal["numbers", "classic", "shuffle", "swap", "no_mercy", "flip"] = "shuffle"
    hand_size: Annotated[int, Meta(ge=1, le=15)] = 7
    opening: Literal["flip", "lead", "number"] = "flip"
    after_draw: Literal["may_play", "must_play", "turn_ends"] = "may_play"
    draw_four_test: Literal["any_card", "color"] = "any_card"
    draw_four_bluff: Literal["returns", "stays", "refused", "free"] = "returns"
    uno_call: bool = True
    goal: Literal["round", "points", "places", "rounds"] = "round"
    target_points: Annotated[int, Meta(ge=50, le=5000)] = 500
    stacking: Literal["off", "twos", "same", "higher", "any"] = "off"
    draw_to_match: bool = False
    seven_zero: bool = False
    jump_in: bool = False
    teams: bool = False
    multi_play: Literal["off", "identical", "numbers", "faces"] = "off"
    last_card: Literal["any", "no_wild", "number"] = "any"
    deflect: bool = False
    forced_play: bool = False
    catch_penalty: Annotated[int, Meta(ge=1, le=10)] = 2
    scoring: Literal["winner", "own", "exchange"] = "winner"
    rounds: Annotated[int, Meta(ge=2, le=20)] = 5
    knockout: Annotated[int, Meta(ge=0, le=50)] = 0  # 0 for off, or from LEAST_KNOCKOUT

    @property
    def is_match(self) -> bool:
        return self.goal in ("points", "rounds")

    @property
    def lowest_wins(self) -> bool:
        return self.is_match and self.scoring == "own"

    @property
    def challenges(self) -> bool:
        return self.draw_four_bluff in ("returns", "stays")

    @property
    def cards(self) -> Deck:
        return deck_named(self.deck, self.seven_zero)

    @property
    def kinds(self) -> Mapping[Card, Kind]:
        return self.cards.kinds

    @property
    def features(self) -> tuple[str, ...]:
        """The `hello.features` that a client needs to play by these rules."""
        needed = (self.cards.feature, "no_mercy" if self.knockout else None)
        return tuple(dict.fromkeys(filter(None, needed)))

    def near_knockout(self, cards: int) -> bool:
        """Whether a hand of this many is shown as in danger."""
        return 0 < self.knockout <= cards + _DANGER_CARDS

    def team_of(self, seat: int) -> int | None:
        return seat % 2 if self.teams else None


class Options(Struct, frozen=True):
    max_players: Annotated[int, Meta(ge=2, le=10)] = 8
    turn_seconds: Annotated[int, Meta(ge=0, le=3600)] = 60
    bot_delay_ms: Annotated[int, Meta(ge=0, le=10_000)] = 900
    private: bool = False


DEFAULT_PRESET: Final = "standard"
PRESETS: Final = {
    "standard": Rules(),
    "classic": Rules(
        deck="classic", draw_four_test="color", draw_four_bluff="stays", goal="points"
    ),
    "numbers": Rules(
        deck="numbers",
        opening="lead",
        after_draw="turn_ends",
        draw_four_test="color",
        draw_four_bluff="stays",
        uno_call=False,
    ),
    "party": Rules(
        draw_four_test="color",
        draw_four_bluff="free",
        stacking="higher",
        seven_zero=True,
        jump_in=True,
    ),
    "family": Rules(
        opening="number",
        draw_four_test="color",
        draw_four_bluff="free",
        stacking="higher",
        multi_play="faces",
        last_card="number",
    ),
    "no_mercy": Rules(
        deck="no_mercy",
        opening="number",
        after_draw="must_play",
        stacking="higher",
        draw_to_match=True,
        seven_zero=True,
        knockout=25,
    ),
    "flip": Rules(deck="flip", draw_four_test="color", draw_four_bluff="stays"),
}

Settings = TypeVar("Settings", Rules, Options)


def preset_rules(preset: str) -> Rules:
    if preset not in PRESETS:
        raise Refusal(Code.UNKNOWN_PRESET, choices=", ".join(PRESETS))
    return PRESETS[preset]


def changed(base: Settings, changes: Mapping[str, object] | None) -> Settings:
    """`base` with some values replaced, each checked."""
    if not changes:
        return base
    for name in changes:
        # Ignoring a misspelt setting would play a different game than was asked for.
        if name not in base.__struct_fields__:
            raise Refusal(Code.BAD_SETTING, detail=f"there is no setting {name!r:.40}")
    try:
        result = msgspec.convert({**asdict(base), **changes}, type(base))
    except msgspec.ValidationError as error:
        raise Refusal(Code.BAD_SETTING, detail=f"{error!s:.200}") from None
    if isinstance(result, Rules) and 0 < result.knockout < LEAST_KNOCKOUT:
        raise Refusal(Code.BAD_SETTING, detail=f"`knockout` is 0, or at least {LEAST_KNOCKOUT}")
    return result


def differences(base: Settings, other: Settings) -> dict[str, object]:
    """The changes that turn `base` into `other`."""
    return {name: value for name, value in asdict(other).items() if value != getattr(base, name)}
