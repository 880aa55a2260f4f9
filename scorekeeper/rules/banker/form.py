"""The stakes, as they were last time until one is tapped, and then where the match fell."""

from scorekeeper.rules.banker.entries import CALLS
from scorekeeper.rules.banker.hand import PACK
from scorekeeper.rules.banker.options import Rules
from scorekeeper.rules.cards import JOKER, rank_of
from scorekeeper.rules.facts import (
    DEALER,
    ITEM,
    at,
    each,
    look_up,
    name,
    noted,
    rank_name,
    say,
    when,
)
from scorekeeper.rules.form import (
    BY_CARD,
    Cards,
    Choice,
    Form,
    Group,
    Keys,
    Number,
    Option,
    Screen,
    Widget,
    switch,
)
from scorekeeper.rules.table import Table


def form(table: Table[Rules]) -> Form:
    punters = look_up([table.round_from(banker)[1:] for banker in range(table.seats)], DEALER)
    stake = Number(
        at=at("bid", "points", seat=ITEM),
        label=name(ITEM),
        prompt=say("stake_of", name=name(ITEM)),
        keys=Keys(0, min(table.rules.max_stake, 10), other=True, zero=say("out")),
        digits=6,
        zero_is_absent=True,
    )
    stakes = Widget(script="banker", part="stakes", items=[each(punters, stake)])

    match, cards, by_card = at("result", "match"), at("result", "cards"), noted("byCard").typed
    calls = [say("match_at", place=n, call=rank_name(call)) for n, call in enumerate(CALLS, 1)]
    options = [
        Option(n, "★" if call == JOKER else rank_name(call), name=calls[n - 1])
        for n, call in enumerate(CALLS, 1)
    ]
    options.append(Option(None, say("no_match"), look="danger small"))
    matching = [[card for card in PACK.copies if rank_of(card) == call] for call in CALLS]
    turned = Widget(
        script="banker",
        part="turned",
        items=[Cards(at=cards, label=calls[0], pack=PACK.cards, least=len(CALLS))],
        data={"calls": calls, "matching": matching, "match": match, "miss": say("no_match")},
    )
    which = Choice(at=match, label=say("where"), options=options, look="pad", clears=[cards])
    screen = Screen(
        name="stakes",
        due=True,
        save=say("save_stakes"),
        tools=[switch("byCard", BY_CARD)],
        items=[Group(label=say("stakes"), items=[stakes])],
        pad=[when(by_card, turned), when(~by_card, which)],
    )
    return Form(
        screens=[screen], deal_passes=~match.value.given, ways={"byCard": cards.value.given}
    )
