"""The limits on work, lowered so that a short game meets them."""

from uuid import UUID

import pytest

from scorekeeper.games import folds
from scorekeeper.plumbing import limits
from scorekeeper.scoresheet import batches
from tests.fixtures.api import event, hand, problem
from tests.games.exporting import verified


def failed_hands(count):
    return [each for at in range(count) for each in hand(at % 3, at % 3, 100, (40, 40, 40))]


@pytest.fixture
def rescoring(game):
    """A batch whose every amendment has to be scored before the ruling that follows it."""
    game.record(*failed_hands(12))
    amendments = (event("amend_rules", rules={"max_bid": 300 + at}) for at in range(1, 6))
    return [each for one in amendments for each in (one, event("ruling", adjust=[5, 0, 0]))]


def test_a_batch_that_rescores_too_often_is_refused_and_its_parts_are_not(
    game, rescoring, monkeypatch
):
    monkeypatch.setattr(batches, "BATCH_WORK", 200)
    head, answer = game.head, game.send(*rescoring, role="owner")
    assert problem(answer) == (413, "too_large")
    assert "its first 6 events" in answer.json()["detail"]
    assert game.read()["head"] == head
    game.record(*rescoring[:6], role="owner")
    assert game.record(*rescoring[6:], role="owner")["totals"] == [-55, -80, -80]


def test_no_limit_stops_a_stored_game_from_refolding_or_verifying(game, rescoring, monkeypatch):
    totals = game.record(*rescoring, role="owner")["totals"]
    monkeypatch.setattr(batches, "BATCH_WORK_IN_ALL", 50)
    monkeypatch.setattr(limits, "IMPORT_WORK", 50)
    amendment = event("amend_rules", rules={"max_bid": 400})
    assert problem(game.send(amendment, role="owner")) == (413, "too_large")
    export = game.read("/export")
    assert problem(game.api.post("/imports", export)) == (413, "too_large")

    folds.forget(UUID(game.id))
    assert game.read()["totals"] == list(verified(export).state.totals) == totals
