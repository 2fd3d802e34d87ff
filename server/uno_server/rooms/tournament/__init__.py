"""A tournament: entered as a room is, it seats its players at hostless rooms, heat after heat.

state.py         who is in it and what they have scored; all that is saved
heat.py          the heat being played: its clock and its tables
seating.py, points.py    who sits with whom, and what a table's scores are worth
membership.py, organising.py    what players and the organiser may do
tournament.py    takes requests, and acts when a timer runs out
board.py         what each person is told, and when
"""
