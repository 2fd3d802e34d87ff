"""Rooms, rounds and standings in one SQLite file."""
