"""The one sentence that says what you can do now. It follows the server's hints, not the rules."""

from typing import get_args

from uno_client.net.state import State
from uno_client.text.cards import card_name, color_name, face_name
from uno_client.text.i18n import _
from uno_client.text.joining import full_stop, listed
from uno_client.text.narration import narrate_notice, narrate_pause, seat_names
from uno_client.text.safe import safe
from uno_protocol.cards import COLOR_OF, FACE_OF, REVERSE, SKIP
from uno_protocol.messages import Hand, Notice, Phase, Room, Suggestion, Table
from uno_protocol.settings import LOST_CHALLENGE_EXTRA


def what_now(state: State) -> str:
    room, table, hand = state.room, state.table, state.hand
    if not state.online and state.wrong_server:
        return _("Another server is answering. Waiting for yours to come back...")
    if not state.online and state.server_stopped and not state.solo:
        return _("The server has stopped. The game goes on when the host starts it again.")
    if not state.online:
        return _("The line is down. Reconnecting...")
    if state.saving_paused:
        return narrate_notice(Notice("saving_paused"))
    if room is None:
        return _("Create a room, or join one.")
    if room.phase not in get_args(Phase):
        return safe(room.phase)
    if pause := narrate_pause(room):
        return full_stop(pause)
    if room.phase != "playing":
        return _before_the_deal(state, room)
    if table is None or table.turn is None:
        return _("The round is over.") if table else _("Dealing...")
    if hand and state.my_turn:
        return _on_turn(room, table, hand)
    if hand and hand.playable:
        return _("Quick: you can jump in with {card}!").format(card=card_name(hand.playable[0]))
    return whose_turn(room, table.turn)


def room_title(state: State, room: Room) -> str:
    return _("Against bots") if state.solo else _("Room {room}").format(room=safe(room.room))


def whose_turn(room: Room, turn: int) -> str:
    if turn == room.you:
        return _("Your turn.")
    return _("It is {name}'s turn.").format(name=seat_names(room)[turn])


def suggestion_text(suggestion: Suggestion, room: Room) -> str:
    if suggestion.action != "play":
        sentences = {
            "draw": _("Suggestion: draw."),
            "pass": _("Suggestion: keep the card."),
            "challenge": _("Suggestion: challenge."),
        }
        return sentences.get(suggestion.action) or safe(suggestion.action)
    cards = listed(map(card_name, suggestion.cards))
    if suggestion.color:
        cards = _("{card} ({color})").format(card=cards, color=color_name(suggestion.color))
    if suggestion.target is None:
        return _("Suggestion: play {cards}.").format(cards=cards)
    sentence = _("Suggestion: play {cards}, and swap with {name}.")
    return sentence.format(cards=cards, name=seat_names(room)[suggestion.target])


def _before_the_deal(state: State, room: Room) -> str:
    awaited = [
        safe(seat.name) for seat in room.seats if seat.online and not (seat.bot or seat.ready)
    ]
    if room.you is not None and room.seats[room.you].ready and awaited:
        return _("You are ready. Waiting for {names}.").format(names=listed(awaited))
    others_ready = any(seat.ready and not seat.bot for seat in room.seats)
    if room.you is not None and others_ready and awaited == [seat_names(room)[room.you]]:
        return _("Everyone else is ready.")
    if not state.is_host:
        if state.may_host:
            return _("The host is away, so you may start.")
        return _("Waiting for {name} to start.").format(name=seat_names(room)[room.host])
    if len(room.seats) < 2:
        return _("Wait for a friend, or add a bot.")
    if room.phase == "between":
        return _("Start the next round when everyone is ready.")
    return _("Start when everyone is here.") if room.phase == "waiting" else _("Play again?")


def _on_turn(room: Room, table: Table, hand: Hand) -> str:
    if table.penalty:
        lost = table.penalty + LOST_CHALLENGE_EXTRA
        return _facing_penalty(hand).format(count=table.penalty, lost=lost)
    if hand.drawn:
        if "pass" in hand.actions:
            return _("You drew {card}: play it, or keep it.").format(card=card_name(hand.drawn))
        return _("You drew {card}, and must play it.").format(card=card_name(hand.drawn))
    if len(hand.cards) == 1 and hand.no_finish:
        return _("You cannot finish on {card}: draw.").format(card=card_name(hand.cards[0]))
    if table.top is None or table.color is None:
        return _("Play any card.")
    if not hand.playable and COLOR_OF[table.top]:
        sentence = _("You have no {color} and no {face}: draw.")
    elif not hand.playable:
        sentence = _("You have no {color}: draw.")
    elif "draw" not in hand.actions and room.rules.forced_play:
        sentence = _("You can play, so you must.")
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
    deflects = [card for card in hand.playable if FACE_OF[card] in (SKIP, REVERSE)]
    stacks = len(deflects) < len(hand.playable)
    if "challenge" in hand.actions:
        if stacks:
            return _(
                "Stack, take {count}, or challenge: they draw {count} if bluffing, else you {lost}."
            )
        if deflects:
            return _(
                "Send it on, take {count}, or challenge: they draw {count} if bluffing, "
                "else you {lost}."
            )
        return _("Take {count}, or challenge: they draw {count} if bluffing, else you draw {lost}.")
    if stacks and deflects:
        return _("Stack, send it on with a Skip or Reverse, or take {count}.")
    if deflects:
        return _("Send it on with a Skip or Reverse, or take {count}.")
    return _("Stack a draw card, or take {count}.") if stacks else _("Take {count}.")
