"""Asks before a player leaves a game, or quits."""

from typing import Literal

from uno_client.play.leaving import Question
from uno_client.text.i18n import _
from uno_client.tui.dialogs.choice import CANCEL, Choice, Option

Departure = Literal["keep", "give up"]


class LeavingDialog(Choice[Departure]):
    """Enter stays: even a seat that is kept leaves a bot to play it, or stops the host's server."""

    def __init__(self, question: Question, title: str = "", keep_key: str = "k") -> None:
        options: list[Option[Departure]] = []
        if question.keep:
            options.append(Option(question.keep, "keep", keep_key))
        if question.give_up:
            options.append(Option(question.give_up, "give up", "g"))
        super().__init__(
            title or _("Leave the game?"), question.words, options, question.stay, CANCEL
        )


class QuitDialog(LeavingDialog):
    def __init__(self, question: Question) -> None:
        super().__init__(question, _("Quit?"), "q")
