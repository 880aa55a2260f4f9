from scorekeeper.games.access import Policy


class LeaguePolicy(Policy):
    pass
