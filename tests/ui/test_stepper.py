import pytest

from hub.ui import stepper
from hub.ui.stepper import KEY_WAY, RightOfWay


@pytest.fixture
def clock(monkeypatch):
    now = [100.0]
    monkeypatch.setattr(stepper, "monotonic", lambda: now[0])
    return now


def test_a_key_delays_nothing_unless_a_solver_runs_flat_out(clock):
    way = RightOfWay()
    way.key_arrived()
    assert way.wait == 0
    way.slice_was_full()
    way.key_arrived()
    assert way.wait == pytest.approx(KEY_WAY)
    clock[0] += 1
    way.key_arrived()
    assert way.wait == 0


def test_a_flood_of_keys_leaves_a_solver_half_of_the_time(clock):
    way, free = RightOfWay(), 0
    for _millisecond in range(1000):
        clock[0] += 0.001
        way.key_arrived()
        if not way.wait:
            way.slice_was_full()
            free += 1
    assert 450 < free < 550
