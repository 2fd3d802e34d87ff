"""A QQ message, as much of it as the game needs."""

from typing import NamedTuple

from uno_client.qq.post import Mailbox
from uno_protocol.labels import clean
from uno_protocol.limits import NAME_LENGTH


class Letter(NamedTuple):
    bot: str
    group: int | None  # none in private
    user: int
    nickname: str
    admin: bool
    text: str

    @property
    def name(self) -> str:
        return clean(self.nickname)[:NAME_LENGTH] or str(self.user)

    def private(self) -> Mailbox:
        return Mailbox(self.bot, "private", self.user)
