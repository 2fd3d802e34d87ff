"""Rules, options and presets, explained."""

from collections.abc import Iterator

from uno_client.text.i18n import N_, _, ngettext
from uno_client.text.joining import paragraph
from uno_client.text.safe import safe
from uno_client.text.setting_words import SETTINGS, Choice
from uno_protocol.messages import Phase
from uno_protocol.settings import PRESETS, Level, Rules, differences

PRESET_WORDS = {
    "standard": Choice(N_("Standard"), N_("One round, with +4 challenges and a Shuffle Wild.")),
    "classic": Choice(N_("Classic"), N_("The boxed game: 108 cards, and rounds to 500 points.")),
    "numbers": Choice(N_("Numbers"), N_("Number cards only: the simplest game.")),
    "party": Choice(N_("Party"), N_("Stacking, seven-zero and jump-in: fast and noisy.")),
    "family": Choice(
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


def setting_choices(name: str) -> list[object]:
    return list(SETTINGS[name].steps or SETTINGS[name].choices)


def setting_title(name: str) -> str:
    return _(SETTINGS[name].title)


def _choice(name: str, value: object) -> Choice:
    return SETTINGS[name].choices.get(value, SETTINGS[name].number)


def value_label(name: str, value: object) -> str:
    return _(_choice(name, value).label).format(number=value)


def setting_sentence(name: str, value: object) -> str:
    return _(_choice(name, value).sentence).format(number=value)


def setting_line(name: str, value: object) -> str:
    return _("{name}: {value}").format(name=setting_title(name), value=value_label(name, value))


def preset_title(preset: str) -> str:
    return _(PRESET_WORDS[preset].label) if preset in PRESET_WORDS else safe(preset)


def preset_sentence(preset: str) -> str:
    return _(PRESET_WORDS[preset].sentence) if preset in PRESET_WORDS else ""


def level_label(level: Level) -> str:
    return _(LEVELS[level])


def phase_label(phase: Phase) -> str:
    return _(_PHASES[phase])


def rules_summary(preset: str, rules: Rules) -> str:
    return changes_summary(preset, len(differences(PRESETS.get(preset, rules), rules)))


def changes_summary(preset: str, count: int) -> str:
    if not count:
        return preset_title(preset)
    sentence = ngettext("{preset} + {count} change", "{preset} + {count} changes", count)
    return sentence.format(preset=preset_title(preset), count=count)


def rules_help(rules: Rules) -> list[str]:
    return [paragraph(sentences) for sentences in _paragraphs(rules)]


def _paragraphs(rules: Rules) -> Iterator[list[str]]:
    def about(*names: str) -> list[str]:
        return [setting_sentence(name, getattr(rules, name)) for name in names]

    if rules.goal == "points":
        worth = _(
            "A number is worth its face, an action card 20, a Shuffle Wild 40, other wilds 50."
        )
        yield [*about("goal", "target_points"), worth]
    else:
        yield about("goal")
    yield about("hand_size", "opening")
    turn = _("On your turn, play a card that matches the top one in colour or face, or draw.")
    yield [turn, *about("draw_to_match", "after_draw")]
    if rules.deck != "numbers":
        yield [
            _("Skip: the next player loses the turn."),
            _("Reverse: play changes direction; with two players it is a Skip."),
            _("+2: the next player draws 2 and loses the turn."),
        ]
        wilds = [
            _("A wild goes on any card, and you name the colour."),
            _("+4: the next player also draws 4 and loses the turn."),
        ]
        if rules.deck == "shuffle":
            wilds.append(_("Shuffle Wild: all hands are also shuffled and dealt again."))
        yield wilds
        bluffs = about("draw_four_bluff")
        if rules.draw_four_bluff != "free":
            bluffs = about("draw_four_test") + bluffs
        if rules.challenges:
            bluffs.append(_("Whoever challenges an honest +4 draws 6 and loses the turn."))
        yield bluffs
        if rules.stacking != "off":
            yield about("stacking")
    for name in ("uno_call", "seven_zero", "jump_in", "teams"):
        if getattr(rules, name):
            yield about(name)
