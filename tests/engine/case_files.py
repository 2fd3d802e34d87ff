"""Rule cases: a position, some steps and the outcome, as `[[case]]` tables in TOML.

Seats are A, B, C and so on, and A is first to play. Cards are given as one string, with spaces.
A two-sided card is written light face first, as `R5/T3`; steps and outcomes name the face in play.
"""

import re
import tomllib
from random import Random
from typing import Literal

import msgspec
from msgspec import Struct

from uno_protocol.cards import color_of
from uno_protocol.requests import CallUno, Catch, Challenge, Draw, NameColor, Pass, Play
from uno_protocol.settings import DEFAULT_PRESET, changed, preset_rules
from uno_server.engine import Round
from uno_server.engine.flipping import read_card, turned
from uno_server.engine.opening import open_round

SEATS = "ABCDEFGHIJ"

_PLAIN_ACTIONS = {
    "draw": Draw,
    "pass": Pass,
    "challenge": Challenge,
    "catch": Catch,
    "uno": CallUno,
}
_STEP = re.compile(
    rf"(?P<seat>[A-J]) (?:(?P<verb>{'|'.join(_PLAIN_ACTIONS)})|name (?P<named>[A-Z])|play"
    r"(?P<cards>(?: (?:W|[A-Z]\S+))+)"
    r"(?P<extras>(?: (?:[A-Z]|@[A-Z]|uno))*))(?: ! (?P<code>\w+))?"
)


class Shown(Struct, forbid_unknown_fields=True):
    to: str
    cards: str


class Expect(Struct, forbid_unknown_fields=True):
    """The state after the last step. Only what is given is compared; "" stands for none."""

    hands: list[str] | None = None  # each in any order
    counts: list[int] | None = None
    top: str | None = None
    color: str | None = None
    turn: str | None = None
    direction: int | None = None
    penalty: int | None = None
    exposed: str | None = None
    draw_count: int | None = None
    pile_count: int | None = None
    over: bool | None = None
    out: str | None = None  # in order, as in "CA", without the seat left last
    points: int | None = None
    shown: Shown | None = None  # by the last challenge
    knocked_out: str | None = None  # in order
    naming: bool | None = None
    until: str | None = None
    side: str | None = None
    backs: list[str] | None = None  # each in any order
    draw_back: str | None = None


class Case(Struct, forbid_unknown_fields=True):
    name: str
    hands: list[str]
    steps: list[str] = []  # "A play W+4 B uno", "A play R7 B7 @C", "B pass ! must_play"
    expect: Expect = msgspec.field(default_factory=Expect)
    preset: str = DEFAULT_PRESET
    rules: dict[str, object] = {}  # those that differ from the preset
    pile: str | None = None  # bottom to top; without it the round opens as its rules say
    color: str | None = None  # in force on a wild
    draw: str = ""  # top first
    side: Literal["light", "dark"] = "light"

    def cards(self, text):
        cards = [read_card(card) for card in text.split()]
        return turned(cards) if self.side == "dark" else cards

    def position(self):
        rules = changed(preset_rules(self.preset), self.rules)
        hands = [self.cards(hand) for hand in self.hands]
        round = Round(rules, Random(0).shuffle, hands, self.cards(self.draw)[::-1])
        round.side = int(self.side == "dark")
        if self.pile is None:
            open_round(round)
        elif self.pile:
            round.pile = self.cards(self.pile)
            round.color = color_of(round.pile[-1]) or self.color or None
        return round


class _File(Struct, forbid_unknown_fields=True):
    case: list[Case] = []


def load_cases(folder):
    """Each case, with the name of its file."""
    cases = []
    for path in sorted(folder.glob("*.toml")):
        try:
            file = msgspec.convert(tomllib.loads(path.read_text("utf-8")), _File)
        except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
            raise ValueError(f"{path}: {error}") from None
        cases += [(path.stem, case) for case in file.case]
    if not cases:
        raise ValueError(f"{folder} holds no cases")
    return cases


def parse_step(text):
    """The seat, its action, and the code of the refusal if one is due."""
    step = _STEP.fullmatch(" ".join(text.split()))
    if not step:
        raise ValueError(f"not a step: {text!r}")
    if step["verb"]:
        action = _PLAIN_ACTIONS[step["verb"]](0)
    elif step["named"]:
        action = NameColor(0, step["named"])
    else:
        extras = step["extras"].split()
        color = next((word for word in extras if len(word) == 1), None)
        target = next((ord(word[1]) - ord("A") for word in extras if word[0] == "@"), None)
        card, *more = step["cards"].split()
        action = Play(0, card, color, target, "uno" in extras, tuple(more))
    return SEATS.index(step["seat"]), action, step["code"]
