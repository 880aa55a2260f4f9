"""The header row, and what its words mean."""

import re
import unicodedata
from collections.abc import Iterable
from enum import StrEnum
from itertools import islice

from scorekeeper.leagues.spreadsheets.grid import Row, Value

MAX_TITLE_ROWS = 50


class Role(StrEnum):
    DATE = "date"
    GAME = "game"
    ROUND = "round"
    TABLE = "table"
    PLAYER = "player"
    TOTAL = "total"
    SIDE = "side"
    REMARK = "remark"


_WORDS = {
    Role.DATE: "date, game date, date played, played on, дата, дата игры",
    Role.GAME: "game, game no, game number, game id, игра, no игры, номер игры, партия, no партии",
    Role.ROUND: "round, тур, раунд",
    Role.TABLE: "table, стол",
    Role.PLAYER: "player, player name, name, member, игрок, имя, имя игрока, участник, фио",
    Role.TOTAL: "total, score, points, total points, final score, result, "
    "очки, счет, итог, итого, всего, сумма, результат, баллы",
    Role.SIDE: "side, team, pair, сторона, команда, пара",
    Role.REMARK: "no, no п п, id, note, notes, comment, comments, remarks, winner, place, venue, "
    "time, sum, номер, примечание, примечания, комментарий, заметки, победитель, место, время",
}
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split(", ")}
_SUMMARY = re.compile(
    r"((grand|sub|season) ?)?(totals?|sum|average|mean)( .*)?"
    r"|(общий )?(итого?|итоги|всего|сумма|среднее)( .*)?"
)


def role_of(value: Value) -> Role | None:
    return _ROLES.get(_words(value))


def is_summary(value: Value) -> bool:
    """Whether this is the label of a totals row."""
    return bool(_SUMMARY.fullmatch(_words(value)))


def find_header(rows: Iterable[Row]) -> Row | None:
    """The first row with a date column and two more, which "Date: | 5 May" in a title lacks."""
    for row in islice(rows, MAX_TITLE_ROWS):
        dates = [str(value) for value in row.cells.values() if role_of(value) is Role.DATE]
        others = [value for value in row.cells.values() if any(map(str.isalpha, str(value)))]
        if dates and len(others) >= 3 and not dates[0].endswith(":"):
            return row
    return None


def _words(value: Value) -> str:
    """Lower-case words alone, without punctuation or a hint in brackets. "№" and "#" are "no"."""
    text = unicodedata.normalize("NFKC", str(value)).casefold()
    text = re.sub(r"\([^()]*\)", "", text).replace("ё", "е").replace("#", " no ")
    return " ".join(re.findall(r"[^\W_]+", text))
