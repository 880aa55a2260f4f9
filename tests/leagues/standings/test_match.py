import pytest

from scorekeeper.leagues.standings import score_match
from tests.leagues.standings.games import column, game, standings


def finish(order, **fields):
    """finish("bac"): b won, a was second and c third."""
    return game(", ".join(f"{name} {9 - place}" for place, name in enumerate(order)), **fields)


@pytest.mark.parametrize(
    ("games", "leaders", "next_game"),
    [
        ("", "", ""),
        ("abcd", "a", "abcd"),
        ("abcd acbd", "a", ""),
        ("abcd bcad", "b", "abcd"),
        ("abcd bcad abcd", "a", ""),
        ("abcd bdac cbad", "b", ""),
        ("abcd bcad cabd", "abc", "abcd"),
        ("abcd bcad cabd cabd", "c", ""),
        ("abcd bcad cabd dabc", "a", ""),
        ("adbc bdac cdab dabc", "d", ""),
        ("abcde bcade cabde deabc", "abc", "abc"),
        ("abcde bcade cabde deabc cab", "c", ""),
        ("abcde bcade cabde deabc dcab", "c", ""),
    ],
)
def test_a_match_goes_to_most_wins_then_second_places_then_extra_games(games, leaders, next_game):
    match = score_match(reversed([finish(order) for order in games.split()]))
    assert "".join(name for (name,) in match.leaders) == leaders
    assert "".join(name for (name,) in match.next_sides) == next_game
    assert match.decided == bool(games and not next_game)


def test_two_players_with_two_shared_wins_play_on():
    assert not score_match([game("a 5, b 5, c 1"), game("a 5, b 5, c 1")]).decided


def test_two_guests_are_two_sides():
    match = score_match([game("? 3, a 2, ? 1"), game("? 1, a 2, ? 3")])
    assert ([side.wins for side in match.sides], match.decided) == ([1, 0, 1], False)


def test_a_season_of_matches_scores_each_decided_match_once():
    games = [finish(order, match="one") for order in ("abc", "bac", "abc", "cba")]
    table = standings(*games, finish("cab", match="two"), finish("cab"), by_matches=True)
    assert column(table, "points") == {"a": 3, "b": 0, "c": -3}
    assert column(table, "rating") == column(standings(*games[:3]), "rating")
    assert [(line.id, line.total) for line in table.records["a"].games] == [("one", 26)]
    reasons = [one.reason for one in table.uncounted]
    assert reasons == ["match_already_decided", "match_undecided", "no_match"]
