"""One whole picture of the table."""

from textual.geometry import Size

from uno_client.text.i18n import _
from uno_client.tui.table.draw.backs import draw_backs
from uno_client.tui.table.draw.canvas import Canvas, wrap
from uno_client.tui.table.draw.felt import draw_felt, pile_places
from uno_client.tui.table.draw.hand import draw_hand
from uno_client.tui.table.draw.header import draw_header
from uno_client.tui.table.draw.hints import draw_hints
from uno_client.tui.table.draw.layout import SMALLEST
from uno_client.tui.table.draw.log import draw_log
from uno_client.tui.table.draw.motion import draw_flights
from uno_client.tui.table.draw.prompt import draw_prompt
from uno_client.tui.table.draw.result import draw_result
from uno_client.tui.table.draw.scene import Scene
from uno_client.tui.table.draw.seats import draw_seats, draw_speech


def paint(scene: Scene, size: Size) -> Canvas:
    canvas = Canvas(*size, scene.palette.background)
    if size.width < SMALLEST.width or size.height < SMALLEST.height:
        words = _("Make the window larger: at least {width} by {height}.")
        words = words.format(width=SMALLEST.width, height=SMALLEST.height)
        canvas.blit(0, 0, wrap(scene.plain(words), size.width))
        return canvas
    state, layout = scene.state, scene.layout
    draw_header(canvas, scene)
    if scene.result:
        draw_result(canvas, scene, scene.result)
        draw_hints(canvas, scene)
        return canvas
    draw_log(canvas, scene, layout.log)
    draw_hints(canvas, scene)  # after the log, which finds out how much chat is in view
    if state.table:
        draw_felt(canvas, scene, state.table)
        draw_seats(canvas, scene, state.table)
        if state.hand:
            draw_backs(canvas, scene, state.hand)
        draw_speech(canvas, scene)
        if state.hand:
            draw_hand(canvas, scene, state.hand)
    draw_prompt(canvas, scene, layout.prompt)
    if state.table:
        draw_flights(canvas, scene, *pile_places(layout.felt))
    return canvas
