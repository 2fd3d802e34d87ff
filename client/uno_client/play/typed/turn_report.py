"""What a player who types is told on their turn."""

from collections.abc import Iterator

from uno_client.net.state import State
from uno_client.play.available import Command, is_bluff, may_call_early, moves
from uno_client.text.card_help import play_effect
from uno_client.text.cards import card_list, card_name, color_name
from uno_client.text.i18n import _, pgettext
from uno_client.text.joining import alternatives, full_stop, labelled, listed, paragraph
from uno_client.text.prompts import what_now
from uno_client.text.reports import hand_lines, top_line
from uno_client.text.tournaments import progress
from uno_protocol.cards import Card, color_of, kind_of, sort_cards
from uno_protocol.messages import Hand, Room, Table


def turn_report(state: State) -> list[str]:
    """All that the player needs for a move: on their turn, or to jump in. Otherwise nothing."""
    room, table, hand = state.room, state.table, state.hand
    if not (room and table and hand and (state.my_turn or hand.playable)) or room.paused:
        return []
    if not state.my_turn:
        return [what_now(state)]
    seconds = room.options.turn_seconds
    turn = _("Your turn ({seconds} s).").format(seconds=seconds) if seconds else _("Your turn.")
    heat = [full_stop(listed(progress(state)))] if state.tournament else []
    return [
        paragraph([turn, *heat, top_line(table)]),
        *hand_lines(hand),
        what_now(state),
        *_playing_tips(state, hand),
        *_previews(room, table, hand),
        _commands_line(state, table, hand),
    ]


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
    if bluffs := {card for card in hand.playable if is_bluff(state, card)}:
        yield _("Your {card} would be a bluff, and could be challenged.").format(
            card=card_list(bluffs)
        )
    if hand.playable and may_call_early(state) and len(hand.cards) == 2:
        yield _('Add "uno" to your play to call it.')
    elif may_call_early(state) and len(hand.cards) > 2:
        yield _('If that leaves you one card, add "uno" to call it.')


def _previews(room: Room, table: Table, hand: Hand) -> Iterator[str]:
    """Explains each playable card whose name doesn't tell what it would do here."""
    for card in sort_cards(set(hand.playable)):
        kind = kind_of(card)
        if card in hand.takes or (kind.penalty and (kind.reverses or table.penalty)):
            yield labelled(card_name(card), full_stop(play_effect([card], room.rules, hand, table)))


def _play_command(cards: list[Card]) -> str:
    return _("play {card}").format(card=listed(map(card_name, cards)).lower())


def _commands_line(state: State, table: Table, hand: Hand) -> str:
    commands = {"draw": _("draw"), "pass": _("pass"), "challenge": _("challenge")}
    typed = [_play_command(sort_cards(hand.playable)[:1])] if hand.playable else []
    typed += [commands[action] for action in hand.actions if action in commands]
    if "name_color" in hand.actions:
        colors = sorted(table.colors, key=[*map(color_of, hand.cards)].count, reverse=True)
        typed += [_("colour {color}").format(color=color_name(each).lower()) for each in colors]
    if len(typed) > 1 and any(offer.command is Command.SUGGEST for offer in moves(state)):
        typed.append(pgettext("a command", "hint"))
    if any(hand.backs):
        typed.append(pgettext("a command", "backs"))
    return _("Type: {commands}").format(commands=alternatives(typed))
