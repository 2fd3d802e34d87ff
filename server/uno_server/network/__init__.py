"""The ways in: the game's own port, the SSH and web doors, and announcing them on the LAN."""
