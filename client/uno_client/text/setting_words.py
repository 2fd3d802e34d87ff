"""The words for each setting: its title, and a label and a sentence for each value."""

from typing import NamedTuple

from uno_client.text.i18n import N_


class Choice(NamedTuple):
    label: str
    sentence: str


class Words(NamedTuple):
    title: str
    choices: dict[object, Choice]
    # For a number: the values to step through, and the words for any that `choices` leaves out.
    steps: tuple[int, ...] = ()
    number: Choice = Choice("", "")


def _switch(title: str, *, on: str, off: str) -> Words:
    return Words(title, {False: Choice(N_("Off"), off), True: Choice(N_("On"), on)})


SETTINGS = {
    "deck": Words(
        N_("Deck"),
        {
            "numbers": Choice(
                N_("Numbers only"), N_("The deck has 76 number cards, and no others.")
            ),
            "classic": Choice(
                N_("Classic"), N_("The deck has 108 cards: numbers, action cards and wilds.")
            ),
            "shuffle": Choice(
                N_("With Shuffle Wild"),
                N_("The deck has the classic 108 cards and a Shuffle Wild."),
            ),
            "swap": Choice(
                N_("With Swap Hands"),
                N_("The deck has the classic 108 cards and a Swap Hands wild."),
            ),
        },
    ),
    "hand_size": Words(
        N_("Cards dealt"),
        {},
        tuple(range(1, 16)),
        Choice(N_("{number}"), N_("Everyone starts with a hand of {number}.")),
    ),
    "opening": Words(
        N_("First card"),
        {
            "flip": Choice(N_("Turned up"), N_("The top card of the draw pile opens the round.")),
            "lead": Choice(N_("Any card"), N_("The first player opens with any card.")),
            "number": Choice(
                N_("A number"), N_("Cards are turned up until a number opens the round.")
            ),
        },
    ),
    "after_draw": Words(
        N_("After drawing"),
        {
            "may_play": Choice(
                N_("May play it"), N_("If the card you draw matches, you may play it or keep it.")
            ),
            "must_play": Choice(
                N_("Must play it"), N_("If the card you draw matches, you must play it.")
            ),
            "turn_ends": Choice(N_("Turn ends"), N_("Drawing ends your turn.")),
        },
    ),
    "draw_four_test": Words(
        N_("+4 is a bluff with"),
        {
            "any_card": Choice(
                N_("Any match"), N_("A +4 is a bluff if you hold any other kind of playable card.")
            ),
            "color": Choice(
                N_("The colour"), N_("A +4 is a bluff if you hold a card of the colour in force.")
            ),
        },
    ),
    "draw_four_bluff": Words(
        N_("Bluffed +4"),
        {
            "returns": Choice(
                N_("Taken back"), N_("A bluffer who is challenged takes the +4 back and draws 4.")
            ),
            "stays": Choice(
                N_("Stays"), N_("A bluffer who is challenged draws 4, and the +4 stays.")
            ),
            "refused": Choice(N_("Not allowed"), N_("A +4 cannot be played as a bluff.")),
            "free": Choice(N_("Allowed"), N_("A +4 may be played on any turn, with no challenge.")),
        },
    ),
    "uno_call": _switch(
        N_("UNO call"),
        on=N_("Call UNO as you go down to one card, before you are caught."),
        off=N_("Nobody has to call UNO."),
    ),
    "catch_penalty": Words(
        N_("Cards if caught"),
        {},
        tuple(range(1, 11)),
        Choice(N_("{number}"), N_("Whoever is caught without calling UNO draws {number}.")),
    ),
    "goal": Words(
        N_("Goal"),
        {
            "round": Choice(N_("One round"), N_("The first to play their last card wins.")),
            "points": Choice(
                N_("Points"), N_("Rounds are played until someone reaches the target.")
            ),
            "places": Choice(N_("Places"), N_("Play goes on for places until one player is left.")),
            "rounds": Choice(
                N_("Several rounds"), N_("A fixed number of rounds is played for points.")
            ),
        },
    ),
    "target_points": Words(
        N_("Target points"),
        {},
        (50, 100, 150, 200, 250, 300, 500, 750, 1000, 2000, 5000),
        Choice(N_("{number}"), N_("The match ends when someone reaches {number} points.")),
    ),
    "rounds": Words(
        N_("Number of rounds"),
        {},
        tuple(range(2, 21)),
        Choice(N_("{number}"), N_("The match ends after {number} rounds.")),
    ),
    "scoring": Words(
        N_("Scoring"),
        {
            "winner": Choice(
                N_("Winner scores"),
                N_("The first one out scores the cards that the others still hold."),
            ),
            "own": Choice(
                N_("Lowest wins"),
                N_("Everyone adds the cards left in their hand, and the lowest total wins."),
            ),
            "exchange": Choice(
                N_("Losers pay"),
                N_("The first one out gains what the others lose for their cards."),
            ),
        },
    ),
    "stacking": Words(
        N_("Stacking"),
        {
            "off": Choice(N_("Off"), N_("A +2 or +4 cannot be passed on.")),
            "twos": Choice(N_("+2 only"), N_("Stack a +2 on a +2 to pass the total on.")),
            "same": Choice(
                N_("Same card"), N_("Stack a +2 on a +2, or a +4 on a +4, to pass the total on.")
            ),
            "higher": Choice(
                N_("Same or higher"),
                N_("Stack a +2 on a +2, or a +4 on either, to pass the total on."),
            ),
            "any": Choice(N_("Any"), N_("Stack a +2 or a +4 on either to pass the total on.")),
        },
    ),
    "deflect": _switch(
        N_("Deflecting"),
        on=N_("A Skip or Reverse of the colour in force passes a +2 or +4 on."),
        off=N_("A Skip or Reverse does not answer a +2 or +4."),
    ),
    "multi_play": Words(
        N_("Several at once"),
        {
            "off": Choice(N_("Off"), N_("Cards are played one at a time.")),
            "identical": Choice(
                N_("Identical cards"),
                N_("Copies of one card may be played together, except wilds."),
            ),
            "numbers": Choice(
                N_("Same number"),
                N_("Cards of one number may be played together; the last lies on top."),
            ),
            "faces": Choice(
                N_("Same face"),
                N_("Cards of one number or symbol may be played together, except wilds."),
            ),
        },
    ),
    "last_card": Words(
        N_("Last card"),
        {
            "any": Choice(N_("Any card"), N_("You may finish on any card.")),
            "no_wild": Choice(N_("Not a wild"), N_("You cannot finish on a wild.")),
            "number": Choice(N_("A number"), N_("You can finish only on a number card.")),
        },
    ),
    "forced_play": _switch(
        N_("Forced play"),
        on=N_("You cannot draw while you hold a card to play, other than a +4."),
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
    "teams": _switch(
        N_("Teams"),
        on=N_("Alternate seats are partners, and win together."),
        off=N_("Everyone plays for themselves."),
    ),
    "max_players": Words(
        N_("Seats"),
        {},
        tuple(range(2, 11)),
        Choice(N_("{number}"), N_("Up to {number} can play in this room.")),
    ),
    "turn_seconds": Words(
        N_("Turn timer"),
        {0: Choice(N_("Off"), N_("A turn may take as long as it takes."))},
        (0, 10, 15, 20, 30, 45, 60, 90, 120, 180, 300, 600),
        Choice(N_("{number} s"), N_("After {number} s, the turn is taken for you.")),
    ),
    "bot_delay_ms": Words(
        N_("Bots' pause"),
        {0: Choice(N_("Off"), N_("Bots move at once."))},
        (0, 300, 600, 900, 1500, 2000, 3000),
        Choice(N_("{number} ms"), N_("Bots wait about {number} ms before they move.")),
    ),
    "private": _switch(
        N_("Private"),
        on=N_("The room is unlisted: only people who are given its id can join."),
        off=N_("The room is listed in the lobby."),
    ),
}
