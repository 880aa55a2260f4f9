import pytest

from tests.rules.canasta.driver import (
    ACES,
    KINGS,
    canasta,
    discard,
    draw,
    meld,
    red_three,
    side,
    take,
    turn,
)


@pytest.mark.parametrize(
    ("setting", "expected"),
    [
        ({}, {"cards_dealt": 11, "cards_drawn": 1, "most_red_threes": 4, "hand": None}),
        ({"players": 2}, {"cards_dealt": 15, "cards_drawn": 2, "may_ask_out": False}),
        ({"sequences": True}, {"cards_dealt": 15, "concealed_bonus": False}),
        ({"wild_canasta": True}, {"canasta_types": ["natural", "mixed", "wild"]}),
        ({"packs": 3}, {"most_red_threes": 6}),
        ({"totals": (-5, 1500)}, {"opening_minimums": [15, 90]}),
    ],
)
def test_the_form_is_told_what_the_house_rules_come_to(setting, expected):
    upcoming = canasta(**setting).next
    assert {name: upcoming[name] for name in expected} == expected


def test_the_adding_pad_knows_a_black_three_on_the_table_from_one_in_hand():
    upcoming = canasta(black_three_in_hand=100).next
    assert [upcoming["card_points"][rank] for rank in ("JK", "A", "8", "3")] == [50, 20, 10, 5]
    assert upcoming["hand_card_points"] == upcoming["card_points"] | {"3": 100}


def test_an_open_hand_shows_the_turn_the_pile_and_the_melds():
    table = canasta().deal(red_three(1, "3H"), *turn(0, "3S", KINGS), upcards="9S")
    hand = table.next["hand"]
    assert (hand["turn"], hand["drew"]) == (1, False)
    assert hand["pile"] == {
        "top": "3S",
        "size": 2,
        "blocked": True,
        "frozen": False,
        "frozen_for": [False, True],
    }
    assert hand["sides"][0]["melds"] == [
        {"rank": "K", "suit": None, "cards": KINGS.split(), "points": 70, "canasta": "natural"}
    ]
    assert [each["red_threes"] for each in hand["sides"]] == [0, 1]
    table.record(draw(1))
    assert table.next["hand"]["drew"]


def test_a_replay_shows_the_cards_laid_and_those_known_to_be_held():
    table = canasta().deal(take(0, "KH KD"), meld(0, ACES), discard(0, "9S"), upcards="9S 5C KS")
    table.record(draw(1))
    steps = table.steps()
    assert [play.card for play in steps[1].plays] == ["KS", "KH", "KD"]
    assert sorted(steps[1].held[0]) == ["KD", "KH"]
    assert sorted(steps[2].held[0]) == ["5C", "9S", "AD", "AH", "AS"]
    assert steps[4].held == (("5C",), (), (), ())


def test_the_history_and_the_workings_tell_the_hand_in_words():
    counted = side(melded_points=130, mixed=1, red_threes=2, hand=45)
    table = canasta().play(side(KINGS, hand="JK 4C"), counted, out=2)
    row, english = table.game.rows[0], table.phrasebooks()[0]
    assert english.event(row.row.entries[1].sentence()) == (
        "Clara goes out. Anna + Clara: K♠ K♠ K♥ K♥ K♦ K♦ K♣; joker 4♣ in hand. "
        "Boris + Dmitri: 130 melded; 1 mixed canasta; 2 red threes; 45 in hand."
    )
    workings = table.kind.workings(table.game.table, row.before.standing, row.reading.summary)
    assert [english.working(each) for each in workings][1:4] == [
        "Anna + Clara: K♠ K♠ K♥ K♥ K♦ K♦ K♣ = 70, a natural canasta.",
        "Anna + Clara: in hand, joker 4♣ = 55.",
        "Anna + Clara: bonuses 600 + melded 70 − in hand 55 = 615.",
    ]
