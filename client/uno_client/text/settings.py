"""Rules, options and presets, explained."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from uno_client.text.card_help import card_help, challenge_help, points_help
from uno_client.text.cards import card_name, face_name
from uno_client.text.i18n import N_, _, ngettext
from uno_client.text.joining import full_stop, labelled, listed, paragraph
from uno_client.text.safe import safe
from uno_client.text.setting_words import (
    GROUPS,
    SETTINGS,
    ValueWords,
    applies,
    house_settings,
    rules_blurb,
)
from uno_client.text.tournaments import scoring_help
from uno_protocol.cards import kind_of
from uno_protocol.messages import Listing, Phase, Room
from uno_protocol.settings import PRESETS, Level, Options, Rules, differences
from uno_protocol.tournaments import DEFAULT_SCORING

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
    "no_mercy": ValueWords(
        N_("No Mercy"), N_("Penalties up to +10, stacking, and a hand of 25 is knocked out.")
    ),
    "flip": ValueWords(N_("Flip"), N_("Two-sided cards: a Flip turns the table to its dark side.")),
}
LEVELS: dict[Level, str] = {"easy": N_("Easy"), "normal": N_("Normal"), "hard": N_("Hard")}
_PHASES = {
    "waiting": N_("Waiting"),
    "playing": N_("Playing"),
    "between": N_("Between rounds"),
    "over": N_("Finished"),
}
# A tournament's tables are seated for it, and play until the bell.
TOURNAMENT_SETTINGS = tuple(
    name
    for name in Rules.__struct_fields__ + Options.__struct_fields__
    if name not in ("goal", "target_points", "rounds", "teams", "max_players")
)


class SettingGroup(NamedTuple):
    title: str
    names: list[str]


def setting_choices(name: str) -> list[object]:
    return list(SETTINGS[name].steps or SETTINGS[name].choices)


def setting_title(name: str) -> str:
    return _(SETTINGS[name].title) if name in SETTINGS else safe(name)


def _value_words(name: str, value: object) -> ValueWords | None:
    """Returns None for a setting or a value that only a newer server knows."""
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


def rules_sentence(preset: str, rules: Rules, *, tournament: bool = False) -> str:
    """Describes the rules, in the preset's own sentence if they are unchanged from it."""
    if tournament:
        return full_stop(
            listed([value_label("deck", rules.deck), *map(setting_title, house_settings(rules))])
        )
    return preset_sentence(preset) if PRESETS.get(preset) == rules else rules_blurb(rules)


def room_sentence(room: Room) -> str:
    """Describes the rules for the waiting room, and the seat limit if it is below the usual one."""
    said, seats = [rules_sentence(room.preset, room.rules)], room.options.max_players
    if seats < Options().max_players:
        said.append(setting_sentence("max_players", seats))
    return paragraph(said)


def level_label(level: Level) -> str:
    return _(LEVELS[level]) if level in LEVELS else safe(level)


def phase_label(phase: Phase) -> str:
    return _(_PHASES[phase]) if phase in _PHASES else safe(phase)


def listing_tag(listing: Listing) -> str:
    """The label for a listed room: the fact that matters most to someone who would join it."""
    if listing.locked:
        return _("Locked")
    if listing.tournament and listing.phase != "over":
        return _("Tournament")
    full = listing.phase != "playing" and listed_players(listing) >= listing.max_players
    return _("Full") if full else phase_label(listing.phase)


def listed_players(listing: Listing) -> int:
    return listing.players or len(listing.names)


def listing_is_open(listing: Listing) -> bool:
    """Whether a newcomer would get a place at once."""
    closed = listing.phase == ("over" if listing.tournament else "playing")
    return not (listing.locked or closed) and listed_players(listing) < listing.max_players


def setting_groups(
    rules: Rules, options: Options | None = None, *, tournament: bool = False
) -> list[SettingGroup]:
    """The settings that apply, in groups whose order does not depend on their values."""
    known = rules.__struct_fields__ + (options.__struct_fields__ if options else ())
    if tournament:
        known = tuple(name for name in known if name in TOURNAMENT_SETTINGS)
        rules = replace(rules, goal="rounds")  # so that scoring applies
    groups = (
        SettingGroup(_(title), [name for name in names if name in known and applies(name, rules)])
        for title, names in GROUPS.items()
    )
    return [group for group in groups if group.names]


def rules_summary(preset: str, rules: Rules, *, tournament: bool = False) -> str:
    usual = PRESETS.get(preset, rules)
    if tournament:
        usual = replace(usual, goal=rules.goal, scoring=DEFAULT_SCORING)
    return _changes_summary(preset, len(differences(usual, rules)))


def rules_title(preset: str, rules: Rules, *, tournament: bool = False) -> str:
    summary = rules_summary(preset, rules, tournament=tournament)
    return _("Rules: {summary}").format(summary=summary)


def listing_summary(listing: Listing) -> str:
    usual = ("scoring", DEFAULT_SCORING) if listing.tournament else None
    return _changes_summary(listing.preset, sum(one != usual for one in listing.changes.items()))


def _changes_summary(preset: str, count: int) -> str:
    if not count:
        return preset_title(preset)
    sentence = ngettext("{preset} + {count} change", "{preset} + {count} changes", count)
    return sentence.format(preset=preset_title(preset), count=count)


def goal_line(room: Room) -> str:
    """Says how far a match has got. Empty outside a match."""
    rules = room.rules
    if room.host is None:  # a tournament's table plays until the bell
        return _("Round {round}").format(round=max(room.round, 1))
    if not rules.is_match:
        return ""
    line = (
        _("Round {round} of {rounds}")
        if rules.goal == "rounds"
        else _("Round {round}, to {points}")
    )
    line = line.format(round=max(room.round, 1), rounds=rules.rounds, points=rules.target_points)
    return _("{round}, lowest wins").format(round=line) if rules.lowest_wins else line


def rules_help(rules: Rules, *, cards: bool = True, tournament: bool = False) -> list[str]:
    """Explains the rules, in paragraphs. Without `cards`, leaves out what each card does."""
    return [paragraph(each) for each in _paragraphs(rules, cards, tournament) if each]


def _paragraphs(rules: Rules, cards: bool, tournament: bool) -> Iterator[list[str]]:
    def about(*names: str) -> list[str]:
        return [setting_sentence(n, getattr(rules, n)) for n in names if applies(n, rules)]

    goal = [scoring_help()] if tournament else about("goal", "target_points", "rounds")
    yield [*goal, *about("scoring")]
    if rules.is_match:
        yield points_help(rules)
    yield about("hand_size", "opening")
    turn = _("On your turn, play a card that matches the top one in colour or face, or draw.")
    yield [turn, *([] if rules.draw_to_match else about("draw_to_match")), *about("after_draw")]
    for card, effect in card_help(rules) if cards else ():
        if (kind := kind_of(card)).name != "number":
            yield [labelled(card_name(card) if kind.wild else face_name(card), effect)]
    yield [*about("draw_four_test", "draw_four_bluff"), *challenge_help(rules)]
    if rules.uno_call:
        yield about("uno_call", "catch_penalty")
    for name in house_settings(rules):
        yield about(name)
