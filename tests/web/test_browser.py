"""The pages in Chromium: whole games by taps, the TV, notices and motion."""

import io

import pytest
import pytest_asyncio
import zxingcpp
from msgspec.structs import replace
from PIL import Image
from playwright.async_api import expect

from tests.support.server_process import ServerProcess
from tests.support.textual_client import textual_client
from tests.web.browser import CHROMIUM, HOST, chromium, lay_out, phone_page, show
from tests.web.doors import door_to, staged_door
from tests.web.scenes import scenes
from uno_client.files.preferences import Preferences
from uno_protocol.events import Dealt
from uno_protocol.messages import Chat, Refused
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Start

pytestmark = [
    pytest.mark.skipif(not CHROMIUM, reason="the browser tests need chromium on the PATH"),
    pytest.mark.asyncio(loop_scope="module"),
    pytest.mark.usefixtures("quick_players"),  # or the guard may swallow a scene's taps
]
SCENES = scenes()
expect.set_options(timeout=20_000)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with chromium() as browser:
        yield browser


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def staged(browser):
    """One page for every scene, since opening one is slow."""

    async def stage_scene(name, size=(320, 568), language="en"):
        await lay_out(page, stage, SCENES[name], size, language)
        return page, stage

    async with staged_door() as stage, phone_page(browser, "Robin") as page:
        await show(page, stage, SCENES["lobby"])
        yield stage_scene


async def tap(control, **options):
    """As a person does: not while the page would take it for the second half of a double tap."""
    await control.wait_for()
    await control.page.wait_for_function("() => isSteady()")
    await control.tap(**options)


async def tap_a_move(page, move):
    await expect(page.locator("#shown")).to_have_attribute("data-move", str(move))
    choice = page.locator(".hand .playable, .actions [value=draw]").first
    wild = "card W" in await choice.get_attribute("class")
    await tap(choice, position={"x": 20, "y": 20})  # the rest of a card may lie under the next
    if wild:
        await tap(page.get_by_role("button", name="Blue", exact=True))


async def press_a_move(terminal, move):
    terminal.press("tab" if terminal.state.hand.playable else "d", "enter")
    await terminal.until(lambda: terminal.state.table.move > move or terminal.shows("Which colour"))
    if terminal.state.table.move == move:
        terminal.press("enter")


async def test_whole_games_by_taps_beside_a_terminal(browser, tmp_path, monkeypatch):
    monkeypatch.setenv("UNO_TEST_DEAL", "32")  # Blue 0, the phone's wild, Blue 5
    short = Preferences(preset="numbers", rules={"hand_size": 2, "deck": "classic"})
    with ServerProcess(tmp_path, "--max-rate", 1000) as server:
        async with (
            door_to(server) as port,
            textual_client("Mei", address=server.address, room="7", preferences=short) as mei,
            phone_page(browser) as page,
        ):
            await mei.reaches("WaitingRoom")
            await page.goto(f"http://{HOST}:{port}/7")
            await page.get_by_label("What should the others call you?").fill("Robin")
            await page.get_by_role("button", name="Sit down and play").tap()
            for _game in range(2):
                await tap(page.get_by_role("button", name="I am ready"))
                await mei.until(lambda: mei.state.room.seats[-1].ready)
                await mei.app.client.ask(Start())
                await mei.reaches("TableScreen")
                while not mei.state.table.over:
                    move, on_the_phone = mei.state.table.move, not mei.state.my_turn
                    await (tap_a_move(page, move) if on_the_phone else press_a_move(mei, move))
                    await mei.until(lambda move=move: mei.state.table.move > move)
                await expect(page.locator(".winner h2")).to_have_text("Mei won!")
                await page.evaluate("document.documentElement.classList.remove('holding')")
                await mei.sees("You won")


async def test_a_tapped_card_rises_before_the_server_answers(staged):
    page, _stage = await staged("turn")
    await page.emulate_media(reduced_motion="no-preference")
    risen = await page.evaluate("""() => {
        document.documentElement.classList.remove("still");
        const card = document.querySelector(".hand .playable");
        card.click();
        card.getAnimations().forEach(motion => (motion.currentTime = 100));
        return new DOMMatrix(getComputedStyle(card).transform).f;
    }""")
    await page.emulate_media(reduced_motion="reduce")
    assert risen == -8


async def test_the_tv_has_a_code_that_scans_and_news_leaves_typing_alone(staged):
    page, stage = await staged("watching", (1280, 640))
    (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(await page.screenshot())))
    assert code.text == "http://192.168.1.20:7109/4821"

    await page.set_viewport_size({"width": 360, "height": 640})
    await expect(page.locator("aside")).to_have_count(0)
    await page.set_viewport_size({"width": 1280, "height": 640})

    await (typing := page.get_by_label("Say something")).fill("half a wo")
    stage.tell(*SCENES["watching match"][0], Chat("Mei", "again?", 1))
    await expect(page.locator(".log.chat")).to_contain_text("again?")
    await expect(page.locator(".podium")).to_be_visible()
    await expect(typing).to_be_focused()
    await expect(typing).to_have_value("half a wo")


async def test_a_notice_leaves_the_seats_in_view_and_a_refusal_is_not_dimmed(staged):
    page, stage = await staged("set")
    *_, hand, table = stage.scene
    stage.tell(hand, replace(table, move=10, events=[Dealt(0, "R7")]))  # three house rules
    await expect(page.locator(".toast")).to_contain_text("House rules")
    assert await page.evaluate("""() => {
        const box = selector => document.querySelector(selector).getBoundingClientRect();
        return box(".toast").bottom <= box(".top .avatar").top;
    }""")

    stage.scene = [Refused.of(Refusal(Code.TOO_MANY_CONNECTIONS, limit=128))]
    stage.hang_up()
    await page.wait_for_function("""() => {
        const main = document.querySelector(".down .welcome");
        return main && getComputedStyle(main).opacity === "1";
    }""")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
async def test_a_turn_buzzes_and_moves_unless_motion_is_reduced(staged, motion):
    page, stage = await staged("waiting")
    await page.emulate_media(reduced_motion=motion)
    await page.locator("h1").tap()  # a browser lets only a touched page buzz
    await page.evaluate("""() => {
        window.moving = null;
        navigator.vibrate = () => queueMicrotask(() => moving = document.getAnimations().length);
    }""")
    stage.tell(*SCENES["turn"][0])
    await page.wait_for_function("() => moving !== null")
    assert bool(await page.evaluate("moving")) == (motion != "reduce")
