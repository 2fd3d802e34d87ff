"""The waiting room's seats, laid out like cards.

╭1─────host ★2╮╭2────────────╮╭╌╌╌╌╌╌╌╌╌╌╌╌╌╮
│     Mei     ││     Ada     │╎ + add a bot ╎
│ you ✓ ready ││  Hard bot   │╎             ╎
╰──────120 pts╯╰─────────────╯╰╌╌╌╌╌╌╌╌╌╌╌╌╌╯

A narrow window gets a line for each instead.
"""

from collections.abc import Mapping
from math import ceil

from rich.cells import cell_len
from textual.content import Content

from uno_client.net.state import State
from uno_client.text.i18n import _
from uno_client.text.safe import safe
from uno_client.text.seats import seat_status
from uno_client.tui.glyphs import Box
from uno_client.tui.look import current_look
from uno_client.tui.widgets.drawing import KEY, MUTED, centered, clickable, dotted, fit
from uno_protocol.messages import Room

SEAT_KEYS = "1234567890"

_NARROWEST = 15
_MOST_IN_A_ROW = 5


def draw_seats(
    state: State, room: Room, said: Mapping[int, str], width: int, *, large: bool, may_add: bool
) -> list[Content]:
    """Draws the seats, each clickable by its index. Free seats follow the taken ones."""
    taken = len(room.seats)
    across = min(width // _NARROWEST, _MOST_IN_A_ROW)
    if across < 4:
        return [clickable(_line(state, room, i, said.get(i), width), i) for i in range(taken)]
    count = max(min(ceil(taken / across) * across, room.options.max_players), taken)
    inner = width // across - 2 - large
    cards = [_card(state, room, index, said.get(index), inner, large) for index in range(taken)]
    cards += [_free(inner, large, may_add and index == taken) for index in range(taken, count)]
    cards = [[clickable(line, index) for line in card] for index, card in enumerate(cards)]
    return [
        centered(Content(" " * large).join(parts), width)
        for start in range(0, count, across)
        for parts in zip(*cards[start : start + across], strict=True)
    ]


def _color(room: Room, index: int) -> str:
    return current_look().palette.player(room.seats[index].tint)


def _band(room: Room, index: int, words: str, width: int) -> Content:
    lit = f"bold $background on {_color(room, index)}"
    band = centered(Content(safe(words)), width)
    return band.stylize(lit if room.seats[index].online else "$foreground on $panel")


def _status(state: State, index: int, said: str | None) -> Content:
    if said:
        return Content.styled(f" {said} ", "bold $background on $foreground")
    facts = {
        fact.id: fact.words for fact in seat_status(state, index, "bot", "you", "offline", "ready")
    }
    ready = facts.pop("ready", "")
    parts = [Content.styled(words, MUTED) for words in facts.values()]
    if ready:  # both words would not fit a seat in every language
        tick = current_look().glyphs.check + ("" if parts else f" {ready}")
        parts.append(Content.styled(tick, "bold $success"))
    return Content(" ").join(parts)


def _team_and_score(state: State, room: Room, index: int) -> list[str]:
    facts = seat_status(state, index, "team", "points")
    return [fact.words for fact in facts if fact.id == "team" or room.seats[index].score]


def _titles(room: Room, index: int) -> list[str]:
    wins = room.seats[index].wins
    return [_("host")] * (index == room.host) + [f"{current_look().glyphs.star}{wins}"] * bool(wins)


def _line(state: State, room: Room, index: int, said: str | None, width: int) -> Content:
    name = Content.styled(safe(room.seats[index].name), f"bold {_color(room, index)}")
    name = fit(name, min(width // 2 - 2, max(cell_len(safe(seat.name)) for seat in room.seats)))
    facts = Content.styled(
        dotted(*_titles(room, index), *_team_and_score(state, room, index)), MUTED
    )
    parts = [Content.styled(SEAT_KEYS[index], KEY), name, _status(state, index, said), facts]
    return fit(Content(" ").join(filter(None, parts)), width)


def _card(
    state: State, room: Room, index: int, said: str | None, inner: int, large: bool
) -> list[Content]:
    band = [_band(room, index, "", inner)] * large
    name = _band(room, index, room.seats[index].name, inner)
    face = [*band, name, *band, centered(_status(state, index, said), inner)]
    facts = _team_and_score(state, room, index)
    top, bottom = " ".join(_titles(room, index)), " ".join(facts)
    if cell_len(bottom) > inner:  # the score goes without its unit
        bottom = f"{facts[0]} {room.seats[index].score}"
    box = current_look().glyphs.box
    return _framed(face, _color(room, index), box, SEAT_KEYS[index], top, bottom)


def _free(inner: int, large: bool, offered: bool) -> list[Content]:
    words = Content.styled(_("+ add a bot") if offered else _("free seat"), MUTED)
    blank = [Content(" " * inner)]
    face = [*blank * large, centered(words, inner), *blank * (1 + large)]
    return _framed(face, "$panel", current_look().glyphs.dashed_box)


def _framed(
    face: list[Content], color: str, box: Box, key: str = "", top: str = "", bottom: str = ""
) -> list[Content]:
    inner, side = face[0].cell_length, Content.styled(box.upright, color)

    def edge(left: str, key: str, words: str, right: str) -> Content:
        label = Content.styled(words, "$foreground").truncate(inner - len(key))
        stroke = box.across * (inner - len(key) - label.cell_length)
        return Content.assemble(left, (key, KEY), stroke, label, right).stylize_before(color)

    sides = (side + line + side for line in face)
    upper = edge(box.top_left, key, top, box.top_right)
    return [upper, *sides, edge(box.bottom_left, "", bottom, box.bottom_right)]
