"""The screens around the table, as variations on the scenes that `scenes.py` builds."""

from msgspec.structs import replace

from uno_protocol import messages as m
from uno_protocol import tournaments as t


def door_scenes(scenes, names):
    """`scenes` and the result are both by name: (messages, taps)."""

    def cup(scene, row=None, **more):
        (told,) = (each for each in scenes[scene][0] if isinstance(each, t.Tournament))
        name = "Ms Sato" if row is None else told.ranking[row].name
        rows = [
            t.HeatRow(each.name, rank, 90 - 45 * rank, 2, 4 - rank, 0, 16 - 4 * rank)
            for rank, each in enumerate(told.ranking[:4], 1)
        ]
        results = [t.HeatResult(heat + 1, 2, rows) for heat in range(told.heat * (row is not None))]
        glances = told.glances if row is None else ()
        own = {"you": row, "your_name": name, "organising": row is None, "results": results}
        return [replace(told, glances=glances, **own, **more)]

    (waiting,) = (each for each in scenes["waiting"][0] if isinstance(each, m.Room))
    room, hand, table = scenes["turn"][0][-3:]
    seats = [replace(seat, online=index != 1) for index, seat in enumerate(room.seats)]
    watchers = [m.Watcher(f"{names[1]} 2", queued=True), m.Watcher(names[6], online=False)]
    returned = [replace(room, seats=seats, watchers=watchers), hand, table]
    listings = [
        m.Listing("Class 3B", names[:3], 200, "flip", {}, "waiting", False, True, 24),
        m.Listing(waiting.room, names[:4], 4, "standard", {}, "waiting", False),
    ]
    lobby, organiser = [m.Lobby(listings, 0, 1)], cup("projector arrivals")
    return {
        "full lobby": ([m.Left("removed", "newcomer"), *lobby], []),
        "seat to give back": (returned, []),
        "watchers": (returned, [("open", "menu"), ("open", "seats")]),
        "own seat": ([replace(waiting, watchers=watchers)], [("seat", names[0])]),
        "moves": (scenes["turn"][0][-3:], [("open", "menu"), ("open", "moves")]),
        "plan": (lobby, [("open", "plan")]),
        "organiser waits": (organiser, []),
        "organiser's menu": (cup("projector heat"), [("open", "menu")]),
        "entrant": (organiser, [("seat", names[1])]),
        "organiser in a heat": (cup("projector heat"), []),
        "player waits": (cup("projector arrivals", 1), []),
        "player between heats": (cup("projector between", 1), []),
        "player at the end": (cup("projector podium", 1), []),
    }
