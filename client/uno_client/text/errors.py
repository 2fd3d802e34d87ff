"""Refusals and failures, each with its likely cause and remedy."""

import sys
from collections.abc import Iterator

from uno_client import errors
from uno_client.text.i18n import N_, _
from uno_client.text.joining import paragraph
from uno_client.text.safe import safe
from uno_protocol.messages import Refused
from uno_protocol.refusals import MESSAGES, Refusal

_CAUSES: dict[errors.Cause, str] = {
    "unknown_host": N_("No computer is called {server}: check the spelling, or use its address."),
    "refused": N_("No game is running at {server}: check the port, and that uno-server is on."),
    "no_route": N_("Cannot reach {server}: check that you are on the same network."),
    "timeout": N_("No answer from {server}: check the address, the Wi-Fi and the host's firewall."),
    "not_uno": N_("{server} did not answer as an UNO server: check the port."),
    "not_tls": N_(
        "{server} cannot encrypt, so its game is too old: the host must upgrade. "
        "If it is up to date, check the port."
    ),
    "certificate": N_(
        "The certificate of {server} is not trusted ({detail}): ask the host for a --tls-ca file."
    ),
    "certificate_name": N_(
        "The certificate of {server} was made for another name: connect by the name that is in it."
    ),
    "certificate_date": N_(
        "The certificate of {server} is out of date: check this computer's clock, or tell the host."
    ),
    "no_roots": N_(
        "This Python trusts no authority, so {server} cannot be checked. On a Mac, run "
        '"Install Certificates.command" in its folder under Applications. Or use --tls-ca.'
    ),
    "other_ca": N_(
        "The --tls-ca file does not vouch for {server} ({detail}): check that it is this host's."
    ),
    "other_server": N_(
        "A different server now answers at {server}. Your seat is kept on the one that you left."
    ),
    "bad_ca": N_("No certificate could be read from {detail}: check the --tls-ca file."),
}


def refusal_text(refusal: Refusal | Refused) -> str:
    values = {name: safe(v) if isinstance(v, str) else v for name, v in refusal.values.items()}
    try:
        return _(MESSAGES[refusal.code]).format(**values)
    except KeyError:  # a newer server's code, or one that it fills in differently
        reason = refusal.message if isinstance(refusal, Refused) else refusal.code
        return _("The server said no: {reason}").format(reason=safe(reason))


def error_text(error: errors.ClientError | Refusal) -> str:
    match error:
        case Refusal():
            return refusal_text(error)
        case errors.Unreachable():
            return paragraph(_why_unreachable(error))
        case errors.BadAddress():
            sentence = _('"{typed}" is not an address: type one like 192.168.1.20 or mypc:7108.')
            return sentence.format(typed=safe(error.typed[:60]))
        case errors.AlreadyServing():
            return _(
                "A server is already running on this computer. "
                "Join it at the address localhost, or stop it and host again."
            )
        case errors.DamagedSave():
            return _("The saved game is damaged: {reason}").format(reason=safe(str(error)))
        case errors.LocalServerFailed():
            return _("The game could not be started: {reason}").format(reason=safe(str(error)))
        case errors.DoorFailed():
            return _("That way in could not be opened: {reason}").format(reason=safe(str(error)))
        case errors.InGame():
            return _("You are in a game. Leave it first.")
        case errors.NothingToContinue():
            return _("There is no game to continue.")
        case errors.TooManySavedRules():
            sentence = _("You can save {limit} sets of rules. Delete one first.")
            return sentence.format(limit=error.limit)
    return _("The connection to the server was lost.")


def _why_unreachable(error: errors.Unreachable) -> Iterator[str]:
    """The cause, and then the operating system's default setting that most often lies behind it."""
    yield _(_CAUSES[error.cause]).format(server=safe(error.server), detail=safe(error.detail))
    if error.cause == "no_route" and sys.platform == "darwin":
        yield _(
            "On a Mac, also allow your terminal in System Settings, "
            "under Privacy & Security, Local Network."
        )
    elif error.cause == "timeout":  # it is the host's system that drops the call, whatever ours is
        yield _(
            "Windows blocks games on a network marked Public: a host there should mark it Private."
        )
