"""Leaving a room and quitting. Whatever would cost someone a game is asked about first."""

import asyncio

from uno_client.text.i18n import _
from uno_client.tui.navigator import Navigator
from uno_client.tui.screens.dialog import Choice
from uno_client.tui.widgets.menu import Row
from uno_protocol.requests import Leave


class QuitQuestion(Choice):
    """A kind of its own, so that it opens over any other choice."""


def leave_room(navigator: Navigator) -> None:
    def give_up_seat() -> None:
        if not (navigator.session and navigator.session.send(Leave())):
            navigator.go_home()  # with the line down, hanging up is the only way out

    if not _in_game(navigator):
        give_up_seat()
        return
    words, keep, give_up = _terms(navigator)
    rows = [Row(keep, navigator.go_home, key="k"), Row(give_up, give_up_seat, key="g")]
    navigator.open(Choice(_("Leave the game?"), words, rows, cancel=_("Keep playing")))


def quit_app(navigator: Navigator) -> None:
    app = navigator.app

    def give_up_seat() -> None:
        async def leave_then_exit() -> None:
            try:
                if navigator.session and navigator.session.connection.state.room:
                    await asyncio.wait_for(navigator.session.connection.ask(Leave()), 1)
            except TimeoutError:
                pass  # a dead line must not hold up quitting
            finally:
                app.exit()

        navigator.attempt(leave_then_exit, alone=True)

    if any(isinstance(screen, QuitQuestion) for screen in app.screen_stack):
        app.exit()  # Ctrl-C twice: out, with nothing lost
    elif navigator.servers.hosted:
        # Asked even if the lobby looks empty: friends may be in private rooms.
        words = _(
            "You are hosting, so quitting stops the server for everyone. "
            "Games are saved, and come back when you host again."
        )
        rows = [Row(_("Stop hosting and quit"), app.exit, key="q")]
        navigator.open(QuitQuestion(_("Quit?"), words, rows, cancel=_("Keep hosting")))
    elif _in_game(navigator):
        words, keep, give_up = _terms(navigator)
        rows = [Row(keep, app.exit, key="k"), Row(give_up, give_up_seat, key="g")]
        navigator.open(QuitQuestion(_("Quit?"), words, rows, cancel=_("Keep playing")))
    else:
        give_up_seat()


def _in_game(navigator: Navigator) -> bool:
    return bool(navigator.session and navigator.session.connection.state.in_game)


def _terms(navigator: Navigator) -> tuple[str, str, str]:
    """What is at stake, and the two ways to go."""
    if navigator.servers.solo:
        return (
            _("A saved game can be continued from the home screen."),
            _("Save it for later"),
            _("Abandon it"),
        )
    return (
        _("A bot plays your cards. If you keep the seat, it is yours again when you come back."),
        _("Go, and keep my seat"),
        _("Go, and give up my seat"),
    )
