"""What can be done about one person: the dialogs that lead from a name to an offer."""

from collections.abc import Iterator
from typing import Any

from textual.app import App

from uno_client.play.available import Command, Offer
from uno_client.play.client import Client
from uno_client.play.people import person_menu
from uno_client.text.i18n import _
from uno_client.text.safe import safe
from uno_client.text.seats import seat_status, watcher_status
from uno_client.tui.dialogs.question import CANCEL, BadAnswer, Choice, Option, TextPrompt
from uno_client.tui.widgets.drawing import dotted
from uno_protocol.labels import checked_name
from uno_protocol.requests import Rename, SetScore


async def open_seat_menu(app: App[Any], client: Client, name: str | None) -> Offer | None:
    """Returns the chosen offer, if it remains to be carried out. Call it from a worker."""
    state, muted = client.state, client.news.muted
    if name is None:
        people = [one for one in _people(client) if person_menu(state, one.result, muted)]
        if not (name := await app.push_screen_wait(Choice(_("Players"), "", people, _("Back")))):
            return None
    if not (options := [Option(offer.words, offer) for offer in person_menu(state, name, muted)]):
        return None
    offer = await app.push_screen_wait(Choice(safe(name), "", options, _("Back"), CANCEL))
    if offer is None:
        return None
    if offer.command in (Command.MUTE, Command.UNMUTE):
        client.news.mute(name, offer.command is Command.MUTE)
    elif offer.command is Command.SET_SCORE:
        words = _("Everyone is told, and it does not count in the standings.")
        score = await app.push_screen_wait(
            TextPrompt(f"{offer.words}: {safe(name)}", words, _score)
        )
        return None if score is None else offer._replace(request=SetScore(name, score))
    # The seats may have changed while the menu was open.
    return next((now for now in person_menu(state, name, muted) if now.id == offer.id), None)


async def ask_for_name(app: App[Any], client: Client, offer: Offer) -> None:
    """Asks for a new name for the player or, as organiser, another. Call it from a worker."""
    name = offer.about[0] if offer.about else client.state.my_name
    own = name == client.state.my_name

    async def rename(typed: str) -> None:
        await (client.rename(typed) if own else client.ask(Rename(checked_name(typed), name)))

    words = _("What should the others call you?") if own else _("Type their new name.")
    await app.push_screen_wait(TextPrompt(offer.words, words, rename, safe(name)))


def _people(client: Client) -> Iterator[Option[str]]:
    """The seats, the watchers, a tournament's other players, and anyone who is muted."""
    state, facts = client.state, dict[str, list[str]]()
    if room := state.room:
        for index, seat in enumerate(room.seats):
            status = seat_status(state, index, "you", "host", "bot", "offline")
            facts[seat.name] = [fact.words for fact in status]
        for watcher in room.watchers:
            facts[watcher.name] = [fact.words for fact in watcher_status(watcher)]
    entrants = state.tournament.entrants if state.tournament else []
    for entrant in sorted(entrants, key=lambda each: (each.online, each.name.casefold())):
        facts.setdefault(entrant.name, [] if entrant.online else [_("offline")])
    for name in (state.my_name, *client.news.mutable()):
        facts.setdefault(name, [])
    return (Option(safe(name), name, about=dotted(*words)) for name, words in facts.items())


async def _score(typed: str) -> int:
    # Imported here, as it reads every language's vocabulary and few games ever set a score.
    from uno_client.text.parse.players import read_score, score_needed

    if (score := read_score(typed)) is None:
        raise BadAnswer(score_needed())
    return score
