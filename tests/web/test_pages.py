"""What every screen holds, from a scripted server."""

import inspect
import json
import math
import random
import re
from html.parser import HTMLParser
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.web.phone import phone
from tests.web.scenes import NAMES, scenes
from uno_client.web import guest, taps
from uno_client.web.frames import changes
from uno_client.web.guest import Overlay
from uno_protocol import requests
from uno_protocol.events import Dealt, Drew, Played
from uno_protocol.messages import Chat, History, Left, Reaction, Refused, Seat, Standing
from uno_protocol.refusals import Code, Refusal
from uno_protocol.settings import PRESETS, Options

SCENES = scenes()
HOSTILE = ["<script>a()</script>", '"><img src=x>', "' onclick='a()", "{{7*7}}{0}%s", "&lt;b>"]


async def show(phone, stage, scene):
    stage.scene, steps = scene
    phone.tab.clear()
    await phone.open("/", wide=True)
    for name, value in steps:
        await phone.tap(name, phone.values(name)[value] if type(value) is int else value)


def sent(stage, kind=requests.Action):
    return [replace(each, ref=None) for each in stage.requests if isinstance(each, kind)]


async def settled(phone):
    """Taps are obeyed in order, so all earlier ones have been."""
    await phone.send("standings", "0")
    await phone.send("open", "help")
    await phone.sees("Match the pile.")
    await phone.tap("close", "close")


class Outline(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, [name for name, _value in attributes]))


async def test_names_and_chat_stay_text_on_every_screen(stage, quick_players):
    hostile = scenes([*HOSTILE, *(name[1:] for name in HOSTILE)], "<i>'\"")
    async with phone(stage.port, "Robin") as robin:
        for name in SCENES:
            outlines = []
            for (told, steps), words in ((SCENES[name], "hi"), (hostile[name], HOSTILE[1])):
                await show(robin, stage, ([*told, Chat("TV", words)], steps))
                outlines.append(Outline(robin.html).tags)
            assert outlines[0] == outlines[1], name
            assert not re.search(r"<(script|style)| style=", robin.html)
        assert all(name in robin.text for name in HOSTILE)


async def test_no_tap_breaks_a_screen_that_has_no_button_for_it(stage, quick_players):
    names = re.findall(r'"(\w+)"', " ".join(re.findall(r"case (.*)", inspect.getsource(taps))))
    values = ["", "-1", "1", "9" * 40, "R5", "W+4", "R", "draw", "play", "back", "²", "\0"]
    values += [NAMES[1], '["deck", 1]', '["x", "y"]', "[" * 900, "party", "ja", "hard", "oops"]
    values += [f'["rounds", {2**70}]', '["heats", 0]']
    chance = random.Random(1)
    async with phone(stage.port, "Robin") as robin:
        for scene in ("lobby", "waiting", "set", "swap", "match", "watching"):
            await show(robin, stage, SCENES[scene])
            for dialog in Overlay:
                robin.heard.clear()
                await robin.send("open", dialog)
                await robin.heard.wait()
            for name in names * 4:
                await robin.send(name, chance.choice(values))
            await robin.send("language", "en")
            await settled(robin)


async def test_what_a_newer_server_says_is_shown_as_it_came(stage):
    doors, room, hand, table = SCENES["turn"][0]
    room = replace(room, preset="mega", rules=replace(room.rules, deck="hexa"))
    table = replace(table, top="P9", color="P", events=[Played(1, "P9", "P")])
    async with phone(stage.port, "Robin") as robin:
        for phase in ("playing", "voting"):
            told = [doors, replace(room, phase=phase), replace(hand, cards=["P1"]), table]
            for dialog in ("help", "menu"):
                await show(robin, stage, (told, [("open", dialog)]))
            await robin.tap("open", "rules")
            assert "hexa" in robin.html
            assert ("P1" if phase == "playing" else "voting") in robin.text


async def test_cards_are_buttons_with_their_names_in_each_guests_language(stage):
    stage.scene = SCENES["turn"][0]
    async with (
        phone(stage.port, "Robin", "/") as robin,
        phone(stage.port, "小明", "/", language="zh-CN") as ming,
    ):
        assert re.search(r'<button[^>]*value="R5"[^>]*aria-label="Red 5"', robin.html)
        assert re.search(r'<button[^>]*value="R5"[^>]*aria-label="红 ?5"', ming.html)
        stage.tell(Reaction("Mei", "thanks", 1))
        await robin.sees("Thanks!")
        await ming.sees("谢谢")
        await ming.tap("open", "menu")
        await ming.tap("language", "en")
        assert "Mei played Red 7" in ming.text
        await ming.open()
        assert "Your turn" in ming.html


@pytest.mark.parametrize(
    ("scene", "more", "play"),
    [
        ("turn", [("card", "RS")], requests.Play(9, "RS")),
        ("colour", [("color", "G")], requests.Play(9, "W+4", "G")),
        ("swap", [("target", "4")], requests.Play(9, "WH", "B", 4)),
        ("challenge", [("do", "challenge")], requests.Challenge(9)),
        ("challenge", [("do", "catch")], requests.Catch(9)),
        (
            "challenge",
            [("do", "uno"), ("card", "W+4"), ("color", "R")],
            requests.Play(9, "W+4", "R", uno=True),
        ),
        (
            "set",
            [("card", "Y5"), ("drop", "B5"), ("card", "B5"), ("do", "play")],
            requests.Play(9, "R5", more=["Y5", "B5"]),
        ),
    ],
)
async def test_taps_make_the_move(stage, quick_players, scene, more, play):
    told, steps = SCENES[scene]
    async with phone(stage.port, "Robin") as robin:
        await show(robin, stage, (told, steps + more[:-1]))
        name, value = more[-1]
        assert value in robin.values(name)
        await robin.send(name, value)  # the stage has no table to answer with
        await settled(robin)
    assert sent(stage) == [play]


async def test_a_tap_for_an_earlier_table_is_not_sent(stage, quick_players):
    *_, hand, table = stage.scene = SCENES["turn"][0]
    async with phone(stage.port, "Robin", "/") as robin:
        stage.tell(hand, replace(table, move=10))
        await robin.until(lambda: robin.move == 10)
        await robin.send("card", "R5", move=9)
        await robin.socket.send_json({"tap": "do", "value": "draw"})
        await robin.sees("The table changed just now.")
        await settled(robin)
    assert sent(stage) == []


async def test_a_harmful_choice_is_asked_about_first(stage):
    async with phone(stage.port, "Robin") as robin:
        await show(robin, stage, SCENES["remove"])
        assert "cannot join this room again" in robin.text
        await robin.tap("close")
        await robin.send("confirm")
        await settled(robin)
        assert sent(stage, requests.Remove) == []
        await show(robin, stage, SCENES["remove"])
        await robin.tap("confirm")
        await settled(robin)
    assert sent(stage, requests.Remove) == [requests.Remove("Mei")]


async def test_typed_text_is_cleared_only_once_it_has_done_its_work(stage):
    def accepted():
        return [frame["accepted"] for frame in map(json.loads, robin.frames) if "accepted" in frame]

    async with phone(stage.port, "Robin") as robin:
        await show(robin, stage, SCENES["seat"])
        await robin.send("score", "ten")
        await robin.sees("Type a whole number")
        await robin.send("say", "x" * 301)
        await robin.sees("A chat line needs 1 to 300 characters.")
        await robin.send("score", " －５０ ")
        await robin.until(accepted)
    assert accepted() == [" －５０ "]
    assert sent(stage, requests.SetScore) == [requests.SetScore("Mei", -50)]


async def test_a_mute_outlasts_a_locked_screen(stage):
    async with phone(stage.port, "Robin") as robin:
        await show(robin, stage, SCENES["chat"])
        assert "Who has the +4?" in robin.text
        await robin.tap("mute", "小明")
        await robin.come_back()
        assert "<dialog" in robin.html
        assert "Watch out!" in robin.text
        assert "Who has the +4?" not in robin.text


async def test_the_deal_announces_the_house_rules(stage):
    *stage.scene, hand, table = SCENES["set"][0]
    async with phone(stage.port, "Robin", "/") as robin:
        stage.tell(hand, replace(table, events=[Dealt(0, "R7")]))
        await robin.until(lambda: re.search('class="toast"[^>]*>House rules: Stacking', robin.html))


async def test_the_log_is_rendered_only_for_a_screen_with_room_for_it(stage):
    stage.scene = SCENES["turn"][0]
    async with phone(stage.port, "Robin", "/") as robin:
        assert "<aside" not in robin.html
        await robin.send("wide")
        await robin.until(lambda: "<aside" in robin.html)
        await robin.send("narrow")
        await robin.until(lambda: "<aside" not in robin.html)


async def test_a_chosen_card_stays_up_until_the_game_answers(stage, quick_players):
    async with phone(stage.port, "Robin") as robin:
        await show(robin, stage, SCENES["colour"])
        *_, hand, table = stage.scene
        robin.frames.clear()
        await robin.send("color", "G")
        await robin.until(lambda: sent(stage))
        stage.tell(hand, replace(table, move=10))
        await robin.until(lambda: robin.move == 10)
    assert len(robin.frames) == 1


async def test_changed_rules_are_marked_where_they_stand_and_the_room_tells_of_them(stage):
    (doors, room), steps = SCENES["rules"]
    room = replace(room, rules=replace(room.rules, stacking="off"))
    async with phone(stage.port, "Robin") as robin:
        await show(robin, stage, ([doors, replace(room, options=Options(4))], []))
        assert "stacking" not in robin.text.lower() and "Up to 4 can play" in robin.text
        await show(robin, stage, ([doors, replace(room, you=1)], steps))
        assert robin.text.count(" changed ") == 3 and "Stacking changed Off" in robin.text


async def test_a_seat_with_nothing_to_say_of_it_has_only_its_number(stage):
    async with phone(stage.port, "Robin") as robin:
        doors, room = SCENES["waiting"][0][:2]
        room = replace(room, rules=PRESETS["standard"], seats=[*room.seats[:3], Seat("Ada")])
        await show(robin, stage, ([doors, room], [("seat", "Ada")]))
        assert ">4/4</p>" in robin.html


async def test_a_seats_menu_does_not_come_back_with_its_player(stage):
    async with phone(stage.port, "Robin") as robin:
        await show(robin, stage, SCENES["seat"])
        room = stage.scene[-1]
        stage.tell(replace(room, seats=room.seats[:1]), room)
        await robin.sees("Mei joined")
        assert "<dialog" not in robin.html


async def test_a_player_below_the_last_page_of_standings_is_not_ranked_0(stage):
    (*told, standings), steps = SCENES["standings"]
    standings = replace(standings, own_people=Standing("Newcomer", 1, 0, 0))
    async with phone(stage.port, "Robin") as robin:
        await show(robin, stage, ([*told, standings], steps))
        assert "10. Omar" in robin.text and not re.search(r"\. Newcomer", robin.text)


async def test_a_removed_player_is_told_and_not_sent_back_in(stage):
    stage.scene = SCENES["waiting"][0]
    async with phone(stage.port, "Robin", "/4821") as robin:
        stage.tell(Left("removed"))
        await robin.sees("The host removed you from the room.")
        assert robin.url == "/"


async def test_a_move_is_under_3_kb_with_forty_cards_and_ten_players(stage):
    *_, hand, table = stage.scene = SCENES["crowd"][0]
    async with phone(stage.port, "Robin", "/") as robin:
        played = replace(hand, cards=hand.cards[1:], playable=[], actions=[])
        happened = [Played(0, hand.cards[0]), Drew(1, 2, "penalty")]
        stage.tell(played, replace(table, move=10, turn=2, top=hand.cards[0], events=happened))
        await robin.until(lambda: robin.move == 10)
    assert len(robin.frames[-1].encode()) < 3000


@given(*[st.lists(st.sampled_from("abcde"), max_size=12)] * 2)
def test_changes_rebuild_the_page_and_repeat_no_line(before, after):
    parts = changes(before, after)
    runs = [before[slice(*part)] if type(part) is list else [part] for part in parts]
    assert [line for run in runs for line in run] == after
    assert not any(part in before for part in parts)


async def test_chat_is_unread_until_it_is_opened_whatever_the_line_does(stage):
    told, _ = SCENES["turn"]
    said = [Chat("Mei", "hello", 1)]
    stage.scene = [*told, History(said)]
    async with phone(stage.port, "Robin", "/") as robin:
        await robin.come_back()
        assert "tool unread" in robin.html
        await robin.tap("open", "chat")
        await robin.tap("close", "close")
        await robin.come_back()
        assert "tool unread" not in robin.html
        stage.scene = [*told, History(said * 2)]
        await robin.come_back()
        assert "tool unread" in robin.html


async def test_a_notice_does_not_outstay_its_news(stage, monkeypatch):
    stage.scene = SCENES["waiting"][0]
    async with phone(stage.port, "Robin", "/") as robin:
        stage.tell(Left("removed"))
        await robin.sees("The host removed you")
        stage.tell(*SCENES["turn"][0])
        await robin.until(lambda: robin.hand)
        assert "removed" not in robin.text
        await robin.send("say", "")
        await robin.sees("A chat line needs")
        await robin.send("check")  # as an unlocked screen does, unseen
        stage.tell(Chat("Mei", "one", 1))
        await robin.sees("one")
        assert "A chat line needs" in robin.text
        monkeypatch.setattr(guest, "time", SimpleNamespace(monotonic=lambda: math.inf))
        stage.tell(Chat("Mei", "two", 1))
        await robin.until(lambda: "A chat line needs" not in robin.text)


async def test_peoples_text_is_shown_as_typed_in_notices_and_addresses_too(stage):
    name = "🇯🇵 🤷🏽‍♀️ می‌خواهم"
    doors, room, *_ = SCENES["waiting"][0]
    stage.scene = [doors, replace(room, room="部屋 1")]
    async with phone(stage.port, "Robin", "/") as robin:
        assert ":7109/部屋%201" in robin.text
        stage.tell(Refused.of(Refusal(Code.NEEDS_UPDATE, names=name)))
        await robin.until(lambda: f'<bdi translate="no">{name}</bdi> must update' in robin.html)


async def test_the_lobby_tells_a_full_room_and_a_tournament(stage):
    async with phone(stage.port, "Robin") as robin:
        await show(robin, stage, SCENES["full lobby"])
    assert re.search("Class 3B ?Tournament .* 24 players .* 4821 ?Full", robin.text)


async def test_a_locked_room_shows_no_code_to_scan(stage):
    doors, room, *_ = SCENES["waiting"][0]
    async with phone(stage.port, "Robin") as robin:
        for locked in (False, True):
            await show(robin, stage, ([doors, replace(room, locked=locked)], []))
            assert ("Scan with the camera" in robin.text) != locked
