"""Draws docs/phone.png and docs/projector.png: the web door's own pages, in Chromium.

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

DOCS = Path(__file__).parent.parent / "docs"
CLASS = (
    "Robin Mei 小明 Ada さくら Ravi Amara Kenji Zoë Omar Elif José "
    "Priya Noah 王芳 Grace ゆうと Sofia Kofi Lena Hana Ivan Maya Ben"
)
BEZEL, CORNER = 16, 44


async def screenshot(scene: str, size: tuple[int, int], scale: float) -> Image.Image:
    async with (
        chromium() as browser,
        staged_door() as stage,
        phone_page(browser, "Robin", size, device_scale_factor=scale) as page,
    ):
        await show(page, stage, scenes(CLASS.split())[scene])
        return Image.open(io.BytesIO(await page.screenshot()))


def in_a_phone(screen: Image.Image) -> Image.Image:
    phone = Image.new("RGBA", (screen.width + 2 * BEZEL, screen.height + 2 * CORNER))
    outline = (0, 0, phone.width - 1, phone.height - 1)
    ImageDraw.Draw(phone).rounded_rectangle(outline, CORNER, "#08080c", "#55556a", 3)
    phone.paste(screen, (BEZEL, CORNER))
    return phone


if __name__ == "__main__":
    phone = in_a_phone(asyncio.run(screenshot("company", (390, 760), 1.5)))
    phone.save(DOCS / "phone.png", optimize=True)
    wall = asyncio.run(screenshot("projector class", (1280, 720), 1))
    wall.save(DOCS / "projector.png", optimize=True)
