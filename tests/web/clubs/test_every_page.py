from playwright.sync_api import expect

from tests.web.clubs.club import MARKUP, NAMES, FurnishedClub
from tests.web.clubs.organiser import log_in, upload

UNFOLD = """() => document.querySelectorAll("details:not([data-load]), .heads + details")
  .forEach((each) => each.open = true)"""


def check(phone):
    phone.page.evaluate(UNFOLD)
    expect(phone.page.get_by_text("Загрузка…").filter(visible=True)).to_have_count(0)
    expect(phone.page.locator("img[src=x]")).to_have_count(0)
    phone.check_page()


def test_every_page_is_sound_with_long_and_hostile_names(phones, league, username):
    """In Russian, whose words are the longer."""
    phone = phones(language="ru")
    phone.allow(r"status of 404 .*/tables/open")
    invitation = league.post(f"{league.club}/invitations", {"role": "referee"})["url"]
    for path in ("/clubs", "/clubs/log-in", invitation[invitation.index("/clubs") :]):
        phone.open(path)
        expect(phone.page.locator("#ways[hidden]")).to_have_count(0)
        check(phone)

    log_in(phone, username)
    phone.open("/clubs")
    casual = phone.call("POST", "/games", {"kind": "thousand", "players": NAMES})["id"]
    club = FurnishedClub(league, casual)
    for path in club.paths():
        # A row's points are only a part of the standings page, and are checked there.
        if not path.endswith(("/log-in", "/invitation", "/points")):
            assert phone.open(path).status == 200, path
            if path.endswith("/import"):
                upload(phone, f"date,{MARKUP}!,{'Ж' * 60}\n2025-02-02,1,2".encode())
                expect(phone.page.locator(".tiles")).to_be_visible()
            check(phone)
