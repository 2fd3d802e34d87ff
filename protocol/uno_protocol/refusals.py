"""Every reason for saying no: a stable code, and its sentence in English."""


def N_(message: str) -> str:
    """Marks a sentence for the client's translation catalogues."""
    return message


MESSAGES: dict[str, str] = {
    # The line
    "unsupported_version": N_("This server speaks protocol version {versions}. Update the game."),
    "frame_too_large": N_("A message may be at most {limit} bytes."),
    "malformed_frame": N_("That message could not be read: {detail}"),
    "unknown_type": N_("This server knows no message of type {detail}."),
    "bad_field": N_("That message has a wrong field: {detail}"),
    "hello_needed": N_("The first message must be hello."),
    "already_greeted": N_("This connection has already said hello."),
    "hello_timeout": N_("No hello came within {limit} seconds."),
    "silent": N_("Nothing was heard from you for {limit} seconds."),
    "replaced": N_("You have connected from somewhere else, so this connection was closed."),
    "tls_needed": N_("This server uses TLS. Connect with --tls."),
    "server_error": N_("The server could not do that. The fault is in its log."),
    "saving_paused": N_("Play is paused until the server can save again. Its disk may be full."),
    # Limits
    "rate_limited": N_("Too many messages: the limit is {limit} a second."),
    "chat_too_fast": N_("You are chatting too fast: the limit is {limit} line a second."),
    "server_full": N_("The server is full: it takes {limit} connections."),
    "too_many_connections": N_("Your address has too many connections: the limit is {limit}."),
    "too_many_tries": N_("Too many tries from your address: the limit is {limit} a minute."),
    "too_many_rooms": N_("The server has no space for another room: the limit is {limit}."),
    "too_many_own_rooms": N_("Your address has opened too many rooms: the limit is {limit}."),
    "too_many_spectators": N_("This room already has {limit} spectators."),
    "bad_name": N_("A name needs 1 to {limit} characters."),
    "bad_room_id": N_("A room's number or name needs 1 to {limit} characters."),
    "bad_chat": N_("A chat line needs 1 to {limit} characters."),
    # Rooms
    "no_such_room": N_("There is no room with that number or name."),
    "room_taken": N_("A room with that number or name already exists."),
    "private_id": N_("A private room gets its id from the server. Leave the id out."),
    "already_in_room": N_("You are already in a room. Leave it first."),
    "not_in_room": N_("You are not in a room."),
    "not_seated": N_("You are only watching."),
    "room_full": N_("That room is full."),
    "room_locked": N_("The host has locked that room."),
    "removed": N_("The host removed you from that room."),
    "game_running": N_("A game is under way in that room."),
    "no_game": N_("No game is under way."),
    "not_host": N_("Only the host can do that."),
    "no_such_seat": N_("Nobody else is in that seat."),
    "seat_taken": N_("That seat is not a bot's to give."),
    # Settings
    "unknown_preset": N_("There is no such preset. Choose from: {choices}."),
    "bad_setting": N_("That setting is not possible: {detail}"),
    "too_many_seated": N_("There are already {count} players here."),
    "too_few_players": N_("It takes two to play. Wait for a friend, or add a bot."),
    "deck_too_small": N_(
        "The deck is too small to deal {hand_size} cards to {count} players. Deal fewer cards."
    ),
    "teams_uneven": N_("Teams need an even number of players, at least four."),
    "teams_with_places": N_("Teams cannot play on for places. Turn one of the two off."),
    # Moves
    "stale": N_("Too late: the table has moved on."),
    "round_over": N_("The round is over."),
    "not_your_turn": N_("It is not your turn."),
    "not_in_hand": N_("You do not hold that card."),
    "penalty_pending": N_("That card does not answer the penalty."),
    "drawn_card_only": N_("After drawing, only the card you drew may be played."),
    "no_match": N_("That card matches neither the colour nor the top card."),
    "bluff_refused": N_("In this room a +4 may not be played as a bluff."),
    "color_needed": N_("Name a colour for the wild."),
    "target_needed": N_("Name another player to swap hands with."),
    "already_drew": N_("You have already drawn."),
    "nothing_to_draw": N_("There is nothing to draw, and you hold a card that matches."),
    "cannot_pass": N_("You can pass only after drawing a card that you could play."),
    "must_play": N_("In this room you must play the card you drew."),
    "nothing_to_challenge": N_("There is no +4 to challenge."),
    "nobody_to_catch": N_("There is nobody to catch."),
    "no_call_due": N_("You have no UNO to call."),
}


class Refusal(Exception):
    """A request was refused, and changed nothing. `values` fill in the code's sentence."""

    ref: int | None = None  # of a request that could not be read, whose sender still waits

    def __init__(self, code: str, /, **values: str | int) -> None:
        super().__init__(code)
        self.code = code
        self.values = values

    def __str__(self) -> str:
        # A newer server may send a code that this side has no sentence for.
        return MESSAGES[self.code].format(**self.values) if self.code in MESSAGES else self.code
