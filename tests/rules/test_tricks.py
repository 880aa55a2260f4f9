import pytest

from scorekeeper.rules.cards import Pack
from scorekeeper.rules.findings import Evidence, added, finding
from scorekeeper.rules.holdings import Holdings
from scorekeeper.rules.tricks import Duties, Trick, breaches, legal_cards, winning_place

PACK = Pack("A 10 K Q J 9".split(), copies=2)


@pytest.mark.parametrize(
    ("cards", "trump", "place"),
    [
        ("KS 10S QS", None, 1),
        ("9S AH AD", None, 0),
        ("AS 9H AD", "H", 1),
        ("AS 9H JH", "H", 2),
        ("AS AS", "H", 0),
    ],
)
def test_the_highest_trump_wins_or_else_the_highest_of_the_suit_led(cards, trump, place):
    assert winning_place(cards.split(), trump, PACK) == place


@pytest.mark.parametrize(
    ("held", "played", "duties", "legal"),
    [
        ("AS 9S AH", "KS", Duties(True), "AS 9S"),
        ("AD 9H", "KS", Duties(True), "9H"),
        ("AD 9H", "KS", Duties(False), "AD 9H"),
        ("AS 9S", "KS", Duties(True, "always"), "AS"),
        ("AS 9S", "KS 9H", Duties(True, "always"), "AS 9S"),
        ("AD 9H", "KS", Duties(False, "always"), "9H"),
        ("AS 9S", "KS", Duties(True, "trump_lead"), "AS 9S"),
        ("AH 9H", "KH", Duties(True, "trump_lead"), "AH"),
        ("AS 9H", "", Duties(True, "always"), "AS 9H"),
    ],
)
def test_legal_cards_with_hearts_as_trump(held, played, duties, legal):
    assert legal_cards(held.split(), played.split(), "H", PACK, duties) == legal.split()


def test_a_card_played_later_proves_a_revoke_and_both_cards_are_named():
    holdings, first = Holdings(2), Trick(0, 1, (0, 1), ("AS", "9D"), "H", 0)
    holdings.play(1, "9D", 0, 1)
    assert list(breaches(first, holdings, PACK, Duties(True))) == []
    holdings.play(1, "9H", 1, 2)
    holdings.play(1, "JS", 2, 3)
    [found] = breaches(first, holdings, PACK, Duties(True))
    assert (found.code, found.seat) == ("revoke", 1)
    assert found.evidence == (Evidence(1, "9D"), Evidence(3, "JS"))


def test_a_shown_card_proves_nothing_after_a_trick_that_was_not_recorded():
    holdings = Holdings(1)
    holdings.show(0, ["AS", "AS", "9D"], 0)
    holdings.play_unseen(0)
    holdings.play(0, "9D", 1, 2)
    assert sorted(holdings.everyone_before(0)[0]) == ["9D", "AS", "AS"]
    assert holdings.everyone_before(1) == (("9D",),)


def test_only_the_finding_that_raises_a_count_is_new():
    old, new = finding("revoke", 1, trick=4), finding("revoke", 1, trick=2)
    assert list(added([old], [new, old])) == [new]
    assert list(added([old], [new])) == []
