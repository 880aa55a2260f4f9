"""One hand of Canasta: any turns that were recorded, then the result."""

from collections.abc import Mapping

from scorekeeper.rules.canasta.audit import judge_going_out, judge_melds, lone_seat
from scorekeeper.rules.canasta.display import replay_steps
from scorekeeper.rules.canasta.entries import Deal, Move, RedThree, Result
from scorekeeper.rules.canasta.options import Rules
from scorekeeper.rules.canasta.tally import (
    Moment,
    Opening,
    Played,
    Tally,
    count_melds,
    final_tallies,
)
from scorekeeper.rules.canasta.turns import Turn, Turns
from scorekeeper.rules.entries import Entry
from scorekeeper.rules.findings import Evidence
from scorekeeper.rules.hand import Hand, Step
from scorekeeper.rules.table import Table


class CanastaHand(Hand[Played]):
    def __init__(self, table: Table[Rules], deal: Deal) -> None:
        super().__init__()
        self.table = table
        self.dealer = deal.dealer
        self.turns = Turns(table, deal, self.find)
        self.result: Result | None = None
        # Per side, once the result is in.
        self.tallies: tuple[Tally, ...] = ()
        self.openings: tuple[Opening | None, ...] = ()

    def enter(self, entry: Entry) -> None:
        if isinstance(entry, Move):
            self.turns.move(entry, self.step)
        elif isinstance(entry, RedThree):
            self.turns.lay_red_three(entry, self.step)
        elif isinstance(entry, Result):
            self._close(entry)

    def summary(self) -> Played:
        if self.result is None:
            openings = tuple(map(self._opening_so_far, self.turns.opening_turns))
            return Played(self.dealer, self._recorded(), openings, None, False, self._moment())
        result = self.result
        return Played(self.dealer, self.tallies, self.openings, result.out, result.concealed, None)

    def steps(self) -> Mapping[int, Step]:
        return replay_steps(self.turns.trail, self.table.seats, self.table.rules)

    def _recorded(self) -> tuple[Tally, ...]:
        return tuple(
            Tally(count_melds(tableau.melds, self.table.rules), tuple(tableau.melds), red_threes)
            for tableau, red_threes in zip(self.turns.tableaus, self.turns.red_threes, strict=True)
        )

    def _close(self, result: Result) -> None:
        table, turns, here = self.table, self.turns, Evidence(self.step)
        recorded = self._recorded()
        self.tallies = final_tallies(result, recorded, table.rules)
        self.openings = tuple(
            self._final_opening(result, side, recorded[side]) for side in range(len(recorded))
        )
        if turns.turn and turns.turn.seat != result.out:
            turns.pass_on()
        for side, tally in enumerate(self.tallies):
            self.findings += judge_melds(table, result, side, tally, recorded[side], here)
        if result.out is not None:
            turn = turns.turn or turns.new_turn(result.out)
            tally = self.tallies[table.side_of(result.out)]
            self.findings += judge_going_out(
                table.rules, turn, tally, here, concealed=result.concealed
            )
        self.result = result
        self.closed = True

    def _opening_so_far(self, turn: Turn | None) -> Opening | None:
        if turn is None:
            return None
        if turn is not self.turns.turn:
            binding = True
        elif turn.discarded:
            binding = not turn.may_end_concealed(self.table.rules.cards_dealt(self.table.seats))
        else:
            binding = turn.has_meld_entry and not turn.made_canasta
        return Opening(turn.seat, turn.opening_points, turn.melding, binding)

    def _final_opening(self, result: Result, side: int, recorded: Tally) -> Opening | None:
        turn, melded = self.turns.opening_turns[side], self.tallies[side].melded.points
        if turn is None:
            if not melded:
                return None
            excused = result.concealed and result.out in self.table.sides[side]
            seat, evidence = lone_seat(self.table, side), (Evidence(self.step),)
            return Opening(seat, melded, evidence, not excused, whole_hand=True)
        points, excused = turn.opening_points, False
        if turn is self.turns.turn:
            from_stock = turn.made_canasta and not turn.took_pile
            excused = from_stock and result.concealed and result.out == turn.seat
            if not turn.has_meld_entry and not turn.discarded:
                # The record stops at taking the pile, so the rest may have been laid in that turn.
                points += melded - recorded.melded.points
        return Opening(turn.seat, points, turn.melding, not excused)

    def _moment(self) -> Moment | None:
        turns = self.turns
        if turns.pile is None:
            return None
        drew = turns.turn is not None and turns.turn.drew and not turns.turn.discarded
        return Moment(turns.due, drew, turns.pile.state())
