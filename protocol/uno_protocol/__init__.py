"""What client and server agree on: cards, settings, messages and framing."""

VERSION = 1
RELEASE = "0.3.0"
DEFAULT_PORT = 7108
