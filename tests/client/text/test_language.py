import asyncio
import plistlib
from pathlib import Path
from types import SimpleNamespace

import pytest

from uno_client.text.i18n import _, locale_language, set_language, speaking


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({"LANG": "zh_CN.UTF-8"}, "zh"),
        ({"LANG": "zh-Hant-TW"}, "zh"),
        ({"LANG": "en_GB", "LC_MESSAGES": "ja_JP.eucJP"}, "ja"),
        ({"LANG": "ja_JP", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB", "LANGUAGE": "fr:ja:en"}, "ja"),
        ({"LANG": "jam_JM"}, "en"),
    ],
)
def test_the_language_comes_from_the_locale(monkeypatch, variables, code):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert locale_language() == code


def test_macos_is_asked_for_its_preferred_languages(monkeypatch):
    monkeypatch.delenv("LANG")
    monkeypatch.setattr("sys.platform", "darwin")
    assert locale_language() == "en"
    file = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
    file.parent.mkdir(parents=True)
    preferred = {"AppleLanguages": ["fr-FR", "zh-Hans-CN", "en-US"]}
    file.write_bytes(plistlib.dumps(preferred, fmt=plistlib.FMT_BINARY))
    assert locale_language() == "zh"


async def test_players_in_one_process_each_keep_their_language():
    async def player(code):
        with speaking(code):
            await asyncio.sleep(0)
            return _("Red")

    async def widget():
        await asyncio.sleep(0)
        return _("Red")

    running = asyncio.gather(player("ja"), player("en"), widget())
    set_language("zh")
    assert await running == ["赤", "Red", "红"]


def test_windows_is_asked_for_its_display_language(monkeypatch):
    kernel32 = SimpleNamespace(GetUserDefaultUILanguage=lambda: 0x0411)
    monkeypatch.delenv("LANG")
    monkeypatch.setattr("ctypes.windll", SimpleNamespace(kernel32=kernel32), raising=False)
    monkeypatch.setattr("sys.platform", "win32")
    assert locale_language() == "ja"
