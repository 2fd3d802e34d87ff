"""A QQ message, as much of it as the game needs."""

from collections.abc import Mapping
from typing import NamedTuple

from nonebot import get_bots
from nonebot.adapters.onebot.v11 import MessageEvent

from uno_client.text.parse.spelling import squash
from uno_protocol.labels import checked_name, clean
from uno_protocol.limits import NAME_LENGTH
from uno_protocol.refusals import Refusal


class Incoming(NamedTuple):
    bot: str  # the account that heard it
    group: int | None  # none in private
    user: int
    name: str
    admin: bool
    text: str  # with "@name" for each mention of a person
    mentions: bool
    only_words: bool  # no picture, sticker or the like


def group_of(event: MessageEvent) -> int | None:
    return getattr(event, "group_id", None) if event.message_type == "group" else None


def read_event(event: MessageEvent, seat_names: Mapping[int, str]) -> Incoming | None:
    """Reads a message. None if our own account sent it, or it replies to someone in a group."""
    ours, group = get_bots().keys(), group_of(event)
    if str(event.user_id) in ours:
        return None
    if group and event.reply and str(event.reply.sender.user_id) not in ours:
        return None
    # A mention of a non-player stays a number: a nickname could read as part of a player's name.
    names = {str(user): name for user, name in seat_names.items()}
    text, mentions = "", False
    for segment in event.message:
        if segment.type == "text":
            text += segment.data["text"]
        elif segment.type == "at" and (number := str(segment.data["qq"])) not in ours:
            text, mentions = f"{text} @{names.get(number, number)} ", True
    return Incoming(
        bot=str(event.self_id),
        group=group,
        user=event.user_id,
        name=_name(event),
        admin=event.sender.role in ("owner", "admin"),
        text=_stripped_name(event) + text,
        mentions=mentions,
        only_words=all(segment.type in ("text", "at") for segment in event.message),
    )


def _stripped_name(event: MessageEvent) -> str:
    """Gives back a leading "uno" that NoneBot cut off because it is the bot's nickname."""
    typed = event.original_message.extract_plain_text().strip()
    cut = typed.removesuffix(event.message.extract_plain_text().strip())
    return "uno " if "uno" in squash(cut) else ""


def _name(event: MessageEvent) -> str:
    try:
        return checked_name(clean(event.sender.card or event.sender.nickname or "")[:NAME_LENGTH])
    except Refusal:  # a blank or invisible nickname
        return str(event.user_id)
