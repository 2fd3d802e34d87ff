"""The state of things as lines of text, for the front ends that have no screen to draw it on."""

from collections.abc import Iterable, Iterator

from msgspec.structs import asdict

from uno_client.text import settings
from uno_client.text.cards import card_list, card_name, color_name
from uno_client.text.i18n import _, ngettext
from uno_client.text.joining import full_stop, heading, labelled, listed, numbered_line, paragraph
from uno_client.text.narration import narrate_pause, seat_names
from uno_client.text.parse.settings import choices_of
from uno_client.text.phrases import PHRASES, phrase_text
from uno_client.text.prompts import whose_turn
from uno_client.text.safe import safe
from uno_client.text.scores import signed
from uno_protocol.cards import color_of
from uno_protocol.messages import Hand, Result, Room, Sheet, SheetRow, Table


def top_line(table: Table) -> str:
    if table.top is None:
        return _("No card has been played yet.")
    if table.color and not color_of(table.top):
        sentence = _("On top: {card}, and the colour is {color}.")
        return sentence.format(card=card_name(table.top), color=color_name(table.color))
    return _("On top: {card}.").format(card=card_name(table.top))


def counts_line(room: Room, table: Table, seats: Iterable[int]) -> str:
    names = seat_names(room)
    counts = (
        _("{name} {count}").format(
            name=_("You") if seat == room.you else names[seat], count=table.counts[seat]
        )
        for seat in seats
    )
    return _("Cards left: {counts}.").format(counts=listed(counts))


def exposed_lines(room: Room, table: Table) -> list[str]:
    if table.exposed is None:
        return []
    if table.exposed == room.you:
        return [_('You have one card: type "uno" before someone catches you!')]
    sentence = _('{name} has one card and has not called UNO: type "catch"!')
    return [sentence.format(name=seat_names(room)[table.exposed])]


def hand_lines(hand: Hand) -> list[str]:
    """The hand, and the cards to be rid of in time."""
    if not hand.cards:
        return [_("You have no cards left.")]
    cards, not_last = card_list(hand.cards), card_list(set(hand.no_finish))
    lines = [_("Your hand ({count}): {cards}.").format(count=len(hand.cards), cards=cards)]
    if not_last:
        lines.append(_("You cannot finish on: {cards}.").format(cards=not_last))
    return lines


def overview(room: Room, table: Table | None, *, solo: bool = False) -> list[str]:
    """What everyone may know: never a hand."""
    sentence = _("Against bots. Rules: {rules}.") if solo else _("Room {room}. Rules: {rules}.")
    title = sentence.format(
        room=safe(room.room), rules=settings.rules_summary(room.preset, room.rules)
    )
    lines = [title, *(_seat_line(room, seat, table) for seat in range(len(room.seats)))]
    lines += [full_stop(line) for line in (settings.goal_line(room), narrate_pause(room)) if line]
    if table and table.turn is not None:
        piles = _("Draw pile: {draw}. Discards: {discards}.")
        order = (
            _("Play runs down this list.") if table.direction > 0 else _("Play runs up this list.")
        )
        lines.append(paragraph([order, whose_turn(room, table.turn)]))
        lines.append(paragraph([top_line(table), *penalty_lines(table)]))
        lines.append(piles.format(draw=table.draw_count, discards=table.pile_count))
    return lines


def penalty_lines(table: Table) -> list[str]:
    sentence = _("A penalty of {count} is waiting.")
    return [sentence.format(count=table.penalty)] if table.penalty else []


def _seat_line(room: Room, seat: int, table: Table | None) -> str:
    name = numbered_line(seat + 1, seat_names(room)[seat])
    facts = listed(seat_facts(room, seat, table))
    return labelled(name, facts) if facts else name


def seat_facts(room: Room, index: int, table: Table | None) -> Iterator[str]:
    seat = room.seats[index]
    if table and not table.over:
        count = table.counts[index]
        yield ngettext("{count} card", "{count} cards", count).format(count=count)
    if index == room.you:
        yield _("you")
    if index == room.host:
        yield _("host")
    if seat.bot:
        yield _("bot ({level})").format(level=settings.level_label(seat.bot))
    elif seat.away:
        yield _("a bot is playing")
    elif not seat.online:
        yield _("offline")
    if seat.team is not None:
        yield _("team {number}").format(number=seat.team + 1)
    if seat.ready and not seat.bot:
        yield _("ready")
    if room.rules.is_match:
        yield ngettext("{count} point", "{count} points", seat.score).format(count=seat.score)
    if seat.wins:
        yield ngettext("{count} win", "{count} wins", seat.wins).format(count=seat.wins)


def rules_report(room: Room) -> list[str]:
    summary = settings.rules_summary(room.preset, room.rules)
    return [_("Rules: {rules}.").format(rules=summary), *settings.rules_help(room.rules)]


def settings_report(room: Room) -> list[str]:
    values, lines = asdict(room.rules) | asdict(room.options), []
    for group in settings.setting_groups(room.preset, room.rules, room.options):
        lines.append(heading(group.title))
        for name in group.names:
            line = _("{setting} (can be: {choices})").format(
                setting=settings.setting_line(name, values[name]), choices=choices_of(name)
            )
            lines.append(
                paragraph([full_stop(line), settings.setting_sentence(name, values[name])])
            )
    return [*lines, _('The host changes them like this: "rules party", "rules stacking any".')]


def sheet_lines(sheet: Sheet | None) -> list[str]:
    if not (sheet and sheet.rows):
        return [_("No round has been finished in this room yet.")]
    totals = (
        _("{name}: games won {wins}, rounds won {rounds}, points {points}.").format(
            name=safe(total.name), wins=total.wins, rounds=total.rounds, points=total.points
        )
        for total in sheet.totals
    )
    return [*map(_sheet_line, sheet.rows), heading(_("Totals")), *totals]


def _sheet_line(row: SheetRow) -> str:
    winners = listed(map(safe, row.winners))
    said = [
        _("Game {game}, round {round}: {names} won.").format(
            game=row.game, round=row.round, names=winners
        )
    ]
    gains = zip(row.names, row.gains, strict=False)
    if scored := listed(_points(name, signed(gain)) for name, gain in gains if gain):
        said.append(full_stop(scored))
    if row.champions and row.round > 1:
        said.append(_("{name} won the match!").format(name=listed(map(safe, row.champions))))
    return paragraph(said)


def _points(name: str, points: object) -> str:
    return _("{name} {points}").format(name=safe(name), points=points)


def phrase_lines() -> list[str]:
    numbered = (numbered_line(n, phrase_text(phrase)) for n, phrase in enumerate(PHRASES, 1))
    return [_('Type "phrase 1" to send the first:'), *numbered]


def score_lines(result: Result) -> list[str]:
    """The places and the scores, where the game has any."""
    lines = []
    if len(result.out) > 1:
        places = listed(safe(result.names[seat]) for seat in result.out)
        lines.append(_("Out in this order: {names}.").format(names=places))
    if any(result.scores):
        scores = listed(map(_points, result.names, result.scores))
        lines.append(_("Scores: {scores}.").format(scores=scores))
    return lines
