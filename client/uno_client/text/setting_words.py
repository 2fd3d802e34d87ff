"""The words for each setting: its title, and a label and a sentence for each value."""

from collections.abc import Iterable
from typing import NamedTuple

from uno_client.text.i18n import N_, _
from uno_client.text.joining import full_stop, listed
from uno_protocol.settings import Rules, differences


class ValueWords(NamedTuple):
    label: str
    sentence: str


class SettingWords(NamedTuple):
    title: str
    choices: dict[object, ValueWords]
    # For a number: the values to step through, and the words for any that `choices` leaves out.
    steps: tuple[int, ...] = ()
    number: ValueWords | None = None


def _choice(title: str, **values: tuple[str, str]) -> SettingWords:
    """Each value is given with its label and its sentence."""
    return SettingWords(title, {value: ValueWords(*words) for value, words in values.items()})


def _number(
    title: str, steps: Iterable[int], sentence: str, label: str = N_("{number}"), off: str = ""
) -> SettingWords:
    """`off` is the sentence for 0, where 0 turns the setting off."""
    choices: dict[object, ValueWords] = {0: ValueWords(N_("Off"), off)} if off else {}
    return SettingWords(title, choices, tuple(steps), ValueWords(label, sentence))


def _switch(title: str, *, on: str, off: str) -> SettingWords:
    return SettingWords(title, {False: ValueWords(N_("Off"), off), True: ValueWords(N_("On"), on)})


SETTINGS = {
    "deck": _choice(
        N_("Deck"),
        numbers=(N_("Numbers only"), N_("The deck has 76 number cards, and no others.")),
        classic=(N_("Classic"), N_("The deck has 108 cards: numbers, action cards and wilds.")),
        shuffle=(
            N_("With Shuffle Wild"),
            N_("The deck has the classic 108 cards and a Shuffle Wild."),
        ),
        swap=(
            N_("With Swap Hands"),
            N_("The deck has the classic 108 cards and a Swap Hands wild."),
        ),
        no_mercy=(N_("No Mercy"), N_("The deck has 168 cards, with +6, +10 and Colour Roulette.")),
        flip=(N_("Flip"), N_("The deck has 112 cards, each with a light and a dark side.")),
    ),
    "hand_size": _number(
        N_("Cards dealt"), range(1, 16), N_("Everyone starts with a hand of {number}.")
    ),
    "opening": _choice(
        N_("First card"),
        flip=(N_("Turned up"), N_("The top card of the draw pile opens the round.")),
        lead=(N_("Any card"), N_("The first player opens with any card.")),
        number=(N_("A number"), N_("Cards are turned up until a number opens the round.")),
    ),
    "after_draw": _choice(
        N_("After drawing"),
        may_play=(
            N_("May play it"),
            N_("If the card you draw matches, you may play it or keep it."),
        ),
        must_play=(N_("Must play it"), N_("If the card you draw matches, you must play it.")),
        turn_ends=(N_("Turn ends"), N_("Drawing ends your turn.")),
    ),
    "draw_four_test": _choice(
        N_("Bluff test"),
        any_card=(
            N_("Any match"),
            N_("A wild draw card is a bluff if anything else of yours fits."),
        ),
        color=(
            N_("The colour"),
            N_("A wild draw card is a bluff if you hold the colour in force."),
        ),
    ),
    "draw_four_bluff": _choice(
        N_("Bluffing"),
        returns=(
            N_("Taken back"),
            N_("A challenged bluffer takes the card back and draws its penalty."),
        ),
        stays=(N_("Stays"), N_("A challenged bluffer draws the penalty, and the card stays.")),
        refused=(N_("Not allowed"), N_("A wild draw card cannot be played as a bluff.")),
        free=(N_("Allowed"), N_("A wild draw card may be played on any turn, unchallenged.")),
    ),
    "uno_call": _switch(
        N_("UNO call"),
        on=N_("Call UNO as you go down to one card, before you are caught."),
        off=N_("Nobody has to call UNO."),
    ),
    "catch_penalty": _number(
        N_("Cards if caught"),
        range(1, 11),
        N_("Whoever is caught without calling UNO draws {number}."),
    ),
    "goal": _choice(
        N_("Goal"),
        round=(N_("One round"), N_("The first to play their last card wins.")),
        points=(N_("Points"), N_("Rounds are played until someone reaches the target.")),
        places=(N_("Places"), N_("Play goes on for places until one player is left.")),
        rounds=(N_("Several rounds"), N_("A fixed number of rounds is played for points.")),
    ),
    "target_points": _number(
        N_("Target points"),
        (50, 100, 150, 200, 250, 300, 500, 750, 1000, 2000, 5000),
        N_("The match ends when someone reaches {number} points."),
    ),
    "rounds": _number(
        N_("Number of rounds"), range(2, 21), N_("The match ends after {number} rounds.")
    ),
    "scoring": _choice(
        N_("Scoring"),
        winner=(
            N_("Winner scores"),
            N_("The first one out scores the cards that the others still hold."),
        ),
        own=(
            N_("Lowest wins"),
            N_("Everyone adds the cards left in their hand, and the lowest total wins."),
        ),
        exchange=(
            N_("Losers pay"),
            N_("The first one out gains what the others lose for their cards."),
        ),
    ),
    "stacking": _choice(
        N_("Stacking"),
        off=(N_("Off"), N_("A draw card cannot be passed on.")),
        twos=(N_("No wilds"), N_("Stack a coloured draw card on its like to pass the total on.")),
        same=(N_("Same amount"), N_("Stack a draw card of the same amount to pass the total on.")),
        higher=(
            N_("Same or higher"),
            N_("Stack a draw card of the same amount or more to pass the total on."),
        ),
        any=(N_("Any"), N_("Stack a draw card of any amount to pass the total on.")),
    ),
    "deflect": _switch(
        N_("Deflecting"),
        on=N_("A Skip or Reverse of the colour in force passes a penalty on."),
        off=N_("A Skip or Reverse does not answer a penalty."),
    ),
    "multi_play": _choice(
        N_("Several at once"),
        off=(N_("Off"), N_("Cards are played one at a time.")),
        identical=(
            N_("Identical cards"),
            N_("Copies of one card may be played together, except wilds."),
        ),
        numbers=(
            N_("Same number"),
            N_("Cards of one number may be played together; the last lies on top."),
        ),
        faces=(
            N_("Same face"),
            N_("Cards of one number or symbol may be played together, except wilds."),
        ),
    ),
    "last_card": _choice(
        N_("Last card"),
        any=(N_("Any card"), N_("You may finish on any card.")),
        no_wild=(N_("Not a wild"), N_("You cannot finish on a wild.")),
        number=(N_("A number"), N_("You can finish only on a number card.")),
    ),
    "forced_play": _switch(
        N_("Forced play"),
        on=N_("You cannot draw if you can play, but need never risk a challenge."),
        off=N_("You may draw even if you could play."),
    ),
    "draw_to_match": _switch(
        N_("Draw to match"),
        on=N_("When you draw, you go on until a card can be played."),
        off=N_("When you draw, you take one card."),
    ),
    "seven_zero": _switch(
        N_("Seven-zero"),
        on=N_("A 7 swaps your hand with a player you choose; a 0 passes all hands on."),
        off=N_("7 and 0 are ordinary cards."),
    ),
    "jump_in": _switch(
        N_("Jump-in"),
        on=N_("If you hold the very card that is on top, you may play it out of turn."),
        off=N_("Cards are played only in turn."),
    ),
    "knockout": _number(
        N_("Knock-out"),
        (0, 20, 25, 30, 35, 40, 45, 50),
        N_("Whoever holds {number} cards is out of the round."),
        label=N_("{number} cards"),
        off=N_("A hand may grow to any size."),
    ),
    "teams": _switch(
        N_("Teams"),
        on=N_("Alternate seats are partners, and win together."),
        off=N_("Everyone plays for themselves."),
    ),
    "max_players": _number(N_("Seats"), range(2, 11), N_("Up to {number} can play in this room.")),
    "turn_seconds": _number(
        N_("Turn timer"),
        (0, 10, 15, 20, 30, 45, 60, 90, 120, 180, 300, 600),
        N_("After {number} s, the turn is taken for you."),
        label=N_("{number} s"),
        off=N_("A turn may take as long as it takes."),
    ),
    "bot_delay_ms": _number(
        N_("Bots' pause"),
        (0, 300, 600, 900, 1500, 2000, 3000),
        N_("Bots wait about {number} ms before they move."),
        label=N_("{number} ms"),
        off=N_("Bots move at once."),
    ),
    "private": _switch(
        N_("Private"),
        on=N_("The room is unlisted: only people who are given its id can join."),
        off=N_("The room is listed in the lobby."),
    ),
}

GROUPS = {
    N_("House rules"): ("stacking", "deflect", "multi_play", "last_card", "seven_zero", "jump_in"),
    N_("Winning"): ("goal", "target_points", "rounds", "scoring", "knockout", "teams"),
    N_("The deal"): ("deck", "hand_size", "opening"),
    N_("Drawing"): ("after_draw", "draw_to_match", "forced_play"),
    N_("Calls and bluffs"): ("uno_call", "catch_penalty", "draw_four_bluff", "draw_four_test"),
    N_("The room"): ("max_players", "turn_seconds", "bot_delay_ms", "private"),
}
# What a player who knows only the boxed game must be told.
_HOUSE_RULES = (
    "stacking", "deflect", "multi_play", "last_card", "seven_zero", "jump_in",
    "draw_to_match", "forced_play", "knockout", "teams",
)  # fmt: skip
_GOALS = {
    "round": N_("One round"),
    "places": N_("Played for places"),
    "points": N_("Rounds to {points} points"),
    "rounds": N_("{rounds} rounds"),
}


def applies(name: str, rules: Rules) -> bool:
    """Whether the setting makes any difference under the other rules."""
    deck = rules.cards
    conditions = {
        "target_points": rules.goal == "points",
        "rounds": rules.goal == "rounds",
        "scoring": rules.is_match,
        "catch_penalty": rules.uno_call,
        "draw_four_bluff": bool(deck.bluff_cards),
        "draw_four_test": bool(deck.bluff_cards) and rules.draw_four_bluff != "free",
        **dict.fromkeys(("stacking", "deflect", "last_card"), deck.has("draw")),
    }
    return conditions.get(name, True)


def house_settings(rules: Rules) -> dict[str, object]:
    """The house rules in force, with their values."""
    on = differences(Rules(), rules)
    return {name: on[name] for name in _HOUSE_RULES if name in on and applies(name, rules)}


def rules_blurb(rules: Rules) -> str:
    """Sums up the goal, the deck and the house rules in a line, for rules that fit no preset."""
    parts = []
    if goal := _GOALS.get(rules.goal):
        parts.append(_(goal).format(points=rules.target_points, rounds=rules.rounds))
    if deck := SETTINGS["deck"].choices.get(rules.deck):
        parts.append(_(deck.label))
    return full_stop(listed(parts + [_(SETTINGS[name].title) for name in house_settings(rules)]))
