"""The plugin's own longer texts."""

from uno_client.text.i18n import _
from uno_client.text.safe import safe


def help_lines() -> list[str]:
    return [
        _("In the group:"),
        _("uno create [classic|numbers|party|family|no mercy|flip]: make the group's room"),
        _("uno join: take a seat. uno start: deal. uno bot: add a bot"),
        _("uno table: the players and both piles. uno rules: how to play"),
        _("uno ready, uno pause, uno resume, uno sheet, uno log, uno phrase, uno mute @NAME"),
        _("For the host: uno rules stacking any, uno remove @NAME, uno make host @NAME"),
        _("uno move @NAME 1, uno team @NAME, uno shuffle seats, uno score @NAME 100"),
        _("uno watchers, uno give @NAME to @NAME: hand on an offline seat. uno rename NAME"),
        _("uno leave: give up your seat. uno end: end the game and close the room"),
        _("In private, where your cards are sent:"),
        _("play red 5, play +4 blue, play red 5 uno"),
        _("Several of one number, where the rules allow it: play red 3 blue 3"),
        _("draw, pass, challenge, uno, catch, hand, table, say TEXT"),
        _("colour red, when you must name one. backs: the others' cards from behind, in Flip"),
    ]


def no_room() -> str:
    return _('There is no room yet. Send "uno create" in a group to make one.')


def befriend(name: str) -> str:
    sentence = _(
        "{name}: I cannot message you in private, where your cards go. "
        "Add me as a friend, then try again."
    )
    return sentence.format(name=safe(name))


def undelivered(name: str) -> str:
    sentence = _("{name}: QQ is not delivering your cards just now. I will keep trying.")
    return sentence.format(name=safe(name))
