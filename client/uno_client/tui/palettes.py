"""The colours of every screen. Suits are keyed by a card's first letter."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

SUITS = "RYGBPTOVW"  # the usual four, those of Flip's dark side, and the wilds


@dataclass(frozen=True, eq=False)
class Palette:
    name: str
    dark: bool
    background: str
    surface: str
    panel: str
    text: str
    muted: str
    accent: str
    good: str
    danger: str
    paper: str  # the white of a card
    suits: Mapping[str, str]  # a card's fill
    inks: Mapping[str, str]  # what is printed on that fill
    tints: Mapping[str, str]  # the suit as text on the background
    players: Sequence[str]  # by `Seat.tint`: as text, or as a fill under the background's colour
    washes: bool = True  # whether a faint tint of a suit can be shown
    sixteen: bool = False  # it has only the terminal's own sixteen colours

    def player(self, tint: int) -> str:
        return self.players[tint % len(self.players)]


def _by_suit(colors: str) -> dict[str, str]:
    return dict(zip(SUITS, _hexes(colors), strict=True))


def _hexes(colors: str) -> list[str]:
    return [f"#{color}" for color in colors.split()]


DARK = Palette(
    name="dark",
    dark=True,
    background="#10141f",
    surface="#1a2030",
    panel="#283149",
    text="#e8ebf4",
    muted="#8d97b0",
    accent="#ffcf4a",
    good="#56d98a",
    danger="#ff6b6b",
    paper="#ffffff",
    suits=_by_suit("e0313a ffc91f 1c9a4b 2272e8 ff6fb5 08878f ff8a1f 8038d8 37324d"),
    inks=_by_suit("ffffff 241a00 ffffff ffffff 2b0016 ffffff 2b1300 ffffff ffffff"),
    tints=_by_suit("ff7074 ffd44d 4fd685 6aa9ff ff8fc7 3fd6d6 ffa14d b88aff d5d0e8"),
    players=_hexes("5fd7ff ff87c3 afe35f ffa65c b79cff 4fe0c0 e8d8a0 87a5ff e887ff ff9d94"),
)
LIGHT = replace(
    DARK,
    name="light",
    dark=False,
    background="#f6f3ec",
    surface="#eae5d9",
    panel="#dad3c2",
    text="#1f2433",
    muted="#5f6678",
    accent="#8f4d00",
    good="#146c38",
    danger="#b81f2a",
    suits={**DARK.suits, "W": "#26223a"},
    tints=_by_suit("b81f2a 7d5c00 146c38 1655b8 b3246b 006b73 a34a00 6a2fc4 4d4866"),
    players=_hexes("00688f b3246b 4a6e00 a34a00 6a3fc4 00705f 6e5a2a 2f49b8 9620a8 a8352b"),
)

# A terminal of 256 colours has fine greys but no dark tints, and would turn the red to salmon.
DARK_256 = replace(
    DARK,
    name="dark-256",
    background="#121212",
    surface="#262626",
    panel="#444444",
    text="#eeeeee",
    muted="#9e9e9e",
    suits=_by_suit("d70000 ffd700 008700 005fd7 ff5faf 008787 ff8700 8700d7 444444"),
    washes=False,
)
LIGHT_256 = replace(
    LIGHT,
    name="light-256",
    background="#ffffff",
    surface="#eeeeee",
    panel="#d0d0d0",
    text="#1c1c1c",
    muted="#626262",
    suits={**DARK_256.suits, "W": "#262626"},
    washes=False,
)

# These are the values that Rich turns into exactly the terminal's own sixteen colours.
DARK_16 = Palette(
    name="dark-16",
    dark=True,
    background="#000000",
    surface="#000000",
    panel="#555555",
    text="#ffffff",
    muted="#aaaaaa",
    accent="#ffff55",
    good="#55ff55",
    danger="#ff5555",
    paper="#ffffff",
    suits=_by_suit("aa0000 ffff55 00aa00 0000aa ff55ff 00aaaa aa5500 5555ff 555555"),
    inks=_by_suit("ffffff 000000 000000 ffffff 000000 000000 000000 ffffff ffffff"),
    tints=_by_suit("ff5555 ffff55 55ff55 5555ff ff55ff 55ffff aa5500 aa00aa ffffff"),
    players=_hexes("55ffff ff55ff 55ff55 ffff55 ff5555 00aaaa ffffff 5555ff 00aa00 aaaaaa"),
    sixteen=True,
)
LIGHT_16 = replace(
    DARK_16,
    name="light-16",
    dark=False,
    background="#ffffff",
    surface="#ffffff",
    panel="#aaaaaa",
    text="#000000",
    muted="#555555",
    accent="#0000aa",
    good="#00aa00",
    danger="#aa0000",
    suits={**DARK_16.suits, "W": "#000000"},
    tints=_by_suit("aa0000 aa5500 00aa00 0000aa ff55ff 00aaaa ff5555 aa00aa 000000"),
    players=_hexes("0000aa aa00aa 00aa00 aa5500 aa0000 00aaaa 000000 5555ff ff55ff 555555"),
)


def color_blind(palette: Palette) -> Palette:
    """Gives the palette suits that differ in lightness as well as hue, after Okabe and Ito."""
    if palette.sixteen:
        green = "#55ffff" if palette.dark else "#00aaaa"
        fills, inks = {"G": "#55ffff"}, {"G": "#000000"}
        tints = {"G": green, "T": "#00aaaa" if palette.dark else "#555555"}
    else:
        green = "#5fd6c0" if palette.dark else "#006e64"
        safe = _hexes("c84a00 f5e94e 5fd6c0 1f4fc4 ffd7ff 005f5f ffaf5f af87ff")
        fills, inks = dict(zip(SUITS, safe, strict=False)), dict.fromkeys("GV", "#000000")
        tints = {"G": green} | ({"P": fills["P"], "T": "#00afaf"} if palette.dark else {})
    players = _hexes(
        "56b4e9 e69f00 f0f0f0 cc79a7 f0e442 2fbf9a 8c8cff f0763a b8e6ff b0b088"
        if palette.dark
        else "0066a3 9c5a00 202020 a03a78 6b6400 00705a 332288 b03a00 4a6070 661100"
    )
    return replace(
        palette,
        name=f"{palette.name}-color-blind",
        players=palette.players if palette.sixteen else players,
        good=green,
        suits={**palette.suits, **fills},
        inks={**palette.inks, **inks},
        tints={**palette.tints, **tints},
    )


def colorless(palette: Palette) -> Palette:
    """Reduces a sixteen-colour palette to its own black, white and greys."""
    text = palette.text
    return replace(
        palette,
        name=f"{palette.name}-colorless",
        accent=text,
        good=text,
        danger=text,
        paper=palette.background,
        suits=dict.fromkeys(SUITS, palette.background),
        inks=dict.fromkeys(SUITS, text),
        tints=dict.fromkeys(SUITS, text),
        players=[text] * 10,
    )


def dark_side(palette: Palette) -> Palette:
    """Tints a dark palette violet, for Flip's dark side."""
    if not palette.sixteen:
        full = palette.washes
        return _lit(
            palette, "1d0733 3a1259 53207a bba3d6" if full else "000000 5f005f 5f0087 d7afd7"
        )
    colorless = palette.accent == palette.text
    return replace(palette, surface=palette.panel if colorless else "#aa00aa")


def merciless(palette: Palette) -> Palette:
    """Tints the palette red, for No Mercy, if the terminal has the shades."""
    if palette.sixteen or not palette.washes:
        return palette
    dark = palette.dark
    return _lit(palette, "130a0b 331013 4a1c20 b39597" if dark else "f8efec f0d5d0 e0bcb6 6e5557")


def _lit(palette: Palette, colors: str) -> Palette:
    background, surface, panel, muted = _hexes(colors)
    return replace(palette, background=background, surface=surface, panel=panel, muted=muted)
