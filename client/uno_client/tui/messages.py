"""What a screen asks of the app: another screen, a dialog, or a way out."""

from textual.message import Message


class ShowHelp(Message):
    pass


class ShowPreferences(Message):
    pass


class ShowRoomMenu(Message):
    pass


class ShowSeats(Message):
    """From a round's result to the waiting room."""


class ShowScores(Message):
    pass


class ShowLog(Message):
    pass


class ShowPhrases(Message):
    pass


class LeaveRoom(Message):
    pass
