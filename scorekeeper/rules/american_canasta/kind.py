"""Scoring Modern American Canasta, where the number of canastas decides what counts against."""

from bisect import bisect_right
from collections.abc import Hashable, Iterator, Sequence

from msgspec import structs

from scorekeeper.rules.american_canasta.entries import Result, SideResult, cards_in
from scorekeeper.rules.american_canasta.form import form
from scorekeeper.rules.american_canasta.options import Rules
from scorekeeper.rules.final_count.cards import RANK_POINTS
from scorekeeper.rules.final_count.kind import Counted, CountedKind, check_supply, multiples
from scorekeeper.rules.form import Form
from scorekeeper.rules.hand_limit import CarryOver, Limits
from scorekeeper.rules.help import Topic, card_values, item, openings, topic
from scorekeeper.rules.messages import Message, message
from scorekeeper.rules.refusals import Impossible
from scorekeeper.rules.scores import Line, Score, Standing, line
from scorekeeper.rules.table import PARTNERSHIPS, Sides, Table

MINIMUMS, MINIMUM_RISES_AT = (125, 155, 180), (3000, 5000)
NATURAL, MIXED, GOING_OUT = 500, 300, 100
# By the number of threes of one colour.
THREES = (0, 100, 300, 500, 1000)
ACES_OR_SEVENS = {"canasta": 2500, "unfinished": -2500}
HELD_SET = -1500


class AmericanCanasta(CountedKind[Rules, SideResult]):
    name = "american_canasta"
    emblem = ("7H", "AS")
    seats = (4,)
    house_rules = Rules
    presets = {
        "league": {},
        "traditional": {
            "special_hands": "basic",
            "garbage": 2000,
            "unfinished_jokers": 2500,
            "out_unfinished": True,
        },
    }
    entries = (Result, CarryOver)
    pens = {
        "natural_canasta": "red_card",
        "mixed_canasta": "split_card",
        "aces_canasta": "open_card",
        "sevens_canasta": "open_card",
        "wild_canasta": "round_card",
    }
    statistics = (*pens, "special_hand", "went_out")

    def early_options(self, seats: int, rules: Rules) -> Sequence[str]:
        return ("target", "special_hands")

    def sides(self, seats: int, rules: Rules) -> Sides:
        return PARTNERSHIPS

    def rules_of_play(self, rules: Rules) -> Hashable:
        return None

    def form(self, table: Table[Rules]) -> Form:
        return form(table)

    def help(self, table: Table[Rules]) -> Iterator[Topic]:
        rules, melds = table.rules, ACES_OR_SEVENS.items()
        yield topic("card_values", *card_values(RANK_POINTS))
        yield topic(
            "scoring",
            item("mark.natural_canasta", NATURAL),
            item("mark.mixed_canasta", MIXED),
            *(item(f"line.{rank}_{meld}", n) for rank in ("aces", "sevens") for meld, n in melds),
            *(item(f"line.wild_{meld}", n) for meld, n in rules.wild_points.items()),
            item("held_set", HELD_SET),
            item("going_out", GOING_OUT),
            item("no_canasta"),
        )
        threes = (item("of_a_colour", THREES[count], count=count) for count in range(1, 5))
        yield topic("threes", item("threes_count"), *threes)
        hands = rules.special_points.items()
        yield topic("special_hands", *(item(hand, n) for hand, n in hands if rules.plays(hand)))
        yield openings(MINIMUMS, MINIMUM_RISES_AT)

    def minimums(self, rules: Rules, standing: Standing[int]) -> list[int]:
        return [MINIMUMS[bisect_right(MINIMUM_RISES_AT, total)] for total in standing.totals]

    def limits(self, rules: Rules) -> Limits:
        return Limits(rules.max_hands, rules.target)

    def check(self, table: Table[Rules], hand: Counted[SideResult]) -> None:
        both = hand.sides
        if sum(bool(each.special) for each in both) + (hand.out is not None) > 1:
            raise Impossible("two_endings")
        check_supply(
            red_threes=(sum(each.red_threes for each in both), 4),
            black_threes=(sum(each.black_threes for each in both), 4),
            canastas=(sum(each.natural + each.mixed for each in both), 10),
            jokers=(sum(4 for each in both if each.wild in ("jokers", "unfinished_jokers")), 4),
            aces=(sum(cards_in(each.aces) + 3 * each.held_aces for each in both), 8),
            sevens=(sum(cards_in(each.sevens) + 3 * each.held_sevens for each in both), 8),
            wilds=(sum(cards_in(each.wild) + each.mixed for each in both), 12),
        )
        for side, count in enumerate(both):
            least = 35 * count.canastas + 15 * len(count.unfinished)
            count.check_least(side, "melded_points", least)
            count.check_least(side, "hand_points", 60 * count.held_aces + 15 * count.held_sevens)

    def lines(self, rules: Rules, side: int, count: SideResult, out: int | None) -> Iterator[Line]:
        if special := count.special:
            yield line(side, "special_hand", rules.special_points[special], hand=special)
            return
        yield from multiples(side, natural=(count.natural, NATURAL), mixed=(count.mixed, MIXED))
        for rank, meld in (("aces", count.aces), ("sevens", count.sevens)):
            if meld:
                yield line(side, f"{rank}_{meld}", ACES_OR_SEVENS[meld])
        if count.wild:
            yield line(side, f"wild_{count.wild}", rules.wild_points[count.wild])
        sign, why = ((-1, "_against"), (0, "_ignored"), (1, ""))[min(count.canastas, 2)]
        for colour, laid in (("red", count.red_threes), ("black", count.black_threes)):
            if laid:
                yield line(side, f"{colour}_threes{why}", sign * THREES[laid], count=laid)
        yield from multiples(
            side, held_aces=(count.held_aces, HELD_SET), held_sevens=(count.held_sevens, HELD_SET)
        )
        if out is not None:
            yield line(side, "going_out", GOING_OUT, seat=out)
        yield from count.card_lines(side, against=not count.canastas)

    def feats(self, rules: Rules, count: SideResult) -> dict[str, int]:
        if count.special:
            return {"special_hand": 1}
        return {
            "natural_canasta": count.natural,
            "mixed_canasta": count.mixed,
            "aces_canasta": count.aces == "canasta",
            "sevens_canasta": count.sevens == "canasta",
            "wild_canasta": cards_in(count.wild) == 7,
        }

    def faults(
        self, rules: Rules, count: SideResult, minimum: int, went_out: bool
    ) -> Iterator[Message]:
        if count.special and count.melded_points:
            yield message("special_after_meld")
        if count.special and not rules.plays(count.special):
            yield message("rule_not_in_use", hand=count.special)
        # A whole canasta of natural or of wild cards opens with no minimum.
        excused = count.special or count.canastas > count.mixed
        if 0 < count.melded_points < minimum and not excused:
            yield message("opening_too_low", points=count.melded_points, minimum=minimum)
        if went_out and count.canastas < 2:
            yield message("out_without_canasta")
        if went_out and count.unfinished and not rules.out_unfinished:
            yield message("out_with_unfinished", field=count.unfinished[0])

    def score(
        self, table: Table[Rules], standing: Standing[int], summary: Counted[SideResult]
    ) -> Score[int]:
        score = super().score(table, standing, summary)
        for side, count in enumerate(summary.sides):
            if count.special == "dream":
                return structs.replace(score, winners=(side,), won_by=message("won_by_dream"))
        return score
