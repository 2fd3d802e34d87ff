"""One room. Each part of its state has an owner here, which alone writes it.

seats.py, host.py, match.py, score_book.py, timers.py, bot_seats.py, audience.py    the owners
joining.py, dealing.py, host_commands.py    what takes several owners to carry out
room.py, table_room.py          the way in, and what the room does by itself when time is up
publisher.py                    what to save and whom to tell, after each of those
"""
