"""Typed messages to frames, and bodies back to typed messages."""

import contextlib
import functools
import operator
import re
from collections.abc import Iterable
from typing import Any, TypeVar, get_args

import msgpack
import msgspec
from msgspec import inspect

from uno_protocol.framing import HEADER
from uno_protocol.limits import REQUEST_DEPTH, REQUEST_ITEMS
from uno_protocol.messages import Message
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Action, Request

_Tagged = TypeVar("_Tagged", bound=msgspec.Struct)


def _by_tag(types: Iterable[type[_Tagged]]) -> dict[object, type[_Tagged]]:
    return {tag: kind for kind in types if (tag := kind.__struct_config__.tag)}


REQUESTS: dict[object, type[Request]] = _by_tag([*get_args(Request), *Action.__subclasses__()])
MESSAGES: dict[object, type[Message]] = _by_tag(get_args(Message))

_pack = msgspec.msgpack.Encoder().encode
_read_request = msgspec.msgpack.Decoder(functools.reduce(operator.or_, REQUESTS.values())).decode
_read_message = msgspec.msgpack.Decoder(Message).decode
_UNREADABLE = (ValueError, TypeError, RecursionError)
# A small map with no byte in it that could open a list or a map, so none that is past a limit.
_FLAT = re.compile(rb"[\x80-\x8f][^\x80-\x9f\xdc-\xdf]*")
_shape_of = functools.cache(inspect.type_info)


def encode(message: Request | Message) -> bytes:
    body = _pack(message)
    return HEADER.pack(len(body)) + body


def decode_request(body: bytes) -> Request:
    if not _FLAT.fullmatch(body):
        _check_depth(_unpack(body, REQUEST_ITEMS))
    try:
        request: Request = _read_request(body)
    except _UNREADABLE as error:
        fields = _unpack(body, REQUEST_ITEMS)
        if fields["type"] in REQUESTS:
            raise _answering(fields, _bad_field(error)) from None
        unknown = Refusal(Code.UNKNOWN_TYPE, detail=f"{fields['type']!r:.40}")
        raise _answering(fields, unknown) from None
    return request


def decode_message(body: bytes) -> Message | None:
    """Reads a message, even one from a newer server, or raises `Refusal`.

    An unknown type is None, an unknown event is left out, and an unknown value is kept as it came.
    """
    message: Message | None
    try:
        message = _read_message(body)
    except _UNREADABLE as error:
        fields = _unpack(body, len(body))
        kind = MESSAGES.get(fields["type"])
        try:
            message = _of_shape(fields, _shape_of(kind)) if kind else None
        except TypeError:
            raise _bad_field(error) from None
    return message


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
    raise _answering(fields, _too_deep())


def _too_deep() -> Refusal:
    return Refusal(Code.MALFORMED_FRAME, detail=f"nested more than {REQUEST_DEPTH} deep")


def _bad_field(error: Exception) -> Refusal:
    return Refusal(Code.BAD_FIELD, detail=f"{error!s:.200}")


def _answering(fields: dict[str, Any], refusal: Refusal) -> Refusal:
    """Gives the refusal the `ref` of the request that could not be read."""
    if type(ref := fields.get("ref")) is int:
        refusal.ref = ref
    return refusal


def _of_shape(value: object, shape: inspect.Type) -> Any:
    """As `msgspec.convert`, but with any text for a choice, and any number. Raises `TypeError`."""
    match shape, value:
        case (
            (inspect.StrType() | inspect.LiteralType(), str())
            | (inspect.IntType(), int())
            | (inspect.FloatType(), int() | float())
            | (inspect.BoolType(), bool())
            | (inspect.NoneType(), None)
            | (inspect.AnyType() | inspect.CustomType(), _)
        ):
            return value
        case inspect.StructType(tag=tag), dict(given) if tag in (None, given.get("type")):
            known = (field for field in shape.fields if field.name in given)
            return shape.cls(**{f.name: _of_shape(given[f.name], f.type) for f in known})
        case inspect.CollectionType(item_type=inspect.UnionType() as choices), list(items):
            return [one for item in items for one in _readings(item, choices)]
        case inspect.CollectionType(), list(items):
            return [_of_shape(item, shape.item_type) for item in items]
        case inspect.DictType(), dict(given):
            return {key: _of_shape(item, shape.value_type) for key, item in given.items()}
        case inspect.UnionType(), _ if readings := _readings(value, shape):
            return readings[0]
    raise TypeError(value)


def _readings(value: object, choices: inspect.UnionType) -> list[Any]:
    """The value as the first of `choices` that it fits, or an empty list."""
    for choice in choices.types:
        with contextlib.suppress(TypeError):
            return [_of_shape(value, choice)]
    return []
