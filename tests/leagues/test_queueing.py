"""What requests do about a Redis that is down, and a worker that has stopped."""

import time

from django.urls import reverse

from scorekeeper.leagues import queueing, tasks
from scorekeeper.plumbing import redis_link
from tests.leagues.league import League


def test_once_one_client_has_found_redis_down_no_other_waits_for_it(settings, monkeypatch, redis):
    settings.REDIS_URL = redis.url
    monkeypatch.setattr(redis_link, "_resting_until", 0.0)
    monkeypatch.setattr(redis_link, "_REST", 600)
    assert queueing.queue("sweep")
    redis.kill()
    assert redis_link.attempt(lambda client: client.ping()) is None
    # The tests' broker is in memory, so only the breaker can refuse this.
    assert not queueing.queue("sweep")


def test_operator_and_organiser_see_when_no_worker_builds_the_standings(api, client, monkeypatch):
    league = League(api)
    league.play({"Anna": 1000, "Boris": 500, "Clara": 0})

    etags = set()

    def seen():
        page = client.get(
            reverse("clubs:season", args=[league.season_id]),
            headers={"Authorization": f"Bearer {league.token}"},
        )
        ready = client.get("/readyz").json()
        stalled = league.get(f"{league.season}/standings")["stalled"]
        etags.add(league.call("GET", f"{league.season}/standings")["ETag"])
        return ready["status"], ready["worker"], stalled, "nothing is updating" in page.text

    monkeypatch.setattr(queueing, "_last_pulse", time.monotonic() - queueing.PULSE_SECONDS)
    assert seen() == ("degraded", "down", True, True)
    tasks.sweep()
    assert seen() == ("ok", "ok", False, False)
    assert len(etags) == 2


def test_an_import_says_when_no_worker_will_take_it_up(api, monkeypatch):
    monkeypatch.setattr("scorekeeper.leagues.imports.api.BYTES_READ_AT_ONCE", 0)
    league = League(api)
    monkeypatch.setattr(queueing, "_last_pulse", time.monotonic() - queueing.PULSE_SECONDS)
    job = league.upload("date,Anna,Boris,Clara\n2025-02-01,1000,500,0", background="true").json()
    assert job["stalled"] is True
    queueing.note_pulse()
    assert league.get(f"{league.season}/imports/{job['id']}")["stalled"] is False
