"""Reading a choice of rules: `party`, `stacking any`, `classic hand_size=5 teams`, `叠加 任意`."""

import functools
import re
from typing import get_args, get_type_hints

from uno_client.text.i18n import _, in_every_language
from uno_client.text.joining import listed
from uno_client.text.parse.spelling import (
    NearMiss,
    NotUnderstood,
    UnknownWords,
    longest_prefix,
    nearest,
    squash,
)
from uno_client.text.safe import safe
from uno_client.text.setting_words import SETTINGS
from uno_client.text.settings import LEVELS, PRESET_WORDS, setting_title, value_label
from uno_protocol.labels import fold
from uno_protocol.requests import Configure
from uno_protocol.settings import Level, Options, Rules

_SWITCH = {"true": True, "yes": True, "开": True, "false": False, "no": False, "关": False}
_NUMBER = re.compile(r"(-?\d{1,9})(?:(?:seconds|ms|s)$|毫秒|ミリ秒|秒|张|枚|人|分|点)?")


def _key(text: str) -> str:
    return squash(re.sub(r"[_=:,、'・]|-(?!\d)", "", fold(text)))


def _spellings(name: object, title: str) -> set[str]:
    return {_key(word) for word in (str(name), *in_every_language(title))}


@functools.cache
def _presets() -> dict[str, str]:
    return {
        key: name for name, words in PRESET_WORDS.items() for key in _spellings(name, words.label)
    }


@functools.cache
def _names() -> dict[str, str]:
    names = {key: name for name, words in SETTINGS.items() for key in _spellings(name, words.title)}
    return names | {"timer": "turn_seconds"}


def read_settings(typed: str) -> Configure:
    """An optional preset, then any settings with their values."""
    text = _key(typed)
    preset = longest_prefix(text, _presets())
    text = text.removeprefix(preset)
    rules: dict[str, object] = {}
    options: dict[str, object] = {}
    while text:
        if not (word := longest_prefix(text, _names())):
            raise _unknown(text, typed)
        name = _names()[word]
        value, text = _read_value(name, text.removeprefix(word))
        (rules if name in Rules.__struct_fields__ else options)[name] = value
    return Configure(_presets().get(preset), rules or None, options or None)


def _read_value(name: str, text: str) -> tuple[object, str]:
    words = SETTINGS[name]
    values = {
        key: value
        for value, choice in words.choices.items()
        for key in _spellings(value, choice.label)
    }
    if words.steps and (number := _NUMBER.match(text)) and int(number[1]) in _range(name):
        return int(number[1]), text[number.end() :]
    is_switch = True in words.choices
    if is_switch:
        values |= _SWITCH
    if word := longest_prefix(text, values):
        return values[word], text.removeprefix(word)
    if is_switch and (not text or longest_prefix(text, _names())):
        return True, text
    sentence = _("{name} can be: {choices}.")
    raise NotUnderstood(sentence.format(name=setting_title(name), choices=choices_of(name)))


def _range(name: str) -> range:
    kind = Rules if name in Rules.__struct_fields__ else Options
    _int, bounds = get_args(get_type_hints(kind, include_extras=True)[name])
    return range(bounds.ge, bounds.le + 1)


def choices_of(name: str) -> str:
    words = SETTINGS[name]
    if words.steps:
        return f"{_range(name)[0]}-{_range(name)[-1]}"
    return listed(value_label(name, value) for value in words.choices)


def _unknown(text: str, typed: str) -> UnknownWords:
    known = _presets() | _names()
    if word := nearest(text, known):
        meant = known[word] if word.isascii() else word
        return NearMiss(meant, _key(typed).removesuffix(text) + meant)
    sentence = _('"{typed}" is no preset or setting. The presets are: {presets}.')
    presets = listed(_(words.label) for words in PRESET_WORDS.values())
    return UnknownWords(sentence.format(typed=safe(typed[:60]), presets=presets))


def read_level(typed: str) -> Level:
    for level, label in LEVELS.items():
        if _key(typed or "normal") in _spellings(level, label):
            return level
    choices = listed(map(_, LEVELS.values()))
    raise UnknownWords(_("A bot can be: {choices}.").format(choices=choices))
