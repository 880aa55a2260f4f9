import pytest

from tests.leagues.spreadsheets.files import games, read, refusal

RESULTS = [
    ("2025-01-13", {"Анна": 1005, "Борис": -120, "Вера": 0}),
    ("2025-02-03", {"Анна": 300, "Вера": 1000}),
]
SAVED_BY = {
    "Excel, Russian": (
        "Дата;Анна;Борис;Вера\r\n13.01.2025;1\xa0005;-120;0\r\n03.02.2025;300;;1\xa0000\r\n",
        "cp1251",
    ),
    "Excel, English": (
        'Date,Анна,Борис,Вера\r\n1/13/2025,"1,005",(120),0\r\n2/3/2025,300,,"1,000"\r\n',
        "utf-8-sig",
    ),
    "Excel, Unicode text": (
        "ДАТА\tАнна\tБорис\tВера\r\n13.янв.25\t1005,00\t-120,00\t0,00\r\n03.фев.25\t300\t\t1000\r\n",
        "utf-16",
    ),
    "LibreOffice, Russian": (
        '"Дата","Анна","Борис","Вера"\n13.01.25,"1005,00",-120,0\n03.02.25,300,,"1 000,00"\n',
        "utf-8",
    ),
    "LibreOffice, English": (
        "date,Анна,Борис,Вера\n13/01/25,1005,-120,0\n03/02/25,300,,1000\n",
        "utf-16-be",
    ),
    "Google Sheets, Russian": (
        "Дата,Анна,Борис,Вера\r\n13 января 2025 г.,1\u202f005,−120,0\r\n"
        "03.02.2025 19:30:00,300,,1000",
        "utf-8",
    ),
    "Google Sheets, English": (
        'Date,Анна,Борис,Вера\r\n"Monday, January 13, 2025",1005,-120,0\r\n2025-02-03,300,,1000',
        "utf-8",
    ),
    "with a sep line": (
        "sep=|\ndate|Анна|Борис|Вера\n45670|1005|-120|0\n45691|300|-|1000\n||\n|1305|-120|1000",
        "utf-8",
    ),
    "with a title and totals": (
        "Клуб, зима, 2025;;;\rДата:;1 марта;Место:;Клуб\r\r№; Дата ;Анна;Борис;Вера;Примечания\r"
        "1;13.01.2025;1005;-120;0;долго, шумно\r;;;\r2;03.02.2025;300;;1000\r3;10.02.2025\r"
        "Итого:;;1305;-120;1000\r;Среднее;652,5;-120;500\r",
        "cp1251",
    ),
    "long": (
        "Дата;Игра;Игрок;Очки\n13.01.2025;1;Анна;1005\n03.02.2025;1;Анна;300\n"
        "13.01.2025;1;Борис;-120\n13.01.2025;1;Вера;0\n03.02.2025;1;Вера;1000\n;;Всего;2185",
        "utf-8",
    ),
}


@pytest.mark.parametrize("program", SAVED_BY)
def test_a_sheet_reads_the_same_however_it_was_saved(program):
    text, encoding = SAVED_BY[program]
    assert games(text.encode(encoding)) == RESULTS


@pytest.mark.parametrize(
    ("names", "encoding"), [(["José", "Müller"], "cp1252"), (["Ян", "Bob"], "cp1251")]
)
def test_a_few_names_tell_the_windows_code_page(names, encoding):
    [(_, totals)] = games(f"date,{','.join(names)}\n2025-01-13,1,2".encode(encoding))
    assert list(totals) == names


@pytest.mark.parametrize(
    ("spelling", "total"),
    [
        *((text, 1005) for text in ("1.005", "1.005,00", "1,005.00", "1'005", "+1005", "'1005")),
        *((text, -120) for text in ("–120", "120-", "- 120", "-120.0", "－１２０")),
        ("1,005E+03", 1005),
        ("-1 000 000", -1_000_000),
    ],
)
def test_totals_are_read_as_people_spell_them(spelling, total):
    assert games(f"date;a;b\n2025-01-13;{spelling};0")[0][1]["a"] == total


@pytest.mark.parametrize(
    ("dates", "order", "first"),
    [
        (["02/03/2025", "13/03/2025"], None, "2025-03-02"),
        (["02/03/2025", "03/13/2025"], None, "2025-02-03"),
        (["02/03/2025"], "dmy", "2025-03-02"),
        (["02-03-25"], "mdy", "2025-02-03"),
        (["02.03.2025"], "mdy", "2025-03-02"),
        (["03/03/2025"], None, "2025-03-03"),
        (["2025/3/2"], None, "2025-03-02"),
        (["20250302"], None, "2025-03-02"),
        (["2025-03-02T23:30:00+03:00"], None, "2025-03-02"),
        (["2nd Sept. 2025 7:30 PM"], None, "2025-09-02"),
        (["вс, 2 мая 2025г."], None, "2025-05-02"),
    ],
)
def test_dates_are_read_as_people_spell_them(dates, order, first):
    text = "date;a;b\n" + "".join(f"{date};1;2\n" for date in dates)
    assert games(text, date_order=order)[0][0] == first


def test_partners_are_read_in_both_shapes():
    wide = "date,Anna + Boris,Vera+Gleb\n2025-01-13,900,400"
    long = "date,game,player,side,total\n" + "\n".join(
        f"2025-01-13,1,{rest}" for rest in ("Anna,A,900", "Vera,B,400", "Boris,a,900", "Gleb,B,")
    )
    assert games(wide) == games(long) == [("2025-01-13", {"Anna+Boris": 900, "Vera+Gleb": 400})]


def test_an_organiser_ignores_columns_and_rows():
    text = "date,a,Weather,b,Fee\n2025-01-13,1,rain,2,5,x\nsoon,1,,2\n\nTotal,1,,2"
    sheet = read(text, ignore_columns=["weather", 5, "F"], ignore_rows=[3])
    assert [(game.row, [side.total for side in game.sides]) for game in sheet.games] == [
        (2, [1, 2])
    ]
    assert [column.header for column in sheet.columns if not column.used] == ["Weather", "Fee"]
    assert sheet.skipped_rows == (5,)


WIDE = "Title\n\nDate,Anna,Boris\n"
LONG = "date,game,player,total,side\n2025-01-13,1,Anna,5,A\n"


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"", ("empty_file", None, None)),
        (b",,\r\n,,", ("empty_file", None, None)),
        (bytes(range(256)), ("not_a_spreadsheet", None, None)),
        (b"\xff\xfed\0a", ("damaged_file", None, None)),
        ("Anna,Boris\n1,2", ("no_header", None, None)),
        (WIDE, ("no_games", None, None)),
        (WIDE + '2025-01-13,"1,2\n2025-01-14,1,2', ("broken_quotes", 4, None)),
        (WIDE + "02/03/2025,1,2", ("ambiguous_date", 4, "Date")),
        (WIDE + "13/03/2025,1,2\n03/14/2025,1,2", ("mixed_date_order", 5, "Date")),
        (WIDE + "30.02.2025,1,2", ("bad_date", 4, "Date")),
        (WIDE + "2025,1,2", ("bad_date", 4, "Date")),
        (WIDE + ",3,4\n2025-01-13,1,2", ("missing_value", 4, "Date")),
        (WIDE + "13 Jan,1,2", ("no_year", 4, "Date")),
        (b'{"results": [1, 2]}', ("unsupported_format", None, None)),
        (b'{"games": [{"id": 1', ("damaged_file", None, None)),
        (WIDE + "2025-01-13,1,2O", ("bad_number", 4, "Boris")),
        (WIDE + "2025-01-13,1,1.01E+03", ("bad_number", 4, "Boris")),
        (WIDE + "2025-01-13,1,NaN", ("bad_number", 4, "Boris")),
        (WIDE + "2025-01-13,1,10 05", ("bad_number", 4, "Boris")),
        (WIDE + "2025-01-13,1,0.500", ("not_whole", 4, "Boris")),
        (WIDE + "2025-01-13,1,-1000001", ("number_too_large", 4, "Boris")),
        (WIDE + "2025-01-13,1,005,2", ("unnamed_column", 4, "D")),
        (WIDE + "2025-01-13,1,", ("too_few_sides", 4, None)),
        ("date,Anna,ANNA\n2025-01-13,1,2", ("repeated_player", 2, "ANNA")),
        ("date,Anna,B\0b\n2025-01-13,1,2", ("bad_name", 1, "B\ufffdb")),
        (f"date,Anna,{'b' * 61}\n2025-01-13,1,2", ("name_too_long", 1, "b" * 61)),
        ("date,player,total\n2025-01-13,Anna,2", ("missing_column", 1, None)),
        ("date,game,player,total,score\n", ("repeated_column", 1, "score")),
        (LONG + "2025-01-13,1,Boris,6,A", ("partners_differ", 3, "total")),
        (LONG + "2025-01-13,1,Boris,,B", ("missing_value", 3, "total")),
        (LONG + "2025-01-13,1,anna,6,B", ("repeated_player", 3, "player")),
    ],
)
def test_a_refusal_names_its_cause_row_and_column(data, expected):
    assert refusal(data) == expected


def test_a_date_that_contradicts_the_given_order_is_refused():
    assert refusal(WIDE + "13/03/2025,1,2", date_order="mdy") == ("bad_date", 4, "Date")
