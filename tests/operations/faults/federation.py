"""Two web servers, a worker, beat, Redis and PostgreSQL, and the ways in which they fail."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

from tests.fixtures.postgresql import PostgreSQL
from tests.fixtures.programs import end
from tests.fixtures.redis import Redis
from tests.fixtures.server import Installation

CELERY = ("-m", "celery", "-A", "config")


class Federation:
    def __init__(self, installation, postgresql, redis):
        self.installation, self.postgresql, self.redis = installation, postgresql, redis
        with ThreadPoolExecutor() as pool:
            self.servers = list(pool.map(lambda _: installation.serve(), range(2)))
        self.worker = self.start_worker()
        installation.spawn(*CELERY, "beat")

    def start_worker(self):
        return self.installation.spawn(*CELERY, "worker", "--concurrency", 1)

    def kill_web(self, rng):
        server = rng.choice(self.servers)
        server.kill()
        server.start()

    def kill_worker(self, rng):
        end(self.worker)
        _stay_down(rng)
        self.worker = self.start_worker()

    def kill_redis(self, rng):
        self.redis.kill()
        _stay_down(rng)
        self.redis.start()

    def hang_redis(self, rng):
        with self.redis.hung():
            _stay_down(rng)

    def crash_postgresql(self, rng):
        self.postgresql.crash()
        _stay_down(rng)
        self.postgresql.start()

    @property
    def faults(self):
        return [
            self.kill_web,
            self.kill_worker,
            self.kill_redis,
            self.hang_redis,
            self.crash_postgresql,
        ]


@contextmanager
def running_federation(folder):
    with ExitStack() as stack:
        stack.callback((postgresql := PostgreSQL()).close)
        stack.callback((redis := Redis()).kill)
        settings = {"DATABASE_URL": postgresql.new_database(), "REDIS_URL": redis.url}
        stack.callback((installation := Installation(folder, **settings)).close)
        yield Federation(installation, postgresql, redis)


def _stay_down(rng):
    time.sleep(rng.uniform(0.2, 1.0))
