"""The form kit. A kind describes its entry form with these, and one script draws them all.

What is typed is a list of partial entries, and each control says where in them its answer goes.
Starting, reopening, summarising and undoing therefore need nothing from a kind. Wherever a type
says `Value`, a `Fact` may stand.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct

from scorekeeper.rules.facts import (
    ITEM,
    At,
    Fact,
    at,
    each,
    look_up,
    name,
    noted,
    say,
    side_name,
    total,
)
from scorekeeper.rules.table import Table

Value = object
# Items, or options, and facts that stand for some.
Items = Sequence[Struct]


class Item(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="is", tag=str.lower):
    label: Value = None
    # A class of the kit's stylesheet.
    look: Value = None


class Control(Item, frozen=True, kw_only=True):
    """A question. Left blank, a `required` one takes its `default`, or else holds up Save.

    An optional one only shows its default. Any answer empties the places in `clears`.
    """

    at: At
    required: Value = True
    default: Value = None
    clears: Sequence[At] = ()
    # Whether a reopened entry holds only its type's default here, which nobody stated.
    unstated: Value = False


class Option(Struct, frozen=True, omit_defaults=True):
    value: Value
    label: Value = None
    # Drawn as this suit's sign.
    suit: str | None = None
    # For a screen reader, where the label is not plain words.
    name: Value = None
    look: str | None = None
    # For an option that belongs to another entry than its choice.
    at: At | None = None


class Choice(Control, frozen=True, kw_only=True):
    """With the look "menu", it is one button that opens its options."""

    options: Items


class Keys(Struct, frozen=True, omit_defaults=True):
    """Likely numbers, as one tap each. With `other`, the keypad takes the rest."""

    first: Value
    last: Value
    step: Value = 1
    most: int | None = None
    other: bool = False
    zero: Value = None
    # A number that the rules forbid. It can still be recorded, and is then a finding.
    forbidden: Value = None


class Addend(Struct, frozen=True):
    """A key that adds the worth of one card of these ranks."""

    points: int
    ranks: Sequence[str]


class Number(Control, frozen=True, kw_only=True):
    digits: int = 4
    minus: bool = False
    keys: Keys | None = None
    adder: Sequence[Addend] = ()
    # Above the keys: what is asked, and a remark on it.
    prompt: Value = None
    remark: Value = None
    # Whether 0 is recorded by having no entry at all.
    zero_is_absent: bool = False
    # Whether it takes the keys before the other blanks do.
    first: Value = False


class Counter(Control, frozen=True, kw_only=True):
    most: int | None = None


class Cards(Control, frozen=True, kw_only=True):
    """From `least` to `most` cards, as a list; or with `single`, one card."""

    pack: Sequence[str] = ()
    gone: Value = ()
    least: Value = 1
    most: Value = None
    single: bool = False
    # A name for each card's place.
    slots: Value = None
    # Whether they stand in one line, where there are too many for a place each.
    in_line: bool = False


class Key(Item, frozen=True, kw_only=True):
    """A button that saves the entry `records`, or changes `notes`.

    The notes of a key with `prefer` are also kept, for this phone's later hands.
    """

    records: Value = None
    notes: Mapping[str, Value] = {}
    prefer: bool = False
    clears: Sequence[At] = ()
    pressed: Value = None
    disabled: Value = False
    suit: str | None = None
    icon: str | None = None
    name: Value = None


class Note(Item, frozen=True, kw_only=True):
    """Words, and perhaps cards, that ask nothing."""

    cards: Value = None
    badge: Value = None


class Group(Item, frozen=True, kw_only=True):
    """Items that stand together. Of numbers with a `total`, the last need not be typed."""

    items: Items
    total: Value = None


class Grid(Item, frozen=True, kw_only=True):
    """Groups of numbers as the lines of a table, with a column for each seat."""

    items: Items


class Tabs(Item, frozen=True, kw_only=True):
    """Groups that are shown one at a time, from the one at the place `first`."""

    items: Items
    first: Value = 0


class Widget(Item, frozen=True, kw_only=True):
    """Items that one game handles in its own way: `part` of `hand/widgets/<script>.js`."""

    script: str
    part: str
    items: Items = ()
    data: Mapping[str, Value] = {}


class Screen(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The first that is `due` is shown, unless a key has led to another.

    It ends by Save; or, if "live", an entry is saved by the tap that completes it; or, if
    "passing", it gives way once it is answered.
    """

    name: str
    items: Items
    due: Value = False
    ends: Literal["save", "live", "passing"] = "save"
    # What the button says for part of a hand. A live screen has the button only with this.
    save: Value = None
    # Whether the tap that answers its last question stands for Save.
    saves_itself: Value = False
    # The top line: what is settled so far, the screen that changes it, and small keys.
    title: Value = None
    back: Value = None
    tools: Items = ()
    # What stands in the place of the number keys while no number is asked.
    pad: Items = ()
    # What stands in the place of Save, on a screen that has none.
    exits: Items = ()


class Dealt(Struct, frozen=True):
    """What a deal's `hands` hold, for a table that records them."""

    pack: Sequence[str]
    size: Value
    # The seats that get cards, if not all do.
    seats: Value = None
    # How many cards the deal's `talon` holds, if it has one.
    talon: int = 0
    # A card of the deal that is in no hand.
    turned: At | None = None


class Form(Struct, frozen=True, kw_only=True):
    screens: Sequence[Screen]
    # The entries that close a hand, and any other way in which one is over.
    closing: Sequence[str] = ("result",)
    played_out: Value = False
    # Entries of which one is made instead of the other. A correction may exchange them.
    alternatives: Sequence[str] = ()
    # Of a closed hand: whether the deal passes to the left.
    deal_passes: Value = True
    # What a deal states unless something else is typed.
    deal: Mapping[str, Value] = {}
    # The ways of scoring, each with whether a recorded hand was scored in it.
    ways: Mapping[str, Value] = {}
    redeal_reasons: Sequence[str] = ()
    # What a game taken over from paper has besides its totals.
    carried_over: Sequence[Group] = ()
    dealt: Dealt | None = None


NO_FORM = Form(
    screens=[Screen(name="none", due=True, ends="passing", items=[Note(label=say("none"))])]
)
BY_CARD = say("by_card")
_TOTAL = say("total")


def seat_options(seats: Value) -> list[Fact]:
    return [each(seats, Option(ITEM, name(ITEM)))]


def toggle(place: At, label: Value) -> Choice:
    return Choice(at=place, options=[Option(True, label)], required=False, look="toggle")


def go(screen: Value, label: Value, **more: Any) -> Key:
    return Key(label=label, notes={"screen": screen}, **more)


def switch(way: str, label: Value, **more: Any) -> Key:
    """Turns a way of scoring on and off, and returns to the screen that is then due."""
    on = noted(way).typed
    return Key(label=label, notes={way: ~on, "screen": None}, pressed=~~on, prefer=True, **more)


def numbers(label: Value, entry: str, member: str, names: Sequence[Value], **more: Any) -> Group:
    """A list with a number for each of the names. Once one is typed, a blank is 0."""
    begun = at(entry, member).answered
    asked: dict[str, Any] = {"required": begun, "default": 0} | more
    cells = [Number(at=at(entry, member, n), label=who, **asked) for n, who in enumerate(names)]
    return Group(label=label, items=cells)


def row_screens(table: Table[Any], form: Form, fines: Mapping[str, int]) -> list[Screen]:
    """What every game asks for outside its hands' own screens, by the type of the entry."""
    seats = seat_options(list(range(table.seats)))
    sides = [side_name(side) for side in range(len(table.sides))]

    def points(entry: str, member: str, label: Value = _TOTAL) -> Group:
        return numbers(label, entry, member, sides, required=True, minus=True, digits=6)

    offences = [
        Option(code, say("fine_of", offence=say(f"word.{code}"), points=cost))
        for code, cost in fines.items()
    ]
    reasons = [Option(reason, say(reason)) for reason in form.redeal_reasons]
    reasoned = [
        Choice(at=at("redeal", "reason"), label=say("why"), options=reasons, required=False),
        Choice(at=at("redeal", "seat"), label=say("who"), options=seats, required=False),
    ]
    carried: Items = [points("carry_over", "totals"), *form.carried_over]
    # One more question stands under the totals, where it cannot be overlooked.
    if len(form.carried_over) > 1:
        carried = [Tabs(label=say("carry_over"), items=carried)]
    items: dict[str, Items] = {
        "penalty": [
            Choice(at=at("penalty", "seat"), label=say("who"), options=seats),
            Choice(at=at("penalty", "offence"), label=say("why"), options=offences, look="small"),
        ],
        "ruling": [Note(label=say("ruling_help")), points("ruling", "adjust", None)],
        "final": [points("final", "totals")],
        "carry_over": [Note(label=say("carry_over_help")), *carried],
        "redeal": [Note(label=say("redeal_help")), *(reasoned if reasons else ())],
    }
    if form.dealt:
        items["dealt"] = _hands_as_dealt(table, form.dealt)
    return [Screen(name=entry, title=say(entry), items=asked) for entry, asked in items.items()]


def _hands_as_dealt(table: Table[Any], dealt: Dealt) -> Items:
    """A tab for each hand. A card that is in one cannot be put in another."""
    seats = list(range(table.seats))
    talon = at("deal", "talon")

    def pile(label: Value, place: At, size: Value, others: Value, *aside: Fact) -> Group:
        gone = [each(others, each(at("deal", "hands", ITEM).typed, ITEM)), *aside]
        laid = Cards(
            at=place,
            label=say("cards_of", count=total(each(place.typed, 1)), size=size),
            pack=dealt.pack,
            gone=gone,
            least=size,
            most=size,
            in_line=True,
        )
        return Group(label=label, items=[laid])

    others = look_up([[other for other in seats if other != seat] for seat in seats], ITEM)
    aside = [each(talon.typed, ITEM), *([dealt.turned.typed] if dealt.turned else ())]
    hand = pile(name(ITEM), at("deal", "hands", ITEM), dealt.size, others, *aside)
    piles: list[Group | Fact] = [each(seats if dealt.seats is None else dealt.seats, hand)]
    if dealt.talon:
        piles.append(pile(say("talon"), talon, dealt.talon, seats))
    return [Note(label=say("dealt_help")), Tabs(label=say("dealt"), items=piles)]
