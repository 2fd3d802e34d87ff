"""One game of a run, written out move by move with every hand and what the bots printed."""

from collections.abc import Sequence

from uno_arena.contestants import Contestant
from uno_arena.game import ArenaGame
from uno_client.bot.mistakes import advice
from uno_client.bot.worker import Fault
from uno_client.text.i18n import _
from uno_client.text.joining import labelled, listed
from uno_client.text.move_narration import narrate_events
from uno_client.text.safe import safe
from uno_protocol.cards import sort_cards
from uno_protocol.events import Dealt, Event
from uno_server import engine


class Replay:
    def __init__(self, number: int) -> None:
        self.number = number  # from 0
        self.lines: list[str] = []
        self.complete = False

    def add_move(self, game: ArenaGame, events: Sequence[Event]) -> None:
        """Writes a deal or a move with the hands after it, or the winners once there are any."""
        names = [safe(who.name) for who in game.seats]
        if game.winners is not None:
            won = listed(names[seat] for seat in game.winners)
            self.lines.append(_("{name} won!").format(name=won))
            self.complete = True
            return
        if isinstance(events[0], Dealt):
            if game.round_number == 1 and self.lines:
                self.lines += [_("A bot was set aside, so the game starts again."), ""]
            title = _("Game {game}, round {round}")
            self.lines.append(title.format(game=self.number + 1, round=game.round_number))
        self.lines += narrate_events(events, names, None)
        table = engine.table_of(game.round, 0)
        for seat, name in enumerate(names):
            cards = " ".join(sort_cards(engine.cards_of(game.round, seat)))
            self.lines.append(f"  {'>' if seat == table.turn else ' '} {labelled(name, cards)}")
        self.lines.append("")

    def add_printed(self, who: Contestant, text: str) -> None:
        self.lines += [f"[{safe(who.name)}] {safe(line)}" for line in text.splitlines()]

    def add_fault(self, who: Contestant, fault: Fault) -> None:
        self.lines.append(labelled(safe(who.name), advice(fault)))
