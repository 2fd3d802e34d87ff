"""What can be done about one player: the dialogs that lead from a seat to an offer."""

from typing import Any

from textual.app import App

from uno_client.play.available import Command, Offer, mute_offer, seat_menu
from uno_client.play.client import Client
from uno_client.text.i18n import _
from uno_client.text.parse.score import read_score, score_needed
from uno_client.text.safe import safe
from uno_client.tui.dialogs.choice import CANCEL, Choice, Option
from uno_client.tui.dialogs.question import BadAnswer, Question
from uno_protocol.requests import SetScore


async def open_seat_menu(app: App[Any], client: Client, name: str | None) -> Offer | None:
    """For a worker to call. Gives the offer that is still to be taken, if any."""
    if name is None:
        seats = client.state.room.seats if client.state.room else []
        names = dict.fromkeys([*(seat.name for seat in seats), *client.news.mutable()])
        players = [Option(safe(name), name) for name in names if _offers(client, name)]
        if not (name := await app.push_screen_wait(Choice(_("Players"), "", players, _("Back")))):
            return None
    options = [Option(offer.words, offer) for offer in _offers(client, name)]
    words = "" if options else _("Only the host can move your seat.")
    offer = await app.push_screen_wait(Choice(safe(name), words, options, _("Back"), CANCEL))
    if offer is None:
        return None
    if offer.command in (Command.MUTE, Command.UNMUTE):
        client.news.mute(name, offer.command is Command.MUTE)
    elif offer.command is Command.SET_SCORE:
        words = _("Everyone is told, and it does not count in the standings.")
        score = await app.push_screen_wait(Question(f"{offer.words}: {safe(name)}", words, _score))
        return None if score is None else offer._replace(request=SetScore(name, score))
    # The seats may have changed while the menu was open.
    return next((now for now in _offers(client, name) if now.words == offer.words), None)


def _offers(client: Client, name: str) -> list[Offer]:
    names = [seat.name for seat in client.state.room.seats] if client.state.room else []
    if name in names:
        return seat_menu(client.state, names.index(name), client.news.muted)
    return [mute_offer(name, client.news.muted)]  # someone who is watching


async def _score(typed: str) -> int:
    if (score := read_score(typed)) is None:
        raise BadAnswer(score_needed())
    return score
