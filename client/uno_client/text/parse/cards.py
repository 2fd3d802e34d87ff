"""Reading a card as people type it: `r5`, `5 red`, `出红5`, `赤の5`, `+4 blue uno`."""

import re
from typing import NamedTuple

from uno_client.text.parse.spelling import longest_prefix, nearest, squash, vocabulary
from uno_protocol.cards import (
    DRAW_FOUR,
    DRAW_TWO,
    NUMBERS,
    REVERSE,
    SHUFFLE_WILD,
    SKIP,
    WILD,
    WILDS,
    Card,
    Color,
)
from uno_protocol.labels import fold

_COLORS = vocabulary(
    {
        "R": "r red 红 紅 赤 あか レッド",
        "Y": "y yellow 黄 黃 き きいろ イエロー",
        "G": "g green 绿 綠 緑 みどり グリーン",
        "B": "b blue 蓝 藍 兰 青 あお ブルー",
    }
)
_FACES = vocabulary(
    {
        **{number: number for number in NUMBERS},
        SKIP: "s skip block 跳 跳过 跳過 禁 禁止 禁手 スキップ",
        REVERSE: "rev reverse 反 反转 反轉 转 转向 逆转 翻转 リバース",
        DRAW_TWO: "+2 2+ d2 draw2 plus2 加2 摸2 ドロー2 ドロ2 ドローツー ドロツー プラス2",
        WILD: "w wild 万能 萬能 变色 變色 换色 黑 ワイルド",
        DRAW_FOUR: "+4 4+ d4 w4 wild4 draw4 plus4 加4 摸4 "
        "ドロー4 ドロ4 ドローフォー ドロフォー プラス4",
        SHUFFLE_WILD: "ws shuffle 洗牌 シャッフル",
    }
)
_CALLS = frozenset(map(squash, ["uno", "ウノ", "喊uno"]))
_FILLERS = frozenset(
    map(
        squash,
        [
            "card",
            "the",
            "and",
            ",",
            ".",
            "!",
            "(",
            ")",
            "-",
            ":",
            "、",
            "。",
            "色",
            "的",
            "牌",
            "选",
            "の",
            "を",
            "で",
            "出す",
            "だす",
            "カード",
        ],
    )
)
_WORDS = frozenset({*_COLORS, *_FACES, *_CALLS, *_FILLERS})
CARD_WORDS = [word for word in (*_COLORS, *_FACES) if len(word) > 2]  # worth suggesting
_NUMBER_WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_NUMERALS = str.maketrans("零一二三四五六七八九〇两", "012345678902")
_LONGEST = 60


class Wish(NamedTuple):
    """As much of a play as was typed. A wild's `color` is the one that it names."""

    color: Color | None = None
    face: str | None = None
    uno: bool = False


def read_card(typed: str) -> Wish | None:
    """None unless all of it is about one card."""
    words = _words(typed) if len(typed) <= _LONGEST else None
    if not words:
        return None
    colors: list[Color] = []
    faces: list[str] = []
    for word in words:
        if word == "r" and colors:  # the second letter of `GR`
            faces.append(REVERSE)
        elif word in _COLORS:
            colors.append(_COLORS[word])
        elif word in _FACES:
            faces.append(_FACES[word])
    if WILD in faces and (DRAW_FOUR in faces or SHUFFLE_WILD in faces):
        faces.remove(WILD)  # "Wild +4", "Shuffle Wild"
    if len(colors) > 1 or len(faces) > 1 or not (colors or faces):
        return None
    return Wish(next(iter(colors), None), next(iter(faces), None), not _CALLS.isdisjoint(words))


def read_count(typed: str) -> int | None:
    """A number of cards: `2`, `two cards`, `两张`."""
    count = re.fullmatch(r"([0-9]{1,3})(cards?|张牌?|枚)?", _in_digits(typed))
    return int(count[1]) if count else None


def _in_digits(typed: str) -> str:
    return squash(re.sub(r"[a-z]+", _as_digit, fold(typed).translate(_NUMERALS)))


def _words(typed: str) -> list[str] | None:
    text, words = _in_digits(typed), []
    while text:
        if not (word := longest_prefix(text, _WORDS)):
            return None
        words.append(word)
        text = text.removeprefix(word)
    return words


def _as_digit(word: re.Match[str]) -> str:
    return str(_NUMBER_WORDS.index(word[0])) if word[0] in _NUMBER_WORDS else word[0]


def respelt(typed: str) -> str | None:
    """The card that a slip of the finger stands for: "red 5" for `rde 5`."""
    guess = re.sub(
        r"[^\W\d]{2,}",
        lambda word: (
            word[0] if _words(word[0]) else nearest(squash(word[0]), CARD_WORDS) or word[0]
        ),
        fold(typed[:_LONGEST]),
    )
    return guess if read_card(guess) else None


def card_of(wish: Wish) -> Card | None:
    """None while the wish fits more than one."""
    if wish.face in WILDS:
        return wish.face
    return wish.color + wish.face if wish.color and wish.face else None
