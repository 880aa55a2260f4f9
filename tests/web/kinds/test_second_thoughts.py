"""A scorer who goes back, or adds to an old hand, loses nothing and misses nothing."""

from playwright.sync_api import expect

from tests.fixtures.api import event
from tests.fixtures.browser import SHORT_PHONE
from tests.web.kinds.scorer import FOUR, TWO, lay, recorded, seed, tap_numbers
from tests.web.thousand import count, from_menu, name_contract, play, sees


def open_row(phone, page):
    phone.open(f"/games/{phone.game_id}/rows/{phone.game()['rows'][0]['id']}/{page}")


def steps(phone):
    return phone.page.locator(".steps button")


def go_back(phone):
    phone.tap(phone.page.locator("button.title"))


def test_a_marriage_goes_before_the_reopened_trick_and_a_pass_takes_the_place_of_a_bid(phone):
    phone.start()
    calls = [event("bid", seat=0, points=100), event("pass", seat=1), event("pass", seat=2)]
    tricks = [event("trick", cards=cards.split()) for cards in ("AS 9S JS", "KH 9H JH")]
    seed(phone, event("deal", dealer=2), *calls, *tricks)
    open_row(phone, "correct?step=6")
    expect(phone.page.locator(".slots .name").first).to_have_text("Anna")
    phone.tap("Hearts")
    expect(steps(phone)).to_contain_text(["A♠ 9♠ J♠", "Anna declares the ♥", "K♥ 9♥ J♥"])

    phone.tap(steps(phone).nth(2))
    phone.tap("105")
    expect(steps(phone).nth(2)).to_contain_text("105")
    phone.tap(phone.control("Pass").last)
    expect(steps(phone).nth(2)).to_contain_text("Boris passes")
    expect(steps(phone)).to_have_count(7)


def test_a_contract_that_is_typed_stays_in_sight_when_the_table_turns_to_the_cards(phone):
    phone.start()
    phone.tap("Clara", within="Who plays?")
    phone.tap("120")
    go_back(phone)
    phone.tap("Card by card")
    expect(phone.control("120")).to_have_attribute("aria-pressed", "true")
    phone.tap("125")
    phone.settle()
    assert recorded(phone)[1]["points"] == 125


def test_a_count_outlives_a_look_at_the_melds_and_its_sums_can_give_way_to_a_meld(phone):
    phone.start("pinochle", ["Александр", "Александра"])
    sums = phone.page.get_by_role("group", name="Melds, as a sum").get_by_role("button")
    phone.tap("Count the cards")
    phone.key_in(130)
    phone.tap(sums.first)
    phone.key_in(40)
    go_back(phone)
    phone.tap("Count the cards")
    phone.save()
    phone.expect_totals(170, 120)

    open_row(phone, "correct")
    go_back(phone)
    keys = phone.front().locator("[data-meld=aces] button")
    expect(keys.locator("[data-short='Ал-ра']")).to_have_count(1)
    phone.tap(keys.first)
    phone.tap(steps(phone).last)
    expect(phone.page.locator(".verdict")).to_contain_text("leave out the meld points")
    for seat in (1, 0, 0):
        phone.tap(sums.nth(seat))
        phone.tap("Erase a digit")
    expect(steps(phone).last).to_have_text("Card points: Александр 130.")
    expect(phone.page.locator(".verdict")).to_be_empty()


def test_a_forgotten_hand_goes_on_past_an_entry_of_any_number_of_cards(phone):
    phone.start("canasta", TWO)
    seed(phone, event("deal", dealer=1), event("redeal"))
    open_row(phone, "insert")
    phone.tap("Record turn by turn")
    phone.tap("9")
    lay(phone, "9H")
    phone.tap(phone.page.locator("#editor .save-bar button"))
    phone.tap("Draw from the stock")
    # Boris dealt the hand after this one, so Anna dealt this.
    expect(steps(phone)).to_contain_text(["Anna deals, and turns up 9♥", "Boris draws"])


def test_over_a_pack_taller_than_the_phone_the_trick_and_a_question_are_in_sight(phones):
    phone = phones(size=SHORT_PHONE)
    phone.start("joker54", TWO)
    bids = [event("bid", seat=seat, tricks=2) for seat in range(2)]
    seed(phone, event("deal", dealer=1, size=2, trump="H"), *bids)
    phone.tap("Card by card")
    lay(phone, "JK")
    expect(phone.page.locator(".slots")).to_be_in_viewport(ratio=0.9)
    expect(phone.page.locator(".pack > .hand-form")).to_be_in_viewport(ratio=0.9)
    # The arrows say which way the rest of the form lies.
    form, body = phone.page.locator("#hand"), phone.page.locator(".hand-body")
    for place, hidden, seen in (
        (-999, "data-below", "data-above"),
        (0, "data-above", "data-below"),
    ):
        body.evaluate("(body, place) => (body.scrollTop = place)", place)
        expect(form).to_have_attribute(hidden, "")
        expect(form).not_to_have_attribute(seen, "")
    assert form.evaluate("(form) => getComputedStyle(form, '::before').content") == '"▲"'


def test_a_half_typed_count_outlives_the_recording_of_a_meld(phone):
    phone.start("pinochle", TWO)
    phone.tap("Count the cards")
    phone.key_in(130)
    go_back(phone)
    phone.tap(phone.page.locator("[data-meld=aces] button").first)
    phone.settle()
    assert [entry["type"] for entry in recorded(phone)] == ["deal", "meld"]
    phone.tap("Count the cards")
    phone.save()
    phone.expect_totals(130 + 100, 120)


def test_a_led_card_outlives_its_marriage_and_the_undoing_of_it(phone):
    phone.start()
    first = [event("contract", seat=0, points=120), event("trick", cards=["AS", "9S", "JS"])]
    seed(phone, event("deal", dealer=2), *first)
    phone.tap("Card by card")
    lay(phone, "KH")
    phone.tap("Diamonds")
    phone.settle()
    phone.tap("Undo")
    phone.tap("Take back the last entry")
    phone.settle()
    phone.tap("Hearts")
    lay(phone, "9H JH")
    phone.settle()
    assert recorded(phone)[3:] == [
        {"type": "meld", "seat": 0, "suit": "H"},
        {"type": "trick", "cards": ["KH", "9H", "JH"]},
    ]
    expect(phone.page.locator(".slots button:enabled")).to_have_count(0)


def test_a_led_card_outlives_a_meld_on_another_screen_and_is_not_saved_from_there(phone):
    phone.start("pinochle", TWO)
    seed(phone, event("deal", dealer=1, turned="AH"), event("trick", cards=["AS", "9S"]))
    lay(phone, "KC")
    phone.tap("Lay a meld")
    phone.tap(phone.page.locator("[data-meld=marriage] button").first)
    phone.settle()
    assert [entry["type"] for entry in recorded(phone)] == ["deal", "trick", "meld"]
    lay(phone, "9C")
    phone.settle()
    assert recorded(phone)[-1] == {"type": "trick", "cards": ["KC", "9C"]}


def test_card_by_card_the_last_bid_saves_the_bids(phone):
    phone.start("joker", FOUR)
    phone.tap("Card by card")
    phone.tap("Hearts")
    tap_numbers(phone, 0, 0, 0, 0)
    phone.settle()
    assert [entry["type"] for entry in recorded(phone)] == ["deal", *["bid"] * 4]
    sees(phone, "Trick 1 of 1")


def test_a_forbidden_last_bid_is_mended_on_its_own_keys(phone):
    phone.start("joker", FOUR)
    phone.tap("Card by card")
    phone.tap("Hearts")
    tap_numbers(phone, 0, 0, 0, 1)
    phone.tap("Fix it")
    sees(phone, "Bid by Dmitri")
    tap_numbers(phone, 0)
    phone.tap("Save")
    phone.settle()
    assert recorded(phone)[-1] == {"type": "bid", "seat": 3, "tricks": 0}


def test_a_forgotten_hand_goes_on_card_by_card_after_its_bids(phone):
    phone.start("joker", TWO)
    seed(phone, event("deal", dealer=1, size=1), event("redeal"))
    open_row(phone, "insert")
    phone.tap("Card by card")
    phone.tap("Hearts")
    tap_numbers(phone, 0, 0)
    sees(phone, "Trick 1 of 1")


def test_laid_cards_are_undone_first_and_do_not_outlive_their_hand(phone):
    phone.start()
    first = [event("contract", seat=0, points=120), event("trick", cards=["AS", "9S", "JS"])]
    seed(phone, event("deal", dealer=2), *first)
    phone.tap("Card by card")
    lay(phone, "KH 9H")
    phone.tap("Undo")
    phone.tap(phone.page.locator("dialog .primary"))
    expect(phone.control("Clear")).to_be_disabled()
    assert len(recorded(phone)) == 3

    lay(phone, "KH 9H")
    open_row(phone, "correct")
    phone.tap("Strike it out")
    phone.front().get_by_label("Reason").fill("Misdeal")
    phone.tap("Save the change")
    phone.settle()
    expect(phone.control("Clear")).to_be_disabled()


def test_undo_takes_what_came_last_and_spares_the_rest(phone):
    phone.start()
    play(phone, "Anna", 100, Boris=10, Clara=10)
    name_contract(phone, "Boris", 120)
    phone.tap("Undo")
    phone.tap(phone.page.locator("dialog .primary"))
    expect(phone.control("Clear")).to_be_disabled()
    phone.expect_totals(100, 10, 10)

    name_contract(phone, "Boris", 120)
    phone.tap("Made")
    count(phone, Clara=0, Anna=0)
    from_menu(phone, "Ruling")
    phone.key_in(5)
    phone.tap("Save")
    phone.expect_totals(105, 10, 10)
    phone.tap("Undo")
    phone.tap(phone.page.locator("dialog .primary"))
    phone.expect_totals(100, 10, 10)
    expect(phone.page.locator(".number-field b")).to_have_text(["0", "0"])


def test_points_that_must_hold_a_marriage_ask_for_it_and_a_bounce_does_not_pass_it_on(phone):
    phone.start()
    name_contract(phone, "Anna", 100)
    phone.tap("Failed")
    count(phone, Boris=130, Clara=20)
    expect(phone.page.locator(".number-field small")).to_have_text(["marriage?"])
    expect(phone.page.locator(".question")).to_have_count(0)

    phone.tap("Save hand")
    phone.tap("Fix it")
    hearts = phone.page.locator("dialog").get_by_role("button", name="Hearts")
    phone.bounce(hearts)
    expect(hearts).to_contain_text("Anna")
    phone.tap(hearts)
    phone.tap("Save")
    phone.expect_totals(-100, 130, 20)


def test_the_title_of_a_dark_contract_is_whole_in_russian(phones):
    phone = phones(language="ru")
    phone.start(players=["Александра", "Boris", "Clara"], rules={"dark": "declarer"})
    seed(phone, event("deal", dealer=2), event("contract", seat=0, points=120, dark=True))
    title = phone.page.locator("#hand .title > .name")
    expect(title).to_have_attribute("data-short", "Алек. 120, втёмную")
    # The short form may wrap, and has two lines in which no word is wider than the title.
    assert title.evaluate("""(title) => {
      const {whiteSpace, font, width, height, lineHeight} = getComputedStyle(title, "::before");
      const pen = Object.assign(document.createElement("canvas").getContext("2d"), {font});
      const fits = (line) => pen.measureText(line).width <= parseFloat(width);
      return whiteSpace === "normal" && parseFloat(height) > 1.9 * parseFloat(lineHeight)
        && ["Алек. 120,", "втёмную"].every(fits);
    }""")


def test_points_called_with_their_marriage_reopen_with_it_beside_them(phone):
    phone.start()
    marriages = [{"seat": 1, "suit": "H"}]
    contract = event("contract", seat=0, points=100)
    result = event("result", card_points=[None, 10, 5], marriages=marriages)
    seed(phone, event("deal", dealer=2), contract, result)
    open_row(phone, "correct")
    expect(phone.field("Boris")).to_have_text("Boris+10010")
