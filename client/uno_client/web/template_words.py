"""What the templates around the table may call on, beyond what `pages.py` gives to all."""

import base64

from uno_client.files.spreadsheet import csv_bytes
from uno_client.play import people
from uno_client.text import tournaments
from uno_client.text.seats import watcher_status
from uno_client.web.guest import PageAddress
from uno_protocol.tournaments import Tournament


def _ranking_file(cup: Tournament) -> str:
    """An address that holds the file itself: a link of the door's would not know who is asking."""
    content = csv_bytes(tournaments.ranking_rows(cup))
    return "data:text/csv;base64," + base64.b64encode(content).decode()


GLOBALS: dict[str, object] = {
    "PageAddress": PageAddress,
    "people": people,
    "ranking_file": _ranking_file,
    "watcher_status": watcher_status,
}
