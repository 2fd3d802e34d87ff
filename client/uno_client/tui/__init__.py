"""The Textual front end."""

import os

from uno_client.launch import Launch
from uno_client.solo import SoloGame

# Kitty's keyboard mode loses input-method text in some terminals. Textual reads this on import.
os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
