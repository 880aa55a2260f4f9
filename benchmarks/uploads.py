"""Requests that never end: the memory that they hold, and what they cost a table."""

import socket
import statistics
from contextlib import ExitStack, suppress

from benchmarks.measuring import milliseconds, report, resident_megabytes
from benchmarks.over_http import Phone, installed

MEGABYTE = b"x" * 2**20
UPLOAD = b"POST /api/v1/imports HTTP/1.1\r\nHost: localhost\r\nContent-Length: 10485760\r\n\r\n"


def send(server, start, megabytes):
    connection = socket.create_connection(("127.0.0.1", server.port), 60)
    with suppress(ConnectionError):
        connection.sendall(start)
        for _ in range(megabytes):
            connection.sendall(MEGABYTE)
    return connection


def measure(server):
    phone = Phone(server)
    usual = statistics.median(phone.record_hand() for _ in range(15))
    before = resident_megabytes(server.process.pid)
    with ExitStack() as held:
        for _ in range(100):
            held.enter_context(send(server, UPLOAD, 9))
        grown = resident_megabytes(server.process.pid) - before
        phone.start_game()
        beside = statistics.median(phone.record_hand() for _ in range(15))
    report("Held by 100 unfinished uploads of 9 MB", grown, "MB", at_most=150)
    report("An append beside them, against one alone", beside / usual, "times", at_most=2)
    head = b"GET / HTTP/1.1\r\nHost: localhost\r\nX-Long: "
    refused = milliseconds(lambda: send(server, head, 50).close())
    report("Refusing a header of 50 MB", refused, "ms", at_most=100)


if __name__ == "__main__":
    with installed() as installation:
        measure(installation.serve())
