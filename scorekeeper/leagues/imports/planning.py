"""What a spreadsheet would add to a season. Nothing here stores anything."""

import datetime as dt
from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from scorekeeper.leagues.clubs.members import members_named
from scorekeeper.leagues.imports.wording import spreadsheet_worded
from scorekeeper.leagues.models import Member, Origin, Season
from scorekeeper.leagues.seasons.service import sides_by_size
from scorekeeper.leagues.spreadsheets import (
    ImportedGame,
    Plan,
    PlannedGame,
    Sheet,
    name_key,
    plan_import,
    read_spreadsheet,
)
from scorekeeper.leagues.spreadsheets.errors import on_sheet
from scorekeeper.rules.fields import Id, Positive

# A report lists this many games, and as many again of those that resemble imported ones.
GAMES_SHOWN = 500


class ImportChoices(Struct, frozen=True, forbid_unknown_fields=True):
    """What an organiser decides in the preview. Rows and columns count from 1.

    `matches` gives the member meant by a name in the sheet. Each of `replace_rows` takes the place
    of the imported game that it resembles.
    """

    date_order: Literal["dmy", "mdy"] | None = None
    sheet: str | None = None
    ignore_columns: tuple[int | str, ...] = ()
    ignore_rows: tuple[Positive, ...] = ()
    matches: dict[str, Id] = {}
    replace_rows: tuple[Positive, ...] = ()


class SheetColumn(Struct, frozen=True):
    number: int
    header: str
    used: bool


class SheetResult(Struct, frozen=True):
    names: list[str]
    total: int


class SheetRow(Struct, frozen=True):
    """`resembles` is an imported game with this date and these players, but other totals."""

    row: int
    date: dt.date
    sides: list[SheetResult]
    resembles: str | None
    replaces: bool


class ImportReport(Struct, frozen=True, kw_only=True):
    """`added` and `replaced` count games. The other lists of numbers hold the sheet's rows."""

    added: int = 0
    replaced: int = 0
    new_members: Sequence[str] = ()
    already_imported: Sequence[int] = ()
    outside_season: Sequence[int] = ()
    skipped_rows: Sequence[int] = ()
    games: Sequence[SheetRow] = ()
    shape: str | None = None
    columns: Sequence[SheetColumn] = ()
    sheet: str | None = None
    sheets: Sequence[str] = ()


def read(data: bytes, choices: ImportChoices) -> Sheet:
    with spreadsheet_worded():
        return read_spreadsheet(
            data,
            date_order=choices.date_order,
            ignore_columns=choices.ignore_columns,
            ignore_rows=choices.ignore_rows,
            sheet=choices.sheet,
        )


def plan(season: Season, sheet: Sheet, choices: ImportChoices) -> Plan:
    members_named(season.club_id, sorted(set(choices.matches.values())), "matches")
    members = list(season.club.members.current())
    with spreadsheet_worded(), on_sheet(sheet.name, sheet.names):
        return plan_import(
            sheet.games,
            members={str(member.id): member.name for member in members},
            imported=_imported(season),
            starts=season.starts,
            ends=season.ends,
            sides=sides_by_size(season),
            matches=_by_former_name(members) | choices.matches,
            replace_rows=choices.replace_rows,
        )


def report(sheet: Sheet, planned: Plan) -> ImportReport:
    plain = [game for game in planned.add if not game.resembles][:GAMES_SHOWN]
    similar = [game for game in planned.add if game.resembles][:GAMES_SHOWN]
    rows = [_row(game, replaces=False) for game in (*plain, *similar)]
    rows += [_row(game, replaces=True) for game in planned.replace[:GAMES_SHOWN]]
    return ImportReport(
        added=len(planned.add),
        replaced=len(planned.replace),
        new_members=planned.new_names,
        already_imported=planned.already_imported,
        outside_season=planned.outside_season,
        skipped_rows=sheet.skipped_rows,
        games=sorted(rows, key=lambda each: each.row),
        shape=sheet.shape,
        columns=[SheetColumn(each.number, each.header, each.used) for each in sheet.columns],
        sheet=sheet.name,
        sheets=sheet.names,
    )


def _row(game: PlannedGame, *, replaces: bool) -> SheetRow:
    sides = [SheetResult([one.name for one in side.players], side.total) for side in game.sides]
    return SheetRow(game.row, game.date, sides, game.resembles, replaces)


def _by_former_name(members: list[Member]) -> dict[str, str]:
    """A sheet goes on using a name after a rename or a merge. It counts if it can mean only one."""
    keys = {
        str(member.id): {name_key(name) for name in member.former_names} - {name_key(member.name)}
        for member in members
    }
    uses = Counter(key for former in keys.values() for key in former)
    uses.update(name_key(member.name) for member in members)
    return {key: member for member, former in keys.items() for key in former if uses[key] == 1}


def _imported(season: Season) -> list[ImportedGame]:
    """As the sheet gave them, so that a game corrected since is not imported a second time."""
    games = season.games.filter(origin=Origin.IMPORTED).order_by("sheet_row", "game")
    return [
        ImportedGame(
            str(game_id),
            dt.date.fromisoformat(entry["date"]),
            tuple((tuple(members[one] for one in side), total) for side, total in entry["sides"]),
        )
        for game_id, members, entry in games.values_list("game", "members", "sheet_entry")
        if entry
    ]
