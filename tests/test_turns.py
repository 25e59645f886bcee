from threading import Event, Thread

import pytest

from memviz import turns
from memviz.turns import paced, turn


def queued(work):
    """Start a visitor, and wait until it has its ticket."""
    last, thread = turns._last, Thread(target=turn()(work), daemon=True)
    thread.start()
    while turns._last is last:
        thread.join(0.001)
    return thread


@pytest.fixture
def patient(monkeypatch):
    monkeypatch.setattr(turns, "PATIENCE", 60)


def test_visitors_go_one_at_a_time_in_the_order_that_they_came(patient):
    order = []
    with turn(), turn():
        threads = [queued(lambda number=number: order.append(number)) for number in range(5)]
        order.append("first")
    for thread in threads:
        thread.join()
    assert order == ["first", *range(5)]


def test_long_work_gives_way(patient, monkeypatch):
    monkeypatch.setattr(turns, "SLICE", -1)
    order = []
    with turn():
        for step in paced("ab"):
            order.append(step)
            queued(lambda: order.append("other"))
    assert order[:3] == ["a", "other", "b"]


def test_work_that_never_gives_way_is_passed():
    passed = Event()
    with turn():
        queued(passed.set)
        assert passed.wait(60)


def test_an_error_ends_the_turn(patient):
    with pytest.raises(KeyError), turn():
        raise KeyError
    assert turns._last.ended.is_set()
