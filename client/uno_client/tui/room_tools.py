"""What a player can do about the room itself, at the table and in the waiting room alike."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from uno_client.text.i18n import _
from uno_client.text.narration import listed_as
from uno_client.text.returning import return_login
from uno_client.text.safe import safe
from uno_client.text.settings import level_label
from uno_client.tui.invitation import invitation, invitation_lead
from uno_client.tui.navigator import Navigator
from uno_client.tui.screens.dialog import Choice
from uno_client.tui.widgets.menu import Row
from uno_protocol.messages import UNDER_WAY, Room
from uno_protocol.requests import AddBot, End, Join, Lock, Remove, Request, TakeHost
from uno_protocol.settings import Level


class RoomTools:
    def __init__(self, navigator: Navigator) -> None:
        assert navigator.session
        self._navigator = navigator
        self._session = navigator.session

    def sending(self, request: Request) -> Callable[[], object]:
        return partial(self._session.send, request)

    def open_menu(self) -> None:
        if not (room := self._session.connection.state.room):
            return
        words = _("{name} is the host.").format(name=safe(room.seats[room.host].name))
        if not self._navigator.servers.solo:
            lead = invitation_lead(self._navigator.launch)
            more = [*listed_as(self._navigator.servers.listed_as), *return_login()]
            words = "\n".join([words, "", lead, invitation(self._session, room.room), *more])
        title = self._session.title(room)
        # No row has a key, and Enter goes back: any stray word with an `m` in it opens this.
        self._navigator.open(Choice(title, words, self._rows(room), cancel=_("Back"), first=-1))

    def _rows(self, room: Room) -> list[Row]:
        if room.you is None:
            queue = self.sending(Join(room.room, queue=True))
            return [] if room.queued else [Row(_("Play next round"), queue)]
        if room.you != room.host:
            take = Row(_("Take over as host"), self.sending(TakeHost()))
            return [take] if room.host_idle else []
        rows = [Row(_("Remove a player"), partial(self.remove_someone, room))]
        if not self._navigator.servers.solo:
            lock = _("Unlock the room") if room.locked else _("Lock the room")
            rows.append(Row(lock, self.sending(Lock(not room.locked))))
        if room.phase in UNDER_WAY:
            rows.append(Row(_("End the game"), self._end_game))
        return rows

    def add_bot(self) -> None:
        rows = [
            Row(level_label(level), self.sending(AddBot(level)), key=str(number))
            for number, level in enumerate(get_args(Level), 1)
        ]
        self._navigator.open(Choice(_("Add a bot"), _("How well should it play?"), rows, first=1))

    def remove_someone(self, room: Room) -> None:
        in_game = room.phase in UNDER_WAY  # when a bot's seat can't be emptied
        others = (seat for index, seat in enumerate(room.seats) if index != room.you)
        self._remove([seat.name for seat in others if not (in_game and seat.bot)])

    def remove(self, name: str) -> None:
        self._remove([name])

    def _remove(self, names: list[str]) -> None:
        rows = [
            Row(_("Remove {name}").format(name=safe(name)), self.sending(Remove(name)))
            for name in names
        ]
        words = _("A person who is removed cannot join this room again.")
        if not rows:
            words = _("There is nobody to remove.")
        self._navigator.open(Choice(_("Remove a player"), words, rows))

    def _end_game(self) -> None:
        rows = [Row(_("End the game"), self.sending(End()), key="e")]
        words = _("It ends for everyone, with no winner.")
        self._navigator.open(Choice(_("End the game?"), words, rows, cancel=_("Keep playing")))
