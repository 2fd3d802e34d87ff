"""The player's pages quote the game, so they are checked against it."""

import re

import pytest

from scripts.update_catalogues import PO_FILES, ROOT, read
from uno_client.text.cards import card_name
from uno_client.text.parse.cards import read_cards, words_for
from uno_client.text.parse.commands import Verb, parse
from uno_protocol.decks import DECKS


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def tables_under(heading):
    bodies = [rest.split("\n\n")[0] for rest in page("plain.md").split(f"\n| {heading} |")[1:]]
    return [row.strip("| ").split(" | ") for body in bodies for row in body.splitlines()[2:]]


def test_the_manual_lists_every_command_in_each_language():
    rows = [[parse(cell.strip("`")).verb for cell in row[:3]] for row in tables_under("Command")]
    assert sorted(rows) == sorted([verb] * 3 for verb in Verb)


def test_each_form_of_a_card_in_the_manual_means_that_card():
    sides = [side for deck in DECKS.values() for side in deck.sides]
    for name, forms in tables_under("Card"):
        side = next(side for side in sides if name in map(card_name, side.points))
        for form in forms.split(", "):
            play = read_cards(parse(form.strip("`")).rest, words_for(tuple(side.points)))
            assert play and card_name(play.cards[0].card) == name, form


@pytest.mark.parametrize("path", PO_FILES, ids=lambda path: path.parts[-3])
def test_a_getting_started_page_uses_the_words_of_the_screens_and_the_readme(path):
    text = page(f"start.{path.parts[-3]}.md")
    bold = set(re.findall(r"\*\*(.+?)\*\*", text))
    # A label such as "Back to room {room}" is quoted without its field.
    labels = {re.sub(r" ?\{\w+\} ?", "", str(message.string)) for message in read(path)}
    assert bold and bold <= labels
    installs = re.findall(r"^\w.* install \S+", re.sub("#.*", "", text), re.M)
    assert installs and all(line in page("../README.md") for line in installs)
