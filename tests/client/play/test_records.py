from uno_client.net.connection import Connection
from uno_client.play.records import Record, keep_record, load_records
from uno_protocol.messages import Result, Room, Seat
from uno_protocol.settings import Options, Rules


def play_a_game(*levels, champion, rounds=1):
    connection = Connection(None, "mei")
    keep_record(connection)
    seats = [Seat("mei"), *(Seat("other", level) for level in levels)]
    for number in range(1, rounds + 1):
        final = number == rounds
        champions = [champion] if final else []
        result = Result([0], [0], [], [], 0, [], number, final, champions=champions)
        playing, after = (
            Room("42", seats, 0, 0, phase, "standard", Rules(), Options())
            for phase in ("playing", "over" if final else "between")
        )
        for message in (playing, after, result, after, result):  # again, as after a dropped line
            connection._absorb(message)


def test_the_record_counts_each_game_against_bots_alone_once_under_the_best_of_them():
    for champion in (0, 0, 1):
        play_a_game("easy", "hard", champion=champion)
    play_a_game("hard", champion=0, rounds=3)
    play_a_game("easy", None, champion=0)
    assert load_records() == {"hard": Record(played=4, won=3, streak=1, best_streak=2)}
