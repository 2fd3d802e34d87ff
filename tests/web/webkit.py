"""WebKit, the engine of every iPhone browser, with as much of Playwright's page as the scenes use.

Needs WebKitWebDriver and a display: `xvfb-run pytest -m webkit`.
"""

import asyncio
import contextlib
import os
import shutil
import tempfile
from pathlib import Path

from selenium import webdriver

DRIVER = shutil.which("WebKitWebDriver")
# Or the toolbar keeps the window wider than a phone.
_NO_CHROME = "* {min-width: 0; padding: 0; margin: 0; border-width: 0}"
_CALL = """const [argument, done] = arguments;
Promise.resolve().then(() => (FUNCTION)(argument))
  .then(value => done({value}), error => done({fault: `${error}`}));"""


class WebKitPage:
    url = "about:blank"

    def __init__(self, driver):
        self._driver = driver

    async def goto(self, url):
        await asyncio.to_thread(self._driver.get, url)
        self.url = url

    async def evaluate(self, function, argument=None):
        run = self._driver.execute_async_script
        answer = await asyncio.to_thread(run, _CALL.replace("FUNCTION", function), argument)
        assert "fault" not in answer, answer["fault"]
        return answer.get("value")

    async def set_viewport_size(self, size):
        """Only the window's size can be set, and that includes its toolbar."""
        wanted = [size["width"], size["height"]]
        async with asyncio.timeout(20):
            while (inner := await self.evaluate("() => [innerWidth, innerHeight]")) != wanted:
                toolbar = await self.evaluate("() => outerHeight") - inner[1]
                resize = self._driver.set_window_size
                await asyncio.to_thread(resize, wanted[0], wanted[1] + toolbar)

    async def screenshot(self):
        return await asyncio.to_thread(self._driver.get_screenshot_as_png)


@contextlib.asynccontextmanager
async def webkit_page():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        (style := Path(home, ".config/gtk-3.0/gtk.css")).parent.mkdir(parents=True)
        style.write_text(_NO_CHROME)
        kept = {name: os.environ.get(name, "") for name in ("PATH", "DISPLAY", "XAUTHORITY")}
        service = webdriver.WebKitGTKService(DRIVER, env={**kept, "HOME": home})
        driver = await asyncio.to_thread(webdriver.WebKitGTK, options, service)
        try:
            yield WebKitPage(driver)
        finally:
            await asyncio.to_thread(driver.quit)
