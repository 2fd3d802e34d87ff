"""Runs the rule cases in cases/, or with `--cases DIR` those in that folder instead."""

from pathlib import Path

from msgspec.structs import asdict

from tests.engine.case_files import SEATS, load_cases, parse_step
from tests.engine.positions import all_cards, refusal_of
from uno_server.engine import apply, points, table_of, take_shown
from uno_server.engine.flipping import back_of


def pytest_generate_tests(metafunc):
    cases = load_cases(metafunc.config.getoption("--cases") or Path(__file__).parent / "cases")
    ids = [f"{file}: {case.name}" for file, case in cases]
    metafunc.parametrize("case", [case for _, case in cases], ids=ids)


def test_case(case):
    round, shown = case.position(), None
    cards = sorted(" ".join([*case.hands, case.pile or "", case.draw]).split())
    assert all_cards(round) == cards
    for step in case.steps:
        seat, action, code = parse_step(step)
        if code:
            assert refusal_of(round, seat, action) == code, step
            continue
        apply(round, seat, action)
        assert all_cards(round) == cards, step
        if hand := take_shown(round):
            shown = SEATS[seat], sorted(hand.cards)
    expected = {key: value for key, value in asdict(case.expect).items() if value is not None}
    for key in {"hands", "backs"} & set(expected):
        expected[key] = [sorted(hand.split()) for hand in expected[key]]
    if "shown" in expected:
        expected["shown"] = case.expect.shown.to, sorted(case.expect.shown.cards.split())
    found = {**state_of(round), "shown": shown}
    assert {key: found[key] for key in expected} == expected


def state_of(round):
    table = table_of(round, 0)
    return {
        "hands": [sorted(hand) for hand in round.hands],
        "counts": [len(hand) for hand in round.hands],
        "top": round.pile[-1] if round.pile else "",
        "color": round.color or "",
        "turn": "" if round.over else SEATS[round.turn],
        "direction": round.direction,
        "penalty": round.penalty,
        "exposed": "" if round.exposed is None else SEATS[round.exposed],
        "draw_count": len(round.draw_pile),
        "pile_count": len(round.pile),
        "over": round.over,
        "out": "".join(SEATS[seat] for seat in round.out),
        "points": points(round) if round.over else None,
        "knocked_out": "".join(SEATS[seat] for seat in round.knocked_out),
        "naming": table.naming,
        "until": table.until or "",
        "side": table.side,
        "backs": round.deck.two_sided and [sorted(map(back_of, hand)) for hand in round.hands],
        "draw_back": table.draw_back or "",
    }
