import pytest

from uno_client.text.safe import as_typed, safe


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


@pytest.mark.parametrize("text", ["🇯🇵", "🤷\u200d♀\ufe0f", "👍🏽", "می\u200cخواهم", "山田　太郎"])
def test_pages_and_chats_show_text_as_it_was_typed(text):
    with as_typed("chat"):
        assert safe(f"\u202e{text}\x1b") == text
    with as_typed("page"):
        assert safe(f"\u2069{text}") == f"\u2068{text}\u2069"
