"""What a simulated person asks for, from nothing but what their client was told."""

from msgspec.structs import asdict

from tests.support.random_rules import random_rules
from uno_protocol.cards import KNOWN_COLORS
from uno_protocol.decks import DECKS
from uno_protocol.requests import (
    AddBot,
    Arrange,
    Back,
    CallUno,
    Catch,
    Challenge,
    Configure,
    Draw,
    End,
    GiveSeat,
    Join,
    ListRooms,
    ListStandings,
    Lock,
    MakeHost,
    NameColor,
    Pass,
    Pause,
    Play,
    React,
    Ready,
    Remove,
    Rename,
    Say,
    SetScore,
    Start,
    StepAway,
    Suggest,
    TakeHost,
)

LEVELS = ("easy", "normal", "hard")
_CARDS = sorted({face for deck in DECKS.values() for face in deck.faces})


def move(rng, state):
    hand, table = state.hand, state.table
    if table.exposed is not None and rng.random() < 0.4:
        return CallUno(table.move) if table.exposed == hand.seat else Catch(table.move)
    if "name_color" in hand.actions:
        return NameColor(table.move, rng.choice(table.colors))
    if "challenge" in hand.actions and rng.random() < 0.5:
        return Challenge(table.move)
    if hand.playable and not (hand.actions and rng.random() < 0.02):
        target = rng.choice(hand.targets) if hand.targets else None
        card, color = rng.choice(hand.playable), rng.choice(table.colors)
        joining = hand.sets.get(card, [])
        more = rng.sample(joining, rng.randint(0, len(joining)))
        if card in hand.no_finish and len(more) + 1 == len(hand.cards):
            more.pop()
        return Play(table.move, card, color, target, rng.random() < 0.7, tuple(more))
    if hand.actions:
        return Draw(table.move) if "draw" in hand.actions else Pass(table.move)
    return None


def options(rng, seated):
    return {
        "max_players": rng.randint(max(2, seated), 10),
        "turn_seconds": rng.choice([0, 1, 5, 20, 60, rng.randint(1, 3600)]),
        "bot_delay_ms": rng.choice([0, 100, 900, 900, rng.randint(0, 10_000)]),
        "private": rng.random() < 0.3,
    }


def hosting(rng, room, wanted_seats):
    """The requests that bring the next deal nearer."""
    seated = len(room.seats)
    if room.phase == "between":
        return [Start()]
    if seated < min(wanted_seats, room.options.max_players):
        return [AddBot(rng.choice(LEVELS))]
    rules = asdict(random_rules(rng, seated))
    # A match to 5,000 is as much play as a hundred other games, and far more if scores also fall.
    if rng.random() < 0.99 or rules["scoring"] == "exchange":
        rules["target_points"], rules["rounds"] = rng.randint(50, 150), rng.randint(2, 3)
    return [Configure(rules=rules, options=options(rng, seated)), Start()]


def gift(rng, seats, watchers, spared):
    """What a host might do about an offline seat."""
    offline = [seat.name for seat in seats if not seat.online and seat.name != spared]
    takers = [one.name for one in (*seats, *watchers) if one.name != spared]
    return GiveSeat(rng.choice(offline or ["nobody"]), rng.choice(takers or ["nobody"]))


def whim(rng, state, spared):
    """Anything at any time, from anyone: much of it is refused."""
    room, move = state.room, state.table.move if state.table else 0
    everyone = [seat.name for seat in room.seats] if room else []
    watchers = [watcher.name for watcher in room.watchers] if room else []
    names = [name for name in everyone + watchers if name != spared]
    return rng.choice(
        [
            Say("good game"),
            Back(),
            Rename(rng.choice(["mei", "MEI 2", "lee"]))
            if room and room.your_name != spared
            else Back(),
            Join(rng.choice([room.room if room else "den", "attic"]), queue=True, leave=True),
            TakeHost(),
            React("oops"),
            Pause(rng.random() < 0.7),
            Ready(rng.random() < 0.7),
            StepAway(),
            Suggest(),
            Arrange(rng.sample(everyone, len(everyone))),
            MakeHost(rng.choice([*everyone, "spectator"])),
            SetScore(rng.choice([*everyone, "spectator"]), rng.randint(-20, 100)),
            Start(),
            End() if rng.random() < 0.3 else Back(),
            Lock(rng.random() < 0.3),
            AddBot(rng.choice(LEVELS)),
            Remove(rng.choice([*names, "spectator"])),
            Configure(options=options(rng, 2)),
            Configure(preset=rng.choice(["numbers", "party", "family", "flip", "no_mercy"])),
            ListRooms(follow=True),
            ListStandings(),
            Play(move - rng.randint(0, 1), rng.choice(_CARDS), "R"),
            NameColor(move, rng.choice(KNOWN_COLORS)),
            rng.choice([Draw, Pass, Challenge, CallUno, Catch])(move),
        ]
    )
