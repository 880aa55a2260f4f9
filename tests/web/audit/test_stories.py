"""Two whole arguments, settled from phones."""

from playwright.sync_api import expect

from tests.fixtures.api import event, hand
from tests.web.audit.games import (
    append,
    choose_on_sheet,
    expect_preview,
    hand_with_a_revoke,
    open_row,
    save_change,
)


def cards(locator):
    return ["".join(text.split()).replace("\ufe0e", "") for text in locator.all_inner_texts()]


def test_a_revoke_is_contested_replayed_and_ruled_on(phones):
    scorer, clara = phones(), phones()
    scorer.start()
    scorer.record(*hand_with_a_revoke(), acknowledge=["revoke"])
    clara.join(scorer.link("viewer"), "Clara")

    choose_on_sheet(clara, 1, "Contest this row")
    clara.page.get_by_label("What is wrong?").fill("Boris did not follow suit")
    clara.control("Contest it").dblclick()
    for phone in (clara, scorer):
        banner = phone.page.locator(".contested-banner")
        expect(banner).to_contain_text("Row 1 is contested")
        expect(banner).to_contain_text("Clara: Boris did not follow suit")
    assert len(scorer.game()["disputes"]) == 1

    scorer.tap(banner)
    page, frame = scorer.page, scorer.page.locator(".frame:visible")
    expect(frame).to_contain_text("Step 1 of 13")
    scorer.tap(page.get_by_role("link", name="The card that was played"))
    expect(frame).to_contain_text("Step 7 of 13")
    assert cards(frame.locator(".played .playing-card")) == ["10♠", "K♥", "9♦"]
    assert cards(frame.locator(".played .evidence")) == ["K♥"]
    assert "J♠" in cards(frame.locator(".held dd").nth(1).locator(".evidence"))
    scorer.tap("Next step")
    expect(frame).to_contain_text("Step 8 of 13")
    assert cards(frame.locator(".played .evidence")) == ["J♠"]
    scorer.tap("Previous step")
    scorer.tap(page.get_by_role("link", name="The proof of what was held"))
    expect(frame).to_contain_text("Step 8 of 13")
    expect(page.locator(".account").first.locator("td")).to_have_text(["0", "+100", "100"])

    scorer.tap("Make a ruling")
    scorer.tap(scorer.field("Boris"))
    scorer.key_in(120)
    scorer.tap("Minus")
    scorer.tap("Save")
    expect_preview(scorer, 100, -120, 0)
    scorer.tap("Save the change")
    expect(scorer.front().get_by_label("Reason")).to_be_focused()
    save_change(scorer, "A revoke costs 120")

    for phone in (scorer, clara):
        phone.expect_totals(100, -120, 0)
        expect(phone.page.locator(".contested-banner")).to_have_count(0)
    clara.tap("Menu")
    clara.tap("Disputes")
    expect(clara.page.locator("main")).to_contain_text("Decided by a ruling")
    expect(clara.page.locator("q")).to_have_text(
        ["Boris did not follow suit", "A revoke costs 120"]
    )


def test_a_watcher_sees_a_ruling_on_the_final_totals_arrive_on_the_replay_page(phones):
    referee, clara = phones(), phones()
    referee.start()
    row = referee.record(*hand_with_a_revoke(), event("finish"), acknowledge=["revoke"])["rows"][0]
    clara.join(referee.link("viewer"), "Clara")
    for phone in (referee, clara):
        open_row(phone, 1)
    clara.tap("Next step")
    append(clara, event("dispute", row=row["id"], note="Boris did not follow suit"))
    standing = clara.page.locator("[data-standing]")
    expect(standing).to_have_text("Waiting for the scorer or a referee to decide")

    referee.tap("Make a ruling")
    referee.tap(referee.field("Anna"))
    referee.key_in(60)
    referee.tap("Save")
    expect(referee.front()).to_contain_text("These points change the final totals alone")
    referee.tap(referee.page.get_by_label("Score it before the end instead"))
    expect(referee.page.locator("[data-changed-row='2']")).to_contain_text("New row")
    referee.tap(referee.page.get_by_label("Score it before the end instead"))
    expect(referee.page.locator("[data-changed-row='3']")).to_contain_text("New row")
    save_change(referee, "A revoke")

    expect(standing).to_have_text("Decided by a ruling in row 3: Anna +60")
    expect(clara.page.locator(".frame:visible")).to_contain_text("Step 2 of 13")
    expect(referee.page.locator(".sheet .caption")).to_have_text(
        "Ruling on row 1, in the final totals: “A revoke”"
    )


def test_a_mistyped_early_hand_is_corrected_after_the_end_and_the_winner_changes(phone):
    """With 140, Boris is on the barrel a hand sooner, so his next contract wins the game."""
    page = phone.page

    def with_hearts(dealer, declarer, contract):
        points = [100 if seat == declarer else 10 for seat in range(3)]
        return hand(dealer, declarer, contract, points, marriages=[{"seat": declarer, "suit": "H"}])

    phone.start()
    ended = phone.record(
        event("carry_over", totals=[680, 740, 100]),
        *with_hearts(dealer=0, declarer=1, contract=120),
        *with_hearts(dealer=1, declarer=1, contract=130),
        *with_hearts(dealer=2, declarer=0, contract=180),
        *with_hearts(dealer=0, declarer=0, contract=130),
    )
    expect(page.locator(".winner")).to_have_text("Anna")

    choose_on_sheet(phone, 2, "Correct this row")
    expect(phone.control("Preview the change")).to_be_disabled()
    phone.tap(page.locator("#editor button.title"))
    phone.tap("140")
    phone.tap("Preview the change")
    expect(phone.front()).to_contain_text("The winner changes: Boris instead of Anna.")
    expect_preview(phone, 700, 1010, 120)
    expect(page.locator("[data-changed-row='2'] del").first).to_contain_text("+120")
    expect(page.locator("[data-changed-row='2'] ins").first).to_contain_text("+140")
    for later in (4, 5):
        expect(page.locator(f"[data-changed-row='{later}']")).to_contain_text("No longer counts")
    assert phone.game()["head"] == ended["head"]
    save_change(phone, "That was 140, not 120")

    expect(page.locator(".winner")).to_have_text("Boris")
    expect(page.locator(".sheet .is-corrected")).to_have_count(1)
    choose_on_sheet(phone, 2, "Replay and details")
    versions = page.locator(".versions")
    expect(versions.locator("del").first).to_contain_text("120")
    expect(versions.locator("ins").first).to_contain_text("140")
    expect(versions.locator("th").last).to_contain_text("That was 140, not 120")
    expect(versions.locator("th").last).to_contain_text("Phone 1")

    phone.tap("Go back to version 1")
    expect(phone.front()).to_contain_text("The winner changes: Anna instead of Boris.")
    save_change(phone, "It was 120 after all")
    phone.expect_totals(*ended["totals"])
