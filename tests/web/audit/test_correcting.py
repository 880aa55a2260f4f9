from playwright.sync_api import expect

from tests.fixtures.api import entries, event, hand
from tests.fixtures.browser import SHORT_PHONE
from tests.web.audit.games import (
    append,
    expect_preview,
    hand_with_a_revoke,
    open_row,
    save_change,
    two_hands,
)


def change_contract(phone, points):
    phone.tap(phone.page.locator("button.title"))
    phone.tap(str(points))


def test_one_step_is_corrected_and_a_new_finding_must_be_accepted(phone):
    phone.page.set_viewport_size(SHORT_PHONE)
    phone.start()
    phone.record(*hand_with_a_revoke(), acknowledge=["revoke"])
    open_row(phone, 1, "#step-5")
    phone.tap("Correct this step")
    phone.tap("Other")
    phone.key_in(305)
    phone.tap("Done")
    phone.tap("Preview the change")

    # No contract may pass 300. The eight tricks are kept.
    expect_preview(phone, -305, 0, 0)
    expect(phone.control("Save the change")).to_be_in_viewport(ratio=0.99)
    expect(phone.front()).to_have_attribute("data-below", "")
    # Save leads to whatever is missing.
    keep, reason = (phone.page.get_by_label(each) for each in ("Keep it as played", "Reason"))
    phone.tap("Save the change")
    expect(keep).to_be_focused()
    keep.check()
    reason.fill("  ")
    phone.tap("Save the change")
    expect(reason).to_be_focused()
    save_change(phone, "Misheard")
    phone.expect_totals(-305, 0, 0)
    assert "revoke" in {finding["code"] for finding in phone.game()["findings"]}


def test_a_correction_survives_a_reload_and_warns_of_one_made_meanwhile(phone):
    phone.start()
    row = phone.record(*two_hands())["rows"][0]["id"]
    dispute = event("dispute", row=row, note="It was 110")
    phone.record(dispute)
    open_row(phone, 1)
    phone.tap("Correct it")
    change_contract(phone, 110)
    phone.reload()
    expect(phone.page.locator("#restored")).to_be_visible()
    phone.tap("Preview the change")
    expect_preview(phone, -100, 110, 20)

    theirs = entries(hand(card_points=(100, 15, 5)))
    append(phone, event("revision", of=row, entries=theirs, note="Recounted"))
    phone.page.get_by_label("Reason").fill("As Boris says")
    phone.tap("Save the change")
    warning = phone.front().get_by_role("alert")
    expect(warning).to_contain_text("This very row was changed")
    expect(warning).to_contain_text("Recounted")
    assert phone.game()["totals"] == [110, 115, 15]

    expect(phone.page.get_by_label("Reason")).to_have_value("As Boris says")
    save_change(phone)
    phone.expect_totals(-100, 110, 20)
    assert [each["outcome"] for each in phone.game()["disputes"]] == ["corrected"]


def test_a_forgotten_hand_is_inserted_once_though_the_reply_is_lost(phone):
    phone.start()
    phone.record(*hand(dealer=0, declarer=1, card_points=(10, 100, 10)))
    open_row(phone, 1)
    phone.tap("Insert a forgotten hand before it")
    phone.tap("Anna", within="Who plays?")
    phone.tap("100")
    phone.tap("Conceded")
    phone.tap("Preview the change")
    expect(phone.page.locator("[data-changed-row='1']")).to_contain_text("New row")

    def lose_the_reply(route):
        route.fetch(url=route.request.url.replace("table.test", "127.0.0.1"), headers=own(route))
        route.abort()

    def own(route):
        return route.request.all_headers() | {"host": phone.origin.removeprefix("http://")}

    phone.allow("net::ERR_FAILED")
    phone.page.route("**/events", lose_the_reply, times=1)
    save_change(phone, "Forgotten")
    assert [row["scores"][0] for row in phone.game()["rows"]] == [-100, 10]


def test_a_fine_is_moved_to_another_player_and_then_struck_out(phone):
    phone.start()
    phone.record(event("penalty", seat=0, offence="misdeal"))
    open_row(phone, 1, "/correct")
    phone.tap("Change it")
    phone.tap("Clara")
    phone.tap("Save")
    save_change(phone, "Clara dealt")
    phone.expect_totals(0, 0, -120)

    open_row(phone, 1)
    phone.tap("Strike it out")
    save_change(phone, "Forgiven")
    phone.expect_totals(0, 0, 0)
    expect(phone.page.locator(".sheet .is-struck")).to_have_count(1)


def test_a_correction_that_cannot_be_says_why_and_offers_no_save(phone):
    phone.start()
    phone.record(*two_hands())
    open_row(phone, 1, "/correct")
    phone.tap(phone.field("Anna").or_(phone.field("Boris")).first)
    phone.key_in(500)
    phone.tap("Preview the change")
    expect(phone.front().get_by_role("alert")).to_contain_text("120")
    expect(phone.control("Save the change")).to_have_count(0)


def test_a_contested_row_is_upheld(phone):
    phone.start()
    row = phone.record(*hand())["rows"][0]["id"]
    phone.record(event("dispute", row=row, note="Surely not"))
    open_row(phone, 1)
    phone.tap("The row stands")
    phone.page.get_by_label("Reason (optional)").fill("We recounted")
    phone.tap("Close the dispute")
    expect(phone.page.locator("[data-dispute]")).to_contain_text("Decided: the row stands")
    expect(phone.page.locator("[data-dispute] q")).to_have_text(["Surely not", "We recounted"])
    assert phone.game()["totals"] == [100, 10, 10]


def test_seats_are_swapped_a_substitute_comes_in_and_a_name_is_corrected(phone):
    page, players = phone.page, f"/games/{phone.start()}/players"
    phone.record(*two_hands())
    phone.open(players)
    page.get_by_label("That player").select_option(label="Anna")
    phone.tap("Preview the swap")
    expect(page.locator("#swap [role=alert]")).to_have_text("Choose two different players.")
    page.get_by_label("That player").select_option(label="Clara")
    phone.tap("Preview the swap")
    save_change(phone)
    expect(page.locator(".standing .name")).to_have_text(["Clara", "Boris", "Anna"])
    phone.expect_totals(110, 110, 20)

    phone.open(players)
    page.get_by_label("Who leaves").select_option(label="Boris")
    page.get_by_label("Who takes the seat").fill("Dmitry")
    page.get_by_label("Starting with").select_option(label="Row 2")
    phone.tap("Preview the substitution")
    save_change(phone)

    phone.open(players)
    phone.tap("Rename: Dmitry")
    page.get_by_label("Name", exact=True).fill("Dmitri")
    phone.tap("Save")
    expect(page.locator("[data-substitution]")).to_have_text(
        "Dmitri takes over from Boris at row 2."
    )
    open_row(phone, 1)
    expect(page.locator(".account caption")).to_contain_text(["Clara", "Boris", "Anna"])


def test_an_impossible_correction_leads_back_to_its_form(phone):
    phone.start()
    phone.record(*hand())
    open_row(phone, 1, "/correct")
    phone.tap(phone.field("Boris"))
    phone.key_in(115)
    phone.tap("Preview the change")
    phone.tap("Fix it")
    expect(phone.field("Boris")).to_contain_text("115")
