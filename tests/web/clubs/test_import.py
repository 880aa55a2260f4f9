import io

from openpyxl import Workbook
from playwright.sync_api import expect

from tests.web.clubs.organiser import fill, send, upload
from tests.web.thousand import sees

UNKNOWN = """Kupa;Asztal;Ki;Mennyi;Díj
A;x1;Anna;1000;5
A;x1;Boris;400;5
B;x1;Anna;300;5
B;x1;Clara;1010;5"""


def role(phone, header):
    return phone.page.get_by_role("combobox", name=f"Column “{header}”")


def test_a_sheet_with_unknown_headers_and_no_dates_is_explained_once(organiser, league):
    organiser.allow("status of 422")
    organiser.open(f"/clubs{league.season}/import")
    upload(organiser, UNKNOWN.encode())
    expect(organiser.page.get_by_role("alert")).to_contain_text("No column of dates was found")
    expect(organiser.page.locator(".cells tbody tr").nth(1)).to_have_text("2Ax1Anna10005")
    organiser.check_page()

    roles = {"Kupa": "Game", "Asztal": "Game", "Ki": "Player", "Mennyi": "Total", "Díj": "Ignore"}
    for header, name in roles.items():
        role(organiser, header).select_option(label=name)
    fill(organiser, {"Date of these games": "2025-03-07"})
    expect(organiser.page.locator(".tiles dd")).to_have_text(["2", "0", "3"])
    expect(organiser.page.locator("#import")).to_have_attribute("aria-busy", "false")
    organiser.bounce("Import these games")
    sees(organiser, "Imported. Games added: 2.")
    assert league.points() == {"Clara": 3, "Anna": 0, "Boris": -3}
    assert len(league.get(f"{league.season}/imports")["results"]) == 1

    organiser.rest()
    upload(organiser, UNKNOWN.encode())
    expect(role(organiser, "Mennyi")).to_have_value("total")
    sees(organiser, "As in your last import: Kupa, Asztal, Ki, Mennyi, Díj.")

    send(organiser, "Take back", confirm=True, leaves=True)
    assert league.points() == {}


def test_warnings_come_before_the_button_and_lead_to_the_seasons_dates(organiser, league):
    organiser.open(f"/clubs{league.season}/import")
    upload(organiser, b"Date,Anna,Boris,No\n2025-03-07,400,500,1000\n2024-03-07,1000,5,70")
    sees(organiser, "Column “No”: It is left out because of its header")
    link = organiser.control("Change the season’s dates")
    expect(link).to_have_attribute("href", f"/clubs{league.season}/edit")
    assert link.bounding_box()["y"] < organiser.control("Import these games").bounding_box()["y"]
    organiser.check_page()
    organiser.tap("It is a player")
    expect(organiser.page.locator(".tiles dd")).to_have_text(["1", "0", "3"])


def test_an_untidy_sheet_is_put_right_in_the_preview(organiser, league):
    organiser.allow("status of 422")
    league.upload("date,Anna,Boris\n2025-03-04,1000,500")
    organiser.open(f"/clubs{league.season}/import")
    upload(
        organiser,
        b"date,Anya,Boris,Weather\n04/03/2025,400,1000,rain\n"
        b"05/03/2025,lost,1000,sun\n06/03/2025,300,1000,snow\n07/03/2025,1000,0,fog\n",
    )
    figures = organiser.page.locator(".tiles dd")
    for remedy in ("Day first", "Leave row 3 out", "That is right"):
        organiser.tap(remedy)
    expect(figures).to_have_text(["3", "0", "1"])
    fill(organiser, {"Anya": "Anna"})
    organiser.tap("Replace it")
    expect(figures).to_have_text(["2", "1", "0"])
    organiser.tap("Ignore row 5")
    expect(figures).to_have_text(["1", "1", "0"])
    organiser.tap("Import these games")

    sees(organiser, "Imported. Games added: 1. Replaced: 1.")
    assert league.points() == {"Boris": 6, "Anna": -6}

    book, file = Workbook(), io.BytesIO()
    book.active.append(["date", "Anna", "Boris"])
    book.active.append(["2025-04-01", 1000, 0])
    book.create_sheet("Notes").append(["Bring biscuits"])
    book.save(file)
    upload(organiser, file.getvalue(), "results.xlsx")
    organiser.tap("Notes", within="Worksheet")
    expect(organiser.page.get_by_role("alert")).to_be_visible()
    organiser.tap("Sheet", within="Worksheet")
    expect(figures).to_have_text(["1", "0", "0"])


def test_a_long_import_shows_its_progress(organiser, league):
    organiser.open(f"/clubs{league.season}/import")
    upload(organiser, b"date,Anna,Boris\n" + b"2025-03-04,1000,500\n" * 201)
    organiser.tap("Import these games")

    expect(organiser.page.locator("#import progress")).to_have_attribute("max", "201")
    sees(organiser, "Imported. Games added: 201.")


def test_a_sheet_with_a_row_for_each_player_takes_one_tap(organiser, league):
    organiser.allow("status of 422")
    organiser.open(f"/clubs{league.season}/import")
    upload(organiser, b"Player,14.02.2025,21.02.2025\nAnna,1005,1000\nBoris,640,10")
    organiser.tap("My sheet has a row for each player and a column for each game")
    expect(organiser.page.locator(".tiles dd")).to_have_text(["2", "0", "2"])
    card, sheet = (
        organiser.page.locator(each).bounding_box() for each in ("label.card", ".your-sheet")
    )
    assert card["y"] + card["height"] <= sheet["y"]
