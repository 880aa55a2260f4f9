"""The lines and marks that one side earns in a hand."""

from collections.abc import Iterator

from scorekeeper.rules.canasta.options import Rules
from scorekeeper.rules.canasta.tally import Melded, Played, Tally
from scorekeeper.rules.scores import Line, Mark, line, mark
from scorekeeper.rules.table import Table

NATURAL_CANASTA = 500
MIXED_CANASTA = 300
SEQUENCE_CANASTA = 1500
WILD_MELD_POINTS = {"big": 2000, "small": 1000, "unfinished": -1000}
RED_THREE = 100
ALL_RED_THREES = 400
GOING_OUT = 100
GOING_OUT_WITH_SEQUENCES = 200
CONCEALED = 100


def lines_of(table: Table[Rules], summary: Played, side: int) -> Iterator[Line]:
    """The bonuses, then the cards, as on a paper sheet."""
    rules, tally = table.rules, summary.tallies[side]
    went_out = summary.out in table.sides[side]
    yield from _canastas(side, tally.melded)
    if wild := tally.melded.wild:
        if wild != "unfinished" and rules.go_out == "tough" and not went_out:
            yield line(side, "wild_canasta_forfeited", 0)
        else:
            yield line(side, f"wild_{wild}", WILD_MELD_POINTS[wild])
    yield from _red_threes(side, tally, rules)
    if went_out:
        yield from _going_out(side, summary, rules)
    if tally.melded.points:
        yield line(side, "melded", tally.melded.points)
    if tally.hand_points:
        yield line(side, "in_hand", -tally.hand_points)


def marks_of(table: Table[Rules], summary: Played, side: int) -> Iterator[Mark]:
    """What a side made goes to each partner, and going out to the player who did."""
    tally = summary.tallies[side]
    codes = ["natural_canasta"] * tally.melded.natural + ["mixed_canasta"] * tally.melded.mixed
    codes += ["sequence_canasta"] * tally.melded.sequences
    if tally.melded.wild in ("big", "small"):
        codes.append("wild_canasta")
    if tally.red_threes == table.rules.most_red_threes:
        codes.append("all_red_threes")
    for seat in table.sides[side]:
        yield from (mark(seat, code) for code in codes)
        if seat == summary.out:
            yield mark(seat, "went_out")
            if summary.concealed:
                yield mark(seat, "concealed")


def _canastas(side: int, melded: Melded) -> Iterator[Line]:
    for code, count, each in (
        ("natural_canastas", melded.natural, NATURAL_CANASTA),
        ("mixed_canastas", melded.mixed, MIXED_CANASTA),
        ("sequence_canastas", melded.sequences, SEQUENCE_CANASTA),
    ):
        if count:
            yield line(side, code, count * each, count=count, each=each)


def _red_threes(side: int, tally: Tally, rules: Rules) -> Iterator[Line]:
    count = tally.red_threes
    if not count:
        return
    need = rules.red_threes_need
    earned = tally.melded.canastas if need == "canasta" else tally.melded.points
    sign, code = (1, "red_threes") if earned else (-1, f"red_threes_without_{need}")
    yield line(side, code, sign * count * RED_THREE, count=count, each=RED_THREE)
    if count == rules.most_red_threes:
        yield line(side, "all_red_threes", sign * ALL_RED_THREES)


def _going_out(side: int, summary: Played, rules: Rules) -> Iterator[Line]:
    points = GOING_OUT_WITH_SEQUENCES if rules.sequences else GOING_OUT
    yield line(side, "going_out", points, seat=summary.out)
    if summary.concealed and rules.sequences:
        yield line(side, "no_concealed_bonus", 0)
    elif summary.concealed:
        yield line(side, "concealed", CONCEALED)
