"""Chromium as a phone. It opens the door by a name, since localhost may do more than plain http."""

import contextlib
import shutil

from playwright.async_api import async_playwright

from uno_client.web.cookie import GuestPreferences, preferences_cookie

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
HOST = "uno.lan"
_FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextlib.asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_FLAGS)
        async with browser:
            yield browser


@contextlib.asynccontextmanager
async def phone_page(browser, name=None, size=(390, 780), **options):
    """A script's error, or anything that the security policy blocks, fails the test."""
    viewport = {"width": size[0], "height": size[1]}
    options = {"has_touch": True, "reduced_motion": "reduce", **options}
    async with await browser.new_context(viewport=viewport, **options) as context:
        if name:
            key, value = preferences_cookie(GuestPreferences(name)).split(";")[0].split("=")
            await context.add_cookies([{"name": key, "value": value, "url": f"http://{HOST}"}])
        page, faults = await context.new_page(), []
        page.set_default_timeout(20_000)
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        yield page
        assert not faults


async def lay_out(page, stage, scene, size, language, host=HOST):
    """Shows the scene to a guest who reads that language, on a screen of that size."""
    if page.url == "about:blank":
        await page.goto(f"http://{host}:{stage.port}/")
    cookie = preferences_cookie(GuestPreferences("Robin", language))
    await page.evaluate("cookie => { document.cookie = cookie }", cookie)
    if not await page.evaluate("() => document.querySelector('[data-live]') !== null"):
        await page.goto(page.url)  # with a name, it is no longer the form
    await page.set_viewport_size({"width": size[0], "height": size[1]})
    await show(page, stage, scene)


async def show(page, stage, scene):
    """Quicker than a reload: the page connects again, as after a break."""
    stage.scene, taps = scene
    if page.url == "about:blank":
        await page.goto(f"http://{HOST}:{stage.port}/")
    await page.evaluate(_SHOW, taps)


_SHOW = """async taps => {
  const frame = () => new Promise(done =>
    socket.addEventListener("message", ({ data }) => JSON.parse(data).lines && done()));
  while (!document.getElementById("about")) await new Promise(done => setTimeout(done, 10));
  history.replaceState(null, "", "/");
  // WebKit allows only 100 of these in ten seconds.
  if (navigator.vendor.startsWith("Apple")) history.replaceState = history.pushState = () => {};
  sessionStorage.clear();
  connect();
  await frame();
  for (const [name, value] of taps) {
    document.documentElement.classList.remove("holding"); // the winning card would take the tap
    const buttons = [...document.getElementsByName(name)];
    (buttons.find(button => button.value === value) || buttons.at(value)).click();
    await frame();
  }
}"""
