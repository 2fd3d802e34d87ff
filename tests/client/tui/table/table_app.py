"""An app that shows only a `Stage`'s table, and notes what the table asks of it."""

from textual.screen import ModalScreen
from textual.widgets import Label

from uno_client.tui.table.screen import TableScreen
from uno_client.tui.terminal.full_screen import FullScreenApp


class Dialog(ModalScreen):
    def compose(self):
        yield Label("Dialog")


class TableApp(FullScreenApp):
    def __init__(self, stage):
        super().__init__()
        self.stage, self.calls = stage, []

    def on_mount(self):
        self.push_screen(TableScreen(self.stage.client, self.stage.look, self.stage.clock))

    def bell(self):
        self.calls.append("bell")

    def on_show_view(self, message):
        self.calls.append(message.view)
        if message.view == "preferences":
            self.push_screen(Dialog())

    def on_show_seat_menu(self, message):
        self.calls.append(message.name)

    def shown(self):
        return "\n".join(strip.text for strip in self.screen._compositor.render_strips())
