"""A night's tables and their games. Rounds and tables count from 0."""

import uuid
from collections.abc import Iterable

from django.contrib.auth.models import User
from django.utils.translation import gettext as _
from msgspec import Struct

from scorekeeper.games import erasing, folds
from scorekeeper.games.access import access_to
from scorekeeper.games.models import Game
from scorekeeper.leagues.clubs.members import members_named
from scorekeeper.leagues.locks import changing_night, lock_games
from scorekeeper.leagues.models import Night, SeasonGame
from scorekeeper.leagues.nights.service import pairs_of, seating_worded
from scorekeeper.leagues.seasons.games import append_now, seat_game
from scorekeeper.leagues.seating import Round, swap_players
from scorekeeper.plumbing.callers import Caller
from scorekeeper.plumbing.problems import Conflict, NotFound
from scorekeeper.rules.fields import Id


class Swap(Struct, frozen=True, forbid_unknown_fields=True):
    """Two who exchange seats, or a seat and a bye. Fixed partners move with them."""

    members: tuple[Id, Id]


def open_table(night: Night, number: int, table: int, by: User | None) -> SeasonGame:
    """The table's game, which is started on first use."""
    with changing_night(night) as night:
        tables = _round(night, number).tables
        if table >= len(tables):
            raise NotFound(_("This round has no such table. It may have been reseated."))
        placed = night.games.filter(round=number, table=table).first()
        if placed:
            return placed
        season, members = night.season, tables[table]
        placed = SeasonGame(season=season, night=night, round=number, table=table)
        if season.by_matches:
            placed.match = season.matches.create(night=night, members=list(members))
        return seat_game(placed, members, by)


def begin_round(night: Night, number: int, by: User) -> None:
    with changing_night(night) as night:
        for table in range(len(_round(night, number).tables)):
            open_table(night, number, table, by)


def take_back_round(night: Night, number: int) -> None:
    """Undo a beginning by mistake, so that the round can be reseated."""
    with changing_night(night) as night:
        _discard_games(night, number, range(len(_round(night, number).tables)))


def swap(night: Night, number: int, wanted: Swap, by: User) -> None:
    with changing_night(night) as night:
        members_named(night.season.club_id, wanted.members)
        before = _round(night, number)
        with seating_worded(night.season.club_id):
            after = swap_players(before, *wanted.members, pairs_of(night))
        changed = [at for at, table in enumerate(after.tables) if table != before.tables[at]]
        opened = _discard_games(night, number, changed)
        night.seating = (*night.seating[:number], after, *night.seating[number + 1 :])
        night.save(update_fields=["rounds"])
        for table in opened:
            open_table(night, number, table, by)


def cut_short(night: Night, number: int, caller: Caller) -> None:
    """End the round's games as they stand. One with nothing recorded ends with no result."""
    with changing_night(night, even_closed=True) as night:
        _round(night, number)
        for game in lock_games(night.games.filter(round=number).values_list("game", flat=True)):
            if game.status == "playing":
                ending = "finish" if _has_score(game) else "abandon"
                append_now(access_to(caller, game.id), {"id": str(uuid.uuid4()), "type": ending})


def _has_score(game: Game) -> bool:
    state = folds.current(game).state
    return any(state.totals) or any(row.lines for row in state.rows)


def _round(night: Night, number: int) -> Round:
    if number >= len(night.rounds):
        raise NotFound(_("This night has no such round."))
    return night.seating[number]


def _discard_games(night: Night, number: int, tables: Iterable[int]) -> list[int]:
    """Purge these tables' games, which must be untouched. Returns the tables that had one."""
    placed = {each.game_id: each for each in night.games.filter(round=number, table__in=tables)}
    games = lock_games(placed)
    if any(game.head_seq > 1 for game in games):
        raise Conflict(_("Play has begun at that table. Use a substitute, or purge its game."))
    for game in games:
        erasing.purge(game.id)
    night.matches.filter(games=None).delete()
    return [each.table for each in placed.values() if each.table is not None]
