"""The bids and the tricks taken, one tap a number; or every trick, by its cards or its winner."""

from collections.abc import Mapping, Sequence
from typing import Any

from scorekeeper.rules.cards import SUITS
from scorekeeper.rules.facts import (
    AHEAD,
    DEALER,
    ITEM,
    KNOWN,
    TOLD,
    Fact,
    at,
    cards_in,
    count,
    each,
    look_up,
    name,
    noted,
    saved,
    say,
    total,
    when,
)
from scorekeeper.rules.form import (
    BY_CARD,
    Cards,
    Choice,
    Dealt,
    Form,
    Grid,
    Group,
    Keys,
    Note,
    Number,
    Option,
    Screen,
    Widget,
    seat_options,
    switch,
)
from scorekeeper.rules.hand_limit import hands_on_paper
from scorekeeper.rules.table import Table

_BY_CARD = noted("byCard").typed
_TRUMP = at("deal", "trump")
_BID = at("bid", "tricks", seat=ITEM)


def form(
    table: Table[Any],
    sizes: Sequence[int],
    leaders: Sequence[int],
    pack: Sequence[str],
    calls: Mapping[str, Any],
) -> Form:
    """`leaders` lead first under each dealer. `calls` is the kind's `CardPad`."""
    due = look_up(sizes, TOLD["place"] + AHEAD - 1)
    size = at("deal", "size").value.otherwise(due)
    rounds = [table.round_from(seat) for seat in range(table.seats)]
    bidders = look_up(rounds[1:] + rounds[:1], DEALER)
    sizing = [Option(cards, cards) for cards in range(1, len(pack) // table.seats + 1)]
    suits = [
        *(Option(suit, suit=suit) for suit in SUITS),
        Option("none", say("no_trump"), look="small"),
    ]
    dealing = Group(
        look="dealing",
        items=[
            Choice(
                at=at("deal", "size"), label=say("size"), options=sizing, default=due, look="menu"
            ),
            Choice(at=_TRUMP, label=say("trump"), options=suits, required=_BY_CARD, look="even"),
        ],
    )
    tally = Screen(
        name="tally",
        due=True,
        save=count("deal").then(
            say("save_bids"),
            total(each(bidders, _BID.typed.given)).then(say("save_bids"), say("save_deal")),
        ),
        saves_itself=_BY_CARD,
        tools=[switch("byCard", BY_CARD)],
        items=[dealing, _tally(bidders, size)],
    )
    leader = saved("trick").given.then(
        saved("trick")["winner"].otherwise(KNOWN["leader"]), look_up(leaders, DEALER)
    )
    trick = Screen(
        name="trick",
        due=_BY_CARD & count("bid").at_least(table.seats),
        ends="live",
        title=say("trick_of", number=count("trick") + 1, size=size),
        items=_trick(table, leader, pack, calls),
        exits=[
            Choice(
                at=at("trick", "leader"),
                label=say("who_led"),
                options=seat_options(rounds[0]),
                required=False,
                clears=[at("trick", "winner")],
                look="menu",
            ),
            switch("byCard", BY_CARD),
        ],
    )
    over = Screen(
        name="over", due=~size.given, ends="passing", items=[Note(label=say("all_dealt"))]
    )
    return Form(
        screens=[over, trick, tally],
        played_out=count("trick").equals(saved("deal")["size"]),
        deal={"size": due},
        ways={"byCard": count("trick") & ~count("result")},
        carried_over=hands_on_paper(len(sizes)),
        dealt=Dealt(pack, size),
    )


def _tally(bidders: Fact, size: Fact) -> Grid:
    claimed = total(each(bidders, _BID.value))
    others = claimed - _BID.value.otherwise(0)
    is_last = ITEM.equals(DEALER) & (
        total(each(bidders, ~_BID.value.given)) - ~_BID.value.given
    ).equals(0)
    remark = say("bid_sum", sum=claimed, size=size)
    forbidden = (is_last & size.at_least(others)).then(size - others)
    bid = Number(
        at=_BID,
        label=name(ITEM),
        prompt=say("bids_of", name=name(ITEM)),
        remark=forbidden.given.then(
            forbidden.then(say("not_this", bid=forbidden), say("no_pass")), remark
        ),
        keys=Keys(0, size, zero=say("pass"), forbidden=forbidden),
    )
    took = Number(
        at=at("result", "tricks", ITEM),
        label=name(ITEM),
        prompt=say("took_of", name=name(ITEM)),
        remark=remark,
        keys=Keys(0, size),
    )
    return Grid(
        items=[
            Group(label=say("bids"), items=[each(bidders, bid)]),
            when(~_BY_CARD, Group(label=say("took"), items=[each(bidders, took)], total=size)),
        ]
    )


def _trick(
    table: Table[Any], leader: Fact, pack: Sequence[str], calls: Mapping[str, Any]
) -> list[Fact | Choice]:
    cards, winner, led = at("trick", "cards"), at("trick", "winner"), at("trick", "leader")
    rounds = [table.round_from(seat) for seat in range(table.seats)]
    laid = Cards(
        at=cards,
        pack=pack,
        gone=cards_in("trick"),
        least=table.seats,
        most=table.seats,
        slots=[each(look_up(rounds, led.typed.otherwise(leader)), name(ITEM))],
        required=~winner.typed.given,
        clears=[winner],
    )
    words = {
        word: say(word) for word in ("how", "demand", "suit", *calls["roles"], *calls["demands"])
    }
    has_trump = _TRUMP.value.given
    return [
        when(~has_trump, Note(label=say("trump_unknown"))),
        Choice(
            at=winner,
            label=has_trump.then(say("or_winner"), say("who_took")),
            options=seat_options(rounds[0]),
            required=~has_trump,
            clears=[cards, led, at("trick", "calls")],
            look="even",
        ),
        when(
            has_trump,
            Widget(script="joker", part="calls", items=[laid], data={**calls, "words": words}),
        ),
    ]
