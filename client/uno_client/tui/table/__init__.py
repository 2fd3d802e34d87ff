"""The card table.

A key goes to `controls`, which sends a request or moves the cursor. `paint` then draws the whole
`Scene` on a `Canvas`, with no widget involved, and `view` repaints only the cells that differ.
"""

from uno_client.tui.table.hints import help_keys
from uno_client.tui.table.screen import TableScreen

__all__ = ["TableScreen", "help_keys"]
