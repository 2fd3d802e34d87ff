import pytest

from tests.client.text.positions import room, table
from uno_client.net.state import State
from uno_client.play.news import News
from uno_client.text.prompts import what_now
from uno_client.text.returning import earlier_login
from uno_protocol.messages import Hand, Notice, Seat, Welcome


def greet(state, cards):
    news = News(state)
    hand = Hand(0, cards.split(), [], [])
    for message in (Welcome(1, "token", "42"), room("Me", "Bo"), hand, table()):
        state.absorb(message, 0)
        news.hear(message)
    return news


@pytest.mark.parametrize(
    ("sent", "cards", "said"),
    [
        ("", "R5 B2 G1", None),
        ("", "B2 G1", "your hand has changed"),
        ("", "R5 B2 G1 Y4 Y5", "your hand has changed"),
        ("R5", "B2 G1", None),
        ("R5", "R5 B2 G1", None),
        ("R5", "G1", "your hand has changed"),
        ("R5 B2", "G1", None),
    ],
)
def test_coming_back_says_once_what_happened_to_the_hand(sent, cards, said):
    state = State()
    greet(state, "R5 B2 G1")
    state.sent_cards = sent.split()
    news = greet(state, cards)
    assert [said in line.text for line in news.latest()] == ([True] if said else [])
    for message in (Hand(0, ["W"], [], []), table()):
        state.absorb(message, 0)
        news.hear(message)
    assert news.latest() == []


def test_a_server_that_said_goodbye_is_waited_for_and_not_blamed_on_the_line():
    state = State()
    state.absorb(Notice("shutting_down"), 0)
    assert "goes on when the host starts it again" in what_now(state)
    state.absorb(Welcome(1, "token"), 0)
    assert "line is down" in what_now(state)


@pytest.mark.parametrize(
    ("login", "online", "hinted"),
    [
        ("mei+abc", False, True),
        ("mei+abc", True, False),
        ("bo+abc", False, False),
        ("", False, False),
    ],
)
def test_only_a_keyless_guest_is_told_of_an_offline_seat_in_their_name(
    monkeypatch, login, online, hinted
):
    monkeypatch.setenv("UNO_RETURN_LOGIN", login)
    state = State(room=room("Ravi", Seat("Mei", online=online), you=None))
    assert ("mei+CODE" in "".join(earlier_login(state, "42"))) == hinted
