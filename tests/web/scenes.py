"""Every screen and dialog: what the server has said, and the taps that follow."""

import itertools

from msgspec.structs import replace

from tests.web.door_scenes import door_scenes
from uno_protocol import events
from uno_protocol import messages as m
from uno_protocol import tournaments as t
from uno_protocol.cards import DARK_COLORS, sort_cards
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
LONG_NAMES = [
    "Alexandria Whitmore",
    "Maximiliano Estévez",
    "山田　太郎左衛門の孫娘さくら",
    "Wolfgang Ammermann",
    "欧阳诸葛司马上官小明同学",
    "🇯🇵 Kenji 🤷🏽‍♀️",
    "Grandma Josephine XX",
    "علی‌رضا محمدی‌نژاد",
    "WWWWWWWWWWWWWWWWWWWW",
    "Oluwaseun Adebayo-Li",
]
COUNTS = [7, 3, 12, 1, 7, 5, 24, 2, 6, 9]
EXCHANGED = [112, -64, 39, -87, 0, 0, 0]
SCORES = [312, 140, 505, 96, 0, 221, 48, 75, 180, 12]


def some(count, preset, side=0, start=0):
    """Cards from all over that deck."""
    faces = sort_cards(PRESETS[preset].cards.sides[side].points)[::-1]
    return sort_cards(faces[(start + n * 7 // 3) % len(faces)] for n in range(count))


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
        counts = [held, *COUNTS[1:count]]
        plain = m.Table(9, 0, 1, "R7", "R", counts, 0, None, 61, 14, False, happened, (), 42_000)
        return replace(plain, **changes)

    def hand(cards=HELD, playable=("R5", "RS", "W+4"), actions=("draw",), **more):
        return m.Hand(0, list(cards), playable, actions, **more)

    def result(count, final, rules):
        scores = [SCORES[seat % 2 * 2 if rules.teams else seat] for seat in range(count)]
        best_first = sorted(range(count), key=lambda seat: -scores[seat])
        winners = [seat for seat in range(count) if scores[seat] == max(scores)]
        hands = [[] if seat == winners[0] else HELD[seat % 5 :] for seat in range(count)]
        gains = [86 * (seat in winners) for seat in range(count)]
        placings = [
            m.Placing(
                1 + len({score for score in scores if score > scores[seat]}),
                *(names[seat], seat, hands[seat], 40, gains[seat], scores[seat]),
                won_round=seat in winners,
                champion=final and seat in winners,
                team=rules.team_of(seat),
                tint=seat,
            )
            for seat in best_first
        ]
        fields = winners[:1], winners, names[:count], hands, 86, scores, 3, final, gains
        shown = {"card": "R7", "match": rules.is_match, "podium": final and rules.is_match}
        return m.Result(*fields, winners * final, 1, placings, **shown)

    def ended(count, phase, preset="classic", you=0, **rules):
        here = room(count, phase, preset, rules, you)
        over = table(count, over=True, turn=None, turn_ms=None)
        return [here, over, result(count, phase == "over", here.rules)]

    def sheet(count):
        who = names[:count]
        rows = [m.SheetRow(1, 0, [], who[1:2], [50], [], "handicap", [50])]
        for n in (1, 2, 3):
            gains = [(n + seat) * -21 if seat != 2 else 168 for seat in range(count)]
            won = who[2:3] * (n == 3)
            rows.append(m.SheetRow(1, n, who[2:3], who, gains, won, scores=SCORES[:count]))
        return m.Sheet(rows, [m.Total(name, 1, 2, 305) for name in who])

    def flip(count, side, held=7, **changes):
        cards, backs = some(held, "flip", side), some(1, "flip", 1 - side, 20)
        shown = table(count, held, top=cards[1], color=cards[1][0], draw_back=backs[0])
        if side:
            shown = replace(shown, side="dark", colors=DARK_COLORS)
        shown = replace(shown, **{"events": [events.Played(1, cards[1])], **changes})
        others = [some(n, "flip", 1 - side, n * 5) for n in shown.counts[1:]]
        playable = [card for card in cards if card[0] in (shown.color, "W")]
        return [room(count, preset="flip"), hand(cards, playable, backs=[[], *others]), shown]

    def no_mercy(count, held, takes=None, **changes):
        cards = some(held, "no_mercy") if isinstance(held, int) else held
        playable = [card for card in cards if card[0] in "RW"]
        held = hand(cards, playable, takes=takes or {})
        return [room(count, preset="no_mercy"), held, table(count, len(cards), **changes)]

    def cup(count, phase, heat, size=4, **more):
        more_names = (f"{names[n % 10][:17]} {n}" for n in range(len(names), count))
        who = [*names[:count], *more_names]
        points = [
            (1.5 if count > 24 else 2) * (6 * heat * (count - n) // count) for n in range(count)
        ]
        ranking = [
            t.Entrant(
                name, 1 + points.index(own), own, round(own) // 7, [8.0] * heat, online=n != 7
            )
            for n, (name, own) in enumerate(zip(who, points, strict=True))
        ]
        seated = iter(who)
        sizes = t.table_sizes(count, size) if phase == "playing" else []
        tables = [[next(seated) for _ in range(each)] for each in sizes]
        glances = [
            t.TableGlance(
                2, (COUNTS * 2)[n % 10 :][:each], EXCHANGED[:each], n % each, top, top[0], 1, n == 7
            )
            for n, (each, top) in enumerate(zip(sizes, itertools.cycle(HELD[:6])))
        ]
        fields = room_id, phase, heat, 3, 272_000 if tables else None, tables, ranking
        return t.Tournament(*fields, table_size=size, organiser="Ms Sato", glances=glances, **more)

    said = [m.Chat(names[2], "Who has the +4?", 2), m.Reaction(names[1], "watch_out", 1)]
    turn = [room(may_pause=True), hand(bluff=True), table()]
    waiting = [room(phase="waiting", preset="family", rules={"hand_size": 5, "teams": True})]
    forty = some(40, "classic")
    crowd = [room(10, preset="classic"), hand(forty, [c for c in forty if c[0] in "RW"])]
    crowd.append(table(10, 40))
    sets = {"R5": ["Y5", "B5"]}
    family = [room(5, preset="family"), hand(sets=sets, no_finish=["W+4", "RS"]), table(5)]
    swap = hand([*HELD[:3], "WH"], ["WH"], swaps=["WH"], targets=[*range(1, 10)])
    facing = table(3, 2, top="W+4", color="G", penalty=4, exposed=1, direction=-1)
    facing = replace(facing, events=[events.Played(2, "W+4", "G")], counts=[2, 1, 5])
    challenged = [events.Challenged(0, 1, True, True), events.Drew(1, 4, "bluff")]
    shown = [room(), hand(some(17, "classic"), ["W"]), table(4, 17, events=challenged)]
    shown.append(m.Shown(1, some(17, "classic", start=9), bluff=True))
    party = room(10, preset="party", rules={"teams": True, "goal": "points"})
    chances = [party, hand(["R7", "B2"], ["R7"], ()), table(10, 2, turn=4, exposed=3), *said]
    last_set = [room(preset="family"), hand(["R5", "Y5", "B5"], ["R5"], sets=sets), table(4, 3)]
    drawn = hand(["G1", "R5"], ["R5"], ["pass"], drawn="R5")
    stack = no_mercy(4, 24, top="WR+4", penalty=20, counts=[24, 21, 0, 3], knocked_out=[2])
    stack[1] = replace(stack[1], playable=["R+4", "W+6"])
    gone = [events.KnockedOut(seat, 25) for seat in (0, 1)]
    knocked_out = no_mercy(4, 0, turn=2, counts=[0, 0, 9, 3], knocked_out=[0, 1], events=gone)
    spun = events.Drew(1, 11, "roulette", "B", [*some(30, "no_mercy")[:10], "B3"])
    roulette = no_mercy(4, 9, top="WC", color="B", events=[events.Named(1, "B"), spun])
    discard = no_mercy(4, ["R1", "R+4", "RE", "RD", "G2", "B9"], {"RD": ["R1", "R+4", "RE"]})
    naming = [*no_mercy(4, 9, top="WC", color=None, naming=True)]
    naming[1] = replace(naming[1], playable=[], actions=["name_color"])
    flipped = [events.Played(1, "RF"), events.Flipped(1, "dark", "P5")]
    ranks = [m.Standing(name, 9, 5, 640, rank) for rank, name in enumerate(names, 1)]
    past = [m.PastGame(room_id, "party", names[:1], names[:3], False)]
    rooms = [
        m.Listing(room_id, names[:3], 8, "family", {"teams": True}, "waiting", False),
        m.Listing("Class 3B", names, 10, "party", {}, "playing", False),
    ]
    lobby = [m.Lobby(rooms, 0, 2), m.Standings(ranks, ranks[:2], past, ranks[1], None, 0, 2)]
    watched = [room(10, preset="classic", you=None, spectators=1), table(10, turn=2), *said]
    in_a_heat = cup(24, "playing", 2, your_name=names[0], you=11, table=3)
    between = ended(4, "between")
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
        "places": (
            [room(4), hand(HELD[:5], (), ()), table(4, turn=2, out=[1, 3], counts=[5, 0, 24, 0])],
            [],
        ),
        "their turn": ([room(6), hand(HELD[:5], (), ()), table(6, turn=2), *said], []),
        "company": ([room(5), hand(), table(5, events=[events.Played(4, "R7")]), said[1]], []),
        "colour": (turn, [("card", "W+4")]),
        "set": (family, [("card", "R5"), ("card", "B5")]),
        "swap": ([room(10), swap, table(10)], [("card", "WH"), ("color", "B")]),
        "challenge": ([room(3), hand(["G1", "W+4"], ["W+4"], ["draw", "challenge"]), facing], []),
        "shown": (shown, []),
        "drawn": ([room(), drawn, table(4, 2, events=[events.Drew(0, 1, "turn")])], []),
        "chances": (chances, []),
        "called set": (last_set, [("do", "uno"), ("card", "R5"), ("card", "B5")]),
        "stack": (stack, []),
        "knocked out": (knocked_out, []),
        "no mercy crowd": (no_mercy(10, 24), []),
        "roulette": (roulette, []),
        "naming": (naming, []),
        "discard all": (discard, [("card", "RD")]),
        "no mercy help": (stack, [("open", "help")]),
        "light": (flip(4, 0), []),
        "dark": (flip(4, 1, 12, events=flipped), []),
        "dark colour": (flip(4, 1), [("card", "W+C")]),
        "draw colour": (flip(4, 1, 24, top="W+C", until="T", color="T", counts=[24, 7, 19, 9]), []),
        "dark crowd": (flip(10, 1), []),
        "backs": (flip(10, 0), [("seat", names[6])]),
        "paused": ([room(paused=True, paused_by=names[1]), hand(), table(turn_ms=None)], []),
        "crowd": (crowd, []),
        "crowd colour": (crowd, [("card", "W+4")]),
        "menu": (turn, [("open", "menu")]),
        "chat": ([*turn, *said], [("open", "chat")]),
        "help": (turn, [("open", "help")]),
        "leave": (turn, [("open", "menu"), ("leave", "")]),
        "round": (between, []),
        "game": (ended(3, "over", "standard", you=2), []),
        "match": (ended(5, "over"), []),
        "team match": (ended(10, "over", teams=True), []),
        "sheet": ([*ended(4, "between"), sheet(4)], [("open", "sheet")]),
        "long sheet": ([*ended(10, "over"), sheet(10)], [("open", "sheet")]),
        "heat": ([in_a_heat, replace(stack[0], host=None), *stack[1:]], []),
        "heat round": ([in_a_heat, replace(between[0], host=None), *between[1:]], []),
        "projector empty": ([cup(0, "waiting", 0)], []),
        "projector arrivals": ([cup(40, "waiting", 0)], []),
        "projector heat": ([cup(40, "playing", 1)], []),
        "projector class": ([cup(24, "playing", 3)], []),
        "projector paused": ([cup(24, "playing", 2, paused=True)], []),
        "projector latecomer": ([cup(25, "playing", 2)], []),
        "projector final of five": ([cup(35, "playing", 3, 5)], []),
        "projector large tables": ([cup(61, "playing", 2, 6)], []),
        "projector between": ([cup(40, "between", 2)], []),
        "projector final": ([cup(40, "playing", 3, overtime=True)], []),
        "projector large final": ([cup(13, "playing", 3, 6)], []),
        "projector podium": ([cup(24, "over", 3)], []),
        "projector ties": ([cup(200, "over", 1)], []),
        "watching": (watched, []),
        "watching match": (ended(10, "over", you=None), []),
        "watching round": (ended(10, "between", you=None), []),
    }
    all_scenes |= door_scenes(all_scenes, names)
    return {name: ([DOORS, *told], taps) for name, (told, taps) in all_scenes.items()}
