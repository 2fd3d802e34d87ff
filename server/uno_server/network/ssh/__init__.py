"""The SSH door: each guest gets the real client, as a child process, and nothing else.

door -> connection -> login -> guest -> client, in the order that a connection meets them.
"""
