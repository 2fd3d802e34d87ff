import pytest

from uno_client.text.safe import safe


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("a[/b]z", "a[/b]z"),
        ("\x1b[2Ja\u202eb\nc", "[2Jab c"),
        ("👨\u200d👩\u200d👧", "👨👩👧"),
        ("👍🏽❤\ufe0f", "👍❤"),
        ("🇯🇵", "JP"),
        ("\ufe0f", "?"),
        ("小美", "小美"),
    ],
)
def test_other_peoples_text_is_made_harmless(text, shown):
    assert safe(text) == shown
