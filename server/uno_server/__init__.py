"""The UNO server: the rules, rooms, bots, storage and the ways in."""
