"""Scoring Hand and Foot: a fixed number of hands, with an opening that rises in each."""

from collections.abc import Hashable, Iterator, Sequence

from scorekeeper.rules import entries as common
from scorekeeper.rules.cards import RANKS, Pack
from scorekeeper.rules.final_count.kind import Counted, CountedKind, check_supply, multiples
from scorekeeper.rules.form import Form
from scorekeeper.rules.hand_and_foot.entries import LEFT, PACK_SIZE, Result, SideResult
from scorekeeper.rules.hand_and_foot.form import form
from scorekeeper.rules.hand_and_foot.options import Rules
from scorekeeper.rules.hand_limit import CarryOver, Limits
from scorekeeper.rules.help import Topic, card_values, item, topic
from scorekeeper.rules.messages import Message, message
from scorekeeper.rules.refusals import Impossible
from scorekeeper.rules.scores import Line, Standing, line
from scorekeeper.rules.table import Sides, Table, in_teams, team_counts


class HandAndFoot(CountedKind[Rules, SideResult]):
    name = "hand_and_foot"
    emblem = ("JK", "3D")
    seats = range(2, 9)
    fixed_sides = True
    house_rules = Rules
    presets = {
        "classic": {},
        "five_books": {"clean_to_go_out": 2, "dirty_to_go_out": 2, "wild_to_go_out": 1},
        "penalty_threes": {"red_three_laid": 0, "red_three_left": 500, "wild_book": 0},
    }
    entries = (Result, CarryOver)
    pens = {
        "clean_book": "red_card",
        "dirty_book": "split_card",
        "wild_book": "round_card",
    }
    statistics = (*pens, "went_out")

    def early_options(self, seats: int, rules: Rules) -> Sequence[str]:
        teams = ["teams"] if len(team_counts(seats)) > 1 else []
        books = [f"{book}_to_go_out" for book in rules.books_to_go_out]
        return (*teams, *books, "red_three_laid", "red_three_left")

    def sides(self, seats: int, rules: Rules) -> Sides:
        return in_teams(seats, rules.teams)

    def side_counts(self, seats: int) -> set[int]:
        return team_counts(seats)

    def rules_of_play(self, rules: Rules) -> Hashable:
        return rules.teams, rules.packs

    def form(self, table: Table[Rules]) -> Form:
        return form(table)

    def help(self, table: Table[Rules]) -> Iterator[Topic]:
        rules = table.rules
        yield topic("card_values", *card_values(rules.card_points))
        yield topic(
            "scoring",
            *(item(code, each) for code, each in rules.worth.items() if each),
            item("option.going_out.label", rules.going_out),
        )
        openings = enumerate(rules.openings, start=1)
        yield topic("opening", *(item("in_hand", least, number=n) for n, least in openings))

    def minimums(self, rules: Rules, standing: Standing[int]) -> list[int]:
        # A correction can leave rows after the last hand.
        hand = min(standing.counters, len(rules.openings) - 1)
        return [rules.openings[hand]] * len(standing.totals)

    def limits(self, rules: Rules) -> Limits:
        return Limits(len(rules.openings))

    def carry_over(self, table: Table[Rules], entry: common.CarryOver) -> int:
        played, limit = super().carry_over(table, entry), len(table.rules.openings)
        if played >= limit:
            raise Impossible("no_hand_left", limit=limit).at("hands_played")
        return played

    def check(self, table: Table[Rules], hand: Counted[SideResult]) -> None:
        packs, sides = table.rules.packs or table.seats + 1, hand.sides
        counts = [each.counted(table.rules) for each in sides]
        check_supply(
            red_threes=(sum(each.red_threes + each.red_threes_left for each in counts), 2 * packs),
            black_threes=(sum(each.black_threes_left for each in counts), 2 * packs),
            books=(sum(each.books for each in sides), packs * PACK_SIZE // 7),
        )
        if cards := [card for each in sides for card in each.hand_cards or ()]:
            Pack(RANKS, copies=packs, jokers=2 * packs).check(cards)
        for side, (seats, count) in enumerate(zip(table.sides, sides, strict=True)):
            least = 35 * (count.books - count.wild) + 140 * count.wild
            count.check_least(side, "melded_points", least)
            left = [name for name in ("hand_cards", *LEFT) if getattr(count, name)]
            if seats == (hand.out,) and left:
                raise Impossible("out_with_cards", seat=hand.out).at("sides", side, left[0])
            if count.exact_cuts > len(seats):
                raise Impossible("too_many_cuts", side=side).at("sides", side, "exact_cuts")

    def lines(self, rules: Rules, side: int, count: SideResult, out: int | None) -> Iterator[Line]:
        count = count.counted(rules)
        counts = {code: (getattr(count, code), each) for code, each in rules.worth.items()}
        yield from multiples(side, **counts)
        if out is not None and rules.going_out:
            yield line(side, "going_out", rules.going_out, seat=out)
        yield from count.card_lines(side)

    def feats(self, rules: Rules, count: SideResult) -> dict[str, int]:
        return {
            "clean_book": count.clean + count.sevens,
            "dirty_book": count.dirty,
            "wild_book": count.wild if rules.wild_book else 0,
        }

    def faults(
        self, rules: Rules, count: SideResult, minimum: int, went_out: bool
    ) -> Iterator[Message]:
        if 0 < count.melded_points < minimum:
            yield message("opening_too_low", points=count.melded_points, minimum=minimum)
        made, needed = self.feats(rules, count), rules.books_to_go_out.items()
        short = [message(book, value=n) for book, n in needed if made[f"{book}_book"] < n]
        if went_out and short:
            yield message("out_without_books", needed=short)
        for field in ("wild", "red_threes", "exact_cuts"):
            if getattr(count, field) and not rules.worth[field]:
                yield message("rule_not_in_use", variant=field, field=field)
