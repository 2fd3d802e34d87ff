"""Computer players. They know the protocol alone, so only what a person in their seat is told."""

from uno_server.bots.bot import Bot, timeout_move

__all__ = ["Bot", "timeout_move"]
