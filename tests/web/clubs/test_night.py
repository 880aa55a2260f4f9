from playwright.sync_api import expect

from tests.fixtures.api import event
from tests.fixtures.browser import LAPTOP
from tests.leagues.league import PASSWORD
from tests.web.clubs.organiser import expect_standings, field, fill, follow, send, unfold, upload
from tests.web.thousand import play, sees

# Anna and Boris win two games each, for 6 league points. Nobody else has more than 1.
SHEET = """дата;Anna;Boris;Clara;Dina;Egor;Faina;Gleb;Hilda;Igor;Jana;Kira;Lev;Maria
14.02.2025;1 005;;700;500;−120;;;;;;;;
14.02.2025;1010;;;;;700;500;100;;;;;
21.02.2025;;1020;;;;;;;700;500;100;;
21.02.2025;;1030;100;;;;;;;;;700;500
"""


def test_a_whole_night_from_an_empty_server_to_a_new_leader(phones, username):
    olga, scorer, tv = phones(), phones(), phones(size=LAPTOP)

    olga.open("/")
    follow(olga, "Clubs and leagues")
    follow(olga, "Create an account")
    fill(olga, {"Username": username, "Password": PASSWORD})
    send(olga, "Create the account", leaves=True)
    fill(olga, {"Club name": "The Barrel"})
    send(olga, "Found the club", leaves=True)
    follow(olga, "New season")
    follow(olga, "Thousand")
    fill(olga, {"Season name": "Winter", "First day": "2025-01-01"})
    send(olga, "Open the season", leaves=True)
    season = olga.page.url

    follow(olga, "Import a spreadsheet")
    upload(olga, SHEET.encode("utf-16"))
    expect(olga.page.locator(".tiles dd")).to_have_text(["4", "0", "13"])
    olga.tap("Import these games")
    follow(olga, "See the standings")
    expect_standings(olga, ("Boris", "6"), ("Anna", "6"))
    sees(olga, "Tie-break: average total")

    # Boris stays at home, and a guest comes.
    follow(olga, "Seat a night")
    olga.tap("Everyone")
    fill(olga, {"Boris": False, "Rounds": "1"})
    unfold(olga, "A guest or someone new?")
    fill(olga, {"New player’s name": "Abel", "A guest": True})
    send(olga, "Add")
    expect(olga.page.locator("#ticked")).to_have_text("Here: 13")
    send(olga, "Seat the players", leaves=True)
    night = "/nights/" + olga.page.url.rpartition("/")[2]
    follow(olga, "Seating")
    unfold(olga, "Pin someone")
    fill(olga, {"Player": "Anna", "Table": "2", "Seat": "1"}, within="#pin")
    send(olga, "Pin and reseat")
    tables = olga.call("GET", night)["rounds"][0]["tables"]
    assert [len(table["names"]) for table in tables] == [4, 3, 3, 3]
    assert not any("Boris" in table["names"] for table in tables)
    anna, left, right = tables[1]["names"]
    assert anna == "Anna"

    follow(olga, "QR codes")
    code = olga.control("Score on this device").nth(1).get_attribute("href")
    follow(olga, "Tables")
    scorer.join(code)
    play(scorer, "Anna", 100, **{left: 10, right: 10})
    # Anna dealt, as the card said, so the deal has passed to her left.
    assert scorer.game()["next"]["dealer"] == 1
    card = olga.page.locator("#round-0 article").nth(1)
    expect(card.locator(".result b")).to_have_text(["100", "10", "10"])

    send(olga, "Begin the other tables")
    for table in olga.call("GET", night)["rounds"][0]["tables"]:
        if "Anna" not in table["names"]:
            game = f"/games/{table['game']['id']}"
            final = event("final", totals=[1000, 600, 400, 200][: len(table["names"])])
            head = olga.call("GET", game)["head"]["id"]
            olga.call("POST", f"{game}/events", {"after": head, "events": [final]})
    sees(olga, "finished: 3 of 4")
    send(olga, "Time is up", confirm=True)
    sees(olga, "finished: 4 of 4")
    send(olga, "Close the night", confirm=True)

    follow(olga, "See the standings")
    expect_standings(olga, ("Anna", "9"), ("Boris", "6"))
    expect(olga.page.locator("summary.rank")).to_have_count(13)
    follow(olga, "More")
    send(olga, "Publish the standings", confirm=True)
    tv.open(field(olga, "Anyone with this link").input_value())
    follow(tv, "Show on a TV")
    leader = tv.page.locator(".screen li").first.locator(".name, b")
    expect(leader).to_have_text(["Anna", "9"])

    # Anna had in fact failed her contract. That puts her last at her table, for −3 instead of +3.
    olga.open(season)
    unfold(olga, "Anna")
    expect(olga.page.locator(".ledger tbody b")).to_have_text(["+3", "+3", "+3"])
    follow(olga, olga.page.locator(".ledger a").first.inner_text())
    follow(olga, "Open the score sheet")
    olga.open(f"/games/{olga.game_id}/rows/{olga.game()['rows'][0]['id']}/correct")
    olga.tap("Failed")
    olga.tap("Preview the change")
    olga.front().get_by_label("Reason").fill("The contract was not made")
    olga.tap("Save the change")

    expect(leader).to_have_text(["Boris", "6"])
    olga.open(season)
    expect_standings(olga, ("Boris", "6"))
    expect(olga.page.locator("summary.rank", has_text="Anna").locator(".score")).to_have_text("3")


def test_comings_and_goings_change_only_the_rounds_not_begun(organiser, league):
    names = ["Anna", "Boris", "Clara", "Dina", "Egor", "Faina"]
    night = f"/nights/{league.night(names, rounds=2, table_size=3)['id']}"
    league.member("Gleb")

    def seated(number):
        return [table["names"] for table in league.get(night)["rounds"][number]["tables"]]

    organiser.open(f"/clubs{night}/seating")
    unfold(organiser, "Keep two apart")
    fill(organiser, {"Player": "Anna", "Never with": "Boris"}, within="#separate")
    send(organiser, "Keep apart and reseat")
    assert not any({"Anna", "Boris"} <= set(table) for table in seated(0) + seated(1))
    send(organiser, "Remove")
    assert league.get(night)["apart"] == []

    one, other = seated(0)
    for name in (one[0], other[0]):
        organiser.tap(field(organiser, name, "#round-0"))
    expect(organiser.page.locator("#round-0 label").first).to_have_text(other[0])
    first_round = [[other[0], *one[1:]], [one[0], *other[1:]]]
    assert seated(0) == first_round

    follow(organiser, "Tables")
    send(organiser, "Begin the round")
    follow(organiser, "Players")
    fill(organiser, {"Gleb": True, other[0]: False})
    organiser.tap("Save and reseat")
    sees(organiser, "No seat in round 1: Gleb.")
    sees(organiser, f"Still seated in round 1: {other[0]}.")
    send(organiser, "Got it", leaves=True)
    assert seated(0) == first_round
    assert {name for table in seated(1) for name in table} == {*names, "Gleb"} - {other[0]}

    follow(organiser, "Substitutes and details")
    unfold(organiser, "Bring in a substitute")
    fill(organiser, {"Who leaves": other[0], "Who takes over": "Gleb"})
    send(organiser, "Substitute")
    follow(organiser, "Tables")
    card = organiser.page.locator("#round-0 article").first
    expect(card).to_contain_text(f"{other[0]} → Gleb")

    game = league.follow(
        league.get(f"/games/{league.get(night)['rounds'][0]['tables'][0]['game']['id']}")
    )
    row = game.record(event("final", totals=[1000, 0, 0]))["rows"][-1]["id"]
    game.record(event("dispute", row=row, note="Never agreed"))
    expect(card.locator(".badge")).to_have_text(["Contested", "Finished"])
    follow(organiser, "See the standings")
    leader = organiser.page.locator("summary.rank").first
    expect(leader.locator(".who, .badge")).to_have_text([other[0], "Provisional"])
