"""A tournament run and played on phones, at a real server."""

import base64
import csv
import html
import json
import re

import pytest

from tests.web.phone import configure, phone, play_round


async def create(organiser, name, **plan):
    await organiser.tap("open", "plan")
    for setting in plan.items():
        await organiser.send("plan", json.dumps(setting))
    await organiser.send("create_tournament", name)
    await organiser.until(lambda: organiser.url == f"/{name}")


async def confirm(organiser, offer):
    await organiser.send("offer", offer)
    await organiser.tap("confirm")


async def test_players_are_taken_to_their_table_and_back_and_the_ranking_is_saved(port):
    async with phone(port, "Sato", "/") as sato, phone(port, path="/cup?watch") as wall:
        await create(sato, "cup", heats=1, heat_seconds=300, preset="numbers", table_size=99)
        await sato.sees("1 heat of 5 min, at tables of 4")
        await configure(sato, hand_size=1)
        async with phone(port, "=Mei", "/") as mei, phone(port, "さくら", "/cup") as sakura:
            await mei.tap("join", "cup")
            await mei.sees("You are in, as =Mei.")
            await sato.tap("do", "start")
            await mei.until(lambda: mei.hand and sakura.hand)
            await mei.come_back()
            assert (mei.url, len(mei.hand), sato.hand) == ("/cup", 1, [])
            await sato.tap("offer", "pause")
            await sato.tap("do", "resume")
            await mei.until(lambda: mei.next_tap() or sakura.next_tap())
            await play_round(mei, sakura)
            await confirm(sato, "end")
            await mei.until(lambda: re.search("Heat 1: .* pts", mei.text))
        await wall.sees("won the tournament!")
        assert wall.url == "/cup?watch" and "projector" in wall.html
        await sato.until(lambda: "download=" in sato.html)
        link = html.unescape(re.search('download="[^"]*" href="([^"]*)"', sato.html)[1])
    text = base64.b64decode(link.partition(",")[2]).decode("utf-8-sig")
    rows = list(csv.reader(text.splitlines()))
    assert rows[0] == ["Place", "Player", "Points", "Rounds won", "Heat 1"]
    assert {row[1] for row in rows[1:]} == {"'=Mei", "さくら"}


async def test_the_organiser_renames_removes_gives_a_place_back_and_plays_too(port):
    async with phone(port, "Sato", "/") as sato:
        await create(sato, "class")
        async with phone(port, "Mei", "/class"), phone(port, "rude", "/class") as pupil:
            await sato.tap("seat", "rude")
            await sato.send("rename_other", "Ravi")
            await pupil.until(lambda: pupil.values("seat") == ["Ravi"])
            await confirm(sato, "remove:Ravi")
            await pupil.sees("removed you")
        async with phone(port, "Mei", "/class") as mei:
            await sato.tap("offer", "give_seat:Mei:Mei%202")
            await sato.tap("do", "sit")
            await sato.until(lambda: sato.values("seat") == ["Sato", "Mei"])
            await sato.tap("do", "start")
            await sato.until(lambda: sato.hand and mei.hand)
            await sato.tap("open", "menu")
            await sato.until(lambda: {"pause", "bell", "end"} <= set(sato.values("offer")))


@pytest.mark.parametrize("path", ["/hall?watch", "/hall?look"])
async def test_an_onlooker_is_not_entered(port, path):
    async with phone(port, "Sato", "/") as sato:
        await create(sato, "hall")
        async with phone(port, "Eve", path) as eve:
            assert ("projector" in eve.html) == ("watch" in path)
            assert "0 players" in eve.text
        await confirm(sato, "end")
        await sato.until(lambda: sato.url == "/")
