"""Which rows of a sheet hold results, on which dates, and which of them make up each game."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import cache
from itertools import pairwise

from msgspec import Struct

from scorekeeper.leagues.spreadsheets import cells
from scorekeeper.leagues.spreadsheets.cells import Calendar, Cell, Value, name_key, words_of
from scorekeeper.leagues.spreadsheets.columns import Layout
from scorekeeper.leagues.spreadsheets.errors import DoubtCode, SpreadsheetCode
from scorekeeper.leagues.spreadsheets.page import HIDDEN_ZERO, Row


class Result(Struct, gc=False):
    """A row, with the date and the game's labels that may have been written only above it."""

    row: Row
    date: Value | None
    labels: tuple[Value | None, ...] = ()


class Rows:
    def __init__(self, layout: Layout, calendar: Calendar, is_long: bool) -> None:
        self._layout, self._calendar, self._is_long = layout, calendar, is_long
        self._doubts = layout.doubts
        self._date = next(iter(layout.numbers_of("date")), None)
        self._labels, self._players = layout.numbers_of("game"), layout.numbers_of("player")
        self._scores = layout.numbers_of("scores")
        self._telling = self._scores or self._players + layout.numbers_of("total")
        self._unnamed = [each for each in layout.columns.values() if each.role is None]
        # Rows that hold no result, and rows whose result is not wanted.
        self.skipped: list[int] = []
        self.left_out: list[int] = []

    def by_game(self) -> Iterator[tuple[dt.date, list[Result]]]:
        results = list(self._without_sums(self._dated()))
        self._label(results)
        results = self._of_chosen_title(self._not_ignored(results))
        dates = self._read_dates(results)
        for each in results:
            for column in self._unnamed:
                if each.row[column.number] is not None:
                    raise column.cell(each.row).error(SpreadsheetCode.UNNAMED_COLUMN)
        if not self._is_long:
            return ((dates[each.date], [each]) for each in results)
        if results and not self._labels:
            self._doubts.once(DoubtCode.GAME_BY_DATE, results[0].row.number)
        games: defaultdict[tuple[dt.date, Hashable], list[Result]] = defaultdict(list)
        for each in results:
            if self._labels and not any(label is not None for label in each.labels):
                column = self._layout.columns[self._labels[0]]
                raise column.cell(each.row).error(SpreadsheetCode.MISSING_VALUE)
            games[dates[each.date], self._game_key(each)].append(each)
        return ((date, rows) for (date, _), rows in games.items())

    def _game_key(self, result: Result) -> Hashable:
        """Within its day. Without labels, only a timestamp tells two games apart."""
        labels = tuple("" if each is None else name_key(str(each)) for each in result.labels)
        return labels or result.date

    # Rows that hold no result

    def _dated(self) -> Iterator[Result]:
        date, previous = None, 0
        for row in self._layout.body:
            own = row[self._date]
            if self._is_decoration(row):
                self.skipped.append(row.number)
                continue
            if self._holds_result(row):
                # Past a gap or a totals row, it may be no game at all.
                if own is None and date is not None and row.number > previous + 1:
                    self._doubts.add(DoubtCode.DATE_ASSUMED, row.number, value=str(date))
                date = date if own is None else own
                yield Result(row, date)
            else:
                self.skipped.append(row.number)
                if own is not None:
                    date = own if cells.could_be_date(own) else None
            previous = row.number

    def _is_decoration(self, row: Row) -> bool:
        """A totals row that says so, or the header again."""
        if any(row.cells == each.cells for each in self._layout.header):
            return True
        if any(cells.is_summary(row[column]) for column in (self._date, *self._labels)):
            return True
        if row[self._date] is not None:
            return any(cells.is_a("cell.summary", row[column]) for column in self._players)
        first = next(iter(row.filled().values()), None)
        return cells.is_summary(first) or any(
            cells.is_a("cell.summary", each) for each in row.cells
        )

    def _holds_result(self, row: Row) -> bool:
        merged, undated = self._layout.page.merged, self._date and row[self._date] is None
        for column in self._telling:
            value = row[column]
            if value is None or value is HIDDEN_ZERO:
                continue
            # A cell merged down into this row tells of the row above.
            is_own = merged.get((row.number, column), (row.number,))[0] == row.number
            # Formulas that wait for the next night give zeros.
            if is_own and not cells.is_absent(value) and not (undated and value in (0, "0")):
                return True
        return False

    def _without_sums(self, results: Iterable[Result]) -> Iterator[Result]:
        """Totals rows that do not say so."""
        if self._scores:
            yield from self._unless_adding_up(results)
            return
        for each in results:
            row = each.row
            if any(row[column] is not None for column in (self._date, *self._players)):
                yield each
                continue
            self.skipped.append(row.number)
            if row is not self._layout.body[-1]:
                self._doubts.add(DoubtCode.TAKEN_FOR_SUM, row.number)

    def _unless_adding_up(self, results: Iterable[Result]) -> Iterator[Result]:
        whole, part, day, date = _Sum(), _Sum(), _Sum(), None
        for each in results:
            row = each.row
            found = ((column, cells.number_in(row[column])) for column in self._scores)
            totals = {column: total for column, total in found if total}
            games = max(run.games_in(totals) for run in (whole, part, day))
            # Without a column of dates, a missing number is the sign.
            bare = all(
                row[column] is None for column in ([self._date] if self._date else self._labels)
            )
            bare = bare and bool(self._date or self._labels)
            labelled = games and any(map(cells.is_summary, row.cells))
            if labelled or (bare and games > 1):
                self.skipped.append(row.number)
                part, day = _Sum(), _Sum()
                continue
            if games > 1 or (bare and games):
                self._doubts.add(DoubtCode.LOOKS_LIKE_SUM, row.number)
            if each.date != date:
                day, date = _Sum(), each.date
            for run in (whole, part, day):
                run.add(totals)
            yield each

    # Games

    def _label(self, results: list[Result]) -> None:
        """A label that never stands in two rows running is written once for the rows under it."""
        once = [
            not any(
                above.row[column] is not None
                and above.row[column] == below.row[column]
                and above.date == below.date
                for above, below in pairwise(results)
            )
            for column in self._labels
        ]
        above = Result(Row(0, ()), None, (None,) * len(once))
        shared: dict[tuple[Value | None, ...], tuple[Value | None, ...]] = {}
        for each in results if self._labels else ():
            labels = tuple(each.row[column] for column in self._labels)
            if None in labels and each.date == above.date:
                labels = tuple(
                    earlier if own is None and carried else own
                    for own, earlier, carried in zip(labels, above.labels, once, strict=True)
                )
            each.labels, above = shared.setdefault(labels, labels), each

    def _not_ignored(self, results: list[Result]) -> list[Result]:
        """Ignoring one row of a game leaves out the others, or it would lose a player."""
        ignored = self._layout.ignored_rows
        if not (self._is_long and ignored):
            return [each for each in results if each.row.number not in ignored]
        day_of = cache(self._calendar.day_of)
        keys = [(day_of(each.date), self._game_key(each)) for each in results]
        unwanted = set()
        for at, each in enumerate(results):
            if each.row.number not in ignored:
                continue
            unwanted.add(keys[at])
            # If its date or its label is the very fault, it belongs with a row beside it.
            beside = [keys[near] for near in (at - 1, at + 1) if 0 <= near < len(keys)]
            if keys[at] in beside:
                continue
            if each.date is None or not cells.could_be_date(each.date):
                unwanted.update([key for key in beside if key[1] == keys[at][1]][:1])
            elif not any(label is not None for label in each.labels):
                unwanted.update([key for key in beside if key[0] == keys[at][0]][:1])
        return self._keep(results, [key not in unwanted for key in keys])

    def _of_chosen_title(self, results: list[Result]) -> list[Result]:
        """A club may keep all its games in one sheet, with a column that says which was played."""
        chosen = self._layout.choices.title
        wanted = (
            {cells.title_in(chosen) or words_of(chosen)}
            if chosen
            else set(self._layout.setting.title_words())
        )
        for column in self._layout.title_columns() if chosen != "" else ():
            at = self._labels.index(column.number)
            counts = Counter(each.labels[at] for each in results)
            titles = {label: cells.title_in(label) for label in counts if label is not None}
            others = {
                label
                for label, title in titles.items()
                if title and title not in wanted and words_of(label) not in wanted
            }
            if not others:
                continue
            first = next(each.row.number for each in results if each.labels[at] in others)
            listed = ", ".join(dict.fromkeys(str(label) for label in counts if label in others))
            if not chosen and not wanted.intersection((*titles.values(), *map(words_of, titles))):
                self._doubts.add(DoubtCode.OTHER_GAMES_COUNTED, first, column.number, value=listed)
                continue
            if not chosen:
                self._doubts.add(DoubtCode.OTHER_GAMES, first, column.number, value=listed)
            results = self._keep(results, [each.labels[at] not in others for each in results])
        return results

    def _keep(self, results: list[Result], kept: list[bool]) -> list[Result]:
        self.left_out += [
            each.row.number for each, keep in zip(results, kept, strict=True) if not keep
        ]
        return [each for each, keep in zip(results, kept, strict=True) if keep]

    def _read_dates(self, results: list[Result]) -> dict[Value | None, dt.date]:
        given, first = self._layout.choices.date, dict[Value, Cell]()
        for each in results if self._date else ():
            if each.date not in first and not (given and each.date is None):
                cell = self._layout.having("date")[0].cell(each.row)
                if each.date is None:
                    raise cell.error(SpreadsheetCode.MISSING_VALUE)
                first[each.date] = cell._replace(value=each.date)
        dates: dict[Value | None, dt.date] = {None: given} if given else {}
        return dates | self._calendar.read(first.values())


class _Sum:
    """Each player's sum over a run of games, without those that come to nothing."""

    def __init__(self) -> None:
        self._totals: dict[int, int] = {}
        self._games = 0

    def add(self, totals: dict[int, int]) -> None:
        self._games += 1
        for column, total in totals.items():
            if total := total + self._totals.pop(column, 0):
                self._totals[column] = total

    def games_in(self, totals: dict[int, int]) -> int:
        """How many games these totals are the sums of, or 0."""
        return self._games if totals and totals == self._totals else 0
