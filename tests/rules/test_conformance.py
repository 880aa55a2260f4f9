"""What every kind must do, shown by seeded random legal play under random house rules."""

import json
import random
from functools import cache
from pathlib import Path

import msgspec
import pytest

from scorekeeper.games.phrasebook import LANGUAGES
from scorekeeper.rules.options import options_of, resolve_rules
from scorekeeper.rules.registry import KIND_NAMES, kind_named
from scorekeeper.scoresheet.phrasebook import phrases
from tests.rules.random_play import random_game, sheet_of
from tests.rules.table import Table, event

pytestmark = pytest.mark.parametrize("kind", KIND_NAMES)
SEEDS = range(24)


@cache
def games(kind):
    return [random_game(kind, seed, most_hands=30 if seed < 4 else 6) for seed in SEEDS]


def copy_of(table):
    copy = Table(table.kind.name, table.game.table.seats, **table.start.rules)
    copy.game, copy.log = table.game, list(table.log)
    return copy


def test_legal_play_raises_no_finding(kind):
    for fine, coarse in games(kind):
        assert (fine.findings, coarse.findings) == ([], [])


def test_fine_and_coarse_records_score_alike(kind):
    for fine, coarse in games(kind):
        assert [row.totals for row in fine.game.rows] == [row.totals for row in coarse.game.rows]
        assert (fine.status, fine.winners) == (coarse.status, coarse.winners)


def test_lines_add_up_to_the_totals(kind):
    for fine, _ in games(kind):
        lines = [line for row in fine.game.rows for line in row.lines]
        for side, total in enumerate(fine.totals):
            assert sum(line.points for line in lines if line.side == side) == total


def test_a_fold_from_stored_text_equals_the_fold_kept_while_appending(kind):
    for tables in games(kind):
        for table in tables:
            assert sheet_of(table.refolded()) == sheet_of(table.game)


def test_a_revision_and_its_reversal_change_nothing(kind):
    for seed, (fine, _) in enumerate(games(kind)):
        table = copy_of(fine)
        row = random.Random(seed).choice([row for row in table.game.rows if row.counted]).row
        table.record(event("revision", of=row.id, entries=[]))
        assert sheet_of(table.game) != sheet_of(fine.game)
        table.record(event("revision", of=row.id, entries=msgspec.to_builtins(row.entries)))
        assert sheet_of(table.game) == sheet_of(fine.game)
        assert sheet_of(table.refolded()) == sheet_of(fine.game)


def test_a_hand_can_be_entered_one_entry_at_a_time(kind):
    for fine, _ in games(kind)[:8]:
        table = Table(kind, fine.game.table.seats, **fine.start.rules)
        for entry in fine.game.rows[0].row.entries:
            assert not any(table.totals)
            table.record(msgspec.to_builtins(entry))
            assert table.findings == []
        assert table.totals == fine.game.rows[0].totals


def test_the_frozen_transcript_scores_as_it_always_has(kind):
    transcript = json.loads((Path(__file__).parent / kind / "transcript.json").read_text())
    table = Table(kind, transcript["players"], **transcript["rules"])
    for row in transcript["rows"]:
        table.record(*row["events"])
        assert list(table.totals) == row["totals"]
    assert (table.status, list(table.winners)) == ("finished", transcript["winners"])


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_option_preset_and_statistic_is_described(kind, language):
    kind = kind_named(kind)
    keys = {"kind.name", "kind.about"}
    keys |= {f"preset.{preset}" for preset in kind.presets}
    keys |= {f"statistic.{code}" for code in kind.statistics}
    keys |= {f"word.{offence}" for offence in kind.fines}
    for option in options_of(kind):
        keys |= {f"option.{option.name}.label", f"option.{option.name}.help"}
        named = [choice for choice in option.choices if isinstance(choice, str)]
        keys |= {f"option.{option.name}.values.{choice}" for choice in named}
    assert keys - phrases(kind, language).keys() == set()


def test_every_preset_resolves_to_its_own_values(kind):
    kind = kind_named(kind)
    for preset, values in kind.presets.items():
        _, rules = resolve_rules(kind, kind.seats[0], preset, {})
        assert {name: rules[name] for name in values} == json.loads(json.dumps(values))
