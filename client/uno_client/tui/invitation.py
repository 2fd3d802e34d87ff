"""The invitation in words, for whoever is in this session."""

from uno_client.options import Launch
from uno_client.play.invitation import join_command
from uno_client.text.i18n import _
from uno_client.text.safe import safe
from uno_client.tui.session import Session


def invitation_lead(launch: Launch) -> str:
    return _("Friends join room") if launch.guest else _("Friends join with")


def invitation(session: Session, room: str) -> str:
    return safe(room) if session.launch.guest else join_command(session.connection.route, room)
