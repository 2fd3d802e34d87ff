import re

import pytest

from uno_client.plain.help import help_lines
from uno_client.text.parse import vocabulary
from uno_client.text.parse.commands import LINE_LENGTH, Verb, parse
from uno_client.text.parse.invitation import read_invitation
from uno_client.text.parse.spelling import NotUnderstood
from uno_protocol.invitations import readable_url, web_url
from uno_protocol.languages import LANGUAGES


@pytest.mark.parametrize(
    ("verb", "lines"),
    {
        "create": "创建uno房间|创建 UNO 房间|创建ＵＮＯ房间|UNO部屋作成|uno create|Create|/create",
        "join": "加入uno房间|加入Uno房间！|UNO参加|unoに参加|UNO部屋に参加|join",
        "start": "一起uno|一起 UNO!|UNO開始|みんなでUNO|すたーと|START|rematch",
        "draw": "摸|摸牌。|引く|ドロー|ｄｒａｗ|d|draw a card|ﾄﾞﾛｰ",
        "pass": "pass|keep|过|パス|ぱす",
        "uno": "uno|UNO!|ＵＮＯ！|ウノ|call uno",
        "challenge": "challenge|质疑|チャレンジ",
        "leave": "leave|退出uno房间|UNO退室",
        "end": "end|结束uno|UNO終了",
        "host": "take host|当房主",
        "pause": "pause|暂停|uno暂停|一時停止|ﾎﾟｰｽﾞ",
        "continue": "resume|continue|继续|再開",
        "unready": "not ready|取消准备|準備取消",
        "shuffle_seats": "shuffle seats|Shuffle　the　seats．|打乱座位|席替え",
        "help": "help|?|？|uno帮助|UNOヘルプ",
    }.items(),
)
def test_a_command_is_understood_in_every_language_case_and_width(verb, lines):
    for line in lines.split("|"):
        assert parse(line)[:2] == (verb, ""), line


@pytest.mark.parametrize(
    ("line", "verb", "rest"),
    [
        ("say Hello, ＵＮＯ!", "say", "Hello, ＵＮＯ!"),
        ("チャット　山田　太郎", "say", "山田　太郎"),
        ("说明天见", "say", "明天见"),
        ("set scoring own", "rules", "scoring own"),
        ("say uno", "say", "uno"),
        ("说uno真好玩", "say", "uno真好玩"),
        ("说：你好", "say", "你好"),
        ("say !", "say", "!"),
        ("say :)", "say", ":)"),
        ("join uno", "join", "uno"),
        ("join My Den", "join", "My Den"),
        ("create room", "create", ""),
        ("加入uno房间123", "join", "123"),
        ("connect ::1", "connect", "::1"),
        ("出红5", "play", "红5"),
        ("drawer", "play", "drawer"),
        ("uno r5", "play", "uno r5"),
    ],
)
def test_what_follows_the_verb_is_kept_as_typed(line, verb, rest):
    assert parse(line)[:2] == (verb, rest)


@pytest.mark.parametrize("code", LANGUAGES)
def test_each_language_has_a_word_for_every_verb_that_no_other_verb_has(code, monkeypatch):
    monkeypatch.setattr(vocabulary, "LANGUAGES", [code])
    entries = list(vocabulary.entries("verbs"))
    assert {verb for _word, verb in entries} == set(Verb)
    assert [word for word, verb in entries if parse(word)[:2] != (verb, "")] == []


def test_an_overlong_line_is_refused_with_the_limit():
    with pytest.raises(NotUnderstood, match=str(LINE_LENGTH)):
        parse("say " + "x" * LINE_LENGTH)


def test_the_help_explains_commands_by_words_that_are_understood(each_language):
    explained = re.findall(
        r"(?:^|\. |。)([^ :：.。\n]+)[^:：.。\n]*[:：]", "\n".join(help_lines(guest=False)), re.M
    )
    unknown = [word for word in explained if not parse(word).spoken]
    assert len(explained) > 20
    assert set(unknown) <= {"For", "房主可用", "ホスト用", "カード名だけでも出せます"}


@pytest.mark.parametrize("room", ["..", "部屋 1", "42"])
def test_a_pasted_web_address_leads_to_its_room_as_shown_and_as_linked(room):
    link = web_url("192.168.1.5", 7109, room)
    assert read_invitation(link).room == read_invitation(readable_url(link)).room == room
