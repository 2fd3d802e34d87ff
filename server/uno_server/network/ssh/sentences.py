"""What the SSH door says itself, when no client is running."""

from uno_protocol.refusals import N_

ONLY_THE_GAME = N_("This server runs UNO and no commands. Connect again without one.")
FULL = N_("This server takes {limit} SSH guests and is full. Try later, or use uno-client.")
BUSY = N_("Too many logins from your address: the limit is {limit} a minute.")
IDLE = N_("Disconnected after {minutes} idle minutes outside a game.")
REPLACED = N_("You have logged in from somewhere else with the same key or code.")
STOPPED = N_("The server has stopped. Every move that you saw is saved.")
CLOSED = N_("The host has closed the SSH door.")
FAULT = N_("The game ran into a fault. Connect again to go on.")
WAY_BACK = N_("To get back to your seat: {command}")
