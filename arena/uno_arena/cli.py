"""The `uno-arena` command."""

import argparse
import io
import signal
import sys
import time
from collections.abc import Callable
from pathlib import Path

from rich.console import Console
from rich.live import Live
from rich.text import Text

from uno_arena import results
from uno_arena.contest import Contest, ContestPlan
from uno_arena.contestants import BUILT_IN, BadArgument, Contestant, find_contestants
from uno_arena.replay import Replay
from uno_arena.starter import starter
from uno_client.files.preferences import load_preferences
from uno_client.text.errors import refusal_text
from uno_client.text.i18n import LANGUAGES, _, locale_language, set_language
from uno_client.text.joining import listed
from uno_client.text.parse.settings import read_settings
from uno_client.text.parse.spelling import NotUnderstood
from uno_client.text.safe import safe
from uno_protocol import RELEASE
from uno_protocol.labels import fold
from uno_protocol.refusals import Refusal
from uno_protocol.settings import DEFAULT_PRESET, PRESETS, Rules, changed, preset_rules
from uno_server import engine

_MOST_GAMES = 10_000_000
_GAMES_ALONE = 1000  # for one bot: a pupil waits a few seconds
_GAMES_EACH = 4000  # tells apart bots that are three points apart
_ROUNDS_A_MATCH = 10  # roughly
_FRAME_SECONDS = 0.4


def _parser() -> argparse.ArgumentParser:
    examples = {
        "uno-arena --new me.py": _("write a bot to start from"),
        "uno-arena me.py": _("play it against the built-in bots"),
        "uno-arena me.py --show 1": _("watch its first game"),
        "uno-arena class/ --csv ranking.csv": _("rank every bot in a folder"),
    }
    usage = "".join(f"\n  {command:37}{meaning}" for command, meaning in examples.items())
    parser = argparse.ArgumentParser(prog="uno-arena", usage=usage, add_help=False)
    add = parser.add_argument
    bots = _("a .py file, a folder of them, or a built-in bot: {bots}")
    add("bots", nargs="*", metavar="BOT", help=bots.format(bots=listed(BUILT_IN)))
    add("-h", "--help", action="store_true", help=_("show this help"))
    add("--version", action="version", version=f"uno-arena {RELEASE}")
    add("--new", metavar="FILE", type=Path, help=_("write a bot to start from"))
    add("--rules", metavar="PRESET", default=DEFAULT_PRESET, help=listed(PRESETS))
    add("--set", metavar="NAME=VALUE", action="append", default=[], help=_("change a rule"))
    add("--players", metavar="N", type=_number(2, 10), default=4, help=_("at each table (4)"))
    add("--games", metavar="N", type=_number(1, _MOST_GAMES), help=_("how many games to play"))
    add("--seed", metavar="N", type=int, default=1, help=_("another number gives other deals"))
    add("--json", metavar="FILE", type=Path, help=_("save the ranking as JSON"))
    add("--csv", metavar="FILE", type=Path, help=_("save the ranking for a spreadsheet"))
    add("--show", metavar="GAME", type=_number(1, _MOST_GAMES), help=_("print that game's moves"))
    add("--lang", type=fold, choices=LANGUAGES, help=_("the language (default: your system's)"))
    return parser


def _number(least: int, most: int) -> Callable[[str], int]:
    def read(typed: str) -> int:
        digits = fold(typed).replace(",", "").replace("_", "")
        if digits.isdecimal() and len(digits) < 10 and least <= int(digits) <= most:
            return int(digits)
        sentence = _("give a whole number from {least} to {most}")
        raise argparse.ArgumentTypeError(sentence.format(least=least, most=f"{most:,}"))

    return read


def _rules(preset: str, settings: list[str], players: int) -> Rules:
    rules = Rules()
    for typed in (preset, *settings):
        change = read_settings(typed)
        if change.options:
            sentence = _('"{typed}" is an option of a room, and the arena has none.')
            raise BadArgument(sentence.format(typed=safe(typed)))
        rules = changed(preset_rules(change.preset) if change.preset else rules, change.rules)
    engine.check_rules(rules, players)
    return rules


def _plan(arguments: argparse.Namespace, contestants: list[Contestant]) -> ContestPlan:
    players = arguments.players
    rules = _rules(arguments.rules, arguments.set, players)
    alone = sum(who.named for who in contestants) == 1
    usual = _GAMES_ALONE if alone else _GAMES_EACH * len(contestants) // players
    games = arguments.games or usual // (_ROUNDS_A_MATCH if rules.is_match else 1)
    if arguments.show and arguments.show > games:
        raise BadArgument(_("This run has only {games} games.").format(games=f"{games:,}"))
    return ContestPlan(rules, players, games, arguments.seed)


def _write_starter(path: Path) -> None:
    path = path if path.suffix.lower() == ".py" else Path(f"{path}.py")
    name = safe(str(path))
    typed = f'"{name}"' if " " in name else name
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(starter(typed))
    except FileExistsError:
        sentence = _("{file} exists already. Choose another name.")
        raise BadArgument(sentence.format(file=name)) from None
    print(_("Wrote {file}. Now run: {command}").format(file=name, command=f"uno-arena {typed}"))


def _check_writable(path: Path) -> None:
    """Raises now if the ranking could not be saved after the run. Leaves the file as it is."""
    if path.suffix.lower() == ".py":
        sentence = _("{file} looks like a bot. Name another file.")
        raise BadArgument(sentence.format(file=safe(str(path))))
    existed = path.exists()
    path.open("ab").close()
    if not existed:
        path.unlink()


def _play(run: Contest, console: Console, replay: Replay | None) -> bool:
    """Returns whether Ctrl-C ended the run, which it does between moves to keep figures whole."""
    interrupted: list[int] = []
    signal.signal(signal.SIGINT, lambda number, _frame: interrupted.append(number))
    drawn_at = 0.0
    with Live(console=console, auto_refresh=False, transient=True) as live:
        steps = run.play()
        for _step in steps:
            if interrupted or not run.has_named_bots or (replay and replay.complete):
                break
            if console.is_terminal and time.monotonic() - drawn_at > _FRAME_SECONDS:
                live.update(results.live_view(run, console), refresh=True)
                drawn_at = time.monotonic()
        steps.close()
    return bool(interrupted)


def _run_contest(arguments: argparse.Namespace) -> int:
    contestants = find_contestants(arguments.bots, arguments.players)
    plan = _plan(arguments, contestants)
    outputs = [(arguments.json, results.as_json), (arguments.csv, results.as_csv)]
    outputs = [(path, content) for path, content in outputs if path]
    if outputs and arguments.show:
        raise BadArgument(_("--show prints one game: leave out --json and --csv."))
    for path, _content in outputs:
        _check_writable(path)
    console = Console(highlight=False)

    def say(lines: list[str]) -> None:
        console.print(Text("\n".join([*lines, ""])), soft_wrap=True)

    if arguments.show:
        replay = Replay(arguments.show - 1)
        interrupted = _play(Contest(plan, contestants, say, replay), console, replay)
        print("\n".join(replay.lines))
        return 130 if interrupted else int(not replay.lines)
    title = _("{games} games of {players} players. Rules: {rules}. Seed: {seed}.")
    rules = safe(" ".join([arguments.rules, *arguments.set]))
    lines = [
        title.format(games=f"{plan.games:,}", players=plan.players, rules=rules, seed=plan.seed)
    ]
    if plan.rules.is_match:
        lines.append(_("Each game is a whole match. For single rounds, add: --set goal=round"))
    say(lines)
    run = Contest(plan, contestants, say)
    if interrupted := _play(run, console, None):
        say([_("Stopped after {games} games.").format(games=f"{run.games:,}")])
    console.print(results.final_view(run, console))
    for path, content in outputs:
        path.write_bytes(content(run))
    return 130 if interrupted else int(run.games < plan.games)


def main() -> int:
    set_language(locale_language())
    arguments = _parser().parse_intermixed_args()
    preferred = load_preferences().language
    set_language(arguments.lang or (preferred if preferred in LANGUAGES else locale_language()))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        if arguments.help or not (arguments.new or arguments.bots):
            _parser().print_help()
        elif arguments.new:
            _write_starter(arguments.new)
        else:
            return _run_contest(arguments)
        return 0
    except BrokenPipeError:  # `| head` has read enough
        return 0
    except Refusal as refusal:
        problem = refusal_text(refusal)
    except (BadArgument, NotUnderstood) as error:
        problem = str(error)
    except OSError as error:
        sentence = _("Cannot use {file}: {reason}")
        file = safe(str(error.filename or ""))
        problem = sentence.format(file=file, reason=error.strerror) if file else str(error)
    print(problem, file=sys.stderr)
    return 2
