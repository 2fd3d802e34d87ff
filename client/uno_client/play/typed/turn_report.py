"""What a player who types is told on their turn."""

from collections.abc import Iterator

from uno_client.net.state import State
from uno_client.play.available import Command, is_bluff, may_call_early, moves
from uno_client.text.cards import card_list, card_name
from uno_client.text.i18n import _, pgettext
from uno_client.text.joining import alternatives, listed, paragraph
from uno_client.text.prompts import what_now
from uno_client.text.reports import hand_lines, top_line
from uno_protocol.cards import Card, sort_cards
from uno_protocol.messages import Hand


def turn_report(state: State) -> list[str]:
    """All that the player needs for a move: on their turn, or to jump in. Otherwise nothing."""
    room, table, hand = state.room, state.table, state.hand
    if not (room and table and hand and (state.my_turn or hand.playable)) or room.paused:
        return []
    if not state.my_turn:
        return [what_now(state)]
    seconds = room.options.turn_seconds
    turn = _("Your turn ({seconds} s).").format(seconds=seconds) if seconds else _("Your turn.")
    lines = [paragraph([turn, top_line(table)]), *hand_lines(hand), what_now(state)]
    return [*lines, *_playing_tips(state, hand), _commands_line(state, hand)]


def _playing_tips(state: State, hand: Hand) -> Iterator[str]:
    if hand.playable and not hand.drawn:
        yield _("You can play: {cards}.").format(cards=card_list(hand.playable))
    largest = max(([first, *more] for first, more in hand.sets.items()), key=len, default=[])
    if largest and len(largest) == len(hand.cards) and largest[0] in hand.no_finish:
        largest.pop()
    if len(largest) > 1:
        yield _('Or several at once, the last on top: "{command}".').format(
            command=_play_command(largest)
        )
    if any(is_bluff(state, card) for card in hand.playable):
        yield _("Your +4 would be a bluff, and could be challenged.")
    if hand.playable and may_call_early(state) and len(hand.cards) == 2:
        yield _('Add "uno" to your play to call it.')
    elif may_call_early(state) and len(hand.cards) > 2:
        yield _('If that leaves you one card, add "uno" to call it.')


def _play_command(cards: list[Card]) -> str:
    return _("play {card}").format(card=listed(map(card_name, cards)).lower())


def _commands_line(state: State, hand: Hand) -> str:
    commands = {"draw": _("draw"), "pass": _("pass"), "challenge": _("challenge")}
    typed = [_play_command(sort_cards(hand.playable)[:1])] if hand.playable else []
    typed += [commands[action] for action in hand.actions if action in commands]
    if len(typed) > 1 and any(offer.command is Command.SUGGEST for offer in moves(state)):
        typed.append(pgettext("a command", "hint"))
    return _("Type: {commands}").format(commands=alternatives(typed))
