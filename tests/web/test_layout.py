"""Every screen with ten long names, checked by layout_faults.js in Chromium and in WebKit."""

from pathlib import Path

import pytest
import pytest_asyncio

from tests.web.browser import CHROMIUM, HOST, chromium, lay_out, phone_page
from tests.web.doors import staged_door
from tests.web.scenes import LONG_NAMES, scenes

pytestmark = pytest.mark.asyncio(loop_scope="module")
SCENES = scenes(LONG_NAMES)
FAULTS = Path(__file__).with_name("layout_faults.js").read_text()
CRAMPED = ["challenge", "chances", "crowd", "swap", "shown", "draw colour", "match", "waiting"]
ON_A_TV = [name for name in SCENES if name.startswith(("watching", "projector"))]
ON_A_PHONE = [name for name in SCENES if not name.startswith("projector")]
needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on the PATH")


async def faults_in(page, stage, names, size, language, host=HOST):
    faults = {}
    for name in names:
        await lay_out(page, stage, SCENES[name], size, language, host)
        faults[name] = await page.evaluate(FAULTS)
    return {name: found for name, found in faults.items() if found}


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def in_chromium():
    async with chromium() as browser, staged_door() as stage, phone_page(browser, "Robin") as page:
        yield page, stage


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def in_webkit():
    from tests.web.webkit import webkit_page  # slow to import, and seldom needed

    async with staged_door() as stage, webkit_page() as page:
        yield page, stage


@needs_chromium
@pytest.mark.parametrize(
    ("size", "language", "names"),
    [
        ((320, 568), "en", ON_A_PHONE),
        ((568, 320), "ja", CRAMPED),
        ((195, 390), "en", CRAMPED),  # a phone zoomed to 200%
        ((1280, 640), "zh", ON_A_TV[::2]),
    ],
)
async def test_every_screen_can_be_read_and_tapped(
    in_chromium, quick_players, size, language, names
):
    assert await faults_in(*in_chromium, names, size, language) == {}


@pytest.mark.webkit
@pytest.mark.parametrize(
    ("size", "language", "names"),
    [
        ((375, 553), "en", ON_A_PHONE),
        ((320, 568), "ja", ON_A_PHONE),
        ((360, 640), "zh", ON_A_PHONE),
        ((568, 320), "en", CRAMPED),
        ((1920, 1080), "en", ON_A_TV),
    ],
)
async def test_and_so_it_can_in_webkit(in_webkit, quick_players, size, language, names):
    assert await faults_in(*in_webkit, names, size, language, "127.0.0.1") == {}


@needs_chromium
@pytest.mark.parametrize(
    ("scene", "selector", "style", "fault"),
    [
        ("turn", ".hand", "width: 90px", "too wide"),
        ("turn", ".hand", "min-height: 0; height: 40px", "cut off"),
        ("turn", ".actions button", "min-height: 0; height: 30px", "hard to tap"),
        ("chances", ".calls", "top: -90px", "under button"),
        (
            "chances",
            "[value=jump_in]",
            "min-width: 0; width: 40px; overflow-wrap: anywhere",
            "broken",
        ),
        ("swap", ".people", "grid-template-columns: 1fr", "cut off"),
        ("watching match", ".scores", "gap: 3rem; min-height: 60rem", "needs scrolling"),
    ],
)
async def test_the_check_finds_each_kind_of_fault(
    in_chromium, quick_players, scene, selector, style, fault
):
    page, stage = in_chromium
    await lay_out(page, stage, SCENES[scene], (1280, 640) if scene in ON_A_TV else (320, 568), "en")
    spoilt = await page.query_selector(selector)
    await spoilt.evaluate("(node, style) => node.style.cssText += style", style)
    found = await page.evaluate(FAULTS)
    await spoilt.evaluate("node => node.remove()")
    assert fault in " ".join(found)
