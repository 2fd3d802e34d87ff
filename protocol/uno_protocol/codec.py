"""Typed messages to frames, and bodies back to typed messages."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar, get_args

import msgpack
import msgspec

from uno_protocol.events import Event
from uno_protocol.framing import HEADER
from uno_protocol.limits import REQUEST_DEPTH, REQUEST_ITEMS
from uno_protocol.messages import Message
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Action, CallUno, Catch, Challenge, Draw, Pass, Ping, Play, Request

_Tagged = TypeVar("_Tagged", bound=msgspec.Struct)


def _by_tag(types: Iterable[type[_Tagged]]) -> dict[object, type[_Tagged]]:
    return {tag: kind for kind in types if (tag := kind.__struct_config__.tag)}


REQUESTS: dict[object, type[Request]] = _by_tag([*get_args(Request), *Action.__subclasses__()])
MESSAGES: dict[object, type[Message]] = _by_tag(get_args(Message))
EVENTS: dict[object, type[Event]] = _by_tag(get_args(Event))

_pack = msgspec.msgpack.Encoder().encode
# Nearly all traffic, in one step. None of these holds a list or a map, so none needs their limits.
_decode_flat: Callable[[bytes], Request] = msgspec.msgpack.Decoder(
    Play | Draw | Pass | Challenge | CallUno | Catch | Ping
).decode


def encode(message: Request | Message) -> bytes:
    body = _pack(message)
    return HEADER.pack(len(body)) + body


def decode_request(body: bytes) -> Request:
    try:
        return _decode_flat(body)
    except (ValueError, RecursionError):
        pass  # a rarer request, or a fault that the careful way will name
    fields = _unpack(body, REQUEST_ITEMS)
    try:
        kind = REQUESTS.get(fields["type"])
        if kind is None:
            raise Refusal(Code.UNKNOWN_TYPE, detail=f"{fields['type']!r:.40}")
        _check_depth(fields)
        return _typed(fields, kind)
    except Refusal as refusal:
        if type(ref := fields.get("ref")) is int:
            refusal.ref = ref
        raise


def decode_message(body: bytes) -> Message | None:
    """None for a type from a newer server; its newer events are left out likewise."""
    fields = _unpack(body, len(body))
    kind = MESSAGES.get(fields["type"])
    if kind is None:
        return None
    if isinstance(events := fields.get("events"), list):
        fields["events"] = [
            event for event in events if type(event) is dict and str(event.get("type")) in EVENTS
        ]
    return _typed(fields, kind)


def _unpack(body: bytes, items: int) -> dict[str, Any]:
    try:
        fields = msgpack.unpackb(body, max_array_len=items, max_map_len=items)
    except msgpack.StackError:
        raise _too_deep() from None
    except ValueError as error:
        raise Refusal(Code.MALFORMED_FRAME, detail=f"{error!s:.80}" or "not msgpack") from None
    if type(fields) is not dict or type(fields.get("type")) is not str:
        raise Refusal(Code.MALFORMED_FRAME, detail="expected a map with a string at `type`")
    return fields


def _check_depth(fields: dict[str, Any]) -> None:
    level: list[Any] = [fields]
    for _ in range(REQUEST_DEPTH):
        level = [
            item
            for parent in level
            for item in (parent.values() if type(parent) is dict else parent)
            if type(item) in (dict, list)
        ]
        if not level:
            return
    raise _too_deep()


def _too_deep() -> Refusal:
    return Refusal(Code.MALFORMED_FRAME, detail=f"nested more than {REQUEST_DEPTH} deep")


def _typed(fields: dict[str, Any], kind: type[_Tagged]) -> _Tagged:
    try:
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        raise Refusal(Code.BAD_FIELD, detail=f"{error!s:.200}") from None
