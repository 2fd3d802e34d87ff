"""The first screen: play alone, host, or join friends."""

from __future__ import annotations

import contextlib
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.content import Content

from uno_client.errors import BadAddress
from uno_client.net.address import Address, parse_address
from uno_client.text.i18n import _
from uno_client.text.safe import safe
from uno_client.tui import journeys
from uno_client.tui.screens.page import Page, Shortcut
from uno_client.tui.widgets.drawing import MUTED, Drawing, centered, wrap
from uno_client.tui.widgets.logo import logo
from uno_client.tui.widgets.menu import Menu, Row
from uno_protocol.labels import checked_name
from uno_protocol.lan import local_addresses

if TYPE_CHECKING:
    from uno_client.files.kept_seats import KeptSeat
    from uno_client.net.discovery import FoundServer
    from uno_client.tui.navigator import Navigator


def _about(server: FoundServer) -> str:
    return "● " + (
        _("{name}'s game").format(name=safe(server.host)) if server.host else _("nearby")
    )


class Home(Page):
    DEFAULT_CSS = """
    Home #body { align: center middle; max-width: 88; }
    Home #panels { height: auto; margin-top: 1; }
    Home.-wide #panels { layout: horizontal; }
    Home .panel { width: 1fr; height: 9; }
    Home.-narrow #play { height: auto; }
    Home.-wide .panel { padding: 1 1; height: 10; }
    Home #join Menu { max-height: 6; }
    Home #search { padding: 0 0 0 2; }
    """

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self._first_screen = navigator.place is None
        self._play = Menu(id="play")
        self._servers = Menu()
        search = Drawing(self._search, id="search")
        self._join = Vertical(self._servers, search, id="join", classes="panel")
        self._found: list[FoundServer] = []
        self._can_continue = False
        self._seat: KeptSeat | None = None

    def body(self) -> ComposeResult:
        yield Drawing(self._masthead)
        with Container(id="panels"):
            yield self._play.add_class("panel")
            yield self._join

    def on_mount(self) -> None:
        if self._first_screen:  # what that imports would hold up the first frame
            self.set_timer(0.1, self._look_around)
        else:
            self._look_around()

    def _look_around(self) -> None:
        from uno_client.play.solo import can_continue

        self._can_continue = can_continue()
        self._look_for_seat()
        self.run_worker(self._browse)  # type: ignore[arg-type]

    def _look_for_seat(self) -> None:
        unmoved = self._play.cursor == 0
        self._seat = self.navigator.launch.kept_seat()
        self.redraw()
        if unmoved:
            self._play.point(0)

    async def _browse(self) -> None:
        from uno_client.net.discovery import browse

        await browse(self.show_found)

    def show_found(self, found: list[FoundServer]) -> None:
        if self.navigator.servers.hosted:  # that one has a row already, and a seat filed under it
            own = {Address(host) for host in ("127.0.0.1", *local_addresses())}
            found = [server for server in found if server.address not in own]
        self._found = found
        self.redraw()

    def heading(self) -> str:
        return _("Hello, {name}").format(name=safe(self.navigator.launch.name))

    def shortcuts(self) -> list[Shortcut]:
        leave = Shortcut("q", _("quit"), self.app.action_quit)
        return [*super().shortcuts(), leave]

    def redraw(self) -> None:
        self._play.border_title = Content(_("Play"))
        self._play.show(self._play_rows())
        self._join.border_title = Content(_("Join friends"))
        self._servers.show(self._server_rows())
        super().redraw()

    def _play_rows(self) -> list[Row]:
        navigator = self.navigator
        resume = Row(
            _("Continue your game"), partial(journeys.play_solo, navigator, resume=True), key="c"
        )
        host = _("Back to your hosted game") if navigator.servers.hosted else _("Host a game")
        return [
            *([self._row_back_to(self._seat)] if self._seat else []),
            Row(_("Play against bots"), partial(journeys.play_solo, navigator), key="p"),
            *([resume] if self._can_continue else []),
            Row(_("Choose bots and rules"), self._set_up_solo, key="b"),
            Row(host, partial(journeys.host, navigator), key="h"),
            Row(_("Change your name"), self._ask_name, key="n"),
        ]

    def _row_back_to(self, seat: KeptSeat) -> Row:
        label = _("Back to room {room}").format(room=safe(seat.room))
        return Row(label, lambda: journeys.go_back(self.navigator, seat, self._found), key="r")

    def _server_rows(self) -> list[Row]:
        visit = partial(journeys.visit, self.navigator)
        rows = [
            Row(
                safe(one.name),
                partial(visit, one.address, one.name),
                value=_about(one),
                marked=True,
            )
            for one in self._found
        ]
        rows += [
            Row(str(address), partial(visit, address), value=_("recent"))
            for address in self._recent()
        ]
        numbered = [replace(row, key=str(n) if n < 10 else "") for n, row in enumerate(rows, 1)]
        return [*numbered, Row(_("Type an address"), self._ask_address, key="a")]

    def _recent(self) -> list[Address]:
        addresses = []
        for typed in self.navigator.launch.preferences.recent_servers[: journeys.RECENT_SERVERS]:
            with contextlib.suppress(BadAddress):  # the file can be edited by hand
                addresses.append(parse_address(typed))
        return addresses

    def _masthead(self, width: int) -> list[Content]:
        motto = Content.styled(_("Match the pile. Empty your hand."), MUTED)
        cards = logo(self.navigator.look, width, self.roomy)
        return [*cards, Content(), centered(motto, width)]

    def _search(self, width: int) -> list[Content]:
        if self._found:
            return []
        words = _("No games found nearby yet. If this network blocks multicast, type the address.")
        lines = wrap(Content.styled(words, MUTED), width)
        return [Content(), *lines] if len(self._servers.rows) < 3 else lines

    def _set_up_solo(self) -> None:
        from uno_client.tui.screens.solo_setup import SoloSetup

        self.navigator.show(SoloSetup(self.navigator))

    def _ask_name(self) -> object:
        from uno_client.tui.screens.dialog import Question

        launch = self.navigator.launch

        async def rename(typed: str) -> None:
            launch.name = launch.preferences.name = checked_name(typed)
            launch.remember()
            self._look_for_seat()

        words = _("What should the others call you?")
        return self.navigator.open(Question(_("Your name"), words, rename, safe(launch.name)))

    def _ask_address(self) -> object:
        from uno_client.play.invitation import read_invitation
        from uno_client.tui.screens.dialog import Question

        navigator = self.navigator

        async def visit(typed: str) -> None:
            navigator.typed_address = typed
            address, room, tls = read_invitation(typed)
            journeys.visit(navigator, address, room=room, tls=tls)

        words = _(
            "The host's screen shows it, such as 192.168.1.20. Or paste the whole invitation."
        )
        return navigator.open(Question(_("Type an address"), words, visit, navigator.typed_address))
