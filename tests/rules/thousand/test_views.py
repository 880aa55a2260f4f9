"""What the entry form, the sheet and the referee's replay are told."""

from scorekeeper.rules.hand import Play
from tests.rules.thousand.driver import (
    DEAL,
    GIFTS,
    HANDS,
    PLAY,
    TALON,
    bid,
    contract,
    passes,
    result,
    talon,
    thousand,
)


def part(values, *names):
    return [values[name] for name in names]


def shown(table, view):
    row = table.game.rows[-1]
    return getattr(table.kind, view)(table.game.table, row.before.standing, row.reading.summary)


def test_the_form_is_told_who_bids_first_and_who_rests():
    table = thousand(4).concede(0, 100)
    assert part(table.next, "dealer", "first_bidder", "resting") == [0, 1, 0]
    assert table.next["by_dealer"][2] == {"first_bidder": 3, "resting": 2}
    assert part(table.open().next, "first_bidder", "resting", "talon_needed") == [1, 0, True]
    table.record(talon(TALON))
    assert not table.next["talon_needed"]


def test_the_form_follows_an_open_hand():
    table = thousand().open()
    assert part(table.next["hand"], "phase", "to_call", "min_bid", "may_pass") == [
        *("auction", 0, 100, False)
    ]
    table.record(bid(0, 110), *passes(1))
    assert part(table.next["hand"], "to_call", "min_bid", "may_pass") == [2, 115, True]
    table.record(*passes(2), GIFTS[0])
    assert part(table.next["hand"], "phase", "declarer", "gifts_due") == ["exchange", 0, [2]]
    assert part(table.next["hand"], "may_meld", "may_concede") == [[], True]
    assert table.next["min_contract"] == 110
    table.record(*PLAY[:4])
    hand = table.next["hand"]
    assert part(hand, "phase", "to_lead", "trump", "tricks_left") == ["play", 1, "D", 5]
    assert hand["contract"] == {"seat": 0, "points": 110, "dark": False}
    assert hand["gone"] == tuple("AC 9C JS QD 9D JD 9H 10H JH".split())
    assert part(hand, "may_meld", "may_concede") == [["H", "C", "S"], False]
    assert hand["entries"] == ["meld", "trick", "result", "concede", "redeal"]


def test_the_sheet_is_told_a_hands_contract_and_points():
    table = thousand().open(contract(0, 150), *PLAY[:4])
    assert part(shown(table, "details"), "outcome", "points") == [None, [98, 12, 0]]
    table.record(*PLAY[4:])
    details = shown(table, "details")
    assert part(details, "declarer", "contract", "outcome") == [0, 150, "made"]
    assert part(details, "points", "no_tricks") == [[170, 30, 0], (2,)]


def test_the_workings_lead_from_card_points_to_the_lines():
    table = thousand().play(0, 140, (None, 23, 0), marriages=[(0, "S")], dark=True)
    assert list(map(table.phrasebooks()[0].working, shown(table, "workings"))) == [
        "Anna has 97 in cards + 40 in marriages (♠) = 137.",
        "137 falls short of the contract, which scores −140.",
        "Boris has 23 card points.",
        "23 is rounded to 25.",
        "Clara has 0 card points.",
        "Clara won no trick.",
        "A dark contract doubles the score of Anna.",
    ]


def test_the_history_tells_all_that_a_result_holds():
    table = thousand().open(contract(0, 100))
    table.record(result(None, 25, 0, marriages=[(0, "H")], no_tricks=[2], made=True))
    assert table.phrasebooks()[0].event(table.log[-1][1].sentence()) == (
        "Card points: Boris 25, Clara 0; Anna has the rest; Anna declares the ♥ marriage; "
        "no trick for Clara; the contract is called made."
    )


def test_a_replay_moves_the_cards_from_hand_to_hand():
    steps = thousand().open(contract(0, 150), talon(TALON), *GIFTS, *PLAY, **DEAL).steps()
    assert [set(cards) for cards in steps[1].held] == [set(hand.split()) for hand in HANDS]
    assert [list(map(len, steps[at].held)) for at in (2, 3, 4, 5, 7)] == [
        [7, 7, 7],
        [10, 7, 7],
        [9, 8, 7],
        [8, 8, 8],
        [7, 7, 7],
    ]
    assert steps[7].plays == (Play(0, "QD"), Play(1, "9D"), Play(2, "JD"))
    assert (steps[7].winner, steps[7].trump, steps[5].trump) == (0, "D", None)


def test_a_replay_without_a_deal_shows_the_cards_played_later():
    steps = thousand().open(contract(0, 150), *PLAY[:3]).steps()
    assert steps[2].held == (("AC", "KD", "QD"), ("9C", "9D"), ("JS", "JD"))
