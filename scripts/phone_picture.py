"""Draws docs/phone.png: the web door's own table, in Chromium at a phone's size.

    python -m scripts.phone_picture

Needs chromium on the PATH, and for the same look the Roboto font (Debian: fonts-roboto).
"""

import asyncio
import io
from pathlib import Path

from PIL import Image, ImageDraw

from tests.web.browser import chromium, phone_page, show
from tests.web.doors import staged_door
from tests.web.scenes import scenes

SCREEN = (390, 760)
SCALE = 1.5
BEZEL, CORNER = 16, 44


async def screenshot() -> Image.Image:
    async with (
        chromium() as browser,
        staged_door() as stage,
        phone_page(browser, "Robin", SCREEN, device_scale_factor=SCALE) as page,
    ):
        await show(page, stage, scenes()["company"])
        return Image.open(io.BytesIO(await page.screenshot()))


def in_a_phone(screen: Image.Image) -> Image.Image:
    phone = Image.new("RGBA", (screen.width + 2 * BEZEL, screen.height + 2 * CORNER))
    outline = (0, 0, phone.width - 1, phone.height - 1)
    ImageDraw.Draw(phone).rounded_rectangle(outline, CORNER, "#08080c", "#55556a", 3)
    phone.paste(screen, (BEZEL, CORNER))
    return phone


if __name__ == "__main__":
    picture = in_a_phone(asyncio.run(screenshot()))
    picture.save(Path(__file__).parent.parent / "docs/phone.png", optimize=True)
