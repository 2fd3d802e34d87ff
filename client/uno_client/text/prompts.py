"""The one sentence that says what you can do now. It follows the server's hints, not the rules."""

from uno_client.net.state import State
from uno_client.text.cards import card_name, color_name, face_name
from uno_client.text.i18n import _
from uno_client.text.narration import narrate_notice, seat_names
from uno_protocol.cards import COLOR_OF
from uno_protocol.messages import Hand, Notice, Room, Table
from uno_protocol.settings import LOST_CHALLENGE_EXTRA


def what_now(state: State) -> str:
    room, table, hand = state.room, state.table, state.hand
    if not state.online and state.server_stopped and not state.solo:
        return _("The server has stopped. The game goes on when the host starts it again.")
    if not state.online:
        return _("The line is down. Reconnecting...")
    if state.saving_paused:
        return narrate_notice(Notice("saving_paused"))
    if room is None:
        return _("Create a room, or join one.")
    if room.phase != "playing":
        return _before_the_deal(room)
    if table is None or table.turn is None:
        return _("The round is over.") if table else _("Dealing...")
    if hand and state.my_turn:
        return _on_turn(table, hand)
    if hand and hand.playable:
        return _("Quick: you can jump in with {card}!").format(card=card_name(hand.playable[0]))
    return whose_turn(room, table.turn)


def whose_turn(room: Room, turn: int) -> str:
    if turn == room.you:
        return _("Your turn.")
    return _("It is {name}'s turn.").format(name=seat_names(room)[turn])


def _before_the_deal(room: Room) -> str:
    if room.you != room.host:
        if room.you is not None and room.host_idle:
            return _("The host is away, so you may start.")
        return _("Waiting for {name} to start.").format(name=seat_names(room)[room.host])
    if len(room.seats) < 2:
        return _("Wait for a friend, or add a bot.")
    if room.phase == "between":
        return _("Start the next round when everyone is ready.")
    return _("Start when everyone is here.") if room.phase == "waiting" else _("Play again?")


def _on_turn(table: Table, hand: Hand) -> str:
    if table.penalty:
        lost = table.penalty + LOST_CHALLENGE_EXTRA
        return _facing_penalty(hand).format(count=table.penalty, lost=lost)
    if hand.drawn:
        if "pass" in hand.actions:
            return _("You drew {card}: play it, or keep it.").format(card=card_name(hand.drawn))
        return _("You drew {card}, and must play it.").format(card=card_name(hand.drawn))
    if table.top is None or table.color is None:
        return _("Play any card.")
    if not hand.playable and COLOR_OF[table.top]:
        sentence = _("You have no {color} and no {face}: draw.")
    elif not hand.playable:
        sentence = _("You have no {color}: draw.")
    elif "draw" not in hand.actions:
        sentence = _("There is nothing to draw: play a card.")
    elif not any(COLOR_OF[card] for card in hand.playable):
        sentence = _("Play a wild, or draw.")
    elif COLOR_OF[table.top]:
        sentence = _("Play {color} or any {face}, or draw.")
    else:
        sentence = _("Play {color}, or draw.")
    return sentence.format(color=color_name(table.color).lower(), face=face_name(table.top))


def _facing_penalty(hand: Hand) -> str:
    if "challenge" not in hand.actions:
        return _("Stack a draw card, or take {count}.") if hand.playable else _("Take {count}.")
    if hand.playable:
        return _(
            "Stack, take {count}, or challenge: they draw {count} if bluffing, else you {lost}."
        )
    return _("Take {count}, or challenge: they draw {count} if bluffing, else you draw {lost}.")
