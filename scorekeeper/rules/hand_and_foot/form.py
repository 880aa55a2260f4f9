"""A counter for all that scores at this table: the four commonest in sight, the rest under More."""

from scorekeeper.rules.facts import Fact, say, when
from scorekeeper.rules.final_count.cards import addends
from scorekeeper.rules.final_count.form import count_form, counter, member, side_out, who_out
from scorekeeper.rules.form import Form, Group, Items, Note, Number
from scorekeeper.rules.hand_and_foot.entries import LEFT
from scorekeeper.rules.hand_and_foot.options import CLEAN_BOOK, Rules
from scorekeeper.rules.table import Table


def form(table: Table[Rules]) -> Form:
    rules = table.rules
    wild = ["wild"] * bool(rules.wild_to_go_out)
    commonest = ["clean", "dirty", *wild, "red_threes", "black_threes_left"]
    fields = dict.fromkeys([*commonest, *rules.worth])
    # Sevens that earn nothing more are counted as any clean book.
    plain_sevens = rules.sevens_book == CLEAN_BOOK
    scoring = [f for f in fields if (not plain_sevens if f == "sevens" else rules.worth[f])]
    usual = scoring[:4]
    rare = [field for field in fields if field not in usual]

    def page(side: int) -> tuple[Items, Items]:
        cards = member(side, "hand_cards")

        def offered(field: str) -> Fact:
            """What does not score here is shown only if a reopened hand has some."""
            asked = member(side, field).typed | (field in scoring)
            return when(asked & ~cards.typed if field in LEFT else asked, counter(side, field))

        adder = addends(rules.card_points)
        sums = [
            Number(at=member(side, "melded_points"), label=say("melded_points"), adder=adder),
            Number(
                at=member(side, "hand_points"),
                label=say("hand_points"),
                adder=adder,
                required=~cards.typed,
                unstated=cards.typed.given,
                # One who plays alone and went out has nothing to count.
                default=(side_out(table).equals(side) & (len(table.sides[side]) == 1)).then(0),
                clears=[cards],
            ),
        ]
        named = when(cards.typed, Note(label=say("hand_points"), cards=cards.typed))
        shown, more = (Group(items=[*map(offered, some)], look="paired") for some in (usual, rare))
        return [shown, named, Group(items=sums)], [more]

    pages = [page(side) for side in range(len(table.sides))]
    ending, hands = [who_out(table)], len(rules.openings)
    return count_form(table, ending, pages, rare, most_hands=hands, offers_more=scoring != usual)
