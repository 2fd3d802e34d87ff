"""For the help: a picture of each kind of card in this room, with what it does."""

from textual.content import Content

from uno_client.text.card_help import card_help
from uno_client.text.cards import card_name, face_name
from uno_client.text.i18n import _
from uno_client.tui.look import Look
from uno_client.tui.table.draw.canvas import Canvas, Pen, cells, wrap
from uno_client.tui.table.draw.card_art import MEDIUM, card_face
from uno_client.tui.table.repaint import as_content
from uno_protocol.cards import color_of
from uno_protocol.settings import Rules

_COLUMN = 23  # the least width of a card with its words


def card_guide(rules: Rules, look: Look, width: int) -> list[Content]:
    palette, columns = look.palette, max(1, width // _COLUMN)
    pitch, indent = (width + 1) // columns, MEDIUM.width + 1
    guide, canvas = card_help(rules), Canvas(width, 0, None)
    light = rules.cards.sides[0].cards
    for first in range(0, len(guide), columns):
        top = canvas.height + bool(first)
        for column, (card, effect) in enumerate(guide[first : first + columns]):
            kind = rules.kinds[card]
            plain_number = kind.name == "number" and not kind.moves_hands
            name = face_name(card) if color_of(card) else card_name(card)
            title = cells(_("Number") if plain_number else name, Pen(palette.accent, None, True))
            lines = [
                line
                for words in (title, cells(effect, Pen(palette.text)))
                for line in wrap(words, pitch - indent - 1)
            ]
            canvas.grow(max(0, top + max(MEDIUM.height, len(lines)) - canvas.height))
            face = card_face(card, MEDIUM, look._replace(dark_side=card not in light))
            canvas.blit(column * pitch, top, face)
            canvas.blit(column * pitch + indent, top, lines)
    return as_content(canvas.rows)
