"""A dispute, its ruling and their reversals, as the documents tell them."""

import pytest

from scorekeeper.scoresheet.game import table_document
from scorekeeper.scoresheet.history import history, replay_document
from tests.scoresheet.memory import KeptGame, event, hand


@pytest.fixture
def quarrel():
    game = KeptGame()
    row = game.record(*hand())
    return game, row, game.record(event("dispute", row=row, note="Boris revoked"))


def shown(game, language="en"):
    return table_document(game.reader(language), game.log)


def last_told(game):
    return history(game.reader(), game.log)[-1].text


def test_a_ruling_and_its_dispute_explain_each_other(quarrel):
    game, _row, dispute = quarrel
    ruling = game.record(event("ruling", adjust=[60, -120, 0], dispute=dispute, note="A revoke"))
    document = shown(game)
    [claim], [made] = document.disputes, document.rulings
    assert claim.text == "Decided by a ruling in row 2: Anna +60, Boris −120"
    assert (claim.ruling, made.row, made.dispute) == (ruling, ruling, dispute)
    assert document.sheet.bands[-1].caption == "Ruling on row 1: “A revoke”"
    assert last_told(game).endswith("That decides the dispute over row 1.")
    assert "Anna +60" in shown(game, "ru").disputes[0].text


def test_a_ruling_on_the_totals_says_so_and_says_when_it_does_not_count(quarrel):
    game, _row, dispute = quarrel
    finish = game.record(event("finish"))
    game.record(event("ruling", adjust=[0, 5, 0], dispute=dispute, totals_only=True))
    assert shown(game).sheet.bands[-1].caption == "Ruling on row 1, in the final totals"
    game.record(event("revision", of=finish, entries=[]))
    assert "does not count at present: Boris +5" in shown(game).disputes[0].text
    assert shown(game).sheet.bands[-1].caption == "Not counted"


def test_the_sheet_has_the_start_of_a_long_reason():
    game = KeptGame()
    game.record(event("ruling", adjust=[0, 5, 0], note="{x}" * 600))
    assert shown(game).sheet.bands[-1].caption == f"Ruling: “{'{x}' * 33}{{…”"


def test_a_struck_ruling_reopens_its_dispute_everywhere_until_it_is_put_back(quarrel):
    game, _row, dispute = quarrel
    entry = event("ruling", adjust=[0, -120, 0], dispute=dispute)
    ruling = game.record(entry)
    game.record(event("revision", of=ruling, entries=[], note="Too harsh"))
    document = shown(game)
    [claim] = document.disputes
    assert (claim.outcome, claim.decision, claim.ruling) == (None, None, None)
    assert claim.text == "Open again: the ruling was taken back"
    assert (claim.reversal.taken_back.note, document.rows[0].contested) == ("Too harsh", True)
    assert last_told(game) == "Row 2 is struck out. The dispute over row 1 is open again."

    game.record(event("revision", of=ruling, entries=[entry]))
    assert shown(game).disputes[0].outcome == "ruling"
    assert last_told(game).startswith("Row 2 is no longer struck out: it returns to version 1.")


def test_a_reversal_is_told_as_one(quarrel):
    game, row, dispute = quarrel
    game.record(event("revision", of=row, entries=hand(declarer=1)))
    assert (last_told(game), shown(game).disputes[0].row_changed) == ("Row 1 is corrected.", True)
    game.record(event("decision", dispute=dispute, outcome="corrected"))
    game.record(event("revision", of=row, entries=hand()))
    assert last_told(game) == (
        "The correction of row 1 is taken back: it returns to version 1. "
        "The dispute over row 1 is open again."
    )
    [claim] = shown(game).disputes
    assert (claim.text, claim.row_changed) == ("Open again: the correction was taken back", False)
    versions = replay_document(game.reader(), game.log, row).versions
    assert [version.restores for version in versions] == [None, None, 1]
