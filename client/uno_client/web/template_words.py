"""What the templates around the table may call on, beyond what `pages.py` gives to all."""

GLOBALS: dict[str, object] = {}
