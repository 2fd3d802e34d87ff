"""Phones at a real server."""

import re

from tests.support.online import connected, until
from tests.web.phone import configure, deal, phone, play_round
from uno_client.text.cards import card_name
from uno_protocol.cards import color_of
from uno_protocol.events import Dealt, Played
from uno_protocol.messages import Table
from uno_protocol.requests import Join
from uno_protocol.settings import Rules


async def test_a_group_with_only_phones_plays_a_match(port):
    async with phone(port, "Mei", "/") as mei, phone(port, "Ravi", "/") as ravi:
        await mei.send("create", "the den/2")
        await ravi.tap("join", "the den/2")
        await mei.send("preset", "family")
        await configure(mei, goal="rounds", rounds=2, hand_size=2, last_card="any")
        await ravi.sees("Round 1 of 2")
        assert ravi.url == "/the%20den%2F2"
        await ravi.open(ravi.url)
        for ending in ("won round 1", "won the match!"):
            await mei.tap("do", "ready")
            await ravi.tap("do", "ready")
            await mei.until(lambda: mei.hand and ravi.hand)
            await play_round(mei, ravi)
            assert ending in mei.text
        assert "podium" in ravi.html
        await ravi.tap("open", "sheet")
        await ravi.until(lambda: re.search(r"1\.2.*1\.1", ravi.text))
        await ravi.send("leave")
        await ravi.tap("standings", "0")
        await ravi.sees("With people")


async def test_no_frame_names_a_card_that_its_reader_may_not_know(server, port):
    def named_in(frames):
        text, faces = " ".join(frames), Rules().cards.faces
        return {c for c in faces if color_of(c) and (card_name(c) in text or f'\\"{c}\\"' in text)}

    def note_public(update):
        if isinstance(update, Table):
            public.update(e.card for e in update.events if isinstance(e, Dealt | Played))

    def note_hands():
        table = witness.state.table
        for seat, player in enumerate((mei, ravi)):
            cards = player.hand + player.values("drop")
            held[player].update(cards)
            assert table.over or table.move != player.move or len(cards) == table.counts[seat]

    async with (
        phone(port, "Mei", "/secrets") as mei,
        phone(port, "Ravi", "/secrets") as ravi,
        phone(port, path="/secrets?watch") as tv,
        connected(server, "Ada") as witness,
    ):
        public, held = set(), {mei: set(), ravi: set(), tv: set()}
        witness.subscribe(note_public)
        await witness.ask(Join("secrets", watch=True))
        await configure(mei, deck="classic", hand_size=4)
        await deal(mei, ravi)
        await until(lambda: witness.state.table)
        note_hands()
        assert not named_in(tv.frames) - {witness.state.table.top}
        await play_round(mei, ravi, after_each=note_hands)
        await until(lambda: witness.state.result)
    for reader, own in held.items():
        before_the_result = [frame for frame in reader.frames if "play result" not in frame]
        assert {card for card in own if color_of(card)} <= named_in(before_the_result)
        assert named_in(before_the_result) <= public | own


async def test_a_doubled_tap_moves_once_and_says_nothing(port):
    async with phone(port, "Mei", "/twice") as mei, phone(port, "Ravi", "/twice") as ravi:
        await mei.send("preset", "numbers")
        await mei.sees("Rules: Numbers")
        await deal(mei, ravi)
        mover = mei if mei.next_tap() else ravi
        move, tap = mover.move, mover.next_tap()
        mover.frames.clear()
        await mover.send(*tap, move)
        await mover.send(*tap, move)
        await mover.until(lambda: mover.move > move)
        await mover.send(*tap, move)
        await mover.send("say", "done")
        await mover.sees("done")
        assert (mover.move, len(mover.hand)) == (move + 1, 6)
        assert "toast" not in "".join(mover.frames)


async def test_a_pause_shows_to_all(port):
    async with phone(port, "Mei", "/pause") as mei, phone(port, "Ravi", "/pause") as ravi:
        await deal(mei, ravi)
        await ravi.tap("open", "menu")
        await ravi.tap("offer", "pause")
        await mei.sees("Ravi paused the game.")
        await mei.tap("do", "resume")
        await mei.until(lambda: "resume" not in mei.values("do") + ravi.values("do"))


async def test_a_seat_can_be_left_to_a_bot_taken_back_and_given_up(port):
    async with phone(port, "Mei", "/away") as mei, phone(port, "Ravi", "/away") as ravi:
        await deal(mei, ravi)
        await ravi.send("leave")
        await ravi.tap("step_away")
        await mei.sees("A bot is playing for Ravi")
        await ravi.tap("do", "back")
        await mei.sees("Ravi is back")
        await ravi.send("leave")
        await ravi.tap("give_up")
        await ravi.until(lambda: "away" in ravi.values("watch"))


async def test_a_hosts_rules_are_remembered_and_can_be_saved_by_name(port):
    async with phone(port, "Mei", "/first") as mei:
        await mei.tap("open", "rules")
        await configure(mei, stacking="any")
        await mei.send("save_rules", "Ours")
        await mei.tap("preset", "party")
        await mei.sees("Rules: Party")
        await mei.tap("close", "close")
        await mei.send("leave")
        await mei.until(lambda: mei.url == "/")
        await mei.enter("/second")
        assert "Rules: Party" in mei.text
        await mei.tap("open", "rules")
        await mei.tap("use_rules", "Ours")
        await mei.sees("Rules: Standard + 1 change")
        await mei.tap("forget_rules", "Ours")
        await mei.until(lambda: not mei.values("use_rules"))
