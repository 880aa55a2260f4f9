"""The last step of an import, which makes all of its games count at once."""

from collections.abc import Sequence
from uuid import UUID

from scorekeeper.games import erasing
from scorekeeper.leagues.clubs.members import merges_in, remember_names
from scorekeeper.leagues.imports.logs import game_id, player_id
from scorekeeper.leagues.locks import lock_games
from scorekeeper.leagues.models import Import, Member, Origin, Season, SeasonGame
from scorekeeper.leagues.spreadsheets import PlannedGame, Player, name_key
from scorekeeper.leagues.staleness import mark_stale


def place_games(job: Import, season: Season, games: Sequence[PlannedGame]) -> None:
    """The club must be locked. Here a game that `resembles` another replaces it."""
    members = _members(season, {player for game in games for player in game.seats()})
    SeasonGame.objects.bulk_create(
        (_placed(game_id(job, number), season, game, members) for number, game in enumerate(games)),
        batch_size=1000,
    )
    _remember_matches(season, job.choices.get("matches", {}))
    for replaced in lock_games(UUID(game.resembles) for game in games if game.resembles):
        erasing.purge(replaced.id)
    if games:
        mark_stale(season.id)


def _members(season: Season, players: set[Player]) -> dict[Player, str]:
    """Members may have been added or merged since the import was planned."""
    merges, current = merges_in(season), season.club.members.current()
    by_name = {name_key(member.name): member for member in current}
    newcomers = [
        Member(club=season.club, name=player.name)
        for player in players
        if player.member is None and name_key(player.name) not in by_name
    ]
    by_name |= {name_key(each.name): each for each in Member.objects.bulk_create(newcomers)}
    return {
        player: merges.get(player.member, player.member)
        if player.member
        else str(by_name[name_key(player.name)].id)
        for player in players
    }


def _placed(
    new_id: UUID, season: Season, game: PlannedGame, members: dict[Player, str]
) -> SeasonGame:
    seated = {player_id(new_id, seat): members[one] for seat, one in enumerate(game.seats())}
    players, count = list(seated), len(game.sides)
    sides = [[players[at::count], side.total] for at, side in enumerate(game.sides)]
    return SeasonGame(
        game_id=new_id,
        season=season,
        origin=Origin.IMPORTED,
        members=seated,
        played_on=game.date,
        sheet_row=game.row,
        sheet_entry={"date": game.date.isoformat(), "sides": sides},
    )


def _remember_matches(season: Season, matches: dict[str, str]) -> None:
    """So that the next import of the same sheet need not be told again."""
    for member in season.club.members.filter(id__in=matches.values()):
        remember_names(member, [name for name, to in matches.items() if to == str(member.id)])
        member.save(update_fields=["former_names"])
