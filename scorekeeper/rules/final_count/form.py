"""Who went out, and then each side's count: counters, and two sums that the card keys add up."""

from collections.abc import Sequence
from typing import Any

from scorekeeper.rules.facts import At, Fact, at, look_up, name, noted, say, side_name, total, when
from scorekeeper.rules.form import (
    Choice,
    Counter,
    Form,
    Group,
    Items,
    Key,
    Option,
    Screen,
    Tabs,
    seat_options,
)
from scorekeeper.rules.hand_limit import hands_on_paper
from scorekeeper.rules.table import Table

OUT = at("result", "out")
NOBODY = say("nobody")
_TAB, _MORE = noted("tab"), noted("more")


def member(side: int, field: str) -> At:
    return at("result", "sides", side, field)


def counter(side: int, field: str, most: int | None = None) -> Counter:
    return Counter(at=member(side, field), label=say(field), required=False, most=most)


def counters(side: int, **most: int | None) -> Group:
    return Group(items=[counter(side, *each) for each in most.items()], look="paired")


def side_out(table: Table[Any]) -> Fact:
    return look_up([table.side_of(seat) for seat in range(table.seats)], OUT.typed)


def who_out(table: Table[Any], clears: Sequence[At] = (), **more: Any) -> Choice:
    options = [*seat_options(list(range(table.seats))), Option(None, NOBODY, look="wide")]
    return Choice(
        at=OUT,
        label=say("who_out"),
        options=options,
        look="players",
        clears=[*clears, _TAB, _MORE],
        **more,
    )


def count_form(
    table: Table[Any],
    ending: Items,
    pages: Sequence[tuple[Items, Items]],
    rare: Sequence[str],
    *,
    most_hands: int,
    offers_more: bool = True,
    title: Fact = NOBODY,
    first: Fact | None = None,
) -> Form:
    """Per side, `pages` has what most hands need, and what lies over that while More is pressed.

    `rare` names the fields of the latter. The key says how many of them the side has.
    `title` and `first`, the side to count first, are for a hand in which nobody went out.
    """
    first = side_out(table).otherwise(first).otherwise(0)
    shown = _TAB.typed.otherwise(first)
    is_open = _MORE.typed.equals(shown)
    given = total(*(~~at("result", "sides", shown, field).typed for field in rare))
    more = Key(
        label=given.then(say("more_given", count=given), say("more")),
        notes={"more": is_open.then(None, shown)},
        pressed=is_open,
    )
    tabs = [
        Group(
            label=side_name(side),
            items=[Group(items=over, look=is_open.then("over", "away")), *usual],
        )
        for side, (usual, over) in enumerate(pages)
    ]
    count = Screen(
        name="count",
        due=OUT.answered | at("result", "sides").answered,
        title=OUT.typed.given.then(say("out", name=name(OUT.typed)), title),
        back="ending",
        tools=[when(given | is_open | offers_more, more)],
        items=[Tabs(label=say("whose"), items=tabs, first=first)],
    )
    return Form(
        screens=[count, Screen(name="ending", due=True, ends="passing", items=ending)],
        carried_over=hands_on_paper(most_hands),
    )
