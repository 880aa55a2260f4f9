"""What every kind must do, shown by seeded random legal play under random house rules."""

import json
import random
import re
from functools import cache
from pathlib import Path

import msgspec
import pytest

from scorekeeper.games.phrasebook import LANGUAGES
from scorekeeper.rules.options import options_of, resolve_rules
from scorekeeper.rules.registry import KIND_NAMES, kind_named
from scorekeeper.scoresheet.phrasebook import phrases
from tests.rules.random_play import random_game, sheet_of
from tests.rules.table import NAMES, Table, event, seats_for, sheet_in_words

pytestmark = pytest.mark.parametrize("kind", KIND_NAMES)
SEEDS = range(24)
ICONS = Path(__file__).parents[2] / "scorekeeper/web/static/web/icons.svg"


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
        _, rules = resolve_rules(kind, seats_for(kind, preset)[0], preset, {})
        assert {name: rules[name] for name in values} == json.loads(json.dumps(values))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_row_is_on_the_sheet_in_order_and_fills_its_width(kind, language):
    icons = re.findall(r'<symbol id="(\w+)"', ICONS.read_text())
    for fine, _ in games(kind):
        sheet = sheet_in_words(fine.game, language)
        rows = [band.row for band in sheet.bands if band.style == "row"]
        assert rows == [each.row.id for each in fine.game.rows]
        # Undo, corrections and disputes name a row by its number.
        margins = [band.margin[0].text for band in sheet.bands if band.style == "row"]
        assert [int(re.sub(r"\D", "", text)) for text in margins] == [*range(1, len(rows) + 1)]
        for band in filter(None, [*sheet.bands, sheet.foot]):
            assert band.caption or len(sheet.columns) % len(band.cells) == 0
        cells = [cell for band in sheet.bands for cell in band.cells]
        assert all(len(cell.parts) <= len(sheet.legend) for cell in cells)
        for ink in (ink for cell in cells for ink in (cell.figure, *cell.notes) if ink):
            assert ink.text or ink.label
            assert ink.icon in (None, *icons)


def test_the_sheet_ends_with_each_sides_total(kind):
    for fine, _ in games(kind):
        sheet = sheet_in_words(fine.game)
        last = sheet.foot or [band for band in sheet.bands if band.cells][-1]
        assert [int(cell.figure.text.replace("−", "-")) for cell in last.cells] == [*fine.totals]


def test_a_sheet_kept_from_hand_to_hand_equals_one_written_afresh(kind):
    for fine, _ in games(kind)[:4]:
        table = Table(kind, fine.game.table.seats, **fine.start.rules)
        for row in fine.game.rows:
            table.record(*msgspec.to_builtins(row.row.entries))
            kept = sheet_in_words(table.game)
        assert kept == sheet_in_words(table.refolded())


def test_a_row_is_put_into_words_once(kind):
    table = copy_of(next(fine for fine, _ in games(kind) if len(fine.game.rows) > 1))
    before = sheet_in_words(table.game).bands
    table.record(event("revision", of=table.game.rows[-1].row.id, entries=[]))
    *kept, struck = sheet_in_words(table.game).bands
    assert kept
    assert all(band is earlier for band, earlier in zip(kept, before, strict=False))
    assert (struck.caption, struck.cells) == ("Struck out", ())


def test_the_header_names_the_dealer_of_an_open_hand_and_then_the_next(kind):
    for fine, _ in games(kind)[:4]:
        table = Table(kind, fine.game.table.seats, **fine.start.rules)
        deal, *play, last = msgspec.to_builtins(fine.game.rows[0].row.entries)
        for entry in (deal, *play):
            table.record(entry)
            for language in LANGUAGES:
                assert (
                    NAMES[deal["dealer"]] in sheet_in_words(table.game, language).header.dealer.text
                )
        table.record(last)
        due, named = table.next["dealer"], sheet_in_words(table.game).header.dealer
        assert named is None if due is None else NAMES[due] in named.text


def test_fines_rulings_and_totals_from_paper_are_labelled(kind):
    table = Table(kind, kind_named(kind).seats[0])
    sides = len(table.totals)
    table.record(event("carry_over", totals=[0] * sides), event("ruling", adjust=[5] * sides))
    for offence in table.kind.fines:
        table.record(event("penalty", seat=1, offence=offence))
    table.record(event("finish"))
    paper, ruling, *fines, ended = (band.caption for band in sheet_in_words(table.game).bands)
    assert (paper, ruling, ended) == ("From paper", "Ruling", "Ended early")
    assert [fine.partition(":")[0] for fine in fines] == ["Fine for Boris"] * len(table.kind.fines)
