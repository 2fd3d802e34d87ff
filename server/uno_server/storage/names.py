"""Moved to file.py. This stays until its importers have followed."""

from uno_server.storage.file import ANNOUNCED_NAME, SERVER_KEY, SSH_HOST_KEY

__all__ = ["ANNOUNCED_NAME", "SERVER_KEY", "SSH_HOST_KEY"]
