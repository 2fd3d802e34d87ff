"""A room goes on after a fault in its own code."""

from tests.support.world import mover_and_other
from uno_protocol.requests import (
    Draw,
)
from uno_server import engine


def test_a_rooms_clock_outlives_a_fault(world, monkeypatch, caplog):
    _, other = mover_and_other(world.game("mei", "ravi", preset="numbers"))
    with monkeypatch.context() as broken:
        broken.setattr(engine, "apply", lambda *_: 1 / 0)
        world.wait(62)
    assert "a fault in room den" in caplog.text
    caplog.clear()
    world.wait(5)
    assert other.state.my_turn


def test_a_move_that_a_fault_kept_from_the_table_is_saved_and_told_after_all(
    world, monkeypatch, caplog
):
    mover, other = mover_and_other(world.game("mei", "ravi", preset="numbers"))
    with monkeypatch.context() as broken:
        broken.setattr(world.store, "save_round", lambda *_: 1 / 0)
        mover.do(Draw(mover.state.table.move))
    assert not other.state.my_turn
    caplog.clear()
    world.wait(5)
    assert other.state.my_turn
    world.restart()
    assert other.connect().state.my_turn
