"""Players, rooms and games. Given a clock and links to write to; knows no socket."""
