"""The bot that `--new` writes, with its comments in the user's language."""

from uno_client.text.i18n import _

_CODE = """\
{about}


def choose(turn):
    if not turn.playable:
        return "draw"
    # {idea}
    for card in turn.playable:
        if not card.startswith("W"):
            return card
    return turn.playable[0]
"""


def starter(file: str) -> str:
    fields = {
        "turn.hand": _("your cards"),
        "turn.playable": _("the cards that you may play now"),
        "turn.top, turn.color": _("the top card, and the colour to match"),
        "turn.counts[turn.next_seat]": _("how many cards the next player holds"),
        "turn.played": _("the cards played so far"),
    }
    answers = {
        '"R5"': _("play that card"),
        '("W", "B")': _("play a wild and name blue; leave the colour out to name your longest"),
        '"draw"': _("take a card, or keep the one just drawn"),
    }
    command = f"uno-arena {file}"
    lines = [
        _("An UNO bot. To see how well it plays, run: {command}").format(command=command),
        _("To watch a game and see what you print(), add: --show 1"),
        "",
        _("A card is a colour (R, Y, G, B) and a face: R5, GS (Skip), BR (Reverse), Y+2."),
        _("W and W+4 are wild."),
        "",
        _("choose is called on each of your turns. It can look at:"),
        *(f"  {code:29}{meaning}" for code, meaning in fields.items()),
        _("It returns one of:"),
        *(f"  {code:12}{meaning}" for code, meaning in answers.items()),
    ]
    about = "\n".join(f"# {line}".rstrip() for line in lines)
    return _CODE.format(about=about, idea=_("Keep the wilds for last. Can you do better?"))
