"""A night's own standings, and the rounds that are drawn on them: Swiss rounds and a final's."""

from collections.abc import Sequence
from typing import Literal

import msgspec
from django.utils.translation import gettext as _
from msgspec.structs import replace

from scorekeeper.leagues import standings
from scorekeeper.leagues.models import Night
from scorekeeper.leagues.seasons.documents import match_documents
from scorekeeper.leagues.seasons.rebuilding import (
    attendance_at,
    finals_of,
    penalties_of,
    results_of,
    settings_of,
)
from scorekeeper.leagues.seasons.service import sides_at
from scorekeeper.leagues.seating import (
    MAX_ROUNDS,
    Request,
    Round,
    SeatingCode,
    SeatingError,
    final_fields,
    seat_finalists,
    seat_night,
    seat_swiss,
)
from scorekeeper.plumbing.problems import MalformedProblem
from scorekeeper.scoresheet.chain import sha256

System = Literal["apart", "swiss"]
Final = Literal["none", "table", "knockout"]


def pairs_of(night: Night) -> tuple[tuple[str, str], ...]:
    tonight = {member for pair in night.pairs for member in pair}
    fixed = [pair for pair in night.season.pairs if tonight.isdisjoint(pair)]
    return tuple((one, other) for one, other in (*night.pairs, *fixed))


def standings_of(night: Night) -> standings.Standings:
    """By the season's scoring, from this night's games alone. Guests have rows too.

    They are computed afresh, because a draw cannot wait for a worker.
    """
    season = night.season
    settings = replace(
        settings_of(season, finals_of(night)),
        starts=night.date,
        ends=night.date,
        best_games=season.best_games if season.is_one_day else None,
        min_games=0,
        pairs=pairs_of(night),
    )
    came = attendance_at([night], night.games.all()) if season.attendance_points else []
    penalties = penalties_of(season) if season.is_one_day else []
    results = results_of(season, night.games.all())
    return standings.compute_standings(settings, results, came, penalties)


def seat(night: Night, request: Request, *, without_slips: bool = False) -> tuple[Round, ...]:
    """All the night's rounds. Those that wait for results are left with no tables.

    `request.rounds` leaves out the rounds of the final, which come after them.
    """
    begun, fields = request.begun, _final_fields(night)
    request = replace(request, begun=tuple(each for each in begun if not each.stage))
    finals = begun[len(request.begun) :]
    request.check()
    if request.rounds > (most := MAX_ROUNDS - len(fields)):
        raise SeatingError(SeatingCode.BAD_ROUNDS, rounds=request.rounds, minimum=1, maximum=most)
    if night.system == "swiss":
        seated = request.begun or seat_night(replace(request, rounds=1))
    else:
        seated = seat_night(request)
    if fields and not finals and fields[0] > (players := len(request.members)):
        raise SeatingError(SeatingCode.TOO_FEW_FINALISTS, players=players, finalists=fields[0])
    rounds = [*seated, *[Round(())] * (request.rounds - len(seated)), *finals]
    rounds += [Round((), stage=stage + 1) for stage in range(len(finals), len(fields))]
    due = len(begun)
    if due < len(rounds) and not rounds[due].tables and _may_draw(night, due, without_slips):
        table, stage = standings_of(night).rows, rounds[due].stage
        places = _places(table, request.members, for_final=bool(stage))
        request = replace(request, history=())
        if stage:
            drawn = seat_finalists(request, places, fields[stage - 1])
        else:
            drawn = seat_swiss(request, places)
        rounds[due] = replace(drawn, stage=stage, drawn_on=_digest(table))
    return tuple(rounds)


def is_due(night: Night, number: int, *, without_slips: bool = False) -> bool:
    """Whether this round, which has not begun, is to be drawn now.

    One that was drawn already is drawn again if a correction has changed the order.
    """
    if not 0 < number < len(night.rounds):
        return False
    round_ = night.seating[number]
    if (round_.tables and not round_.drawn_on) or not _may_draw(night, number, without_slips):
        return False
    return round_.drawn_on != _digest(standings_of(night).rows)


def has_ended(night: Night, number: int) -> bool:
    """Every table of the round has played, and nothing is still going."""
    opened = night.games.filter(round=number).count()
    return opened >= len(night.seating[number].tables) and is_quiet(night)


def is_quiet(night: Night) -> bool:
    """No game or match of the night is still going."""
    if night.games.filter(game__status="playing").exists():
        return False
    matches = match_documents(night.season, night.id) if night.season.by_matches else ()
    return not any(match.next for match in matches)


def _may_draw(night: Night, number: int, without_slips: bool) -> bool:
    """Calling time leaves a table that scores on paper with no result, until its slip comes."""
    awaited = night.games.filter(
        round=number - 1, time_call__isnull=False, game__status="abandoned"
    ).exclude(match__games__game__status="finished")
    return has_ended(night, number - 1) and (without_slips or not awaited.exists())


def _final_fields(night: Night) -> list[int]:
    if night.final == "none":
        return []
    size = night.table_size
    finalists = size if night.final == "table" else night.finalists
    if not finalists or finalists % size:
        cause = _("A knockout needs a number of finalists that fills tables of %(size)s.")
        raise MalformedProblem(cause % {"size": size}, field="finalists")
    return final_fields(finalists, size, sides_at(night.season, size, "table_size"))


def _places(
    table: Sequence[standings.Row], present: Sequence[str], *, for_final: bool
) -> dict[str, int]:
    """Someone who has not played yet stands on a score of nothing, but comes last for a final."""
    above = sum(for_final or (row.score or 0) >= 0 for row in table)
    places = dict.fromkeys(present, above + 1)
    for row in reversed(table):
        place = row.place or 0
        places |= dict.fromkeys(row.members, place + (place > above))
    return places


def _digest(table: Sequence[standings.Row]) -> str:
    return sha256(msgspec.json.encode([(row.id, row.place) for row in table]).decode())[:16]
