"""Melds as they are laid, and then the count; or every card."""

from scorekeeper.rules.cards import SUITS, rank_of
from scorekeeper.rules.facts import (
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
    Group,
    Key,
    Note,
    Number,
    Screen,
    Widget,
    go,
    numbers,
    seat_options,
    switch,
)
from scorekeeper.rules.pinochle.cards import ALL_CARD_POINTS, HAND_SIZE, PACKS, dix_of, stock_tricks
from scorekeeper.rules.pinochle.melds import CLASSES, MeldName, cards_by_name, points_for
from scorekeeper.rules.pinochle.options import Rules
from scorekeeper.rules.table import Table

_SEATS = (0, 1)
_NAMES = [name(seat) for seat in _SEATS]
_BY_CARDS = noted("cards").typed
_TURNED = at("deal", "turned")
# The melds that must be of trumps.
_OF_TRUMPS = ("run", "royal_marriage", "dix")


def form(table: Table[Rules]) -> Form:
    rules, pack = table.rules, PACKS[table.rules.pack]
    tricks, dixes = stock_tricks(pack) + HAND_SIZE, [dix_of(suit, pack) for suit in SUITS]
    dix_turned = total(each(dixes, _TURNED.value.equals(ITEM)))
    endings = [
        when(rules.target > 0, go("claim", say("declare_out"))),
        go("count", say("count"), look=(~count("trick")).then("primary")),
    ]
    # Tricks need the turned card, which is part of the deal.
    ways = [when(~count("trick") & (~count("deal") | _TURNED.value), switch("cards", BY_CARD))]
    following = count("trick") | (_BY_CARDS & saved("deal")["turned"])

    turned = Screen(
        name="turned",
        due=_BY_CARDS & ~count("deal"),
        ends="live",
        tools=ways,
        items=[Cards(at=_TURNED, label=say("turned"), pack=tuple(pack.copies), single=True)],
    )
    led = at("trick", "leader")
    leader = led.typed.otherwise(KNOWN["hand"]["leader"])
    trick = Screen(
        name="trick",
        due=following,
        ends="live",
        title=say("trick", number=count("trick") + 1, all=tricks),
        tools=[
            Choice(
                at=led,
                label=say("who_leads"),
                options=seat_options(_SEATS),
                required=False,
                look="menu",
            ),
            *ways,
        ],
        items=[
            Cards(
                at=at("trick", "cards"),
                pack=pack.cards,
                gone=cards_in("trick"),
                least=2,
                most=2,
                slots=look_up([_NAMES, _NAMES[::-1]], leader),
            )
        ],
        exits=[go("melds", say("meld")), *endings],
    )
    # An exchange changes no score, so it is asked about only where cards are followed.
    may_exchange = (
        saved("deal")["turned"]
        & ~dix_turned
        & ~count("meld", exchange=True)
        & ~KNOWN["hand"]["can_exchange"].equals(False)
    )
    offers = [_offer(meld, place, rules, may_exchange) for place, meld in enumerate(CLASSES)]
    melds = Screen(
        name="melds",
        due=True,
        ends="live",
        title=following.then(say("meld")),
        back=following.then("trick"),
        tools=ways,
        items=[
            when(
                ~following,
                Cards(
                    at=_TURNED,
                    label=say("turned_dix"),
                    pack=dixes,
                    single=True,
                    required=False,
                    look="line",
                ),
            ),
            Widget(
                script="pinochle",
                part="melds",
                items=offers,
                data={
                    "melds": [_picture(meld, rules) for meld in CLASSES],
                    "offers": KNOWN["melds"],
                },
            ),
        ],
        exits=endings,
    )
    shown = {"type": "meld", "seat": noted("seat").typed, "name": "dix"}
    dix = Screen(
        name="dix",
        ends="live",
        title=say("dix"),
        back="melds",
        items=[
            Key(label=say("exchange"), records=shown | {"exchange": True}, look="primary large"),
            Key(label=say("show"), records=shown, look="large"),
        ],
    )
    risen = Number(
        at=at("carry_over", "target"), label=say("risen_target"), required=False, digits=5
    )
    may_rise = rules.target and rules.both_reach == "extend"
    return Form(
        screens=[
            turned,
            trick,
            melds,
            dix,
            *_endings(dix_turned, following.then("trick", "melds")),
        ],
        closing=("result", "declare_out"),
        played_out=count("trick").at_least(tricks),
        ways={"cards": count("trick") | (_TURNED.value & ~dix_turned)},
        carried_over=[Group(items=[risen])] if may_rise else [],
        dealt=Dealt(pack.cards, HAND_SIZE, turned=_TURNED),
    )


def _offer(meld: MeldName, place: int, rules: Rules, may_exchange: Fact) -> Group:
    """A meld, with a key for each player."""
    offer, keys = KNOWN["melds"][place], []
    for seat in _SEATS:
        entry = {"type": "meld", "seat": seat, "name": meld}
        timely = total(each(offer["seats"], ITEM.equals(seat)))
        keys.append(
            Key(
                label=name(seat),
                name=say("meld_by", meld=say(meld), name=name(seat)),
                records=(~may_exchange).then(entry) if meld == "dix" else entry,
                notes={"screen": "dix", "seat": seat},
                look=(KNOWN["hand"] & ~timely).then("untimely"),
            )
        )
    return Group(label=say(meld), items=keys)


def _picture(meld: MeldName, rules: Rules) -> dict[str, object]:
    """Its cards, with no suit where that depends on the trump."""
    cards = cards_by_name("S", PACKS[rules.pack])[meld][0]
    by_trump = meld in _OF_TRUMPS or meld == "marriage"
    faces = [rank_of(card) if by_trump else card for card in cards]
    points = points_for(meld, (), rules)
    return {"name": meld, "faces": faces, "trump": meld in _OF_TRUMPS, "points": points}


def _endings(dix_turned: Fact, back: Fact) -> list[Screen]:
    def melded(entry: str) -> Fact:
        label = dix_turned.then(say("meld_points_but_dix"), say("meld_points"))
        # Sums that a meld has since been put before stay in sight, so that they can be erased.
        asked = ~count("meld") | at(entry, "meld_points").typed.given
        return when(asked, numbers(label, entry, "meld_points", _NAMES))

    taken = [
        Number(at=at("result", "card_points", seat), label=name(seat), digits=3) for seat in _SEATS
    ]
    # Recorded tricks count themselves. Otherwise a blank is no 0: the game hangs on this number.
    so_far = [
        Number(
            at=at("declare_out", "card_points", seat),
            label=name(seat),
            digits=3,
            first=at("declare_out", "seat").typed.equals(seat),
            required=~count("trick") | at("declare_out", "card_points").typed,
            default=count("trick").then(KNOWN["hand"]["card_points"][seat]),
        )
        for seat in _SEATS
    ]
    return [
        Screen(
            name="count",
            title=say("count"),
            back=back,
            items=[
                Group(label=say("card_points"), items=taken, total=ALL_CARD_POINTS),
                melded("result"),
            ],
        ),
        Screen(
            name="claim",
            title=say("declare_out"),
            back=back,
            items=[
                Note(label=say("claim_help", target=TOLD["target"])),
                Choice(
                    at=at("declare_out", "seat"),
                    label=say("who_declares"),
                    options=seat_options(_SEATS),
                    look="even line",
                ),
                Group(label=say("cards_so_far"), items=so_far),
                melded("declare_out"),
            ],
        ),
    ]
