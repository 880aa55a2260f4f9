"""The findings that a result brings: in melds that it is the first to show, and in going out."""

from collections.abc import Iterator

from scorekeeper.rules.canasta.entries import Result
from scorekeeper.rules.canasta.melds import THREES, Meld, faults_of
from scorekeeper.rules.canasta.options import Rules
from scorekeeper.rules.canasta.tally import Tally
from scorekeeper.rules.canasta.turns import Turn
from scorekeeper.rules.findings import Evidence, Finding, finding
from scorekeeper.rules.table import Table


def lone_seat(table: Table[Rules], side: int) -> int | None:
    """A result does not say which of two partners laid a meld."""
    seats = table.sides[side]
    return seats[0] if len(seats) == 1 else None


def judge_melds(
    table: Table[Rules], result: Result, side: int, final: Tally, recorded: Tally, at: Evidence
) -> Iterator[Finding]:
    rules, stated, seat = table.rules, result.sides[side], lone_seat(table, side)
    earlier = recorded.melds or ()
    known = {(meld.name, code) for meld in earlier for code, _ in faults_of(meld, rules)}
    went_out = result.out is not None and table.side_of(result.out) == side
    for meld in final.melds or ():
        faults = dict(faults_of(meld, rules))
        if meld.name == THREES and not went_out and not _holds_threes(earlier):
            faults.setdefault("black_threes_melded", "not_out")
        for code, variant in faults.items():
            if (meld.name, code) not in known:
                yield finding(code, seat, at, side=side, variant=variant, cards=meld.cards)
    has_sequence = any(meld.is_sequence for meld in earlier)
    if stated.sequences and not rules.sequences and not has_sequence:
        yield finding("rule_not_in_use", seat, at, side=side, variant="counted_sequence")
    if stated.wild and not rules.wild_canasta:
        yield finding("rule_not_in_use", seat, at, side=side, variant="wild_meld")


def judge_going_out(
    rules: Rules, turn: Turn, final: Tally, at: Evidence, *, concealed: bool
) -> Iterator[Finding]:
    """`turn` is the one in which the seat went out; it is blank if that went unrecorded."""
    seat, canastas = turn.seat, final.melded.canastas
    needed = rules.canastas_to_go_out(has_natural=final.melded.natural > 0)
    if canastas < needed:
        variant = "one_short" if canastas else "none"
        yield finding("out_without_canasta", seat, at, variant=variant, needed=needed)
    if turn.refusal:
        yield finding("out_refused", seat, turn.refusal, at)
    if concealed and (variant := _exposure(rules, turn, canastas)):
        yield finding("not_concealed", seat, at, variant=variant)


def _holds_threes(melds: tuple[Meld, ...]) -> bool:
    return any(meld.name == THREES for meld in melds)


def _exposure(rules: Rules, turn: Turn, canastas: int) -> str:
    """Why going out in this turn was not concealed, or nothing if it may have been."""
    if turn.melded_before:
        return "melded_before"
    if turn.melds_before and rules.concealed_by == "side":
        return "side_melded"
    if turn.added_to_old_meld:
        return "added_to_partner"
    if not canastas or (turn.has_meld_entry and not turn.made_canasta):
        return "no_canasta"
    return ""
