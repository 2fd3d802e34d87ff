"""The waiting room's seats, laid out like cards.

╭──────host ★2╮╭─────────────╮╭╌╌╌╌╌╌╌╌╌╌╌╌╌╮
│     Mei     ││     Ada     │╎ + add a bot ╎
│     you     ││  Hard bot   │╎             ╎
╰──────120 pts╯╰─────────────╯╰╌╌╌╌╌╌╌╌╌╌╌╌╌╯

A narrow window gets a line for each instead.
"""

from textual.content import Content

from uno_client.text.i18n import _
from uno_client.text.safe import safe
from uno_client.text.settings import level_label
from uno_client.tui.look import Look
from uno_client.tui.widgets.drawing import MUTED, centered, clickable, fit
from uno_protocol.cards import COLORS
from uno_protocol.messages import Room

_NARROWEST = 15
_MOST_IN_A_ROW = 5


def draw_seats(room: Room, look: Look, width: int, large: bool) -> list[Content]:
    """A click gives the seat's number, which for a free seat is past the last."""
    across = min(width // _NARROWEST, _MOST_IN_A_ROW)
    if across < 4:
        return [clickable(_line(room, i, look, width), i) for i in range(len(room.seats))]
    rows = -(-len(room.seats) // across)
    count = max(min(rows * across, room.options.max_players), len(room.seats))
    inner = width // across - 2 - large
    cards = [
        [clickable(line, index) for line in _card(room, index, look, inner, large)]
        for index in range(count)
    ]
    return [
        centered(Content(" " * large).join(parts), width)
        for start in range(0, count, across)
        for parts in zip(*cards[start : start + across], strict=True)
    ]


def _suit(room: Room, index: int) -> str:
    team = room.seats[index].team
    return COLORS[index % len(COLORS)] if team is None else "RB"[team % 2]


def _band(room: Room, index: int, look: Look, words: str, width: int) -> Content:
    suit = _suit(room, index)
    colors = f"bold {look.palette.inks[suit]} on {look.palette.suits[suit]}"
    return centered(Content(safe(words)), width).stylize(
        colors if room.seats[index].online else "$foreground on $panel"
    )


def _roles(room: Room, index: int) -> list[str]:
    seat = room.seats[index]
    roles = [_("you")] * (index == room.you)
    if seat.bot:
        roles.append(_("{level} bot").format(level=level_label(seat.bot)))
    elif not seat.online:
        roles.append(_("offline"))
    return roles


def _tally(room: Room, index: int) -> list[str]:
    seat = room.seats[index]
    tally = [] if seat.team is None else [_("team {number}").format(number=seat.team + 1)]
    if seat.score:
        tally.append(_("{score} pts").format(score=seat.score))
    return tally


def _honours(room: Room, index: int) -> list[str]:
    wins = room.seats[index].wins
    return [_("host")] * (index == room.host) + [f"★{wins}"] * bool(wins)


def _line(room: Room, index: int, look: Look, width: int) -> Content:
    facts = " · ".join(_roles(room, index) + _tally(room, index) + _honours(room, index))
    name = _band(room, index, look, room.seats[index].name, _NARROWEST - 1)
    return name + fit(Content.styled(f" {facts}", MUTED), width - name.cell_length)


def _card(room: Room, index: int, look: Look, inner: int, large: bool) -> list[Content]:
    if index >= len(room.seats):
        offer = index == len(room.seats) and room.you == room.host
        words = _("+ add a bot") if offer else _("free seat")
        blank = [Content(" " * inner)]
        face = [*blank * large, centered(Content.styled(words, MUTED), inner), *blank * (1 + large)]
        return _framed(face, "$panel", "╌╎", "", "")
    name = _band(room, index, look, room.seats[index].name, inner)
    band = [_band(room, index, look, "", inner)] * large
    roles = centered(Content.styled(" · ".join(_roles(room, index)), MUTED), inner)
    tint = look.palette.tints[_suit(room, index)]
    top, bottom = " ".join(_honours(room, index)), " ".join(_tally(room, index))
    return _framed([*band, name, *band, roles], tint, "─│", top, bottom)


def _framed(face: list[Content], color: str, strokes: str, top: str, bottom: str) -> list[Content]:
    inner = face[0].cell_length
    across, side = strokes[0], Content.styled(strokes[1], color)

    def edge(corners: str, words: str) -> Content:
        label = Content.styled(words, "$foreground").truncate(inner, ellipsis=True)
        line = Content(corners[0] + across * (inner - label.cell_length)) + label + corners[1]
        return line.stylize_before(color)

    return [edge("╭╮", top), *(side + line + side for line in face), edge("╰╯", bottom)]
