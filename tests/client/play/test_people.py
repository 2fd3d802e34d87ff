import pytest

from tests.client.play.test_available import commands, in_room
from uno_client.play.available import Command, next_steps, room_menu
from uno_client.play.people import find_offer, person_menu, seat_returns
from uno_client.text.i18n import speaking
from uno_protocol import requests
from uno_protocol.messages import Seat, Watcher
from uno_protocol.settings import Rules

GONE = Seat("Mei", online=False)
FAN = [Watcher("Fan")]


@pytest.mark.parametrize(
    ("state", "name", "offered"),
    [
        (in_room(phase="waiting"), "Mei", "move_up move_down mute make_host remove"),
        (in_room(phase="waiting"), "Sam", "move_down rename"),
        (in_room(phase="between", rules=Rules(goal="points")), "Ada", "set_score mute remove"),
        (in_room(), "Ada", "mute"),
        (in_room(host=1, phase="waiting"), "Mei", "mute"),
        (in_room(you=None, phase="over"), "Ada", "take_seat mute"),
        (in_room(you=None, host=None), "Mei", "mute"),
        (in_room("Sam", GONE, watchers=FAN), "Mei", "mute give_seat remove"),
        (in_room("Sam", GONE, watchers=FAN), "Fan", "mute give_seat remove"),
        (in_room("Sam", GONE, watchers=FAN), "Left", "mute"),
    ],
)
def test_a_persons_menu(state, name, offered):
    assert commands(person_menu(state, name)) == offered


def test_whatever_cannot_be_undone_has_a_warning():
    offers = [*room_menu(in_room()), *person_menu(in_room(), "Mei", muted={"Mei"})]
    assert commands(offer for offer in offers if offer.warning) == "end make_host remove"
    assert commands(offer for offer in offers if not offer.warning) == "lock unmute"


def test_changing_team_exchanges_seats_with_an_opponent():
    state = in_room(*"ABCD", phase="waiting", rules=Rules(teams=True))
    changes = [o.request for o in person_menu(state, "B") if o.command is Command.CHANGE_TEAM]
    assert changes == [requests.Arrange(list("BACD")), requests.Arrange(list("ACBD"))]


def test_an_id_finds_its_offer_in_any_language_and_only_while_it_stands():
    names = ("A", Seat("b:c/%", online=False), "Ｄ", "E")
    state = in_room(*names, phase="waiting", rules=Rules(teams=True), watchers=FAN)
    menus = (person_menu(state, name) for name in ("A", "b:c/%", "Ｄ", "Fan"))
    offers = [*next_steps(state), *(offer for menu in menus for offer in menu)]
    assert len({offer.id for offer in offers}) == len(offers)
    with speaking("ja"):
        assert [find_offer(state, each.id).request for each in offers] == [
            o.request for o in offers
        ]
    assert find_offer(in_room(), "remove:Fan") is None


@pytest.mark.parametrize("name", ["Mei", "a name of 20 letters"])
def test_the_host_gives_a_seat_back_in_one_tap_to_its_player_under_a_numbered_name(world, name):
    host, before = world.game("Sam", name)
    cards = before.state.hand.cards
    before.drop()
    world.client("Meiko").do(requests.Join("den", watch=True))
    assert seat_returns(host.state) == []
    (again := world.client(name)).do(requests.Join("den", watch=True))
    (offer,) = seat_returns(host.state)
    assert find_offer(host.state, offer.id).warning is None and not seat_returns(again.state)
    host.do(offer.request)
    assert (again.state.my_name, again.state.hand.cards) == (name, cards)


def test_a_watcher_with_no_name_is_offered_no_seat():
    state = in_room(you=None, phase="over")
    state.nameless = True
    assert commands(next_steps(state) + person_menu(state, "Ada")) == "rename mute"
