"""docs/rules.md quotes the settings, so it is checked against them."""

import re
from pathlib import Path

import pytest
from msgspec import inspect

from uno_protocol.settings import LEAST_KNOCKOUT, PRESETS, Rules, differences

PAGE = (Path(__file__).parents[2] / "docs" / "rules.md").read_text("utf-8")


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_lists_what_it_changes(preset):
    row = re.search(rf"^\| `{preset}` \|.*", PAGE, re.MULTILINE)[0]
    changes = differences(Rules(), PRESETS[preset])
    assert dict(re.findall(r"`(\w+) = (\w+)`", row)) == {
        name: str(value).lower() for name, value in changes.items()
    }


@pytest.mark.parametrize("field", inspect.type_info(Rules).fields, ids=lambda field: field.name)
def test_a_setting_lists_its_values_and_its_default(field):
    rows = re.search(rf"^\| `{field.name}` (.*\n(?:\| \|.*\n)*)", PAGE, re.MULTILINE)[1]
    assert f"**`{str(field.default).lower()}`**" in rows
    if isinstance(field.type, inspect.IntType):
        least = LEAST_KNOCKOUT if field.name == "knockout" else field.type.ge
        assert f"{least} to {field.type.le}" in rows
    for value in getattr(field.type, "values", ()):
        assert f"`{value}`" in rows
