"""What the table, the results and the projector hold, from a scripted server."""

import re

import pytest
from msgspec.structs import replace

from tests.web.phone import phone
from tests.web.scenes import LONG_NAMES, NAMES, scenes
from uno_protocol.messages import Chat, Placing, Suggestion

SCENES = scenes()


def names_in(html, part):
    """Within the first element that has this class, as far as the end of a list."""
    within = re.search(rf'class="{part}[" ].*?</ol>', html, re.S)[0]
    return re.findall(r'<bdi translate="no">(.*?)</bdi>', within)


@pytest.fixture
async def page_of(stage):
    async with phone(stage.port, "Robin") as robin:

        async def show(*told):
            stage.scene = told
            await robin.open("/?watch" if len(told) == 2 else "/")  # only a tournament: a projector
            await robin.until(lambda: re.search('class="(round|play result|projector)', robin.html))
            return robin

        yield show


async def test_a_name_is_shown_as_typed_and_kept_from_turning_or_translation(page_of):
    page = await page_of(*scenes(LONG_NAMES)["crowd"][0])
    for name in LONG_NAMES[1:]:
        assert f'<bdi translate="no">{name}</bdi>' in page.html
    assert '"no">🇯🇵</span>' in page.html  # a whole flag is the initial
    assert not re.search("[\u2068\u2069]|<[^>]*<", page.html)
    assert '<i translate="no"><small>R</small>7</i>' in page.html


async def test_a_watcher_is_shown_no_hand_even_if_one_is_sent(page_of):
    doors, room, hand, table = SCENES["light"][0]
    page = await page_of(doors, replace(room, you=None), hand, table)
    assert not re.search('class="(hand|backs)', page.html)


async def test_a_player_sees_their_own_team_and_who_is_in_it(page_of):
    page = await page_of(*SCENES["chances"][0])
    assert '<small class="partner">team 1</small>' in page.html
    assert re.findall(r' partner[^>]*id="seat(\d)"', page.html) == ["2", "4", "6", "8"]


async def test_chat_leaves_the_ticker_to_the_moves(page_of):
    page = await page_of(*SCENES["turn"][0], Chat("TV", "from a watcher"))
    ticker = re.search('class="ticker".*?</ol>', page.html, re.S)[0]
    assert "played" in ticker and "from a watcher" not in ticker


async def test_a_suggestion_says_why(page_of, stage):
    page = await page_of(*SCENES["turn"][0])
    stage.tell(Suggestion(9, "play", ["R5"], reason="keeps_wild"))
    await page.sees("Suggestion: play Red 5. Why: keeps your wild")


async def test_results_are_shown_in_the_order_and_with_the_numbers_sent(page_of):
    *told, result = SCENES["match"][0]
    placings = [
        Placing(1, "Low", 0, [], 0, 0, -5, champion=True),
        *(Placing(2, name, 1, ["R1"], 1, 7, 40) for name in ("A", "B", "C", "D")),
        Placing(6, "Late", None, [], 0, 0, 900),
        Placing(7, "Gone", 2, ["R2"], 2, 0, None),
    ]
    page = await page_of(*told, replace(result, placings=placings))
    assert names_in(page.html, "podium") == ["Low", "A", "B", "C", "D"]
    assert names_in(page.html, "scores") == [placing.name for placing in placings]
    assert re.search("Late plays next round 900 .*Gone .*has left", page.text)


async def test_the_sheet_has_every_player_in_a_matchs_total(page_of):
    page = await page_of(*SCENES["long sheet"][0])
    await page.tap("open", "sheet")
    await page.sees("Total Won by 小明")
    closing = re.search("closing.*?</dl>", page.html, re.S)[0]
    totals = dict(re.findall("<dt.*?>([^<]+)</bdi></dt><dd>(.*?)<", closing))
    assert (len(totals), totals["小明"], totals["さくら"]) == (10, "505", "0")
    assert "Handicap Mei+50" in page.text


async def test_backs_lie_under_few_seats_and_are_a_tap_away_among_many(page_of):
    def backs_shown():
        return "".join(re.findall('<span class="minis">.*?\n</span>', page.html, re.S)).count("img")

    page = await page_of(*SCENES["light"][0])
    assert backs_shown() == 3 + 12 + 1
    page = await page_of(*SCENES["dark crowd"][0])
    assert backs_shown() == 0
    await page.tap("seat", NAMES[6])
    await page.until(lambda: backs_shown() == 24)


async def test_an_owed_colour_is_asked_for_among_those_of_the_side(page_of):
    *told, table = SCENES["naming"][0]
    page = await page_of(*told, replace(table, colors=list("PTOV")))
    assert page.values("color") == list("PTOV")


async def test_a_tournaments_table_says_the_heat_the_time_and_the_place(page_of):
    for scene in ("heat", "heat round"):
        page = await page_of(*SCENES[scene][0])
        assert "Heat 2 of 3 left #12 of 24, 12 pts" in page.text
        assert re.search(r'class="clock"[^>]* data-left="2[67]\d{4}"', page.html)


async def test_the_projector_has_everyone_on_its_pages_of_forty(page_of):
    *_, cup = told = SCENES["projector ties"][0]
    page = await page_of(*told)
    pages = [names_in(leaf, "ranks") for leaf in page.html.split('class="leaf"')[1:]]
    assert [len(each) for each in pages] == [40] * 5
    assert [name for each in pages for name in each] == [row.name for row in cup.ranking]


async def test_the_projector_shows_every_table_once_and_the_final_first(page_of):
    page = await page_of(*SCENES["projector final"][0])
    titles = re.findall("<h2>(.*?) <small", page.html)
    assert titles == ["The final", *(f"Table {n}" for n in range(2, 11))]
