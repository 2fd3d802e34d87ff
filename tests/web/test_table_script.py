"""The table in Chromium: where its buttons are after a tap, and what table.js does."""

import pytest
import pytest_asyncio
from msgspec.structs import replace
from playwright.async_api import expect

from tests.support.online import until
from tests.web.browser import CHROMIUM, chromium, lay_out, phone_page
from tests.web.doors import staged_door
from tests.web.scenes import scenes
from uno_protocol.messages import Notice
from uno_protocol.requests import Start

pytestmark = [
    pytest.mark.skipif(not CHROMIUM, reason="the browser tests need chromium on the PATH"),
    pytest.mark.asyncio(loop_scope="module"),
    pytest.mark.usefixtures("quick_players"),
]
SCENES = scenes()
_BUTTONS = """() => [...document.querySelectorAll(".between button, .own button:not(.card)")].map(
  button => ({ value: button.value || button.name, ...button.getBoundingClientRect().toJSON() }))"""


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def staged():
    async def stage_scene(scene, size=(320, 568)):
        await lay_out(page, stage, SCENES[scene] if type(scene) is str else scene, size, "en")
        return page, stage

    async with chromium() as browser, staged_door() as stage, phone_page(browser, "Robin") as page:
        await page.clock.install()
        yield stage_scene


def changed(scene, taps=(), room=None, hand=None, table=None):
    doors, *told = SCENES[scene][0][:4]
    changes = room or {}, hand or {}, table or {}
    return [doors, *(replace(each, **new) for each, new in zip(told, changes, strict=True))], taps


TWO_CARDS = {"cards": ["G1", "R5"], "playable": ["R5"], "actions": ["draw"]}


@pytest.mark.parametrize(
    ("tapped", "before", "after"),
    [
        ("draw", changed("turn", hand=TWO_CARDS), "drawn"),
        ("pass", "drawn", changed("turn", hand=TWO_CARDS)),
        ("challenge", "challenge", changed("challenge", hand={"actions": ["draw"]})),
        ("cancel", changed("challenge", [("card", "W+4")], table={"exposed": None}), "drawn"),
        ("uno", changed("turn", hand=TWO_CARDS | {"actions": []}), changed("turn", hand=TWO_CARDS)),
        ("resume", changed("challenge", room={"paused": True}), "challenge"),
    ],
)
async def test_no_other_button_comes_where_one_was_tapped(staged, tapped, before, after):
    page, _stage = await staged(before)
    (was,) = [each for each in await page.evaluate(_BUTTONS) if each["value"] == tapped]
    await staged(after)
    now = await page.evaluate(_BUTTONS)
    x, y = was["x"] + was["width"] / 2, was["y"] + was["height"] / 2
    there = {b["value"] for b in now if b["left"] < x < b["right"] and b["top"] < y < b["bottom"]}
    assert now and there <= {tapped}


@pytest.mark.parametrize("ended_by", ["time", "tap", "key"])
async def test_the_winning_card_is_held_in_view_before_the_results(staged, ended_by):
    page, stage = await staged("turn")
    await page.clock.pause_at(await page.evaluate("Date.now() / 1000 + 0.5"))
    stage.tell(*SCENES["round"][0])
    await expect(held := page.locator(".finale .card")).to_be_visible()
    await page.touchscreen.tap(80, 540)  # the second half of a double tap
    await page.clock.run_for(600)
    await expect(held).to_be_visible()
    asked = len(stage.requests)
    if ended_by == "time":
        await page.clock.run_for(1250)
    else:
        await (page.touchscreen.tap(80, 540) if ended_by == "tap" else page.keyboard.press("Enter"))
    await expect(page.locator(".scores")).to_be_visible()
    await page.touchscreen.tap(80, 540)  # where "I am ready" has just appeared
    await page.clock.run_for(600)
    await page.touchscreen.tap(240, 540)
    await page.clock.resume()
    await until(lambda: stage.requests[asked:])
    assert [type(each) for each in stage.requests[asked:]] == [Start]


async def test_someone_who_comes_to_a_result_is_not_kept_waiting(staged):
    await staged("waiting")
    page, _stage = await staged("round")
    assert await page.locator(".scores").is_visible()


async def test_a_turn_sounds_once_and_the_screen_is_kept_awake(staged):
    page, stage = await staged("waiting")
    await page.evaluate("""() => {
        window.heard = [];
        OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => heard.push("note");
        navigator.wakeLock = { request: async () => (heard.push("awake"), { release() {} }) };
    }""")
    await page.locator("h1").tap()  # a browser lets only a touched page sound
    await page.wait_for_timeout(200)
    *_, hand, table = told = SCENES["turn"][0]
    stage.tell(*told)
    await expect(page.locator(".hand")).to_be_visible()
    stage.tell(hand, replace(table, draw_count=60))
    await expect(page.locator(".deck .size")).to_have_text("60")
    assert await page.evaluate("heard") == ["note"] * 4 + ["awake"]


async def test_the_line_down_banner_does_not_lie_on_a_notice(staged):
    page, stage = await staged("turn")
    stage.tell(Notice("shutting_down"))
    toast = page.locator(".toast")
    await expect(toast).to_be_visible()
    await page.evaluate("document.body.classList.add('down')")
    banner, notice = await page.locator(".offline").bounding_box(), await toast.bounding_box()
    assert banner["y"] + banner["height"] <= notice["y"]


async def test_the_projector_counts_down_and_turns_its_own_pages(staged):
    page, _stage = await staged("projector large tables", (1280, 720))
    folio = page.locator(".names .folio:visible")
    await expect(folio).to_have_text("1/2")
    await page.clock.fast_forward(9000)
    await expect(folio).to_have_text("2/2")
    assert "4:15" < await page.locator(".clock").inner_text() < "4:24"

    page, _stage = await staged("projector paused", (1280, 720))
    await page.clock.fast_forward(3000)
    await expect(page.locator(".time")).to_have_text("Paused at 4:32")


@pytest.mark.parametrize(
    ("scene", "clock"), [("projector large tables", ".time"), ("turn", ".seconds")]
)
async def test_no_clock_counts_down_while_the_line_is_down(staged, scene, clock):
    page, _stage = await staged(scene, (1280, 720))
    await expect(page.locator(clock)).to_be_visible()
    await page.evaluate("document.body.classList.add('down')")
    await expect(page.locator(clock)).to_be_hidden()


@pytest.mark.parametrize(("scene", "shown"), [("dark", [3, 12, 1]), ("draw colour", [7, 14, 9])])
async def test_three_hands_of_backs_are_in_view_at_360_by_640(staged, scene, shown):
    page, _stage = await staged(scene, (360, 640))
    seats = await page.locator(".seat").all()
    assert [await seat.locator(".card:visible").count() for seat in seats] == shown
    letter = page.locator(".seat .card small").first
    await expect(letter).to_have_css("background-color", "rgba(0, 0, 0, 0)")
