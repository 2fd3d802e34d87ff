"""The plugin's own longer texts."""

from uno_client.text.i18n import _


def help_text() -> str:
    lines = [
        _("In the group:"),
        _("uno create [standard|classic|numbers|party]: make the group's room"),
        _("uno join: take a seat. uno start: deal. uno bot: add a bot"),
        _("uno table: the players and both piles. uno rules: how to play"),
        _("uno leave: give up your seat. uno end: end the game and close the room"),
        _("In private, where your cards are sent:"),
        _("play red 5, play +4 blue, play red 5 uno"),
        _("draw, pass, challenge, uno, catch, hand, table, say TEXT"),
    ]
    return "\n".join(lines)


def befriend(name: str) -> str:
    sentence = _(
        "{name}: I cannot message you in private, where your cards go. "
        "Add me as a friend, then try again."
    )
    return sentence.format(name=name)
