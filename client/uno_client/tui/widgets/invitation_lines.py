"""The ways in, as short as the lobby and the waiting room need them."""

from textual.content import Content

from uno_client.play.client import Client
from uno_client.text.i18n import _
from uno_client.text.returning import return_login
from uno_client.tui.messages import ShowView
from uno_client.tui.widgets.drawing import KEY, MUTED, Drawing, centered, clickable, flow, wrap

WAY = "bold $success"


class InvitationLines(Drawing):
    """A click opens the whole invitation."""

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
