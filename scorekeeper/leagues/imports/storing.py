"""An import's games: their logs, their places in the season, and their players' memberships."""

import datetime as dt
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

import msgspec
from django.http import Http404
from django.utils import timezone
from msgspec import structs

from scorekeeper.games import log
from scorekeeper.games.access import Actor
from scorekeeper.games.models import Game
from scorekeeper.leagues.clubs.members import (
    follow_merges,
    merges_in,
    remember_names,
    remove_member,
)
from scorekeeper.leagues.models import Import, Member, Origin, Season, SeasonGame
from scorekeeper.leagues.policy import holder_for
from scorekeeper.leagues.spreadsheets import Plan, PlannedGame, PlannedSide, Player, name_key
from scorekeeper.plumbing.problems import Conflict
from scorekeeper.rules import RULES_VERSION, events
from scorekeeper.rules.entries import Final
from scorekeeper.rules.options import resolve_rules
from scorekeeper.rules.registry import kind_named
from scorekeeper.rules.replay import Replay, begin
from scorekeeper.scoresheet.log import Addition, Draft

ROLES_REMEMBERED = 500


class Arrival(PlannedGame, frozen=True):
    """A game to store. Here one that `resembles` another replaces it."""

    # The game that it replaces, which comes back if this one's import is taken back.
    earlier: "Arrival | None" = None
    # For a game that comes back: the import that first brought it.
    source: str | None = None


def game_id(job: Import, number: int) -> uuid.UUID:
    """Ids are derived, so that a later step can find what an earlier one stored."""
    return uuid.uuid5(job.id, str(number))


def _player_id(game: uuid.UUID, seat: int) -> str:
    return str(uuid.uuid5(game, f"seat {seat}"))


def _member_id(job: Import, player: Player) -> str:
    return player.member or str(uuid.uuid5(job.id, f"member {name_key(player.name)}"))


# What to add and remove


def arrivals(season: Season, plan: Plan) -> list[Arrival]:
    stored = dict(_stored(season)) if plan.replace else {}
    return [
        *(Arrival(game.row, game.date, game.sides, winners=game.winners) for game in plan.add),
        *(
            Arrival(**structs.asdict(game), earlier=stored.get(game.resembles or ""))
            for game in plan.replace
        ),
    ]


def returning(job: Import) -> list[Arrival]:
    """The games that the import to be taken back had replaced, unless theirs is taken back too."""
    season = job.season
    sources = {str(each) for each in season.imports.values_list("id", flat=True)}
    now = {str(each.id): each for each in season.club.members.current()}
    now |= {old: now[new] for old, new in merges_in(season).items()}
    games = []
    for _id, game in _stored(season):
        earlier = game.earlier if game.source == str(job.takes_back) else None
        while earlier and earlier.source not in sources:
            earlier = earlier.earlier
        if earlier and all(player.member in now for player in earlier.seats()):
            sides = tuple(
                PlannedSide(
                    tuple(_player(now[str(one.member)]) for one in side.players), side.total
                )
                for side in earlier.sides
            )
            games.append(structs.replace(earlier, sides=sides))
    return games


def departures(job: Import, games: Iterable[Arrival]) -> list[str]:
    """The ids of the games that leave the season."""
    if job.takes_back:
        return [each for each, game in _stored(job.season) if game.source == str(job.takes_back)]
    return [game.resembles for game in games if game.resembles]


def _player(member: Member) -> Player:
    return Player(member.name, str(member.id))


def _stored(season: Season) -> Iterator[tuple[str, Arrival]]:
    """By id, each imported game as its sheet gave it. Its players have no names."""
    games = season.games.filter(origin=Origin.IMPORTED).exclude(sheet_entry=None)
    fields = ("game", "sheet_row", "members", "sheet_entry", "added_by")
    for each, row, members, entry, added_by in games.values_list(*fields):
        sides = tuple(
            PlannedSide(tuple(Player("", members[one]) for one in side), total)
            for side, total in entry["sides"]
        )
        game = Arrival(
            row or 0,
            dt.date.fromisoformat(entry["date"]),
            sides,
            winners=tuple(entry.get("winners", ())),
            earlier=msgspec.convert(entry["earlier"], Arrival) if "earlier" in entry else None,
            source=entry.get("source", str(added_by)),
        )
        yield str(each), game


# Logs: a start and one `final` event each


def draft_logs(job: Import, games: Sequence[Arrival], first: int) -> list[Addition]:
    season, kind = job.season, kind_named(job.season.kind)
    house_rules = {
        size: resolve_rules(kind, size, season.preset or None, season.rules)
        for size in {len(game.seats()) for game in games}
    }
    additions = []
    for number, game in enumerate(games, first):
        new_id = game_id(job, number)
        draft = Draft(new_id, Actor.of(new_id, *holder_for(job.account)), timezone.now(), {})
        players = tuple(
            events.Player(_player_id(new_id, seat), draft.seal_name(player.name))
            for seat, player in enumerate(game.seats())
        )
        start = events.Start(kind.name, *house_rules[len(players)], RULES_VERSION, players)
        draft.add(str(uuid.uuid4()), start)
        replay, row = Replay(begin(start)), str(uuid.uuid4())
        final = Final(tuple(side.total for side in game.sides), game.winners)
        replay.append(row, draft.add(row, final))
        additions.append(draft.leading_to(replay.game()))
    return additions


def store_logs(additions: Sequence[Addition]) -> None:
    now = timezone.now()
    games = Game.objects.bulk_create(
        Game(
            id=each.folded.id,
            kind=each.folded.state.kind.name,
            seats=each.folded.state.table.seats,
            created_at=now,
            updated_at=now,
            # Already summarised, so that no result is announced before it has a season.
            **log.summary_of(each.folded.state),
        )
        for each in additions
    )
    for game, addition in zip(games, additions, strict=True):
        log.write(game, addition)


# Places and members


def place_of(job: Import, number: int, game: Arrival) -> SeasonGame:
    new_id = game_id(job, number)
    seated = {_player_id(new_id, at): _member_id(job, one) for at, one in enumerate(game.seats())}
    players, count = list(seated), len(game.sides)
    entry: dict[str, Any] = {
        "date": game.date.isoformat(),
        "sides": [[players[at::count], side.total] for at, side in enumerate(game.sides)],
    }
    more = {"winners": game.winners, "earlier": game.earlier, "source": game.source}
    return SeasonGame(
        game_id=new_id,
        season=job.season,
        origin=Origin.IMPORTED,
        members=seated,
        played_on=game.date,
        sheet_row=game.row,
        sheet_entry=entry | {key: msgspec.to_builtins(each) for key, each in more.items() if each},
        added_by=job.id,
    )


def enrol(job: Import, season: Season, players: Iterable[Player]) -> None:
    """Members may have been added or merged since the plan. The club must be locked."""
    by_name = {name_key(member.name): member for member in season.club.members.current()}
    ids = {_member_id(job, player): player for player in players}
    Member.objects.bulk_create(
        Member(id=new, club=season.club, name=one.name, merged_into=by_name.get(name_key(one.name)))
        for new, one in ids.items()
        if one.member is None
    )
    if ids.keys() & merges_in(season):
        follow_merges(season)


def remember_choices(job: Import, season: Season) -> None:
    """So that the next import of the same sheet need not be told again."""
    club, merges = season.club, merges_in(season)
    matches = {name: merges.get(to, to) for name, to in job.choices.get("matches", {}).items()}
    for member in club.members.filter(id__in=matches.values()):
        remember_names(member, [name for name, to in matches.items() if to == str(member.id)])
        member.save(update_fields=["former_names"])
    if roles := job.report.get("roles"):
        older = [each for each in club.sheet_roles.items() if each[0] not in roles]
        club.sheet_roles = dict([*older, *roles.items()][-ROLES_REMEMBERED:])
        club.save(update_fields=["sheet_roles"])


def forget_matches(season: Season, matches: dict[str, str]) -> None:
    """A wrong match may be why an import is taken back. Kept, it would be made again unseen."""
    merges = merges_in(season)
    matched = {(name, merges.get(to, to)) for name, to in matches.items()}
    for member in season.club.members.filter(id__in=[to for _name, to in matched]):
        kept = [name for name in member.former_names if (name, str(member.id)) not in matched]
        member.former_names = kept
        member.save(update_fields=["former_names"])


def remove_unused(season: Season, names: Iterable[str]) -> None:
    """Of the members whom an import brought, those who are in nothing now that it is gone."""
    seated = SeasonGame.objects.filter(season__club=season.club).values_list("members", flat=True)
    playing = {member for members in seated for member in members.values()}
    brought = set(names)
    for member in season.club.members.current():
        if member.name in brought and str(member.id) not in playing:
            with suppress(Conflict, Http404):
                remove_member(member)
