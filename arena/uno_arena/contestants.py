"""The bots of a run: which files and built-in players the command line names, and their names."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final, Literal

from uno_arena.ranking import Wins
from uno_client.bot.worker import Fault
from uno_client.text.i18n import _
from uno_client.text.safe import safe
from uno_protocol.labels import fold
from uno_protocol.settings import Level

BUILT_IN: Final[tuple[Level | Literal["random"], ...]] = ("hard", "normal", "easy", "random")
_SUFFIX = re.compile(r"\.py(\.txt)?$", re.IGNORECASE)  # Notepad adds the .txt unseen
MOST_FILES = 100  # each is a process of about 15 MB


class BadArgument(Exception):
    """Its text is for the user."""


@dataclass(eq=False)
class Contestant:
    name: str
    path: Path | None = None  # none for a built-in player
    level: Level | Literal["random"] | None = None  # of a built-in player
    named: bool = True  # on the command line, and not only filling a seat
    record: Wins = field(default_factory=Wins)
    faults: int = 0
    set_aside: Fault | None = None


def find_contestants(words: Sequence[str], players: int) -> list[Contestant]:
    """One bot alone meets the three levels. Built-in players also fill up a table."""
    named = [each for word in words for each in _named_by(word)]
    if sum(isinstance(each, Path) for each in named) > MOST_FILES:
        raise BadArgument(_("A run takes at most {limit} files.").format(limit=MOST_FILES))
    folders = {(fold(_stem(each)), each.parent) for each in named if isinstance(each, Path)}
    uses = Counter(stem for stem, _folder in folders)
    contestants: list[Contestant] = []
    for each in sorted(named, key=lambda each: isinstance(each, str)):  # a file keeps its name
        if isinstance(each, str):
            contestants.append(
                Contestant(_unused(each, contestants), level=BUILT_IN[BUILT_IN.index(each)])
            )
        else:
            folder = f" ({each.absolute().parent.name})" if uses[fold(_stem(each))] > 1 else ""
            contestants.append(Contestant(_unused(_stem(each) + folder, contestants), each))
    for _seat in range(max(players, 4 if len(named) == 1 else 0) - len(named)):
        contestants.append(filler(contestants))
    return contestants


def filler(contestants: Sequence[Contestant]) -> Contestant:
    """The strongest of the built-in players that take part least."""
    level = min(BUILT_IN, key=[contestant.level for contestant in contestants].count)
    return Contestant(_unused(level, contestants), level=level, named=False)


def _named_by(word: str) -> Sequence[Path | str]:
    if fold(word) in BUILT_IN:
        return [fold(word)]
    path = Path(word).expanduser()
    if path.is_dir():
        # macOS leaves ._name.py beside each file in an archive, and _name.py is a helper.
        files = [each for each in _python_files(path.iterdir()) if each.name[0] not in "._"]
        if not files:
            raise BadArgument(_("There is no .py file in {folder}.").format(folder=safe(word)))
        return files
    if files := _python_files([path]) or _python_files([Path(f"{path}.py")]):
        return files
    sentence = _('"{word}" is no .py file or folder, and none of the built-in bots: {bots}.')
    raise BadArgument(sentence.format(word=safe(word), bots=", ".join(BUILT_IN)))


def _python_files(paths: Iterable[Path]) -> list[Path]:
    return sorted(path for path in paths if _SUFFIX.search(path.name) and path.is_file())


def _stem(path: Path) -> str:
    return _SUFFIX.sub("", path.name)


def _unused(wanted: str, contestants: Sequence[Contestant]) -> str:
    wanted = wanted.encode(errors="replace").decode()  # a file's name need not be valid text
    used = {fold(contestant.name) for contestant in contestants}
    names = itertools.chain([wanted], (f"{wanted} {number}" for number in itertools.count(2)))
    return next(name for name in names if fold(name) not in used)
