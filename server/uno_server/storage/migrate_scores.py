"""Format 2's running totals and rows by name, as the entries of format 3's score book.

The totals are what players saw, so whatever the rows do not explain is entered as carried over.
A tally here is `[score, rounds, wins, earned]`, and an entry `[kind, game, round, tallies]`.
"""

from collections import defaultdict
from typing import Any, TypeAlias

_Map: TypeAlias = dict[str, Any]
_SCORE, _ROUNDS, _WINS, _EARNED = range(4)
_WILD_POINTS = {"W": 50, "W+4": 50}


def match_in_format_3(room: _Map, *, has_round: bool) -> _Map:
    old, seats = room["match"], room["seats"]["taken"]
    phase, sheet, result = old["phase"], old["sheet"], old.get("result")
    totals: dict[bytes, _Map] = sheet["tallies"]
    names = {id: total["name"] for id, total in totals.items() if total.get("name")}
    names |= {seat["owner"]: seat["name"] for seat in seats}
    ids = {name: id for id, name in names.items()}
    ids |= {seat["name"]: seat["owner"] for seat in seats}

    def id_of(name: str) -> bytes:
        id = ids.setdefault(name, b"gone " + name.encode() + bytes(16))
        names.setdefault(id, name)
        return id

    # The old count of games rose when a game's first round ended.
    unscored = phase == "waiting" or (phase == "playing" and old["round_number"] == 1)
    game = max(1, sheet.get("games", 0) + unscored)
    handicaps = {id: t.get("score", 0) for id, t in totals.items() if t.get("handicap")}
    scores = {id: t.get("score", 0) for id, t in totals.items() if id not in handicaps}
    ended = None
    if result:
        dealt = old["dealt_to"]
        if [names.get(id) for id in dealt] != result["names"]:
            dealt = [id_of(name) for name in result["names"]]
        ended = _ended_round(room, dealt, game, has_round)
        if phase == "over":
            scores |= zip(dealt, result["scores"], strict=True)
    rows = [_entry(row, [id_of(name) for name in row["names"]]) for row in sheet.get("rows", [])]
    under_way = phase in ("playing", "between")
    people = [seat["owner"] for seat in seats if not seat.get("bot") or seat.get("vacated")]
    return {
        **{name: old[name] for name in old.keys() - {"sheet", "result", "people"}},
        "ended": ended,
        "book": {
            "entries": _reconciled(rows, totals, scores, game, unscored),
            "names": names,
            "game": game,
            "lowest_wins": bool(ended and _lowest_wins(ended["rules"])),
        },
        "handicaps": handicaps,
        # Who moved was not saved. The game counts for all its people, as it would have.
        "moves": {"by_owner": {id: [1, 0] for id in people if under_way}},
    }


def _entry(row: _Map, owners: list[bytes]) -> list[Any]:
    tallies = {
        owner: [gain, int(name in row["winners"]), int(name in row["champions"]), 0]
        for owner, name, gain in zip(owners, row["names"], row["gains"], strict=True)
    }
    return ["round", row["game"], row["round"], tallies]


def _reconciled(
    rows: list[Any], totals: dict[bytes, _Map], scores: dict[bytes, int], game: int, unscored: bool
) -> list[Any]:
    """The rows, after entries for the games and the rounds that they leave out."""
    earlier: dict[bytes, list[int]] = defaultdict(lambda: [0] * 4)
    this_game: dict[bytes, list[int]] = defaultdict(lambda: [0] * 4)
    for id, total in totals.items():
        earlier[id] = [total.get(key, 0) for key in ("points", "rounds", "wins")] + [0]
        this_game[id][_EARNED] = total.get("earned", 0)
    for id, score in scores.items():
        this_game[id][_SCORE] = score
    for _, number, _, tallies in reversed(rows):
        for id, tally in tallies.items():
            for honour in (_ROUNDS, _WINS):  # a row names a vacated seat's, which were nobody's
                tally[honour] = min(tally[honour], earlier[id][honour])
                earlier[id][honour] -= tally[honour]
            earlier[id][_SCORE] -= tally[_SCORE] * tally[_ROUNDS]
            if number == game:
                this_game[id][_SCORE] -= tally[_SCORE]
                tally[_EARNED], this_game[id][_EARNED] = this_game[id][_EARNED], 0
    played = [row for row in rows if row[1] == game]
    first_round = played[0][2] if played else None
    for id, tally in earlier.items():
        # Rounds of this game that have no row are carried in this game, and so only there.
        counted = this_game[id][_SCORE] if first_round != 1 and not unscored else 0
        tally[_SCORE] = max(0, tally[_SCORE] - counted) if tally[_ROUNDS] else 0
    kind = "handicap" if unscored or first_round == 1 else "carried"
    entries: list[Any] = [
        ["carried", 0, 0, earlier],
        *(row for row in rows if row[1] != game),
        [kind, game, (first_round or 1) - 1, this_game],
        *played,
    ]
    for entry in entries:
        if entry[0] != "round":
            entry[3] = {id: tally for id, tally in entry[3].items() if any(tally)}
    return [entry for entry in entries if entry[3]]


def _ended_round(room: _Map, owners: list[bytes], game: int, has_round: bool) -> _Map:
    result, rules = room["match"]["result"], room["setup"]["rules"]
    seats = {seat["owner"]: seat for seat in room["seats"]["taken"]}
    if result["final"] and not has_round:  # the rules may have changed since
        rules = _rules_judging_by(result)
    finishers = [
        {
            "owner": owner,
            "name": result["names"][seat],
            "tint": seats.get(owner, {}).get("tint", seat),
            "cards": result["hands"][seat],
            "worth": sum(map(_worth, result["hands"][seat])),
            "gain": result["gains"][seat],
        }
        for seat, owner in enumerate(owners)
    ]
    kept = ("round", "out", "winners", "points", "final", "champions")
    return {"rules": rules, "game": game, "finishers": finishers} | {k: result[k] for k in kept}


def _rules_judging_by(result: _Map) -> _Map:
    """Infers the rules that rank a result, whose own rules were not saved."""
    scores, champions = result["scores"], result["champions"]
    lowest_wins = scores[champions[0]] < max(scores) and not result["gains"][result["winners"][0]]
    is_match = result["round"] > 1 or lowest_wins or champions != result["winners"]
    return {
        "goal": "points" if is_match or min(result["gains"]) < 0 else "round",
        "scoring": "own" if lowest_wins else "winner",
        "teams": len(result["winners"]) > 1,
    }


def _lowest_wins(rules: _Map) -> bool:
    return rules.get("scoring") == "own" and rules.get("goal") in ("points", "rounds")


def _worth(card: str) -> int:
    if card.startswith("W"):
        return _WILD_POINTS.get(card, 40)
    return int(card[1:]) if card[1:].isdecimal() else 20
