"""How friends join: a few lines above a page, and the `i` dialog with a QR code and the doors."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content

from uno_client.errors import ClientError
from uno_client.play.client import Client
from uno_client.play.invitation import Ways, invitation_notes, ways_in, web_warning
from uno_client.text.errors import error_text
from uno_client.text.i18n import _
from uno_client.text.returning import return_login
from uno_client.tui.dialogs.dialog import Dialog
from uno_client.tui.dialogs.question import confirm
from uno_client.tui.look import current_look
from uno_client.tui.messages import ShowView
from uno_client.tui.widgets.drawing import KEY, MUTED, Drawing, centered, clickable, fit, flow, wrap
from uno_client.tui.widgets.menu import Buttons, Row
from uno_protocol.child import Door
from uno_protocol.invitations import qr_rows

WAY = "bold $success"
_BLACK_ON_WHITE = "#000000 on #ffffff"  # whatever the theme: cameras read nothing else
_NARROWEST_TEXT = 30
_ROWS_OF_FRAME = 5  # the border, and the buttons


class InvitationDialog(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        ("c,i", "copy"),
        ("w", "door('web')"),
        ("s", "door('ssh')"),
        Binding("up", "scroll(-3)", priority=True),
        Binding("down", "scroll(3)", priority=True),
    ]

    def __init__(self, client: Client) -> None:
        super().__init__(_("Invite friends"))
        self._client = client
        self._ways = Drawing(self._draw)
        self._scroller = VerticalScroll(self._ways, can_focus=False)
        self._buttons = Buttons()

    def body(self) -> ComposeResult:
        yield from (self._scroller, self._buttons)

    def on_mount(self) -> None:
        self.on_updated()

    def on_updated(self) -> None:
        rows = [Row(_("Copy"), self.action_copy, "c")]
        if self._client.on_hosted:
            web = _("Close the web door") if self._is_open("web") else _("Let phones in")
            ssh = _("Close the SSH door") if self._is_open("ssh") else _("Let ssh in")
            rows.append(Row(web, lambda: self.action_door("web"), "w", id="w"))
            rows.append(Row(ssh, lambda: self.action_door("ssh"), "s", id="s"))
        self._buttons.show(rows)
        self._ways.redraw()

    def _is_open(self, door: Door) -> bool:
        doors = self._client.state.doors
        return bool(doors and (doors.web_port if door == "web" else doors.ssh_port))

    def action_scroll(self, by: int) -> None:
        self._scroller.scroll_relative(y=by, animate=False)

    def action_copy(self) -> None:
        ways = self._client.ways_in()
        self.app.copy_to_clipboard("\n".join(filter(None, (ways.command, ways.ssh, ways.web))))
        self.notify(_("Copied, if your terminal allows that."))

    @work
    async def action_door(self, door: Door) -> None:
        if not self._client.on_hosted:
            return
        if opening := not self._is_open(door):
            agreed = door != "web" or await confirm(self.app, _("Let phones in"), web_warning())
        else:
            warning = _("Those who came in by it are cut off.")
            agreed = await confirm(self.app, _("Close it"), warning)
        if not agreed:
            return
        self.notify(_("One moment..."))
        try:
            await self._client.set_door(door, opening)
        except ClientError as error:
            self.notify(error_text(error), markup=False)
        else:
            self.app.call_later(self.app.clear_notifications)

    def _draw(self, width: int) -> list[Content]:
        ways = self._client.ways_in()
        code = self._qr_code(ways.web, width)
        if ways.web and not code and self._client.connection:
            # A long room name makes a large code, and then the lobby's will do.
            lobby = ways_in(self._client.connection, None).web
            if code := self._qr_code(lobby, width):
                ways = replace(ways, web=lobby)
        words = list(self._words(ways, bool(code)))
        beside = width - code[0].cell_length - 2 if code else width
        if beside < _NARROWEST_TEXT:
            below = (line for part in words if part for line in wrap(part, width))
            return [*(centered(row, width) for row in code), *below]
        lines = (line for part in words for line in wrap(part, beside))
        pairs = zip_longest(code, lines, fillvalue=Content())
        return [fit(row, width - beside) + line for row, line in pairs]

    def _qr_code(self, url: str | None, width: int) -> list[Content]:
        """The code's lines, or none if the window cannot show all of it."""
        code = _qr_lines(url) if url else []
        fits = len(code) + _ROWS_OF_FRAME <= self.app.size.height
        return code if fits and all(row.cell_length <= width for row in code) else []

    def _words(self, ways: Ways, code: bool) -> Iterator[Content]:
        titled = [
            (_("On a phone: scan with the camera") if code else _("In a browser"), ways.web_text),
            (_("With the game installed"), ways.command),
            (_("With only ssh"), ways.ssh),
        ]
        for title, way in titled:
            if way:
                yield from (Content(), Content.styled(title, MUTED), Content.styled(way, WAY))
        for_host = self._client.on_hosted or self._client.state.is_host
        if notes := invitation_notes(ways, for_host=for_host):
            yield from (Content(), *(Content.styled(note, MUTED) for note in notes))


def _qr_lines(url: str) -> list[Content]:
    rows = qr_rows(url)
    if not current_look().ascii:
        return [Content.styled(row, _BLACK_ON_WHITE) for row in rows]
    # Without half blocks, a module is two coloured spaces.
    return [
        Content.assemble(*(("  ", "on #000000" if cell in dark else "on #ffffff") for cell in row))
        for row in rows
        for dark in ("▀█", "▄█")
    ]


class InvitationLines(Drawing):
    """The ways in, above the lobby or a waiting room. A click opens the whole invitation."""

    def __init__(self, client: Client) -> None:
        super().__init__(self._lines, lambda _part: self.post_message(ShowView("invitation")))
        self._client = client

    def _lines(self, width: int) -> list[Content]:
        lines = []
        ways = self._client.ways_in()
        if open_ways := [way for way in (ways.command, ways.web_text, ways.ssh) if way]:
            first, *others = open_ways
            lead = Content.styled(_("Friends join with"), MUTED)
            lines = flow([lead, Content.styled(first, WAY)], width, gap=1)
            rest = [Content.styled(way, WAY) for way in others]
            if ways.web or self._client.on_hosted:
                more = _("QR code") if ways.web else _("let phones in")
                rest.append(Content.assemble(("i ", KEY), (more, MUTED)))
            lines += flow(rest, width, gap=3)
        if ways.projector:
            lines.append(Content(_("On a projector, open {way}").format(way=ways.projector)))
        lines += map(Content, return_login())
        return [centered(clickable(part, 0), width) for line in lines for part in wrap(line, width)]
