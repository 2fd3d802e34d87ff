"""One rule or option of a room, as a menu's row."""

from collections.abc import Callable

from uno_client.play.room_setup import Setup, change_to
from uno_client.text import settings as words
from uno_client.tui.messages import ChangeSetup
from uno_client.tui.widgets.menu import Row, stepped


def setting_row(name: str, setup: Setup, post: Callable[[ChangeSetup], object] | None) -> Row:
    """Without `post` it can only be read."""
    value, changed = setup.value_of(name), name in setup.rule_changes()

    def step(by: int) -> None:
        assert post
        post(ChangeSetup(change_to(name, stepped(words.setting_choices(name), value, by))))

    return Row(
        words.setting_title(name),
        value=words.value_label(name, value),
        step=step if post else None,
        note=words.setting_sentence(name, value),
        marked=changed,
        changed=changed,
        repeats=type(value) is int,
        id=name,
    )
