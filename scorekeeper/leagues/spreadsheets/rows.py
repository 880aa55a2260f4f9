"""Which rows of a sheet hold results, on which dates, and which of them make up each game."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import pairwise
from operator import mul

from msgspec import Struct

from scorekeeper.leagues.spreadsheets import cells
from scorekeeper.leagues.spreadsheets.cells import Calendar, Cell, Value, name_key, words_of
from scorekeeper.leagues.spreadsheets.columns import Layout
from scorekeeper.leagues.spreadsheets.errors import DoubtCode, SpreadsheetCode
from scorekeeper.leagues.spreadsheets.page import HIDDEN_ZERO, Row

# Larger than any player's sum over the longest sheet.
_BASE = 2**40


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
        self._telling = self._telling or layout.numbers_of("place")
        self._headers = [row.cells for row in layout.header]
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
            # Each is let go as it is read, so that a long sheet is not held twice.
            results.reverse()
            taken = (results.pop() for _ in range(len(results)))
            return ((dates[each.date], [each]) for each in taken)
        if results and not self._labels:
            self._doubts.once(DoubtCode.GAME_BY_DATE, results[0].row.number)
        games: defaultdict[tuple[dt.date, Hashable], list[Result]] = defaultdict(list)
        for each in results:
            if self._labels and each.labels.count(None) == len(self._labels):
                column = self._layout.columns[self._labels[0]]
                raise column.cell(each.row).error(SpreadsheetCode.MISSING_VALUE)
            games[dates[each.date], self._game_key(each)].append(each)
        return ((date, rows) for (date, _), rows in games.items())

    def _game_key(self, result: Result) -> Hashable:
        """Within its day. Without labels, only a timestamp tells two games apart."""
        return _keys_of(result.labels) or result.date

    # Rows that hold no result

    def _dated(self) -> Iterator[Result]:
        date, previous = None, 0
        # How many results have a date of their own, and those since the last that have none.
        dated, trailing, is_habit = 0, list[Row](), False
        for row in self._layout.body:
            own = row[self._date]
            if self._is_decoration(row, own):
                self.skipped.append(row.number)
                continue
            if self._holds_result(row, undated=bool(self._date) and own is None):
                # Past a gap or a totals row, it may be no game at all.
                if own is None and date is not None and row.number > previous + 1:
                    self._doubts.add(DoubtCode.DATE_ASSUMED, row.number, value=str(date))
                elif own is None:
                    trailing.append(row)
                else:
                    dated, trailing, is_habit = dated + 1, [], is_habit or bool(trailing)
                date = date if own is None else own
                yield Result(row, date)
            else:
                self.skipped.append(row.number)
                if own is not None:
                    date = own if cells.could_be_date(own) else None
            previous = row.number
        # Where every other row is dated, these may be averages or records.
        for row in trailing if self._scores and dated > 1 and not is_habit else ():
            self._doubts.add(DoubtCode.DATE_ASSUMED, row.number, value=str(date))

    def _is_decoration(self, row: Row, date: Value | None) -> bool:
        """A totals row that says so, or the header again."""
        if row.cells in self._headers or cells.is_summary(date):
            return True
        for column in self._labels:
            if cells.is_summary(row[column]):
                return True
        if date is not None:
            named = bool(self._players) and cells.is_a("cell.summary", row[self._players[0]])
            # With a place, it is someone's name.
            return named and not any(row[each] for each in self._layout.numbers_of("place"))
        first = next(iter(row.filled().values()), None)
        return cells.is_summary(first) or any(
            cells.is_a("cell.summary", each) for each in row.cells
        )

    def _holds_result(self, row: Row, *, undated: bool) -> bool:
        merged = self._layout.page.merged
        for column in self._telling:
            value = row[column]
            if value is None or value is HIDDEN_ZERO:
                continue
            # A cell merged down into this row tells of the row above.
            is_own = not merged or merged.get((row.number, column), (row.number,))[0] == row.number
            # Formulas that wait for the next night give zeros.
            if is_own and not cells.is_absent(value) and not (undated and value in (0, "0")):
                return True
        return False

    def _without_sums(self, results: Iterable[Result]) -> Iterator[Result]:
        """Totals rows that do not say so."""
        if self._scores or not self._players:
            yield from self._unless_adding_up(results) if self._scores else results
            return
        for each in results:
            row = each.row
            if row[self._date] is not None or any(row[at] is not None for at in self._players):
                yield each
                continue
            self.skipped.append(row.number)
            if row is not self._layout.body[-1]:
                self._doubts.add(DoubtCode.TAKEN_FOR_SUM, row.number)

    def _unless_adding_up(self, results: Iterable[Result]) -> Iterator[Result]:
        # Each player's total is one digit of a long number, so that rows add up in one step.
        digits = [0] * max(self._scores)
        for at, column in enumerate(self._scores):
            digits[column - 1] = _BASE**at
        total_in = cache(lambda value: cells.number_in(value) or 0)
        # Without a column of dates, a missing number is the sign of a row that is no game.
        signs = [self._date] if self._date else self._labels
        # The sums and the count of the games so far, and the same at each place where a run began.
        now = part = day = (0, 0)
        date = None
        for each in results:
            row = each.row
            totals = sum(map(mul, digits, map(total_in, row.cells)))
            before = now[0] - totals
            if totals and before in (0, part[0], day[0]):
                games = max(now[1] - count for sums, count in ((0, 0), part, day) if sums == before)
                bare = bool(signs) and all(row[column] is None for column in signs)
                if (bare and games > 1) or any(map(cells.is_summary, row.cells)):
                    self.skipped.append(row.number)
                    part = day = now
                    continue
                if bare or games > 1:
                    self._doubts.add(DoubtCode.LOOKS_LIKE_SUM, row.number)
            if each.date != date:
                day, date = now, each.date
            now = now[0] + totals, now[1] + 1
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
            labels = tuple(map(each.row.__getitem__, self._labels))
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


@lru_cache(maxsize=1024)
def _keys_of(labels: tuple[Value | None, ...]) -> tuple[str, ...]:
    return tuple("" if each is None else name_key(str(each)) for each in labels)
