"""The templates, the words and offers that they may call on, and the static files."""

import base64
import functools
import hashlib
import re
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

import jinja2
import segno
from markupsafe import Markup

from uno_client.files.spreadsheet import csv_bytes
from uno_client.net.state import State
from uno_client.play import available, invitation, leaving, people, room_setup
from uno_client.play.available import Offer
from uno_client.play.draft import held_cards
from uno_client.play.moments import Moment, Place
from uno_client.text import (
    card_help,
    cards,
    errors,
    i18n,
    narration,
    prompts,
    reports,
    scores,
    settings,
    tournaments,
)
from uno_client.text.safe import as_typed, safe
from uno_client.text.seats import seat_status, watcher_status
from uno_client.text.suggestions import suggestion_text
from uno_client.web.guest import Guest, PageAddress
from uno_protocol.cards import WILD, Card, color_of, face_of, kind_of
from uno_protocol.messages import Room, Seat, Table
from uno_protocol.settings import PRESETS
from uno_protocol.tournaments import Tournament, points_text

_FOLDER = Path(__file__).parent
_DRAWN_KINDS = re.findall(r'"kind-(\w+)"', (_FOLDER / "templates/card_art.html").read_text("utf-8"))
# A flag, or one character with its accents, skin tone and whatever is joined to it.
_FIRST_SIGN = re.compile(
    "[\U0001f1e6-\U0001f1ff]{2}|.(?:[\u0300-\u036f\u20e3\ufe0f\U0001f3fb-\U0001f3ff]|\u200d.)*"
)
# People's text, between the marks that `safe` puts around it; but not within a tag.
_TYPED = re.compile("\u2068([^\u2068\u2069<>]*)\u2069(?![^<>]*>)")


class StaticFile(NamedTuple):
    kind: str
    text: str


def _static(kind: str, *names: str) -> StaticFile:
    return StaticFile(kind, "".join((_FOLDER / "static" / n).read_text("utf-8") for n in names))


STATIC = {
    "page.css": _static(
        "text/css", "base.css", "cards.css", "table.css", "result.css", "projector.css", "pages.css"
    ),
    "page.js": _static("text/javascript", "table.js", "line.js", "taps.js", "page.js"),
    "icon.svg": _static("image/svg+xml", "icon.svg"),
}
DIGEST = hashlib.sha256(repr(STATIC).encode()).hexdigest()[:8]


def _sides(room: Room, all_on_top: bool = False) -> dict[str, list[int]]:
    """The other seats, clockwise from the player's own at the bottom."""
    count = len(room.seats)
    first, others = (0, count) if room.you is None else (room.you + 1, count - 1)
    seats = [(first + step) % count for step in range(others)]
    side = 0 if all_on_top else (others + 1) // 4
    return {
        "left": seats[:side],
        "top": seats[side : others - side],
        "right": seats[others - side :],
    }


def _by_command(offers: Iterable[Offer]) -> dict[str, Offer]:
    return {offer.command: offer for offer in offers}


def _place(room: Room, where: Place) -> str:
    """The id of the element that a card flies from or to."""
    return where if isinstance(where, str) else "hand" if where == room.you else f"seat{where}"


def _suit(card: Card) -> str:
    return color_of(card) or WILD


class SeatView(NamedTuple):
    """All that another player's seat shows at the table, but for what has just happened to it."""

    seat: Seat
    number: int
    cards: int
    out: str  # takes the count's place once the seat is out of the round
    facts: tuple[str, ...]
    turn: bool
    partner: bool
    danger: bool


def _seat_view(state: State, room: Room, table: Table, index: int) -> SeatView:
    seat = room.seats[index]
    facts = {fact.id: fact.words for fact in seat_status(state, index, drawn=True)}
    place = f"#{table.out.index(index) + 1}" if "place" in facts else ""  # words would not fit
    own_team = None if room.you is None else room.seats[room.you].team
    return SeatView(
        seat,
        index,
        table.counts[index],
        out="✕" if "knocked_out" in facts else place,
        facts=tuple(facts[id] for id in facts if id in ("danger", "offline", "team", "points")),
        turn=table.turn == index,
        partner=own_team is not None and seat.team == own_team,
        danger="danger" in facts,
    )


def _initial(name: str) -> str:
    return found[0].upper() if (found := _FIRST_SIGN.match(name)) else ""


def _speech(text: str) -> Markup:
    """Isolates a chat line, and unlike a name leaves it for the browser to translate."""
    return Markup("<bdi>{}</bdi>").format(text.strip("\u2068\u2069"))


def _isolated(html: str) -> str:
    """Keeps people's text from turning the words around it, and from being translated."""
    marked = _TYPED.sub(r'<bdi translate="no">\1</bdi>', html)
    return marked.replace("\u2068", "").replace("\u2069", "")


@functools.lru_cache(256)
def _qr_code(url: str) -> Markup:
    code = segno.make_qr(url, error="L")
    return Markup(code.svg_inline(border=3, omitsize=True, svgclass="qr", lineclass=None))


def _ranking_file(cup: Tournament) -> str:
    """The CSV as a `data:` address. A link to the door would not know who is asking."""
    content = csv_bytes(tournaments.ranking_rows(cup))
    return "data:text/csv;base64," + base64.b64encode(content).decode()


def _cached(macro: Callable[..., Markup]) -> Callable[..., Markup]:
    """Caches a macro that depends only on its arguments and the language.

    With none cached, a move's page takes over twice as long to draw.
    """

    @functools.lru_cache(2048, typed=True)
    def remembered(_language: str, *given: object, **named: object) -> Markup:
        return macro(*given, **named)

    return lambda *given, **named: remembered(i18n.language(), *given, **named)


_templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(_FOLDER / "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.globals.update(
    {module.__name__.rpartition(".")[2]: module for module in (
        available, card_help, cards, errors, i18n, invitation, leaving,
        narration, people, prompts, room_setup, reports, scores, settings, tournaments,
    )},
    _=i18n._, ngettext=i18n.ngettext, plain=safe,
    held_cards=held_cards, Moment=Moment, by_command=_by_command, initial=_initial,
    color_of=color_of, face_of=face_of, kind_of=kind_of, DRAWN_KINDS=_DRAWN_KINDS, PRESETS=PRESETS,
    seat_status=seat_status, seat_view=_seat_view, suit=_suit, place=_place,
    points_text=points_text, cached=_cached, sides=_sides, qr_code=_qr_code,
    ms_until=lambda deadline: round(1000 * (deadline - time.monotonic())),
    PageAddress=PageAddress, ranking_file=_ranking_file, watcher_status=watcher_status,
    suggestion_text=suggestion_text, digest=DIGEST,
)  # fmt: skip
_templates.filters.update(plain=safe, speech=_speech)


def render(template: str, **values: object) -> str:
    with as_typed():
        return _isolated(_templates.get_template(template).render(values))


def lines_for(guest: Guest) -> list[str]:
    """All that the guest's page holds now. A template is given nothing but the guest's own."""
    screen = vars(_templates.get_template("screen.html").module)["screen"]
    with as_typed():
        html = str(screen(guest))
    return list(filter(None, map(str.strip, _isolated(html).split("\n"))))
