"""2,000 open streams in one process: its memory, and how soon a hand reaches a table's phones."""

import asyncio
import resource
import statistics
import time

from benchmarks.measuring import report, resident_megabytes
from benchmarks.over_http import Phone, installed

TABLES, PHONES_EACH = 500, 4


async def watch(server, phone):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(
        f"GET {phone.path}/stream HTTP/1.1\r\nHost: localhost\r\n"
        f"Authorization: {phone.headers['Authorization']}\r\n\r\n".encode()
    )
    await next_head(reader)
    return reader, writer


async def next_head(reader):
    await asyncio.wait_for(reader.readuntil(b"data: "), 30)
    await reader.readline()
    return time.perf_counter()


async def measure(server):
    tables = []
    for _ in range(TABLES):
        scorer = Phone(server)
        scorer.connection.close()
        tables.append((scorer, [await watch(server, scorer) for _ in range(PHONES_EACH)]))
    delays = []
    for scorer, streams in tables:
        sent = time.perf_counter()
        saving = asyncio.to_thread(scorer.record_hand)
        _, *heard = await asyncio.gather(saving, *(next_head(reader) for reader, _ in streams))
        delays += [(moment - sent) * 1000 for moment in heard]
        scorer.connection.close()
    memory = resident_megabytes(server.process.pid)
    report(f"The server with {TABLES * PHONES_EACH:,} open streams", memory, "MB", at_most=150)
    report("From sending a hand to a phone hearing of it, median", statistics.median(delays), "ms")
    report("  99th percentile", statistics.quantiles(delays, n=100)[98], "ms", at_most=100)
    for _, streams in tables:
        for _, writer in streams:
            writer.close()


if __name__ == "__main__":
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 10_000), most))
    with installed() as installation:
        asyncio.run(measure(installation.serve()))
