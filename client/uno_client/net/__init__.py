"""Reaching a server, staying connected, and keeping the latest state that it sent."""
