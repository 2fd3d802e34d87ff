"""Every screen and dialog: what the server has said, and the taps that follow."""

from msgspec.structs import replace

from uno_protocol import events
from uno_protocol import messages as m
from uno_protocol.cards import DECKS
from uno_protocol.settings import PRESETS, Options

NAMES = [
    "Robin",
    "Mei",
    "小明",
    "Ada",
    "さくら",
    "Ravi",
    "Grandma Josephine XX",
    "Kenji",
    "Zoë",
    "Omar",
]
DOORS = m.Doors(["192.168.1.20"], 7108, ssh_port=7122, web_port=7109)
HELD = ["R5", "RS", "Y5", "G+2", "B5", "BR", "W+4"]
SCORES = [312, 140, 505, 96, 0, 221, 48, 75, 180, 12]


def scenes(names=NAMES, room_id="4821"):
    """By name: (messages, taps)."""

    def room(count=4, phase="playing", preset="standard", rules=None, you=0, **more):
        rules = replace(PRESETS[preset], **(rules or {}))
        seats = [
            m.Seat(
                name,
                bot="hard" if index == 3 else None,
                online=index != 5,
                team=rules.team_of(index),
                score=SCORES[index] * rules.is_match,
                wins=index % 3,
                ready=phase != "playing" and index == 1,
                tint=index,
            )
            for index, name in enumerate(names[:count])
        ]
        return m.Room(room_id, seats, 0, you, phase, preset, rules, Options(10), 3, **more)

    def table(count=4, held=7, **changes):
        happened = [events.Played(count - 1, "RS"), events.Skipped(1), events.Played(1, "R7")]
        counts = [held, 3, 12, 1, 7, 5, 24, 2, 6, 9][:count]
        plain = m.Table(9, 0, 1, "R7", "R", counts, 0, None, 61, 14, False, happened, (), 42_000)
        return replace(plain, **changes)

    def hand(cards=HELD, playable=("R5", "RS", "W+4"), actions=("draw",), **more):
        return m.Hand(0, list(cards), playable, actions, **more)

    def result(count, winner=2, final=True):
        hands = [[] if seat == winner else HELD[seat % 5 :] for seat in range(count)]
        gains = [86 * (seat == winner) for seat in range(count)]
        fields = [winner], [winner], names[:count], hands, 86, SCORES[:count], 3, final, gains
        return m.Result(*fields, [winner] * final)

    def ended(count, phase, preset="classic", you=0):
        over = table(count, over=True, turn=None, turn_ms=None)
        return [room(count, phase, preset, you=you), over, result(count, final=phase == "over")]

    said = [m.Chat(names[2], "Who has the +4?", 2), m.Reaction(names[1], "watch_out", 1)]
    turn = [room(may_pause=True), hand(bluff=True), table()]
    waiting = [room(phase="waiting", preset="family", rules={"hand_size": 5, "teams": True})]
    forty = sorted(DECKS["swap"][::-1][:80:2])
    crowd = [room(10, preset="classic"), hand(forty, [c for c in forty if c[0] in "RW"])]
    crowd.append(table(10, 40))
    sets = {"R5": ["Y5", "B5"]}
    family = [room(5, preset="family"), hand(sets=sets, no_finish=["W+4", "RS"]), table(5)]
    swap = hand([*HELD[:3], "WH"], ["WH"], swaps=["WH"], targets=[*range(1, 10)])
    facing = table(3, 2, top="W+4", color="G", penalty=4, exposed=1, direction=-1)
    facing = replace(facing, events=[events.Played(2, "W+4", "G")], counts=[2, 1, 5])
    challenged = [events.Challenged(0, 1, True, True), events.Drew(1, 4, "bluff")]
    rows = [m.SheetRow(1, n, [names[n]], names[:4], [0, 86, 0, 12], []) for n in (1, 2, 3)]
    sheet = m.Sheet(rows, [m.Total(name, 1, 2, 305) for name in names[:4]])
    ranks = [m.Standing(name, 9, 5, 640, rank) for rank, name in enumerate(names, 1)]
    past = [m.PastGame(room_id, "party", names[:1], names[:3], False)]
    rooms = [
        m.Listing(room_id, names[:3], 8, "family", {"teams": True}, "waiting", False),
        m.Listing("Class 3B", names, 10, "party", {}, "playing", False),
    ]
    lobby = [m.Lobby(rooms, 0, 2), m.Standings(ranks, ranks[:2], past, ranks[1], None, 0, 2)]
    watched = [room(7, preset="classic", you=None, spectators=1), table(7, turn=2), *said]
    all_scenes = {
        "empty lobby": ([m.Lobby([], 0, 1)], []),
        "lobby": (lobby, []),
        "create": (lobby, [("open", "create")]),
        "standings": (lobby, [("standings", "0")]),
        "waiting": ([*waiting, *said], []),
        "seat": ([room(4, "waiting", "classic")], [("seat", names[1])]),
        "remove": (waiting, [("seat", names[1]), ("offer", -1)]),
        "add bot": (waiting, [("open", "add_bot")]),
        "rules": (waiting, [("open", "rules")]),
        "invite": (waiting, [("open", "menu"), ("open", "invite")]),
        "turn": (turn, []),
        "their turn": ([room(6), hand(HELD[:5], (), ()), table(6, turn=2), *said], []),
        "company": ([room(5), hand(), table(5, events=[events.Played(4, "R7")]), said[1]], []),
        "colour": (turn, [("card", "W+4")]),
        "set": (family, [("card", "R5"), ("card", "B5")]),
        "swap": ([room(10), swap, table(10)], [("card", "WH"), ("color", "B")]),
        "challenge": ([room(3), hand(["G1", "W+4"], ["W+4"], ["draw", "challenge"]), facing], []),
        "shown": ([*turn[:2], table(events=challenged), m.Shown(1, HELD)], []),
        "paused": ([room(paused=True, paused_by=names[1]), hand(), table(turn_ms=None)], []),
        "crowd": (crowd, []),
        "crowd colour": (crowd, [("card", "W")]),
        "menu": (turn, [("open", "menu")]),
        "chat": ([*turn, *said], [("open", "chat")]),
        "help": (turn, [("open", "help")]),
        "leave": (turn, [("open", "menu"), ("leave", "")]),
        "round": (ended(4, "between"), []),
        "game": (ended(3, "over", "standard", you=2), []),
        "match": (ended(5, "over"), []),
        "sheet": ([*ended(4, "between"), sheet], [("open", "sheet")]),
        "watching": (watched, []),
        "watching match": (ended(7, "over", you=None), []),
    }
    return {name: ([DOORS, *told], taps) for name, (told, taps) in all_scenes.items()}
