"""Reading what has a title: `party`, `stacking any`, `hand_size=5 teams`, `叠加 任意`, `hard`."""

import contextlib
import functools
import re
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar, get_args, get_type_hints

from uno_client.text.i18n import _, in_every_language
from uno_client.text.joining import listed
from uno_client.text.narration import PHRASE_WORDS, PHRASES
from uno_client.text.parse import vocabulary
from uno_client.text.parse.spelling import NearMiss, NotUnderstood, UnknownWords, nearest, squash
from uno_client.text.safe import safe
from uno_client.text.setting_words import SETTINGS
from uno_client.text.settings import LEVELS, PRESET_WORDS, setting_title, value_label
from uno_protocol.labels import fold
from uno_protocol.limits import ROOM_ID_LENGTH
from uno_protocol.requests import Configure, Create, Phrase
from uno_protocol.settings import LEAST_KNOCKOUT, Level, Options, Rules

_Meant = TypeVar("_Meant")

_SWITCH = {word: side == "on" for side in ("on", "off") for word in vocabulary.words(side)}
_UNITS = vocabulary.words("unit")
_MILLISECONDS = {word: int(length) for word, length in vocabulary.entries("milliseconds")}
_TIME_UNITS = {"turn_seconds": 1000, "bot_delay_ms": 1}  # in milliseconds
_PACES = {"fast": 300, "normal": Options().bot_delay_ms, "slow": 2000}


def _key(text: str) -> str:
    """Squashes text and drops its punctuation, except within a number: -5, 1.5, 1:30."""
    return squash(re.sub(r"[_=,;、'’・。!#]|[-.:](?!\d)|(?<!\d):", "", fold(text)))


def _longest_prefix(text: str, words: Iterable[str]) -> str:
    return max((word for word in words if text.startswith(word)), key=len, default="")


def _spellings(titles: Mapping[_Meant, str]) -> dict[str, _Meant]:
    """Maps each id, and its title in every language, to that id."""
    return {
        _key(word): meant
        for meant, title in titles.items()
        for word in (str(meant), *in_every_language(title))
    }


@functools.cache
def _presets() -> dict[str, str]:
    return _spellings({name: words.label for name, words in PRESET_WORDS.items()})


@functools.cache
def _names() -> dict[str, list[str]]:
    """The settings that each word may stand for."""
    titled = _spellings({name: words.title for name, words in SETTINGS.items()})
    names: dict[str, list[str]] = {}
    for word, name in (*titled.items(), *vocabulary.entries("settings")):
        names.setdefault(word, []).append(name)
    return names


def read_settings(typed: str) -> Configure:
    """Reads an optional preset, then any settings with their values."""
    text = _key(typed)
    preset = _longest_prefix(text, _presets())
    text = text.removeprefix(preset)
    rules: dict[str, object] = {}
    options: dict[str, object] = {}
    while text:
        if not (word := _longest_prefix(text, _names())):
            raise _unknown(text, typed)
        name, value, text = _read_setting(_names()[word], text.removeprefix(word))
        (rules if name in Rules.__struct_fields__ else options)[name] = value
    return Configure(_presets().get(preset), rules or None, options or None)


def read_new_room(typed: str, read_rules: Callable[[str], Configure] = read_settings) -> Create:
    """`[ID] [PRESET] [SETTING VALUE]...`: the id is whatever comes before the rules."""
    for word in re.finditer(r"\S+", typed[: ROOM_ID_LENGTH + 2]):
        room, rest = typed[: word.start()].strip(), typed[word.start() :]
        with contextlib.suppress(UnknownWords):
            chosen = read_rules(rest)
            return Create(room or None, chosen.preset, chosen.rules, chosen.options)
    return Create(typed or None)


def ends_with_setting(typed: str) -> bool:
    """Whether `typed` ends with a setting's name, so that a number after it is its value."""
    return _key(typed).endswith(tuple(_names()))


def _read_setting(names: list[str], text: str) -> tuple[str, object, str]:
    """Reads a value for one of the settings `names`. Returns the setting, the value and the rest.

    Spaces are gone, so "round seven" holds "rounds". The reading whose rest makes sense wins.
    """
    readings = [
        (name, value, text.removeprefix(word))
        for name in names
        for word, value in _values(name, text).items()
        if text.startswith(word) and (word or _may_follow(text))
    ]
    if not readings:
        raise _wrong_value(names[0])
    return min(readings, key=lambda reading: (not _may_follow(reading[2]), len(reading[2])))


def read_option(name: str, typed: str) -> Configure:
    """Reads a value for the room's option `name`, with nothing else in `typed`."""
    text = _key(typed)
    if (value := _values(name, text).get(text)) is None:
        raise _wrong_value(name)
    return Configure(options={name: value})


def _wrong_value(name: str) -> NotUnderstood:
    sentence = _("{name} can be: {choices}.")
    return NotUnderstood(sentence.format(name=setting_title(name), choices=choices_of(name)))


def _may_follow(text: str) -> bool:
    return not text or bool(_longest_prefix(text, _names()))


def _values(name: str, text: str) -> dict[str, object]:
    """The ways to type a value, among them the number that `text` starts with."""
    words = SETTINGS[name]
    values = _spellings({value: about.label for value, about in words.choices.items()})
    if words.steps and (number := re.match(r"-?\d{1,9}(?![.:\d])", text)):
        amounts = _amounts(name, int(number[0]))
        return {number[0] + unit: n for unit, n in amounts.items() if _allowed(name, n)}
    if name == "bot_delay_ms":
        values |= {word: _PACES[pace] for word, pace in vocabulary.entries("paces")}
    return values | {**_SWITCH, "": True} if True in words.choices else values


def _amounts(name: str, number: int) -> dict[str, int]:
    """The setting's value for each unit that may follow `number`, and for none."""
    if name not in _TIME_UNITS:
        return dict.fromkeys(("", *_UNITS), number)
    amounts = {unit: number * ms / _TIME_UNITS[name] for unit, ms in _MILLISECONDS.items()}
    return {"": number} | {unit: int(n) for unit, n in amounts.items() if n.is_integer()}


def field_range(struct: type, name: str) -> range:
    """The numbers that the protocol allows in a field."""
    _int, bounds = get_args(get_type_hints(struct, include_extras=True)[name])
    return range(bounds.ge, bounds.le + 1)


@functools.cache
def _range(name: str) -> range:
    allowed = field_range(Rules if name in Rules.__struct_fields__ else Options, name)
    return range(LEAST_KNOCKOUT, allowed.stop) if name == "knockout" else allowed


def _allowed(name: str, number: int) -> bool:
    return number in _range(name) or number in SETTINGS[name].steps


def choices_of(name: str) -> str:
    words = SETTINGS[name]
    if words.steps:
        apart = [value_label(name, step) for step in words.steps if step not in _range(name)]
        return listed([*apart, f"{_range(name)[0]}-{_range(name)[-1]}"])
    return listed(value_label(name, value) for value in words.choices)


def _unknown(text: str, typed: str) -> UnknownWords:
    known = _presets() | {word: names[0] for word, names in _names().items()}
    if word := nearest(text, known):
        meant = known[word] if word.isascii() else word
        return NearMiss(meant, _key(typed).removesuffix(text) + meant)
    sentence = _('"{typed}" is no preset or setting. The presets are: {presets}.')
    presets = listed(_(words.label) for words in PRESET_WORDS.values())
    read = len(_key(typed)) - len(text)
    starts = (word.start() for word in re.finditer(r"\S+", typed[:200]))
    unread = next((typed[start:] for start in starts if len(_key(typed[:start])) == read), typed)
    return UnknownWords(sentence.format(typed=safe(unread[:60]), presets=presets))


def read_level(typed: str) -> Level:
    if level := _spellings(LEVELS).get(_key(typed or "normal")):
        return level
    choices = listed(map(_, LEVELS.values()))
    raise UnknownWords(_("A bot can be: {choices}.").format(choices=choices))


def read_phrase(typed: str) -> Phrase | None:
    """Reads a quick phrase, by its words or by its number in the list."""
    known = _spellings({phrase: PHRASE_WORDS[phrase] for phrase in PHRASES})
    return (known | {str(n): phrase for n, phrase in enumerate(PHRASES, 1)}).get(_key(typed))
