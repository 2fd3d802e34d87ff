"""Rules, options and presets, explained."""

from collections.abc import Iterator
from typing import NamedTuple

from uno_client.text.card_help import card_help
from uno_client.text.cards import face_name
from uno_client.text.i18n import N_, _, ngettext
from uno_client.text.joining import full_stop, labelled, paragraph
from uno_client.text.safe import safe
from uno_client.text.setting_words import GROUPS, SETTINGS, ValueWords
from uno_protocol.cards import FACE_OF, NUMBERS
from uno_protocol.messages import Phase, Room
from uno_protocol.settings import PRESETS, Level, Options, Rules, differences

PRESET_WORDS = {
    "standard": ValueWords(N_("Standard"), N_("One round, with +4 challenges and a Shuffle Wild.")),
    "classic": ValueWords(
        N_("Classic"), N_("The boxed game: 108 cards, and rounds to 500 points.")
    ),
    "numbers": ValueWords(N_("Numbers"), N_("Number cards only: the simplest game.")),
    "party": ValueWords(N_("Party"), N_("Stacking, seven-zero and jump-in: fast and noisy.")),
    "family": ValueWords(
        N_("Family"), N_("Several cards at once, stacking, and only a number finishes.")
    ),
}
LEVELS: dict[Level, str] = {"easy": N_("Easy"), "normal": N_("Normal"), "hard": N_("Hard")}
_PHASES = {
    "waiting": N_("Waiting"),
    "playing": N_("Playing"),
    "between": N_("Between rounds"),
    "over": N_("Finished"),
}
# What a player who knows only the boxed game must be told.
_HOUSE_RULES = (
    "stacking", "deflect", "multi_play", "last_card", "seven_zero", "jump_in",
    "draw_to_match", "forced_play", "teams",
)  # fmt: skip


class Group(NamedTuple):
    title: str
    names: list[str]


def setting_choices(name: str) -> list[object]:
    return list(SETTINGS[name].steps or SETTINGS[name].choices)


def setting_title(name: str) -> str:
    return _(SETTINGS[name].title) if name in SETTINGS else safe(name)


def _value_words(name: str, value: object) -> ValueWords | None:
    """None for a setting or a value that only a newer server knows."""
    if name not in SETTINGS or not isinstance(value, str | int):
        return None
    return SETTINGS[name].choices.get(value, SETTINGS[name].number if type(value) is int else None)


def value_label(name: str, value: object) -> str:
    words = _value_words(name, value)
    return _(words.label).format(number=value) if words else safe(str(value))


def setting_sentence(name: str, value: object) -> str:
    words = _value_words(name, value)
    return _(words.sentence).format(number=value) if words else full_stop(setting_line(name, value))


def setting_line(name: str, value: object) -> str:
    return labelled(setting_title(name), value_label(name, value))


def preset_title(preset: str) -> str:
    return _(PRESET_WORDS[preset].label) if preset in PRESET_WORDS else safe(preset)


def preset_sentence(preset: str) -> str:
    return _(PRESET_WORDS[preset].sentence) if preset in PRESET_WORDS else ""


def level_label(level: Level) -> str:
    return _(LEVELS[level]) if level in LEVELS else safe(level)


def phase_label(phase: Phase) -> str:
    return _(_PHASES[phase]) if phase in _PHASES else safe(phase)


def _applies(name: str, rules: Rules) -> bool:
    """Whether the setting makes any difference under the other rules."""
    actions = rules.deck != "numbers"
    conditions = {
        "target_points": rules.goal == "points",
        "rounds": rules.goal == "rounds",
        "scoring": rules.is_match,
        "catch_penalty": rules.uno_call,
        "draw_four_test": actions and rules.draw_four_bluff != "free",
        **dict.fromkeys(("draw_four_bluff", "stacking", "deflect", "last_card"), actions),
    }
    return conditions.get(name, True)


def setting_groups(preset: str, rules: Rules, options: Options | None = None) -> list[Group]:
    """Each setting that applies, once: first those that differ from the preset."""
    changed = list(differences(PRESETS.get(preset, rules), rules))
    known = rules.__struct_fields__ + (options.__struct_fields__ if options else ())
    groups = {_("Changed from {preset}").format(preset=preset_title(preset)): changed}
    for title, names in GROUPS.items():
        groups[_(title)] = [name for name in names if name in known and name not in changed]
    shown = (Group(t, [n for n in names if _applies(n, rules)]) for t, names in groups.items())
    return [group for group in shown if group.names]


def rules_summary(preset: str, rules: Rules) -> str:
    return changes_summary(preset, len(differences(PRESETS.get(preset, rules), rules)))


def rules_title(preset: str, rules: Rules) -> str:
    return _("Rules: {summary}").format(summary=rules_summary(preset, rules))


def changes_summary(preset: str, count: int) -> str:
    if not count:
        return preset_title(preset)
    sentence = ngettext("{preset} + {count} change", "{preset} + {count} changes", count)
    return sentence.format(preset=preset_title(preset), count=count)


def goal_line(room: Room) -> str:
    """How far a match has got. Nothing outside a match."""
    rules = room.rules
    if not rules.is_match:
        return ""
    line = (
        _("Round {round} of {rounds}")
        if rules.goal == "rounds"
        else _("Round {round}, to {points}")
    )
    line = line.format(round=max(room.round, 1), rounds=rules.rounds, points=rules.target_points)
    return _("{round}, lowest wins").format(round=line) if rules.lowest_wins else line


def house_settings(rules: Rules) -> dict[str, object]:
    """The house rules in force, with their values."""
    on = differences(Rules(), rules)
    return {name: on[name] for name in _HOUSE_RULES if name in on and _applies(name, rules)}


def rules_help(rules: Rules, *, cards: bool = True) -> list[str]:
    """Paragraphs. Without `cards` it leaves out what `card_help` says."""
    return [paragraph(sentences) for sentences in _paragraphs(rules, cards) if sentences]


def _paragraphs(rules: Rules, cards: bool) -> Iterator[list[str]]:
    def about(*names: str) -> list[str]:
        return [setting_sentence(n, getattr(rules, n)) for n in names if _applies(n, rules)]

    yield about("goal", "target_points", "rounds", "scoring")
    if rules.is_match and rules.deck != "numbers":
        yield [_("A number is worth its face, an action card 20, a Wild or +4 50, other wilds 40.")]
    yield about("hand_size", "opening")
    turn = _("On your turn, play a card that matches the top one in colour or face, or draw.")
    yield [turn, *([] if rules.draw_to_match else about("draw_to_match")), *about("after_draw")]
    for card, effect in card_help(rules) if cards else ():
        if FACE_OF[card] not in NUMBERS:
            yield [labelled(face_name(card), effect)]
    bluffs = about("draw_four_test", "draw_four_bluff")
    if bluffs and rules.challenges:
        bluffs.append(_("Whoever challenges an honest +4 draws 6 and loses the turn."))
    yield bluffs
    if rules.uno_call:
        yield about("uno_call", "catch_penalty")
    for name in house_settings(rules):
        yield about(name)
