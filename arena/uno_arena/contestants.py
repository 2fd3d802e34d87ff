"""The bots of a run: which files and built-in players the command line names, and their names."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final, Literal, TypeAlias

from uno_arena.ranking import Wins
from uno_client.bot.worker import Fault
from uno_client.text.i18n import _
from uno_client.text.safe import safe
from uno_protocol.labels import fold
from uno_protocol.settings import Level

BuiltIn: TypeAlias = Level | Literal["random"]

BUILT_IN: Final[tuple[BuiltIn, ...]] = ("hard", "normal", "easy", "random")
_SUFFIX = re.compile(r"\.py(\.txt)?$", re.IGNORECASE)  # Notepad adds the .txt unseen
_MOST_FILES = 100  # each is a process of about 15 MB


class BadArgument(Exception):
    """A mistake on the command line. Its text is shown to the user."""


@dataclass(eq=False)
class Contestant:
    name: str
    path: Path | None = None  # none for a built-in player
    level: BuiltIn | None = None  # none for a file
    named: bool = True  # on the command line, and not only filling a seat
    record: Wins = field(default_factory=Wins)
    faults: int = 0
    set_aside: Fault | None = None


def find_contestants(words: Sequence[str], players: int) -> list[Contestant]:
    """The bots that `words` name, and built-in ones to fill a table. A lone bot gets three."""
    named = [each for word in words for each in _named_by(word)]
    files = [each for each in named if isinstance(each, Path)]
    if len(files) > _MOST_FILES:
        raise BadArgument(_("A run takes at most {limit} files.").format(limit=_MOST_FILES))
    folders = {(fold(_stem(path)), path.parent) for path in files}
    uses = Counter(stem for stem, _folder in folders)
    contestants: list[Contestant] = []
    for path in files:  # first, so that a pupil's hard.py keeps the name "hard"
        folder = f" ({path.absolute().parent.name})" if uses[fold(_stem(path))] > 1 else ""
        contestants.append(Contestant(_unused_name(_stem(path) + folder, contestants), path))
    for level in (each for each in named if isinstance(each, str)):
        contestants.append(Contestant(_built_in_name(level, contestants), level=level))
    for _seat in range(max(players, 4 if len(named) == 1 else 0) - len(named)):
        contestants.append(filler(contestants))
    return contestants


def filler(contestants: Sequence[Contestant]) -> Contestant:
    """A built-in player for an empty seat: the strongest of the levels that are least used."""
    level = min(BUILT_IN, key=[contestant.level for contestant in contestants].count)
    return Contestant(_built_in_name(level, contestants), level=level, named=False)


def _built_in_name(level: BuiltIn, contestants: Sequence[Contestant]) -> str:
    a_file_has_it = any(who.path and fold(who.name) == level for who in contestants)
    name = _("{level} (built in)").format(level=level) if a_file_has_it else level
    return _unused_name(name, contestants)


def _named_by(word: str) -> Sequence[Path | BuiltIn]:
    if levels := [level for level in BUILT_IN if level == fold(word)]:
        return levels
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


def _unused_name(wanted: str, contestants: Sequence[Contestant]) -> str:
    wanted = wanted.encode(errors="replace").decode()  # a file's name need not be valid text
    used = {fold(contestant.name) for contestant in contestants}
    names = itertools.chain([wanted], (f"{wanted} {number}" for number in itertools.count(2)))
    return next(name for name in names if fold(name) not in used)
