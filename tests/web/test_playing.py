"""A game of Thousand, from the home page to the rematch."""

import re

from playwright.sync_api import expect

from tests.fixtures.api import event, hand
from tests.fixtures.browser import SHORT_PHONE
from tests.web.kinds.scorer import lay
from tests.web.thousand import (
    count,
    declare,
    from_menu,
    name_contract,
    play,
    scores,
    sees,
    type_hand,
)


def test_a_whole_game_is_played_to_a_win_while_a_second_phone_watches(phone, phones):
    phone.open("/")
    phone.tap(phone.page.get_by_role("link", name="Thousand"))
    for seat, name in enumerate(["Anna", "Boris", "Clara"], start=1):
        phone.page.get_by_label(f"Player {seat}", exact=True).fill(name)
    phone.tap("Start")
    phone.settle()

    watcher, phone.taps = phones(), 0
    phone.tap("Invite")
    watcher.join(phone.page.get_by_label("Link", exact=True).input_value(), "Boris")
    assert phone.taps + watcher.taps <= 2
    expect(watcher.page.locator("#save")).to_have_count(0)
    phone.tap("Back to the game")

    for _ in range(3):
        phone.tap("Anna", within="Who plays?")
        phone.tap("Other")
        phone.key_in(300)
        phone.tap("Done")
        phone.tap("Made")
        declare(phone, "Hearts", "Diamonds", "Clubs")
        count(phone, Boris=5, Clara=5)
        phone.save()
    watcher.expect_totals(880, 15, 15)
    sees(watcher, "Barrel 0/3")
    sees(watcher, "Clara deals")

    play(phone, "Anna", 120, marriage="Spades", Boris=10, Clara=5)
    watcher.expect_totals(1000, 25, 20)
    expect(watcher.page.locator(".ending h2")).to_have_text("Anna")
    expect(watcher.page.get_by_role("row", name="Contracts made")).to_have_text(
        re.compile(r"4\s*0\s*0")
    )
    expect(watcher.page.locator(".race .chart > svg polyline")).to_have_count(3)
    phone.check_page()

    first, phone.taps = phone.game(), 0
    phone.tap("Rematch")
    phone.expect_totals(0, 0, 0)
    second = phone.game()
    assert phone.taps == 1
    assert second["id"] != first["id"]
    assert second["rules"] == first["rules"]
    assert [player["name"] for player in second["players"]] == ["Anna", "Boris", "Clara"]


def test_a_hand_with_a_marriage_takes_twelve_taps_at_most_and_undo_takes_two(phone):
    phone.start()
    name_contract(phone, "Anna", 100)
    phone.tap("Failed")
    # The slowest marriage to enter is the last defender's.
    declare(phone, "Hearts", "Hearts", "Hearts")
    count(phone, Boris=25, Clara=30)
    expect(phone.page.locator(".preview b")).to_have_text(["−100", "+25", "+130"])
    assert scores(phone) == []
    phone.save()
    assert phone.taps <= 12
    phone.expect_totals(-100, 25, 130)
    sees(phone, "Anna deals")

    phone.taps = 0
    phone.tap("Undo")
    phone.tap("Strike out row 1")
    phone.expect_totals(0, 0, 0)
    assert phone.taps == 2


def test_with_four_players_the_talon_is_asked_for_within_fifteen_taps(phone):
    phone.start(players=["Anna", "Boris", "Clara", "Dima"])
    expect(phone.control("Dima", within="Who plays?")).to_have_count(0)
    play(phone, "Anna", 140, marriage="Diamonds", Boris=25, Clara=30, Talon=14)
    assert phone.taps <= 15
    phone.expect_totals(140, 25, 30, 15)


def test_a_zero_asks_whether_it_is_a_bolt_and_a_tap_on_the_sheet_says_why(phone):
    phone.start()
    phone.record(event("carry_over", totals=[0, 675, 0], bolts=[0, 2, 0]))
    type_hand(phone, "Anna", 100, Boris=0, Clara=0)
    expect(phone.page.locator("#save")).to_have_count(0)
    phone.tap("Bolt", within="Boris has 0. Is it a bolt?")
    phone.tap("Won a trick", within="Clara has 0. Is it a bolt?")
    phone.save()
    phone.expect_totals(100, 0, 0)
    assert phone.game()["next"]["bolts"] == [0, 0, 0]

    phone.tap("Sheet")
    phone.tap(phone.page.get_by_role("img", name="Dump truck"))
    expect(phone.front().locator("tbody").first).to_contain_text(re.compile("Boris.*−120.*−555"))


def test_the_contract_shows_on_every_phone_and_an_exact_count_fills_in_the_last_player(
    phone, phones
):
    phone.start()
    tv = phones()
    tv.join(phone.link())
    from_menu(tv, "Show on a TV")
    name_contract(phone, "Boris", 110)
    phone.tap("Save the contract")
    sees(tv, "Boris plays 110")

    phone.tap("Exact count")
    count(phone, Clara=8, Anna=3)
    expect(phone.field("Boris")).to_contain_text("109")
    phone.save()
    tv.expect_totals(5, -110, 10)


def test_a_finding_can_be_fixed_or_kept_as_played(phone):
    phone.start()
    phone.record(*hand(dealer=2))
    phone.tap("Anna deals")
    phone.tap("Clara")
    type_hand(phone, "Boris", 100, Clara=5, Anna=5)
    phone.tap("Save hand")
    sees(phone, "This is against the rules")
    phone.tap("Fix it")
    phone.tap("Clara deals")
    phone.tap("Anna")
    phone.tap("Save")
    phone.expect_totals(105, 110, 15)
    assert phone.game()["findings"] == []

    phone.tap("Boris deals")
    phone.tap("Anna")
    type_hand(phone, "Boris", 100, "Conceded")
    phone.tap("Save hand")
    phone.tap("Keep it as played")
    phone.expect_totals(165, 10, 75)
    assert [finding["code"] for finding in phone.game()["findings"]] == ["wrong_dealer"]


def test_the_card_pad_records_the_auction_and_every_trick(phone):
    phone.start()
    phone.tap("Card by card")
    for call in ("100", "Pass", "Pass"):
        phone.tap(call)
        phone.settle()
    phone.tap("125", within="Contract")
    phone.settle()
    phone.record(event("penalty", seat=1, offence="exposed_card"))
    for undone in ("Strike out row 1", "Take back the last entry"):
        phone.tap("Undo")
        phone.tap(undone)
        phone.settle()
    phone.tap("120", within="Contract")
    tricks = "AS 9S JS, AC 9C JC, KH 9H JH, AH 10H QS, 10S KS QC, 10C KC 9D, QH JD QD, AD KD 10D"
    for trick in tricks.split(", "):
        if trick.startswith("KH"):
            phone.settle()
            phone.tap("Hearts", within="Declare a marriage")
        for card in trick.split():
            phone.tap(phone.page.locator(f"[data-card='{card}']"))
        if trick.startswith("AC"):
            expect(phone.page.locator("[data-card=AS]")).to_be_disabled()
    phone.expect_totals(120, 0, 0)
    _struck_fine, row = phone.game()["rows"]
    assert row["details"]["tricks"] == [8, 0, 0]
    assert row["details"]["points"] == [220, 0, 0]


def test_the_card_pad_records_the_gifts_and_a_discard_as_large_as_the_talon(phones):
    def take_talon(players, cards):
        phone = phones()
        phone.start(players=players)
        phone.tap("Card by card")
        phone.tap("Name the contract")
        phone.tap("Anna")
        phone.tap("100", within="Contract")
        phone.tap("Talon")
        lay(phone, cards)
        return phone

    phone = take_talon(["Anna", "Boris", "Clara"], "AS 9S JS")
    phone.tap("Gifts")
    lay(phone, "9S JS")
    phone.settle()
    gifts = phone.game()["open_hand"]["entries"][3:]
    assert [(gift["to"], gift["card"]) for gift in gifts] == [(1, "9S"), (2, "JS")]

    phone = take_talon(["Anna", "Boris"], "9H JH")
    phone.save()
    phone.tap("Discard")
    lay(phone, "9H JH")
    expect(phone.page.locator("[data-card='9H']")).to_be_disabled()
    lay(phone, "AS AC 10S 10C KS KC QS QC JS JC 9S 9C AH AD 10H 10D KH KD QH QD")
    phone.expect_totals(100, 0)
    (row,) = phone.game()["rows"]
    assert row["details"]["card_points"] == [120, 0]


def test_the_menu_takes_over_from_paper_fines_redeals_rules_and_ends_the_game(phone):
    phone.start()
    from_menu(phone, "Take over from paper")
    count(phone, Anna=300, Boris=-40, Clara=200)
    # A tap above the dialog loses nothing.
    phone.page.touchscreen.tap(180, 5)
    phone.tap("Bolts")
    count(phone, Boris=9)
    phone.tap("Save")
    reason = phone.page.locator(".refusal .notice").inner_text()
    phone.tap("Fix it")
    expect(phone.front().locator("header .notice")).to_have_text(reason)
    phone.key_in(2)
    phone.tap("Save")
    phone.expect_totals(300, -40, 200)
    sees(phone, "2 bolts")

    from_menu(phone, "Fine")
    phone.tap("Anna")
    phone.tap(phone.front().get_by_role("button", name="exposed"))
    phone.tap("Save")
    phone.expect_totals(180, -40, 200)

    from_menu(phone, "Redeal")
    phone.tap("Four nines")
    phone.tap("Redeal")
    from_menu(phone, "Ruling")
    phone.key_in(-5)
    phone.tap("Save")
    phone.expect_totals(175, -40, 200)
    sees(phone, "Clara deals")

    from_menu(phone, "End the game early")
    phone.tap("The highest total wins")
    expect(phone.page.locator(".ending h2")).to_have_text("Clara")
    assert [row["state"] for row in phone.game()["rows"]].count("redealt") == 1


def test_house_rules_change_in_mid_game_after_a_preview_and_the_next_game_remembers(phone):
    phone.open("/new/thousand")
    phone.tap("2")
    phone.page.get_by_label("Player 1", exact=True).fill("Anna")
    phone.tap(phone.page.locator("summary"))
    phone.page.locator("[data-option=target]").select_option("1001")
    phone.tap("Start")
    phone.settle()
    phone.record(*hand(dealer=1, card_points=(107, 13)))
    phone.expect_totals(100, 15)

    from_menu(phone, "House rules")
    expect(phone.page.locator("[data-option=target]")).to_have_value("1001")
    phone.page.locator("[data-option=rounding]").select_option('"none"')
    phone.tap("Preview the change")
    sees(phone, "15 → 13")
    assert scores(phone) == [[100, 15]]
    phone.tap("Change the rules")
    phone.expect_totals(100, 13)

    phone.open("/new/thousand")
    expect(phone.page.get_by_label("Player 1", exact=True)).to_have_value("Anna")
    expect(phone.page.get_by_label("Player 3", exact=True)).to_be_hidden()
    expect(phone.page.locator("[data-option=target]")).to_have_value("1001")


def test_a_revoked_link_shuts_out_those_who_joined_by_it(phone, phones):
    phone.start()
    link, guest = phone.link(), phones()
    guest.allow("status of 404")
    guest.join(link, "Clara")
    phone.tap("Invite")
    sees(phone, "Clara")
    phone.tap("Revoke this link")
    phone.tap("Revoke this link")
    sees(guest, "no longer has access")
    guest.open(link)
    sees(guest, "has been revoked")
    expect(phone.page.get_by_label("Link", exact=True)).not_to_have_value(link)


def test_a_defender_s_points_are_taken_as_called_with_the_marriage_or_without(phone):
    phone.start()
    name_contract(phone, "Anna", 100)
    phone.tap("Failed")
    count(phone, Boris=55, Clara=130)
    declare(phone, "Hearts", "Hearts", "Hearts", "Spades", "Spades")
    # Clara's 130 must hold her 100, but Boris's 55 may or may not hold his 40.
    phone.tap("Included", within="Boris: is the marriage in the 55?")
    phone.save()
    phone.expect_totals(-100, 55, 130)
    assert phone.game()["rows"][0]["details"]["card_points"] == [75, 15, 30]


def test_fix_it_opens_the_trick_that_revoked_though_it_was_saved_before(phone):
    phone.page.set_viewport_size(SHORT_PHONE)
    phone.start()
    for control in ("Card by card", "Name the contract", "Anna", "100"):
        phone.tap(control)
    lay(phone, "AS 9C JS")
    phone.settle()
    phone.tap("Enter the result")
    phone.tap("Card by card")
    lay(phone, "10S 9S QS")
    phone.tap("Fix it")
    phone.tap("Take back 9 Clubs")
    lay(phone, "KS")
    expect(phone.front().locator("header")).to_contain_text("Boris did not follow")
    expect(phone.front().locator("header .notice")).to_be_in_viewport(ratio=0.99)
    phone.tap("Save")
    phone.settle()
    game = phone.game()
    tricks = [entry["cards"] for entry in game["open_hand"]["entries"][2:]]
    assert (tricks, game["findings"]) == ([["AS", "KS", "JS"], ["10S", "9S", "QS"]], [])
