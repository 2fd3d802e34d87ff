"""A pupil's bot file, for the arena and for a live table alike.

turn.py is what the file is given and may return. worker.py runs it, in a process that process.py
starts and watches. mistakes.py words what went wrong, and live.py is `uno-client --bot`.
"""

from uno_client.bot.turn import Turn

__all__ = ["Turn"]
