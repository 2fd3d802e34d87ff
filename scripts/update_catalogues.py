"""Brings the catalogues in line with the source, and compiles them.

Run it after changing a player-facing string, translate what it lists, and run it again.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, extract, mofile, pofile

ROOT = Path(__file__).parent.parent
SOURCES = [ROOT / part / f"uno_{part}" for part in ("arena", "client", "protocol", "server")]
PO_FILES = sorted(ROOT.glob("protocol/uno_protocol/locale/*/LC_MESSAGES/uno.po"))
_READERS = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]


def extracted() -> Iterator[tuple[str, str | tuple[str, ...], str | None]]:
    """Each use of a message: its file, its text or its two forms, and its context."""
    for folder in SOURCES:
        for file, _line, message, _comments, context in extract.extract_from_dir(folder, _READERS):
            yield f"{folder.name}/{file}", message, context


def source_messages() -> Catalog:
    template = Catalog()
    for file, message, context in extracted():
        template.add(message, locations=[(file, 0)], context=context)
    return template


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def main() -> int:
    template, untranslated = source_messages(), 0
    for path in PO_FILES:
        catalogue = read(path)
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            pofile.write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
        with path.with_suffix(".mo").open("wb") as file:
            mofile.write_mo(file, catalogue)
        for message in catalogue:
            if message.id and (message.fuzzy or not any(message.string or "")):
                print(f"{catalogue.locale}: {message.id!r}")
                untranslated += 1
    print(f"{untranslated} left to translate")
    return bool(untranslated)


if __name__ == "__main__":
    sys.exit(main())
