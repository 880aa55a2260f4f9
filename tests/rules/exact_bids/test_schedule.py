import pytest

from tests.rules.exact_bids.driver import joker, joker54
from tests.rules.table import event


def test_a_deal_of_the_wrong_size_takes_its_place_and_scores_by_its_own_size():
    table = joker()
    table.play(bids=(3, 0, 0, 1), tricks=(3, 0, 0, 0), size=3)
    assert (table.findings, table.lines(0)) == ([("wrong_size", 3)], [("all_tricks", 300)])
    assert (table.next["place"], table.next["size"]) == (2, 2)


def test_the_wrong_size_shows_as_soon_as_it_is_dealt():
    table = joker()
    table.record(event("deal", dealer=0, size=2))
    assert (table.findings, table.next["size"]) == ([("wrong_size", 0)], 2)


def test_a_redeal_takes_no_place():
    table = joker().deal()
    table.record(event("redeal"))
    assert (table.next["place"], table.next["dealer"], table.details()["points"]) == (1, 3, None)


def test_striking_a_deal_out_moves_the_later_ones_up():
    table = joker()
    first = table.play(bids=(0, 0, 0, 0), tricks=(1, 0, 0, 0))
    table.play(bids=(0, 0, 0, 0), tricks=(2, 0, 0, 0))
    table.record(event("revision", of=first, entries=[]))
    assert table.findings == [("wrong_size", 0)]


def test_a_game_begun_on_paper_goes_on_from_its_place():
    table = joker54().on_paper(10)
    assert (table.next["place"], table.next["deals"]) == (11, 13)
    assert (table.next["size"], table.next["sizes_to_come"]) == (4, (3, 2))


def test_a_game_begun_on_paper_must_have_a_deal_left():
    entry = event("carry_over", totals=[0, 0, 0, 0], hands_played=24)
    assert joker().impossible(entry) == "no_deals_left"
    shorter = event("amend_rules", rules={"schedule": "nines"})
    assert joker().on_paper(16).impossible(shorter) == "no_deals_left"


@pytest.mark.parametrize(("totals", "winners"), [((0, 14, 0), (0,)), ((0, 15, 0), (0, 1))])
def test_the_highest_total_after_the_last_deal_wins_and_equals_share(totals, winners):
    table = joker54().on_paper(12, totals)
    table.play(bids=(2, 0, 1), tricks=(2, 0, 0))
    assert (table.status, table.winners) == ("finished", winners)


def test_a_deal_left_beyond_the_end_has_no_place():
    table = joker54()
    table.play(bids=(0, 0, 0), tricks=(2, 0, 0))
    table.play(bids=(0, 0, 0), tricks=(3, 0, 0))
    table.record(event("amend_rules", rules={"sizes": [2]}))
    assert (table.totals, table.details()["place"]) == ((2, 5, 5), None)


def test_a_form_knows_the_turns_before_anyone_has_dealt():
    assert joker(3).next["by_dealer"][1] == {"bidders": (2, 0, 1), "leader": 2}
    assert joker54(3).next["by_dealer"][1] == {"bidders": (2, 0, 1), "leader": 1}


def test_the_first_bidder_and_leader_are_known_as_soon_as_the_dealer_is():
    for table, leader in ((joker(3), 1), (joker54(3), 0)):
        assert (table.next["bidder"], table.next["leader"]) == (None, None)
        table.play([0, 0, 0], [None, 0, 0])
        due = [table.next[member] for member in ("stage", "dealer", "bidder", "leader")]
        assert due == ["deal", 0, 1, leader]
