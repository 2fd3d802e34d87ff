"""Moved to `players`."""

from uno_client.text.parse.players import read_score, score_needed

__all__ = ["read_score", "score_needed"]
