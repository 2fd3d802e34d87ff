"""Reaching a server, staying connected, and the latest that it said."""
