"""The state of things as lines of text, for the front ends that have no screen to draw it on."""

from collections.abc import Iterable

from msgspec.structs import asdict

from uno_client.net.state import State
from uno_client.text import settings
from uno_client.text.cards import card_list, card_name, color_name
from uno_client.text.i18n import _
from uno_client.text.joining import full_stop, heading, labelled, listed, numbered_line, paragraph
from uno_client.text.narration import PHRASES, narrate_pause, phrase_text, seat_names
from uno_client.text.parse.settings import choices_of
from uno_client.text.prompts import room_title, whose_turn
from uno_client.text.safe import safe
from uno_client.text.scores import row_title, signed
from uno_client.text.seats import Fact, seat_status, watcher_status
from uno_client.text.tournaments import tournament_title
from uno_protocol.cards import color_of
from uno_protocol.messages import Hand, Placing, Result, Room, Sheet, SheetRow, Table
from uno_protocol.refusals import Code, Refusal
from uno_protocol.tournaments import Tournament


def top_line(table: Table) -> str:
    if table.top is None:
        return _("No card has been played yet.")
    if table.color and not color_of(table.top):
        sentence = _("On top: {card}, and the colour is {color}.")
        return sentence.format(card=card_name(table.top), color=color_name(table.color))
    return _("On top: {card}.").format(card=card_name(table.top))


def counts_line(room: Room, table: Table, seats: Iterable[int]) -> str:
    names = seat_names(room)
    counts = []
    for seat in seats:
        count = table.counts[seat]
        if seat in table.knocked_out:
            words = _("{name} knocked out")
        elif room.rules.near_knockout(count):
            words = _("{name} {count} (out at {limit})")
        else:
            words = _("{name} {count}")
        name = _("You") if seat == room.you else names[seat]
        counts.append(words.format(name=name, count=count, limit=room.rules.knockout))
    return _("Cards left: {counts}.").format(counts=listed(counts))


def exposed_lines(room: Room, table: Table) -> list[str]:
    if table.exposed is None:
        return []
    if table.exposed == room.you:
        return [_('You have one card: type "uno" before someone catches you!')]
    sentence = _('{name} has one card and has not called UNO: type "catch"!')
    return [sentence.format(name=seat_names(room)[table.exposed])]


def hand_lines(hand: Hand) -> list[str]:
    """Lists the hand, and then those of its cards that cannot be played last."""
    if not hand.cards:
        return [_("You have no cards left.")]
    cards, not_last = card_list(hand.cards), card_list(set(hand.no_finish))
    lines = [_("Your hand ({count}): {cards}.").format(count=len(hand.cards), cards=cards)]
    if not_last:
        lines.append(_("You cannot finish on: {cards}.").format(cards=not_last))
    return lines


def backs_lines(room: Room, table: Table, hand: Hand) -> list[str]:
    """Lists the backs of the others' cards. Only this player may read it: their owners may not."""
    if not room.rules.cards.two_sided:
        return [_("These cards have only one side.")]
    held = zip(seat_names(room), hand.backs, strict=False)
    lines = [labelled(name, card_list(backs)) for name, backs in held if backs]
    return [heading(_("The backs of the others' cards")), *lines, *_draw_back_lines(table)]


def _draw_back_lines(table: Table) -> list[str]:
    if table.draw_back is None:
        return []
    return [_("The back of the next card to draw: {card}.").format(card=card_name(table.draw_back))]


def watcher_lines(room: Room) -> list[str]:
    """Lists the watchers, numbered on from the seats, so that a command can name one by number."""
    if room.you is None:
        raise Refusal(Code.NOT_SEATED)
    if not room.watchers:
        return [_("Nobody is watching.")]
    lines = [heading(_("Watching"))]
    for number, watcher in enumerate(room.watchers, len(room.seats) + 1):
        lines.append(_person_line(number, safe(watcher.name), watcher_status(watcher)))
    return lines


def title_line(state: State, place: Room | Tournament) -> str:
    title = room_title(state, place) if isinstance(place, Room) else tournament_title(place)
    rules = settings.rules_summary(place.preset, place.rules, tournament=bool(state.tournament))
    return _("{place}. Rules: {rules}.").format(place=title, rules=rules)


def overview(state: State, room: Room) -> list[str]:
    """Describes the room and its table. It holds no hand, so anyone may be shown it."""
    lines, table = [title_line(state, room)], state.table
    if room.phase == "waiting":
        lines.append(settings.room_sentence(room))
    for seat, name in enumerate(seat_names(room)):
        lines.append(_person_line(seat + 1, name, seat_status(state, seat)))
    lines += [full_stop(line) for line in (settings.goal_line(room), narrate_pause(room)) if line]
    if table and table.turn is not None:
        piles = _("Draw pile: {draw}. Discards: {discards}.")
        down = table.direction > 0
        order = _("Play runs down this list.") if down else _("Play runs up this list.")
        lines.append(paragraph([order, whose_turn(room, table.turn)]))
        lines.append(paragraph([top_line(table), *penalty_lines(table)]))
        lines.append(piles.format(draw=table.draw_count, discards=table.pile_count))
        lines += _draw_back_lines(table)
    return lines


def penalty_lines(table: Table) -> list[str]:
    if table.until:
        sentence = _("A penalty is waiting: to draw until {color} comes.")
        return [sentence.format(color=color_name(table.until))]
    sentence = _("A penalty of {count} is waiting.")
    return [sentence.format(count=table.penalty)] if table.penalty else []


def _person_line(number: int, name: str, facts: Iterable[Fact]) -> str:
    line, said = numbered_line(number, name), listed(fact.words for fact in facts)
    return labelled(line, said) if said else line


def rules_line(place: Room | Tournament) -> str:
    cup = isinstance(place, Tournament)
    summary = settings.rules_summary(place.preset, place.rules, tournament=cup)
    return _("Rules: {rules}.").format(rules=summary)


def rules_report(place: Room | Tournament) -> list[str]:
    cup = isinstance(place, Tournament)
    return [rules_line(place), *settings.rules_help(place.rules, tournament=cup)]


def settings_report(room: Room | Tournament) -> list[str]:
    values, lines = asdict(room.rules) | asdict(room.options), []
    cup = isinstance(room, Tournament)
    for group in settings.setting_groups(room.rules, room.options, tournament=cup):
        lines.append(heading(group.title))
        for name in group.names:
            setting = settings.setting_line(name, values[name])
            meaning = settings.setting_sentence(name, values[name])
            line = _("{setting} (can be: {choices})")
            line = line.format(setting=setting, choices=choices_of(name))
            lines.append(paragraph([full_stop(line), meaning]))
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
    if row.kind == "round":
        title = _("Game {game}, round {round}: {names} won.")
        said = [title.format(game=row.game, round=row.round, names=row_title(row))]
    else:
        said = [heading(row_title(row))]
    gains = zip(row.names, row.gains, strict=False)
    if scored := listed(_points(name, signed(gain)) for name, gain in gains if gain):
        said.append(full_stop(scored))
    if any(row.scores) and list(row.scores) != row.gains:
        scores = listed(map(_points, row.names, row.scores))
        said.append(_("Scores: {scores}.").format(scores=scores))
    if row.champions and (row.round > 1 or row.champions != row.winners):
        said.append(_("{name} won the match!").format(name=listed(map(safe, row.champions))))
    return paragraph(said)


def _points(name: str, points: object) -> str:
    return _("{name} {points}").format(name=safe(name), points=points)


def phrase_lines() -> list[str]:
    numbered = (numbered_line(n, phrase_text(phrase)) for n, phrase in enumerate(PHRASES, 1))
    return [_('Type "phrase 1" to send the first:'), *numbered]


def score_lines(result: Result) -> list[str]:
    """Lists the scores or the places, if there is more to tell than who won."""
    if result.match:
        title = _("Final scores") if result.final else _("Scores")
        return [heading(title), *map(_score_line, result.placings)]
    if len(result.out) > 1 or any(placing.knocked_out for placing in result.placings):
        places = (numbered_line(each.rank, safe(each.name)) for each in result.placings)
        return [_("Places: {names}.").format(names=listed(places))]
    return []


def _score_line(placing: Placing) -> str:
    score = placing.score
    facts = [_("has left") if score is None else _("{points} pts").format(points=score)]
    if placing.gain:
        facts.append(_("{gain} this round").format(gain=signed(placing.gain)))
    if placing.team is not None:
        facts.append(_("team {number}").format(number=placing.team + 1))
    return labelled(numbered_line(placing.rank, safe(placing.name)), listed(facts))
