"""Long work goes in short turns, and a waiting writer gets in between them."""

import threading

import pytest
from django.db import connection

from scorekeeper.games import log
from tests.fixtures.programs import eventually


def test_a_turn_takes_work_until_its_time_is_up(monkeypatch):
    now, done = 0.0, []
    monkeypatch.setattr(log, "TURN_SECONDS", 5)
    monkeypatch.setattr(log, "time", type("Clock", (), {"monotonic": lambda: now}))
    for turn in log.turns([2, 2, 2, 9, 1, 1]):
        done.append([])
        for seconds in turn:
            now += seconds
            done[-1].append(seconds)
    assert done == [[2, 2, 2], [9], [1, 1]]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL keeps its own queues")
def test_those_who_wait_write_before_the_next_turn_in_the_order_that_they_came(transactional_db):
    order, phones = [], []

    def append(name):
        with log.writing():
            order.append(name)
        connection.close()

    with log.writing(), log.writing():
        for name in "ABC":
            phones.append(threading.Thread(target=append, args=[name]))
            phones[-1].start()
            eventually(lambda: phones[-1].ident in log._writers, "the phone to wait")
        order.append("first turn")
    with log.writing():
        order.append("second turn")
    for phone in phones:
        phone.join()
    assert order == ["first turn", "A", "B", "C", "second turn"]
