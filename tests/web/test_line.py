"""The page's script in Chromium: its line, what it stores, and which taps count."""

import socket

import pytest
import pytest_asyncio
from msgspec.structs import replace
from playwright.async_api import expect

from tests.support.online import connected, until
from tests.support.server_process import ServerProcess
from tests.web.browser import CHROMIUM, HOST, chromium, phone_page, show
from tests.web.doors import staged_door
from tests.web.scenes import scenes
from uno_protocol.messages import Refused
from uno_protocol.refusals import Code, Refusal
from uno_protocol.requests import Action, Create, Draw, Hello, Join, Start

pytestmark = [
    pytest.mark.skipif(not CHROMIUM, reason="the browser tests need chromium on the PATH"),
    pytest.mark.asyncio(loop_scope="module"),
]
SCENES = scenes()
DOWN = "The line is down."
expect.set_options(timeout=20_000)

# The page's clock moves only by `now`, and its timers run ten times as fast.
_CLOCK = """
window.now = 0;
performance.now = () => now;
const later = setTimeout;
window.setTimeout = (then, ms) => later(then, window.hurry ? ms / 10 : ms);
window.taps = [];
const sendOn = WebSocket.prototype.send;
WebSocket.prototype.send = function (text) {
  taps.push(JSON.parse(text).tap);
  sendOn.call(this, text);
};
"""


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with chromium() as browser:
        yield browser


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_page(browser):
    async with phone_page(browser, "Robin", (320, 568)) as page:
        await page.add_init_script(_CLOCK)
        yield page


@pytest_asyncio.fixture(loop_scope="module")
async def staged(shared_page):
    await shared_page.goto("about:blank")
    async with staged_door() as stage:
        yield shared_page, stage


def sent(stage, kind):
    return [request for request in stage.requests if isinstance(request, kind)]


async def tap_at(page, box, *, after_ms):
    await page.evaluate("ms => now += ms", after_ms)
    await page.touchscreen.tap(box["x"] + 20, box["y"] + box["height"] / 2)


async def tap(page, selector):
    await tap_at(page, await page.locator(selector).first.bounding_box(), after_ms=1000)


async def test_a_reload_and_a_restart_return_to_the_seat_with_no_tap(browser, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with ServerProcess(tmp_path, "--web", "--web-port", port) as server:
        async with connected(server, "Mei") as mei, phone_page(browser, "Robin") as page:
            await page.add_init_script(_CLOCK)
            await mei.ask(Create("7", "numbers"))
            await page.goto(f"http://{HOST}:{server.web_port}/7")
            await until(lambda: len(mei.state.room.seats) == 2)
            await mei.ask(Start())
            hand = page.get_by_role("group", name="Your hand")
            await expect(hand.get_by_role("button")).to_have_count(7)
            cards = await hand.inner_text()
            await page.reload()
            await expect(hand).to_have_text(cards, use_inner_text=True)

            await tap(page, "[value=chat]")
            await (typing := page.locator("dialog input")).fill("still he")
            server.kill()
            await expect(page.get_by_text(DOWN)).to_be_visible()
            server.start()
            await expect(page.get_by_text(DOWN)).to_be_hidden()
            await expect(hand).to_have_text(cards, use_inner_text=True)
            await expect(typing).to_be_focused()
            await page.evaluate("now += 1000")
            await page.keyboard.type("re\n")
            await expect(page.locator("dialog .log")).to_contain_text("still here")
            await expect(typing).to_have_value("")


async def test_only_a_fresh_address_asks_to_join(staged):
    page, stage = staged
    await page.goto(f"http://{HOST}:{stage.port}/7")
    await page.wait_for_selector("#about", state="attached")
    await page.evaluate("history.replaceState(history.state, '', '/7')")
    await page.reload()
    await page.wait_for_selector("#about", state="attached")
    assert (len(sent(stage, Hello)), len(sent(stage, Join))) == (2, 1)


async def test_an_old_cookie_moves_to_storage_which_a_watching_page_never_reads(staged):
    page, stage = staged
    old = {"name": "uno-ab", "value": "t", "url": f"http://{HOST}", "httpOnly": True}
    await page.context.add_cookies([old])
    async with page.expect_response("**/-/stored"):
        await page.goto(f"http://{HOST}:{stage.port}/")
    assert [cookie["name"] for cookie in await page.context.cookies()] == ["uno"]
    for path in ("/7?watch", "/"):
        await page.goto(f"http://{HOST}:{stage.port}{path}")
        await page.wait_for_selector("#about", state="attached")
    assert [hello.token for hello in sent(stage, Hello)] == ["t", None, "t"]


async def test_a_replaced_tab_stays_away_when_it_is_shown(staged):
    page, stage = staged
    await show(page, stage, SCENES["turn"])
    stage.tell(Refused.of(Refusal(Code.REPLACED)))
    await expect(page.get_by_text("Play here")).to_be_visible()
    await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert await page.evaluate("socket") is None


async def test_a_watching_tab_that_was_copied_goes_on_as_another_watcher(staged):
    page, stage = staged
    await page.goto(f"http://{HOST}:{stage.port}/7?watch")
    await page.wait_for_selector("#about", state="attached")
    await page.evaluate("connect()")
    await until(lambda: len(sent(stage, Hello)) == 2)
    stage.tell(Refused.of(Refusal(Code.REPLACED)))
    await until(lambda: len(sent(stage, Hello)) == 3)
    assert [hello.token for hello in sent(stage, Hello)][-2:] == ["t", None]


async def test_a_tap_on_a_page_that_is_not_back_yet_is_not_sent(staged):
    page, stage = staged
    await show(page, stage, SCENES["waiting"])
    shown_as_down = await page.evaluate("""() => new Promise(answer => {
        connect();
        socket.addEventListener("open", () => {
            document.querySelector("[value=start]").click();
            answer(document.body.className === "down" && !taps.includes("do"));
        });
    })""")
    assert shown_as_down
    await expect(page.get_by_text(DOWN)).to_be_hidden()


async def test_a_line_that_only_looks_open_is_replaced_when_the_screen_is_unlocked(staged):
    page, stage = staged
    await show(page, stage, SCENES["waiting"])
    stage.scene = SCENES["turn"][0]
    await page.evaluate("""() => {
        [socket.onmessage, window.hurry] = [null, true];
        document.dispatchEvent(new Event("visibilitychange"));
        window.hurry = false;
    }""")
    # Sooner than the silence alone would be noticed.
    await expect(page.get_by_role("button", name="Red 5")).to_be_visible(timeout=9000)


async def test_an_unanswered_tap_shows_the_line_down_and_dead_sockets_are_explained(staged):
    page, stage = staged
    await show(page, stage, SCENES["turn"])
    await page.evaluate("""() => {
        [window.hurry, window.working] = [true, WebSocket];
        clearTimeout(timer);
        socket.onmessage = null;
        WebSocket = class { static OPEN = 1; readyState = 0; close() {} };
    }""")
    await tap(page, "[value=menu]")
    await expect(page.get_by_text(DOWN)).to_be_visible()
    await expect(page.get_by_text("Turn flight mode on and off")).to_be_visible()
    await page.evaluate("() => { [window.hurry, WebSocket] = [false, working]; }")
    await expect(page.get_by_text(DOWN)).to_be_hidden()


async def test_while_the_door_is_down_no_socket_is_tried(staged):
    page, stage = staged
    await show(page, stage, SCENES["turn"])
    await page.route("**/-/up", lambda route: route.abort())
    await page.evaluate("window.hurry = true")
    greetings = len(sent(stage, Hello))
    stage.hang_up()
    for _ in range(4):
        await page.wait_for_event("requestfailed")
    await expect(page.get_by_text("Turn flight mode on and off")).to_be_hidden()
    assert len(sent(stage, Hello)) == greetings
    await page.evaluate("window.hurry = false")
    await page.unroute("**/-/up")
    await expect(page.get_by_text(DOWN)).to_be_hidden()


@pytest.mark.parametrize(
    ("scene", "selector"),
    [("lobby", "[value=create]"), ("menu", "[value=seats]")],
)
async def test_a_double_tap_is_one_tap(staged, quick_players, scene, selector):
    page, stage = staged
    await show(page, stage, SCENES[scene])
    box, before = await page.locator(selector).bounding_box(), await page.inner_html("#app")
    await page.evaluate("taps.length = 0")
    await tap_at(page, box, after_ms=1000)
    await page.wait_for_function("before => app.innerHTML !== before", arg=before)
    await tap_at(page, box, after_ms=200)
    assert len(await page.evaluate("taps")) == 1


async def test_a_button_that_has_just_come_ignores_the_finger_and_a_card_does_not(
    staged, quick_players
):
    page, stage = staged
    *told, hand, table = SCENES["turn"][0]
    await show(page, stage, ([*told, replace(hand, actions=[]), replace(table, turn=1)], []))
    await page.evaluate("now += 1000")
    stage.tell(hand, replace(table, move=10))
    draw = await page.locator(".actions [value=draw]").bounding_box()
    await tap_at(page, draw, after_ms=100)
    await tap_at(page, await page.locator(".hand [value=R5]").bounding_box(), after_ms=0)
    await tap_at(page, draw, after_ms=400)
    await until(lambda: sent(stage, Draw))
    assert [type(each).__name__ for each in sent(stage, Action)] == ["Play", "Draw"]


async def test_the_browsers_back_closes_a_dialog_and_then_asks(staged):
    page, stage = staged
    await show(page, stage, SCENES["turn"])
    await tap(page, "[value=help]")
    await expect(page.locator("dialog")).to_be_visible()
    await page.go_back()
    await expect(page.locator("dialog")).to_be_hidden()
    await tap(page, ".hand [value=B5]")
    await page.go_back()
    await expect(page.get_by_text("Leave the game?")).to_be_visible()
    assert page.url.endswith("/4821")


async def test_a_long_paste_gets_the_limits_sentence(staged):
    page, stage = staged
    await show(page, stage, SCENES["chat"])
    await page.locator("dialog input").fill("あ😀" * 7000)
    await page.evaluate("now += 1000")
    await page.keyboard.press("Enter")
    await expect(page.get_by_text("A chat line needs 1 to 300 characters.")).to_be_visible()
