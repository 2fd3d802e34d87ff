"""When one of these fails: `python scripts/update_catalogues.py`, and translate what it lists."""

import ast
import io
import shutil
import string
import subprocess
import sys
import zipfile

import pytest
from babel.messages import mofile

from scripts.update_catalogues import PO_FILES, ROOT, SOURCES, extracted, read, source_messages
from uno_protocol.languages import CATALOGUES, LANGUAGES

catalogues = pytest.mark.parametrize("path", PO_FILES, ids=lambda path: path.parts[-3])


@pytest.fixture(scope="module")
def source():
    return [message for message in source_messages() if message.id]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return {name for _text, name, _spec, _conversion in string.Formatter().parse(text) if name}


def compiled(path):
    file = io.BytesIO()
    mofile.write_mo(file, read(path))
    return file.getvalue()


def test_every_language_has_a_catalogue():
    assert {path.parts[-3] for path in PO_FILES} == set(LANGUAGES) - {"en"}


def test_no_message_hides_from_the_extractor_inside_an_f_string():
    hidden = [
        f"{path.name}:{call.lineno}"
        for folder in SOURCES
        for path in folder.rglob("*.py")
        for field in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(field, ast.FormattedValue)
        for call in ast.walk(field)
        if isinstance(call, ast.Call)
        and ast.unparse(call.func) in ("_", "N_", "ngettext", "pgettext")
    ]
    assert hidden == []


def test_no_message_is_also_the_singular_of_another():
    """The two would share one entry, which the `gettext` of Python 3.11.2 finds only by number."""
    ids = {message for _place, message, _context in extracted()}
    assert {each[0] for each in ids if isinstance(each, tuple)} & ids == set()


@catalogues
def test_everything_is_translated_with_the_same_placeholders(path, source):
    catalogue, faults = read(path), []
    for message in source:
        english, found = forms(message.id)[-1], catalogue.get(message.id, message.context)
        if not found or found.fuzzy or not all(forms(found.string)):
            faults.append(f"missing: {english}")
        elif any(placeholders(form) != placeholders(english) for form in forms(found.string)):
            faults.append(f"placeholders differ: {english}")
    assert faults == []


@catalogues
def test_the_catalogue_in_use_is_not_stale(path):
    in_use = CATALOGUES / path.parts[-3] / "LC_MESSAGES" / "uno.mo"
    assert translations(in_use.read_bytes()) == translations(compiled(path))


def translations(mo):
    """Without the header, which names the version of Babel that built it."""
    return [(m.context, m.id, m.string) for m in mofile.read_mo(io.BytesIO(mo)) if m.id]


def test_a_wheel_built_from_a_fresh_checkout_holds_the_catalogues_and_vocabularies(tmp_path):
    for folder in ("arena", "client", "server", "protocol", "scripts"):
        ignored = shutil.ignore_patterns("*.mo", "__pycache__")
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=ignored)
    for file in ROOT.iterdir():
        if file.is_file():
            shutil.copy(file, tmp_path)
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel"]
    subprocess.run(build, cwd=tmp_path, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("dist/*.whl"))) as wheel:
        for path in PO_FILES:
            name = path.with_suffix(".mo").relative_to(ROOT / "protocol").as_posix()
            assert wheel.read(name) == compiled(path)
        for code in LANGUAGES:
            assert wheel.read(f"uno_client/text/parse/vocabulary/{code}.toml")
