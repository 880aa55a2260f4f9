"""The run itself. The seed fixes the games and the order of the faults; the timing is real."""

import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from tests.fixtures.api import Api
from tests.fixtures.programs import eventually
from tests.operations.club import Club
from tests.operations.faults import reckoning
from tests.operations.faults.federation import running_federation
from tests.operations.faults.organisers import Organisers
from tests.operations.faults.table import Table


def play_through_faults(folder, seed, rounds, table_count):
    """Raises if anything was lost, doubled or miscounted. Returns counts of what happened."""
    rng, tally, closing_time = random.Random(seed), Counter(), threading.Event()
    with running_federation(folder) as federation, ThreadPoolExecutor(table_count + 1) as pool:
        api = Api(federation.servers[0])
        club, common = Club(api, [f"Member {n}" for n in range(1, 8)]), api.start("banker")
        tables = [
            Table(federation.servers, club, common, f"{seed} {n}") for n in range(table_count)
        ]
        organisers = Organisers(federation.servers, club, seed)
        playing = [pool.submit(each.play_until, closing_time) for each in (*tables, organisers)]
        try:
            for _ in range(rounds):
                for fault in rng.sample(federation.faults, len(federation.faults)):
                    _wait_for_play(tables, playing)
                    time.sleep(rng.uniform(0, 0.3))
                    fault(rng)
                    tally[f"faults: {fault.__name__.replace('_', ' ')}"] += 1
            _wait_for_play(tables, playing)
        finally:
            closing_time.set()
        for table in playing:
            table.result()

        club.api = api = Api(federation.servers[1])
        papers = [paper for table in tables for paper in table.papers]
        reckoning.check_logs(api, papers, [table.common for table in tables])
        at_nights = sum(reckoning.check_evening(club, each) for each in organisers.evenings)
        reckoning.check_database(federation.installation, len(papers) + 1 + at_nights)
        reckoning.check_standings(federation.installation, club, papers)
    tally += Counter(games=len(papers) + at_nights, nights=len(organisers.evenings))
    phones = [*(table.phone for table in tables), *organisers.phones]
    return sum((phone.tally for phone in phones), tally)


def _wait_for_play(tables, playing):
    """Each fault then strikes a server that is at work, and has got over the one before."""

    def acknowledged():
        for table in playing:
            if table.done():
                table.result()
        return sum(table.phone.tally["events acknowledged"] for table in tables)

    before = acknowledged()
    eventually(lambda: acknowledged() >= before + 15, "play to go on", 120)
