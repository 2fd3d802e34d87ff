"""What is said about the ways in."""

from uno_client.play.invitation import Ways
from uno_client.text.i18n import _
from uno_client.text.joining import listed


def invitation_lines(ways: Ways, *, for_host: bool) -> list[str]:
    sentences = [
        (_("Friends join with {way}"), ways.command),
        (_("Phones open {way}"), ways.web),
        (_("With only ssh: {way}"), ways.ssh),
    ]
    lines = [sentence.format(way=way) for sentence, way in sentences if way]
    return [*lines, *invitation_notes(ways, for_host=for_host)]


def invitation_notes(ways: Ways, *, for_host: bool) -> list[str]:
    notes = []
    if ways.listed_as:
        notes.append(_('Or they pick "{name}" from the games nearby.').format(name=ways.listed_as))
    if ways.only_here:
        notes.append(_("This server can be reached only from its own computer."))
    if ways.other_hosts and for_host:
        others = _("If that address fails, try: {addresses}")
        notes.append(others.format(addresses=listed(ways.other_hosts)))
    return notes


def web_warning() -> str:
    """To be said once, where the web door is opened."""
    return _(
        "Phones use plain http, so someone else on this network could overhear their "
        "cards and chat, or take a seat."
    )
