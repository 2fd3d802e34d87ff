"""The command as a pupil and a teacher run it, with files as they come."""

import csv
import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path
from random import Random

import psutil
import pytest

from tests.support.random_rules import random_rules
from uno_arena.cli import main
from uno_arena.contest import Contest, ContestPlan
from uno_arena.contestants import Contestant
from uno_protocol.settings import PRESETS

WHOLE_BOT = 'def choose(turn):\n    return turn.playable[0] if turn.playable else "draw"\n'
RANDOM_BOT = """import random
random.seed()
own = random.Random()
def choose(turn):
    card = random.choice([own, random]).choice(list(set(turn.playable)) or ["draw"])
    print("I pick", card)
    return card
"""
COMMAND = [sys.executable, "-P", "-m", "uno_arena"]


def arena(folder, *arguments):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], cwd=folder, capture_output=True, encoding="utf-8"
    )


def ranking(folder, *arguments):
    run = arena(folder, *arguments, "--json", "ranking.json")
    return run, json.loads((folder / "ranking.json").read_bytes())


def write(folder, files):
    for name, source in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(source.encode() if isinstance(source, str) else source)


def now_and_then(mistake):
    """A bot that makes the mistake, on line 3, at the start of each round."""
    return WHOLE_BOT.replace("\n", f"\n    if len(turn.history) < 4:\n        {mistake}\n", 1)


def workers_of(folder):
    found = psutil.process_iter(["cmdline", "status"])
    return [p for p in found if str(folder) in " ".join(p.info["cmdline"] or ())]


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_starter_runs_and_is_never_overwritten(tmp_path, language):
    assert arena(tmp_path, "--new", "me.py", "--lang", language).returncode == 0
    run, result = ranking(tmp_path, "me.py", "--games", 41)
    assert {bot["name"] for bot in result["bots"]} == {"me", "easy", "normal", "hard"}
    assert [(bot["games"], bot["faults"]) for bot in result["bots"]] == [(41, 0)] * 4
    assert sum(bot["wins"] for bot in result["bots"]) == result["games"] == 41
    assert "An even share would be 25.0%" in run.stdout
    write(tmp_path, {"me.py": "mine"})
    assert "exists already" in arena(tmp_path, "--new", "me.py").stderr
    assert (tmp_path / "me.py").read_text() == "mine"


def test_the_manuals_example_plays_every_preset(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "arena.md").read_text("utf-8")
    write(tmp_path, {"me.py": re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]})
    rng, reports = Random(1), []
    for rules in [*PRESETS.values(), *(random_rules(rng, 4) for _ in range(3))]:
        contestants = [Contestant("me", tmp_path / "me.py")]
        contestants += [Contestant(level, level=level) for level in ("hard", "easy", "random")]
        run = Contest(ContestPlan(rules, 4, 1, 1), contestants, reports.append)
        list(run.play())
        assert (run.games, reports) == (1, [])


def test_one_seed_gives_one_result_and_any_of_its_games_can_be_shown(tmp_path):
    write(tmp_path, {"a.py": RANDOM_BOT, "b.py": RANDOM_BOT})
    arguments = ("a.py", "b.py", "--players", 2, "--games", 2)
    results = [ranking(tmp_path, *arguments, "--seed", seed)[1] for seed in (5, 5, 6)]
    assert results[0] == results[1] != results[2]
    shown = [arena(tmp_path, *arguments, "--seed", 5, "--show", game).stdout for game in (1, 2)]
    assert "".join(shown).count("] I pick ") == results[0]["moves"]
    winners = [game.splitlines()[-1] for game in shown]
    assert [winners.count(f"{bot['name']} won!") for bot in results[0]["bots"]] == [
        bot["wins"] for bot in results[0]["bots"]
    ]
    first, second = (dict(re.findall(r"^[ >]+(\w): (.*)", game, re.M)[:2]) for game in shown)
    assert first == {"a": second["b"], "b": second["a"]}  # the same deal, from the other seat


def test_a_bot_changes_nothing_and_its_process_never_sees_a_deal_from_two_seats(tmp_path):
    meddler = """
seats = {}
def choose(turn):
    assert turn.history[0].type == "dealt"
    assert not turn.played or turn.played[-1] == turn.top
    assert seats.setdefault("the only deal", turn.seat) == turn.seat
    answer = turn.playable[0] if turn.playable else "draw"
    for secret in (turn.hand, turn.counts, turn.history, turn.scores):
        secret.clear()
    return answer
"""
    results = []
    for source in (meddler, WHOLE_BOT):
        write(tmp_path, {"me.py": source})
        arguments = ("me.py", "easy", "--players", 2, "--games", 2, "--set", "deck=numbers")
        results.append(ranking(tmp_path, *arguments)[1])
    assert results[0] == results[1]


def test_no_file_of_a_class_stops_the_run(tmp_path):
    stopped = {
        "syntax": "def choose(turn)\n",
        "encoding": "name = '山田'\n".encode("shift_jis"),
        "full_width": "def choose(turn):\n\u3000return 1\n",
        "no_choose": "def chose(turn): pass\n",
        "stuck": now_and_then("while True: print('flood')"),
        "memory": now_and_then("hoard = [bytearray(b'x' * 10**6) for _ in range(2000)]"),
        "died": now_and_then("import os; os._exit(0)"),
        "no_answer": "def choose(turn):\n    pass\n",
    }
    faulty = {
        "raised": now_and_then("turn.hand[99]"),
        "input": now_and_then("input('Which card?')"),
        "exit": now_and_then("exit()"),
        "bad_answer": now_and_then("return 42"),
        "refused": now_and_then("return 'W+9'"),
    }
    sound = {
        "=山田 太郎+1": b"\xef\xbb\xbf" + WHOLE_BOT.replace("\n", "\r\n").encode(),
        "random": RANDOM_BOT,
    }
    files = stopped | faulty | sound | {"._random": "\0", "_helper": ""}
    write(tmp_path, {f"{name}.py": source for name, source in files.items()})
    write(tmp_path, {"late/random.py.txt": WHOLE_BOT})
    run, result = ranking(
        tmp_path, tmp_path, "late", "--games", 400, "--players", 2, "--csv", "r.csv"
    )
    bots = {bot["name"]: bot for bot in result["bots"]}
    assert (run.returncode, run.stderr, result["games"]) == (0, "", 400)
    assert {name: bots[name]["set_aside"] for name in stopped} == {name: name for name in stopped}
    assert all(bots[name]["faults"] > 1 and not bots[name]["set_aside"] for name in faulty)
    clean = {name for name, bot in bots.items() if not bot["faults"]}
    assert clean == {"=山田 太郎+1", f"random ({tmp_path.name})", "random (late)"}
    assert run.stdout.count("was set aside") == len(stopped)
    for name in ("raised", "input", "exit", "stuck"):
        assert run.stdout.count(f"{name}.py, line 3: ") == 1
    assert re.search(
        r"IndexError.*\n +turn.hand\[99\]\n +turn.hand = \[('.+?',? ?){6,}\]", run.stdout
    )
    assert (tmp_path / "r.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader((tmp_path / "r.csv").read_text("utf-8-sig").splitlines()))
    assert "'=山田 太郎+1" in [row[2] for row in rows]
    assert workers_of(tmp_path) == []


def test_a_shown_game_names_an_endless_loop_and_says_why_it_starts_again(tmp_path):
    write(tmp_path, {"hard.py": now_and_then("while True: pass")})
    shown = arena(tmp_path, "hard.py", "hard", "--players", 2, "--games", 1, "--show", 1).stdout
    assert "Look for a loop that never ends" in shown and "hard (built in): " in shown
    assert shown.count("so the game starts again") == shown.count("Game 1, round 1") - 1 == 1


def test_a_lone_bot_that_cannot_load_ends_the_run_at_once(tmp_path):
    write(tmp_path, {"me.py": "import nothing_of_that_name\n"})
    run, result = ranking(tmp_path, "me.py")
    assert (run.returncode, result["games"]) == (1, 0)
    assert "me.py, line 1: It crashed with ModuleNotFoundError" in run.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_ctrl_c_keeps_what_was_played_and_no_child_outlives_any_ending(tmp_path, ending):
    busy = f"""import itertools, pathlib, subprocess, sys
subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)", {str(tmp_path)!r}])
turns = itertools.count()
def choose(turn):
    if next(turns) == 10_000:
        pathlib.Path("busy").touch()
    return turn.playable[0] if turn.playable else "draw"
"""
    write(tmp_path, {"me.py": busy})
    command = [*COMMAND, "me.py", "random", "--players=2", "--games=1000000", "--json=r.json"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) as run:
        while not (tmp_path / "busy").exists() and run.poll() is None:
            time.sleep(0.02)
        assert len(workers_of(tmp_path)) == 2
        os.kill(run.pid, getattr(signal, ending))
    while workers_of(tmp_path):
        time.sleep(0.02)
    if ending == "SIGINT":
        result = json.loads((tmp_path / "r.json").read_text())
        assert (run.returncode, sum(bot["wins"] for bot in result["bots"])) == (
            130,
            result["games"],
        )
        assert result["games"] > 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("nobody.py", '"nobody.py" is no .py file'),
        (".", "There is no .py file in"),
        ("easy --rules nonsense", "no preset or setting"),
        ("easy --set teams=on --players 3", "even number"),
        ("easy --set turn_seconds=5", "option of a room"),
        ("easy --games 0", "from 1 to"),
        ("easy --games 5 --show 6", "only 5 games"),
        ("easy --csv missing/r.csv", "Cannot use"),
    ],
)
def test_a_wrong_command_is_told_why_before_any_game(
    tmp_path, monkeypatch, capsys, arguments, cause
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["uno-arena", *arguments.split()])
    with pytest.raises(SystemExit, match="2"):
        sys.exit(main())
    printed = capsys.readouterr()
    assert (printed.out, cause in printed.err) == ("", True)
