"""Computer players. They know the protocol alone, so only what a person in their seat is told."""

from uno_server.bots.bot import Bot

__all__ = ["Bot"]
