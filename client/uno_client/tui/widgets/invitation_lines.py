"""The invitation as the lobby and the waiting room show it."""

import re

from textual.content import Content

from uno_client.text.i18n import _
from uno_client.text.narration import listed_as
from uno_client.text.returning import return_login
from uno_client.tui.invitation import invitation_lead
from uno_client.tui.screens.page import Page
from uno_client.tui.widgets.drawing import MUTED, Drawing, centered, clickable, flow, wrap


class InvitationLines(Drawing):
    """A click copies what is to be passed on."""

    def __init__(self, page: Page, to_pass_on: str = "") -> None:
        super().__init__(self._lines, lambda _part: self.copy())
        self._page = page
        self.to_pass_on = to_pass_on

    def copy(self) -> None:
        self.app.copy_to_clipboard(self.to_pass_on)
        self._page.tell(_("Copied, if your terminal allows that."))

    def _lines(self, width: int) -> list[Content]:
        lines = []
        if self.to_pass_on:
            lead = Content.styled(invitation_lead(self._page.navigator.launch), MUTED)
            options = re.split(" (?=--)", self.to_pass_on)  # each stays with its value
            parts = (clickable(Content.styled(part, "bold $success"), 0) for part in options)
            lines = flow([lead, *parts], width, gap=1)
            name = self._page.navigator.servers.listed_as
            lines += [Content.styled(line, MUTED) for line in listed_as(name)]
        lines += map(Content, return_login())
        return [centered(part, width) for line in lines for part in wrap(line, width)]
