"""Joining a room, and what is offered to someone who can't have a seat just now."""

from functools import partial

from uno_client.text.errors import refusal_text
from uno_client.text.i18n import _
from uno_client.text.returning import earlier_login
from uno_client.tui.navigator import Navigator
from uno_client.tui.screens.dialog import Choice
from uno_client.tui.widgets.menu import Row
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Join


def join_room(navigator: Navigator, join: Join) -> None:
    navigator.attempt(partial(try_to_join, navigator, join))


async def try_to_join(navigator: Navigator, join: Join) -> None:
    assert navigator.session
    try:
        await navigator.session.connection.ask(join)
    except Refusal as refusal:
        offer_to_watch(navigator, join, refusal)


def offer_to_watch(navigator: Navigator, join: Join, refusal: Refusal) -> None:
    """Raises the refusal if watching is no way round it."""
    if join.watch or refusal.code not in (Code.GAME_RUNNING, Code.ROOM_FULL):
        raise refusal
    queue = partial(join_room, navigator, Join(join.room, queue=True))
    watch = partial(join_room, navigator, Join(join.room, watch=True))
    rows = [Row(_("Just watch"), watch, key="w")]
    if refusal.code == Code.GAME_RUNNING:
        rows.insert(0, Row(_("Watch now, play next round"), queue, key="p"))
    assert navigator.session
    words = [refusal_text(refusal), *earlier_login(navigator.session.connection.state, join.room)]
    navigator.open(Choice(_("Pull up a chair?"), "\n\n".join(words), rows))
