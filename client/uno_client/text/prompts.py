"""The one sentence that says what you can do now. It follows the server's hints, not the rules."""

from typing import get_args

from uno_client.net.state import State
from uno_client.text.cards import card_name, color_name, face_name
from uno_client.text.errors import refusal_text
from uno_client.text.i18n import _
from uno_client.text.joining import full_stop, listed, paragraph
from uno_client.text.narration import narrate_notice, narrate_pause, seat_names
from uno_client.text.safe import safe
from uno_client.text.tournaments import table_title, tournament_title, what_next
from uno_protocol.cards import color_of, kind_of
from uno_protocol.messages import Hand, Notice, Phase, Room, Table
from uno_protocol.refusals import Code
from uno_protocol.settings import LOST_CHALLENGE_EXTRA


def what_now(state: State) -> str:
    room, table, hand = state.room, state.table, state.hand
    if not state.online and state.wrong_server:
        return _("Another server is answering. Waiting for yours to come back...")
    if not state.online and state.server_stopped and not state.solo:
        return _("The server has stopped. The game goes on when the host starts it again.")
    if state.line_down:
        return _("The line is down. Reconnecting...")
    if state.saving_paused:
        return narrate_notice(Notice("saving_paused"))
    if room is None:
        return what_next(state.tournament) if state.tournament else _("Create a room, or join one.")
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
    if table.naming:
        return _("{name} is naming a colour.").format(name=seat_names(room)[table.turn])
    if room.you in table.knocked_out:
        return paragraph([_("You are out of this round."), whose_turn(room, table.turn)])
    if hand and hand.playable:
        return _("Quick: you can jump in with {card}!").format(card=card_name(hand.playable[0]))
    return whose_turn(room, table.turn)


def room_title(state: State, room: Room) -> str:
    if cup := state.tournament:
        return table_title(cup, cup.table) if cup.table else tournament_title(cup)
    return _("Against bots") if state.solo else _("Room {room}").format(room=safe(room.room))


def whose_turn(room: Room, turn: int) -> str:
    if turn == room.you:
        return _("Your turn.")
    return _("It is {name}'s turn.").format(name=seat_names(room)[turn])


def _before_the_deal(state: State, room: Room) -> str:
    if room.host is None:
        if state.tournament and state.tournament.overtime:
            waiting = _("The bell has rung. Waiting for the other tables.")
            return waiting if len(state.tournament.tables) > 1 else _("The round is over.")
        return _("The next round is dealt in a moment.")
    return _hold_up(state, room) or _readiness(room) or _who_may_start(state, room, room.host)


def _hold_up(state: State, room: Room) -> str:
    """Says why the server will not deal yet. Empty if it would, or the player is merely alone."""
    offline = _offline(room)
    too_few = room.no_deal and room.no_deal.code == Code.TOO_FEW_PLAYERS
    if room.no_deal and not (too_few and len(room.seats) < 2):
        sentence = _("It takes two to play. Waiting for {names} to come back.")
        return sentence.format(names=offline) if too_few and offline else refusal_text(room.no_deal)
    if state.deal_at is not None:
        return _("Waiting up to a minute for {names} to come back.").format(names=offline)
    return ""


def _offline(room: Room) -> str:
    return listed(safe(seat.name) for seat in room.seats if not (seat.online or seat.bot))


def _readiness(room: Room) -> str:
    """Says whom a ready player waits for, or that only they are not ready. Otherwise empty."""
    if room.you is None:
        return ""
    yours, people = room.seats[room.you], [seat for seat in room.seats if not seat.bot]
    awaited = [safe(seat.name) for seat in people if seat.online and not seat.ready]
    if yours.ready and awaited:
        return _("You are ready. Waiting for {names}.").format(names=listed(awaited))
    if awaited == [safe(yours.name)] and any(seat.ready for seat in people):
        return _("Everyone else is ready.")
    return ""


def _who_may_start(state: State, room: Room, host: int) -> str:
    name = seat_names(room)[host]
    if not state.may_host:
        return _("Waiting for {name} to start.").format(name=name)
    if not state.is_host:
        if room.seats[host].away or not room.seats[host].online:
            return _("The host is away, so you may start.")
        return _("{name} has not started yet, so you may.").format(name=name)
    if len(room.seats) < 2:
        return _("Wait for a friend, or add a bot.")
    if room.phase == "between":
        return _("Start the next round when everyone is ready.")
    if offline := _offline(room):
        return _("Start when everyone is here. Offline: {names}.").format(names=offline)
    return _("Start when everyone is here.") if room.phase == "waiting" else _("Play again?")


def _on_turn(room: Room, table: Table, hand: Hand) -> str:
    if table.naming and table.top and kind_of(table.top).roulette:
        return _("Roulette! Name a colour: you draw until it comes.")
    if table.naming:
        return _("The flip turned up a wild: name its colour.")
    if table.until:
        return _facing_color(hand).format(color=color_name(table.until), extra=LOST_CHALLENGE_EXTRA)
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
    if not hand.playable and color_of(table.top):
        sentence = _("You have no {color} and no {face}: draw.")
    elif not hand.playable:
        sentence = _("You have no {color}: draw.")
    elif "draw" not in hand.actions and room.rules.forced_play:
        sentence = _("You can play, so you must.")
    elif "draw" not in hand.actions:
        sentence = _("There is nothing to draw: play a card.")
    elif not any(map(color_of, hand.playable)):
        sentence = _("Play a wild, or draw.")
    elif color_of(table.top):
        sentence = _("Play {color} or any {face}, or draw.")
    else:
        sentence = _("Play {color}, or draw.")
    return sentence.format(color=color_name(table.color).lower(), face=face_name(table.top))


def _facing_color(hand: Hand) -> str:
    if "challenge" in hand.actions:
        return _("Draw until {color}, or challenge: they do if bluffing, else you do, +{extra}.")
    return _("Draw until {color} comes.")


def _facing_penalty(hand: Hand) -> str:
    deflects = [card for card in hand.playable if not kind_of(card).penalty]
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
