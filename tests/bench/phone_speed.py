"""What a slow phone feels: Chromium at a quarter of its speed, 50 ms away, on 2 Mbit/s."""

import asyncio
import contextlib
import statistics
import time

from tests.bench.measuring import fresh_server, report
from tests.web.browser import HOST, chromium, phone_page

ROUND_TRIP_SECONDS, BYTES_A_SECOND, SLOWER = 0.05, 250_000, 4
SAMPLES = 9

# Milliseconds from now until the next frame that is drawn once `done()` holds.
_UNTIL = """window.msUntil = done => {
  const began = performance.now();
  return new Promise(answer => {
    const look = () => (done() ? answer(performance.now() - began) : requestAnimationFrame(look));
    requestAnimationFrame(look);
  });
};"""
_FIRST_PAINT = """() => new Promise(answer => new PerformanceObserver(list => {
  for (const paint of list.getEntriesByName("first-contentful-paint")) answer(paint.startTime);
}).observe({ type: "paint", buffered: true }))"""
_TAP = """async () => {
  const card = document.querySelector(".hand .playable"), { move } = shown.dataset;
  const lifted = card && msUntil(() => getComputedStyle(card).transform !== "none");
  const flown = msUntil(() => shown.dataset.move !== move);
  (card ?? document.querySelector(".actions [value=draw]")).click();
  await flown;
  return card && [await lifted, await flown];
}"""
# As after a locked screen: the old socket looks open, and has been silent for a minute.
_WAKE = """() => {
  const hand = document.querySelector(".hand");
  hand.remove();
  [socket.onmessage, heardAt] = [null, Date.now() - 60000];
  const waited = msUntil(() => document.querySelector(".hand .card"));
  document.dispatchEvent(new Event("visibilitychange"));
  return waited;
}"""


def phone_speed():
    with fresh_server("--web", "--web-port", 0) as server:
        asyncio.run(_measure(server.web_port))


async def _measure(web_port):
    async with _slow_line(web_port) as port, chromium() as browser:
        scans = []
        for _ in range(SAMPLES):
            async with _slow_phone(browser) as page:
                await page.goto(f"http://{HOST}:{port}/7")
                scans.append(await page.evaluate(_FIRST_PAINT))
        async with _slow_phone(browser, "Robin") as page:
            await page.goto(f"http://{HOST}:{port}/7")
            lifts, flights = zip(*await _play(page), strict=True)
            wakes = [await page.evaluate(_WAKE) for _ in range(SAMPLES)]
    for measure, times in (
        ("scan to name form", scans),
        ("tap to the card rising", lifts),
        ("tap to the card flying to the pile", flights),
        ("waking to its hand", wakes),
    ):
        figure = f"{statistics.median(times):.0f} ms, {max(times):.0f} ms"
        report(f"A slow phone, {measure}: median and worst", figure)


async def _play(page):
    for button, tap in (
        ("dialog [value=create]", ["instead", "create"]),
        ("[name=seat]", ["preset", "numbers"]),
        ("[name=seat]", ["setting", f'["hand_size", {SAMPLES + 3}]']),
        ("[name=seat]", ["add_bot", "easy"]),
        ("[value=start]", ["do", "start"]),
    ):
        await page.wait_for_selector(button)
        await asyncio.sleep(0.8)  # past the guard against double taps
        await page.evaluate("tap => send(...tap)", tap)
    times = []
    while len(times) < SAMPLES:
        await page.wait_for_selector(".hand.live")
        await asyncio.sleep(0.8)  # past the guard against double taps
        times += filter(None, [await page.evaluate(_TAP)])
    return times


@contextlib.asynccontextmanager
async def _slow_phone(browser, name=None):
    async with phone_page(browser, name, (360, 640), reduced_motion="no-preference") as page:
        await page.add_init_script(_UNTIL)
        tools = await page.context.new_cdp_session(page)
        await tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
        yield page


@contextlib.asynccontextmanager
async def _slow_line(to_port):
    """Gives its port. All connections share its bandwidth, and opening one takes a round trip."""
    loop, free_at = asyncio.get_running_loop(), {"up": 0.0, "down": 0.0}

    async def copy(reader, writer, way):
        with contextlib.suppress(ConnectionError):
            while data := await reader.read(1460):
                free_at[way] = max(free_at[way], time.monotonic()) + len(data) / BYTES_A_SECOND
                loop.call_at(free_at[way] + ROUND_TRIP_SECONDS / 2, writer.write, data)
        loop.call_at(max(free_at[way], time.monotonic()) + ROUND_TRIP_SECONDS, writer.close)

    async def carry(reader, writer):
        await asyncio.sleep(ROUND_TRIP_SECONDS)
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", to_port)
        await asyncio.gather(copy(reader, far_writer, "up"), copy(far_reader, writer, "down"))

    async with await asyncio.start_server(carry, "127.0.0.1", 0) as line:
        yield line.sockets[0].getsockname()[1]
