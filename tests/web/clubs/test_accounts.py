from playwright.sync_api import expect

from tests.leagues.league import NAMES, PASSWORD, fragment
from tests.web.clubs.organiser import field, fill, follow, send
from tests.web.thousand import sees


def test_an_invited_referee_signs_up_and_the_link_works_once(organiser, league, phones, username):
    organiser.open(f"/clubs/{league.club_id}/staff")
    send(organiser, "Make an invitation link")
    link = field(organiser, "Send this link").input_value()

    referee = phones()
    referee.allow("status of (400|404)")
    referee.open(link)
    sees(referee, "You are invited to be a referee of “Club”.")
    fill(referee, {"Username": f"{username}-referee", "Password": "short"})
    send(referee, "Create the account")
    password = field(referee, "Password")
    expect(password).to_have_accessible_description(
        "This password is too short. It must contain at least 8 characters."
    )
    expect(password).to_be_focused()
    password.fill(PASSWORD)
    send(referee, "Create the account", leaves=True)
    expect(referee.page.get_by_role("link", name="Club referee")).to_be_visible()

    referee.open(link)
    sees(referee, "This invitation has been used")


def test_dismissing_a_referee_offers_to_replace_the_codes(organiser, league, username):
    league.appoint("referee", f"{username}-referee")
    game = league.scan(league.night(NAMES[:3])["rounds"][0]["tables"][0])
    organiser.open(f"/clubs/{league.club_id}/staff")
    organiser.tap("Dismiss")
    fill(organiser, {"Replace the codes that they have seen": True})
    send(organiser, "Dismiss", leaves=True)
    assert len(league.get(f"{league.club}/officials")["results"]) == 1
    assert game.get().status_code == 404


def test_a_password_is_reset_and_changed_and_logging_in_leads_back(phone, site, league, username):
    phone.allow("status of 401")
    link = site.installation.manage("reset_password", username).stdout.strip()
    phone.open(f"/clubs/reset#{fragment(link)}")
    fill(phone, {"New password": "queen of spades"})
    send(phone, "Save and log in", leaves=True)
    follow(phone, "Your account")
    fill(phone, {"Current password": "queen of spades", "New password": "king of clubs"})
    send(phone, "Change the password")
    send(phone, "Log out", leaves=True)

    members = f"/clubs/{league.club_id}/members"
    phone.open(members)
    fill(phone, {"Username": username, "Password": "queen of spades"})
    send(phone, "Log in")
    sees(phone, "The username or the password is wrong.")
    fill(phone, {"Password": "king of clubs"})
    send(phone, "Log in", leaves=True)
    expect(phone.page).to_have_url(members)
