"""The UNO client: a headless connection, shared text, and the front ends."""
