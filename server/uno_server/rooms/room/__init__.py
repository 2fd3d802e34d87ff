"""One room. Each part of its state has an owner here, which alone writes it.

seats.py, host.py, match.py, score_book.py, timers.py, bot_seats.py, audience.py    the owners
state.py                        the room's setup, and the owners that are saved
joining.py, dealing.py, host_commands.py    changes that involve several owners
score_keeping.py, score_result.py    what enters the score book, and a round's result
room.py, table_room.py          take requests, and act when a timer runs out
publisher.py, views.py          save each change, and turn it into messages
"""
