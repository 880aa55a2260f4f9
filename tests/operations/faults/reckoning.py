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
    """Every chain verifies, no retry has started a second game, and locks were taken in order."""
    # A deadlock is answered with 503, which every phone here would get over unnoticed.
    assert "deadlock detected" not in installation.log
    assert output(installation.manage("verify", "--all")) == f"OK: {game_count} games.\n"


def check_standings(installation, club, papers):
    """They equal both the tables' own arithmetic and a rebuild from nothing."""
    rows = club.fresh_standings()
    _check_rows(rows, [(paper.members, paper.totals) for paper in papers if paper.members])
    output(installation.manage("rebuild_standings", "--from-logs"))
    assert club.fresh_standings() == rows


def check_evening(club, evening):
    """The night, its games and its closed season agree. Returns how many games it has."""

    def read(path):
        return _read(club.api, path, club.token)

    night, results = read(evening.night), []
    assert "?" not in {each["name"] for each in night["people"].values()}, "someone is lost"
    tables = [table for each in night["rounds"] for table in each["tables"]]
    logs = {}
    for table in tables:
        game = table["game"]
        assert [side["players"][0]["member"]["id"] for side in game["sides"]] == table["members"]
        exported = read(f"/games/{game['id']}/export")
        logs[game["id"]] = [each["id"] for each in exported["events"]]
        if game["status"] == "finished":
            results.append((table["members"], exported["totals"]))
    for game_id, ids in evening.acknowledged.items():
        assert set(ids) <= set(logs.get(game_id, ())), f"a result of {game_id} is lost"

    def fresh_standings():
        standings = read(f"{evening.season}/standings")
        return not standings["stale"] and standings

    rows = eventually(fresh_standings, "the closed season's standings", 120)["rows"]
    _check_rows([row for row in rows if row["games"]], results)
    return len(tables)


def _check_rows(rows, results):
    points, games = Counter(), Counter()
    for members, totals in results:
        ranked = sorted(totals, reverse=True)
        for member, total in zip(members, totals, strict=True):
            shared = [POINTS_BY_PLACE[place] for place in range(3) if ranked[place] == total]
            points[member] += Fraction(sum(shared), len(shared))
            games[member] += 1
    assert {row["member"]["id"]: (row["points"], row["games"]) for row in rows} == {
        member: (points[member], games[member]) for member in games
    }


def _stored(api, game):
    exported = _read(api, f"{game.path}/export", game.tokens["viewer"])
    return [each["id"] for each in exported["events"][1:]], exported["totals"]


def _read(api, path, token):
    def document():
        answer = api.get(path, token)
        assert answer.status_code in (200, 503), answer.content
        return answer.ok and answer.json()

    return eventually(document, path)
