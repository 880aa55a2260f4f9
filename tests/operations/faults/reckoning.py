"""What must be true when the night is over."""

from collections import Counter
from fractions import Fraction

from tests.fixtures.programs import eventually
from tests.operations.commands import output

POINTS_BY_PLACE = (3, 0, -3)


def check_logs(api, papers, common_papers):
    """Every acknowledged event is there exactly once and in order, and no other is."""
    for paper in papers:
        assert _stored(api, paper.game) == (paper.acknowledged, paper.totals), paper.game.id
    stored, totals = _stored(api, common_papers[0].game)
    assert Counter(stored) == Counter(id_ for each in common_papers for id_ in each.acknowledged)
    assert totals == [len(stored), 0, 0]
    for paper in common_papers:
        own = set(paper.acknowledged)
        assert [id_ for id_ in stored if id_ in own] == paper.acknowledged


def check_database(installation, game_count):
    """Every chain verifies, and no retry has started a second game."""
    assert output(installation.manage("verify", "--all")) == f"OK: {game_count} games.\n"


def check_standings(installation, club, papers):
    """They equal both the tables' own arithmetic and a rebuild from nothing."""
    points, games = Counter(), Counter()
    for paper in (paper for paper in papers if paper.members):
        ranked = sorted(paper.totals, reverse=True)
        for member, total in zip(paper.members, paper.totals, strict=True):
            shared = [POINTS_BY_PLACE[place] for place in range(3) if ranked[place] == total]
            points[member] += Fraction(sum(shared), len(shared))
            games[member] += 1
    rows = club.fresh_standings()
    assert {row["member"]["id"]: (row["points"], row["games"]) for row in rows} == {
        member: (points[member], games[member]) for member in games
    }
    output(installation.manage("rebuild_standings", "--from-logs"))
    assert club.fresh_standings() == rows


def _stored(api, game):
    def export():
        answer = api.get(f"{game.path}/export", game.tokens["viewer"])
        assert answer.status_code in (200, 503), answer.content
        return answer.ok and answer.json()

    exported = eventually(export, "an export")
    return [each["id"] for each in exported["events"][1:]], exported["totals"]
