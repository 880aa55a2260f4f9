"""A hand ends by going out or by a special hand. Aces, sevens and wild cards are under More."""

from collections.abc import Iterable

from scorekeeper.rules.american_canasta.options import Rules
from scorekeeper.rules.facts import Fact, noted, say, side_name, when
from scorekeeper.rules.final_count.cards import BUT_THREES, RANK_POINTS, addends
from scorekeeper.rules.final_count.form import NOBODY, OUT, count_form, counters, member, who_out
from scorekeeper.rules.form import Choice, Form, Group, Items, Number, Option
from scorekeeper.rules.table import Table

_SPECIALS = member(0, "special"), member(1, "special")


def form(table: Table[Rules]) -> Form:
    rules, special = table.rules, _SPECIALS[0].typed.otherwise(_SPECIALS[1].typed)
    title = NOBODY
    for hand in rules.special_points:
        title = special.equals(hand).then(say(f"word.{hand}"), title)
    ending = [
        who_out(table, _SPECIALS, required=~special),
        Group(label=say("special"), items=[_special(rules, 0), _special(rules, 1)], look="pairs"),
    ]
    return count_form(
        table,
        ending,
        [_page(rules, 0), _page(rules, 1)],
        ("aces", "sevens", "wild", "held_aces", "held_sevens"),
        most_hands=rules.max_hands,
        title=title,
        first=_SPECIALS[0].typed.then(1),
    )


def _special(rules: Rules, side: int) -> Choice:
    place = _SPECIALS[side]
    options: list[Fact] = [
        when(
            place.typed.equals(hand) | rules.plays(hand),
            Option(hand, say("special_for", hand=say(f"word.{hand}"), points=points), look="wide"),
        )
        for hand, points in rules.special_points.items()
    ]
    return Choice(
        at=place,
        label=side_name(side),
        options=options,
        required=False,
        look="menu",
        clears=[OUT, _SPECIALS[1 - side], noted("tab")],
    )


def _page(rules: Rules, side: int) -> tuple[Items, Items]:
    def meld(field: str, states: Iterable[str], look: str) -> Choice:
        options = [Option(state, say(f"{field}_{state}")) for state in states]
        return Choice(
            at=member(side, field), label=say(field), options=options, required=False, look=look
        )

    # A special hand is all that its side scores, so nothing more is asked of it.
    asked = ~_SPECIALS[side].typed
    sums = [
        Number(at=member(side, field), label=say(field), required=asked, adder=addends(worth))
        for field, worth in (("melded_points", BUT_THREES), ("hand_points", RANK_POINTS))
    ]
    rare = [
        meld("aces", ("canasta", "unfinished"), "bare even small"),
        meld("sevens", ("canasta", "unfinished"), "bare even small"),
        meld("wild", rules.wild_points, "small"),
        counters(side, held_aces=2, held_sevens=2),
    ]
    usual = counters(side, natural=None, mixed=None, red_threes=4, black_threes=4)
    return [usual, Group(items=sums)], rare
