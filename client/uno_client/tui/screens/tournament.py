"""A tournament, for all who are at no table: its organiser, its watchers and waiting players."""

import time
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.content import Content

from uno_client.files.spreadsheet import csv_bytes, save_csv
from uno_client.play.available import Command, Offer, changeable_settings, next_steps, room_menu
from uno_client.play.client import Client
from uno_client.play.people import seat_returns
from uno_client.play.room_setup import RoomChoices
from uno_client.text import tournaments as words
from uno_client.text.i18n import N_, _
from uno_client.text.prompts import what_now
from uno_client.text.safe import safe
from uno_client.tui import tournament_pictures as pictures
from uno_client.tui.dialogs.invitation import InvitationLines
from uno_client.tui.messages import LeaveRoom, ShowSeatMenu, TakeOffer
from uno_client.tui.screens.page import OPTIONS, Page
from uno_client.tui.screens.rules_panel import RulesPanel
from uno_client.tui.widgets.drawing import KEY, MUTED, Drawing, centered, dotted, set_title, wrap
from uno_client.tui.widgets.menu import Buttons, Row
from uno_protocol.tournaments import Tournament

_PAGE_SECONDS = 8  # for a watcher, whose pages turn by themselves
# The offers that are buttons. The others are in the menu.
_KEYS = {
    Command.START: "s",
    Command.SIT: "n",
    Command.PAUSE: "z",
    Command.RESUME: "z",
    Command.BELL: "b",
    Command.GIVE_SEAT: "a",
    Command.TAKE_HOST: "h",
}


class TournamentScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, f"step('{key}')") for key in sorted(set(_KEYS.values()))),
        Binding("m", "show('room menu')", N_("menu")),
        Binding("p", "players", N_("players")),
        Binding("r", "rules", N_("rules")),
        Binding("i", "show('invitation')", N_("invite")),
        Binding("d", "save", N_("save the ranking")),
        Binding("left_square_bracket", "turn(-1)", N_("previous page"), False, "["),
        Binding("right_square_bracket", "turn(1)", N_("next page"), False, "]"),
        OPTIONS,
        Binding("q", "leave", N_("leave")),
    ]

    def __init__(self, client: Client, cup: Tournament) -> None:
        super().__init__(client)
        if cup.results and cup.organising:  # an Enter meant for a card must not start a heat
            self.AUTO_FOCUS = ""  # type: ignore[misc]
        self._state = client.state
        self._cup = cup
        self._page = 0
        self._turned_at = time.monotonic()
        self._wants_rules: bool | None = None  # none until `r` shows or hides the rules
        self._invitation = InvitationLines(client)
        self._status = Drawing(self._draw_status, id="status")
        self._buttons = Buttons()
        self._ranking = Drawing(self._draw_ranking, self._click, id="ranking").add_class("panel")
        self._side = Drawing(self._draw_side, self._click, id="side").add_class("panel")
        self._rules = RulesPanel(client.launch, RoomChoices.of(cup), tournament=True)

    def body(self) -> ComposeResult:
        yield from (self._invitation, self._status, self._buttons)
        yield Container(self._ranking, self._side, self._rules, id="panels")

    def on_mount(self) -> None:
        self.set_interval(0.25, self._tick)

    def _tick(self) -> None:
        cup = self._cup
        if cup.phase == "playing":
            self._status.redraw()
        watching = cup.you is None and not cup.organising
        if watching and time.monotonic() - self._turned_at >= _PAGE_SECONDS:
            self.action_turn(1)

    def heading(self) -> str:
        cup = self._cup
        watching = _("{count} watching").format(count=cup.watchers) * bool(cup.watchers)
        return dotted(words.tournament_title(cup), _("locked") * cup.locked, watching)

    def redraw(self) -> None:
        before, cup = self._cup, self._state.tournament or self._cup
        self._cup = cup
        if before.phase != cup.phase:
            self._page, self._wants_rules = 0, None
        playing = cup.phase == "playing"
        usual = (
            cup.phase in ("waiting", "between")
            and not cup.results
            and (cup.organising or not cup.heat)
        )
        self._rules.display = rules = usual if self._wants_rules is None else self._wants_rules
        self._side.display = not rules and bool(playing or cup.results)
        self._invitation.display = cup.phase != "over" and (cup.organising or cup.you is None)
        self._buttons.show([self._button(offer) for offer in self._steps()])
        self._rules.show(RoomChoices.of(cup), changeable_settings(self._state))
        set_title(self._ranking, _("Ranking") if cup.heat else _("Players"))
        set_title(self._side, _("Tables") if playing else _("Your points"))
        super().redraw()

    def _steps(self) -> list[Offer]:
        state = self._state
        offers = next_steps(state) + seat_returns(state)[:1] + room_menu(state)
        return [offer for offer in offers if offer.command in _KEYS]

    def _button(self, offer: Offer) -> Row:
        key = _KEYS[offer.command]
        return Row(offer.words, lambda: self.post_message(TakeOffer(offer)), key, id=key)

    def _draw_status(self, width: int) -> list[Content]:
        cup, state = self._cup, self._state
        said = [Content.styled(dotted(*words.progress(state)), KEY)]
        if cup.phase != "over" or state.line_down:
            said.append(Content(what_now(state)))
        if cup.phase == "waiting":
            said.append(Content.styled(words.plan_sentence(cup), MUTED))
        if cup.phase != "playing":
            said += pictures.tie_legend(cup)
        lines = [centered(line, width) for part in said for line in wrap(part, width)]
        if cup.phase != "over":
            return lines
        rows = min(20, self.app.size.height // 2 - 3 * self.has_class("-narrow"))
        return pictures.draw_podium(cup, width, rows) + lines

    def _draw_ranking(self, width: int) -> list[Content]:
        return pictures.draw_ranking(self._cup, width, self._ranking.size.height, self._page)

    def _draw_side(self, width: int) -> list[Content]:
        if self._cup.phase == "playing":
            return pictures.draw_tables(self._cup, width, self._side.size.height, self._page)
        return pictures.draw_own_heats(self._cup, width, self._side.size.height)

    def _click(self, part: str | int) -> None:
        if isinstance(part, str):
            self.post_message(ShowSeatMenu(part))
        else:
            self.action_turn(part)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "step":
            return any((row.key,) == parameters for row in self._buttons.rows)
        return {"save": self._cup.heat > 0, "players": self._cup.organising}.get(action, True)

    def action_step(self, key: str) -> None:
        self._buttons.press(key)

    def action_turn(self, by: int) -> None:
        self._page, self._turned_at = self._page + by, time.monotonic()
        self._ranking.redraw()
        self._side.redraw()

    def action_players(self) -> None:
        self.post_message(ShowSeatMenu())

    def action_rules(self) -> None:
        self._wants_rules = not self._rules.display
        self.redraw()
        self.set_focus(self._rules.query("Menu").first() if self._wants_rules else self._buttons)

    def action_leave(self) -> None:
        self.post_message(LeaveRoom())

    def action_save(self) -> None:
        rows = words.ranking_rows(self._cup)
        if self.client.launch.guest:  # a guest's file would land on the host's disk
            self.app.copy_to_clipboard(csv_bytes(rows).decode("utf-8-sig"))
            self.notify(_("Copied, if your terminal allows that."))
            return
        try:
            said = _("Saved as {file}").format(file=save_csv(rows, Path.home() / "uno-ranking.csv"))
        except OSError as error:
            said = _("It could not be saved: {reason}").format(reason=error.strerror)
        self.notify(safe(said), markup=False)
