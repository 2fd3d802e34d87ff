"""The limits that both sides must know. Those of the server alone stand beside their checks."""

REQUEST_BYTES = 8 * 1024  # the longest honest request, a full chat line, is 1.2 kB
MESSAGE_BYTES = 256 * 1024  # what a client accepts; the server never queues more than this
REQUEST_ITEMS = 64  # of one list or map: msgpack reserves their room before reading them
REQUEST_DEPTH = 16

HELLO_SECONDS = 10
PING_SECONDS = 5
SILENCE_SECONDS = 20

NAME_LENGTH = 20
ROOM_ID_LENGTH = 24
CHAT_LENGTH = 300
MOST_SCORE = 9999  # that a host may set, either side of 0
