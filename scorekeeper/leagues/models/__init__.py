"""What a league keeps beside the games' logs. JSON fields hold members by their ids."""

from scorekeeper.leagues.models.accounts import AccountToken, Invitation
from scorekeeper.leagues.models.clubs import Club, Member, Office, Official
from scorekeeper.leagues.models.games import Match, Origin, SeasonGame
from scorekeeper.leagues.models.imports import Import, ImportContent, ImportStatus
from scorekeeper.leagues.models.nights import Night
from scorekeeper.leagues.models.seasons import Penalty, Season
from scorekeeper.leagues.models.standings import Build, BuiltRow

__all__ = [
    "AccountToken",
    "Build",
    "BuiltRow",
    "Club",
    "Import",
    "ImportContent",
    "ImportStatus",
    "Invitation",
    "Match",
    "Member",
    "Night",
    "Office",
    "Official",
    "Origin",
    "Penalty",
    "Season",
    "SeasonGame",
]
