"""The tables that a season's game and house rules allow."""

from django.utils.translation import gettext as _

from scorekeeper.games.problems import worded
from scorekeeper.games.wording import plain_book
from scorekeeper.leagues.models import Season
from scorekeeper.leagues.problems import malformed
from scorekeeper.rules.options import resolve_rules, set_table
from scorekeeper.rules.refusals import Malformed
from scorekeeper.rules.registry import kind_named

USUAL_SIZE = 4


def sides_by_size(season: Season) -> dict[int, int]:
    """How many sides each allowed number of players forms. Refuses rules that suit no table."""
    kind, sides, refusals = kind_named(season.kind), {}, []
    for size in kind.seats:
        try:
            _preset, rules = resolve_rules(kind, size, season.preset or None, season.rules)
            sides[size] = len(set_table(kind, size, rules).sides)
        except Malformed as refusal:
            refusals.append(refusal)
    if not sides:
        with worded(plain_book(kind)):
            raise refusals[-1]
    return sides


def sides_at(season: Season, size: int, field: str) -> int:
    sides = sides_by_size(season)
    if size not in sides:
        cause = _("a table in this season seats %(allowed)s, not %(size)s.")
        raise malformed(field, cause % {"allowed": " / ".join(map(str, sides)), "size": size})
    return sides[size]


def usual_size(season: Season) -> int:
    sizes = season.table_sizes or sides_by_size(season)
    return int(min(sizes, key=lambda size: abs(size - USUAL_SIZE)))


def sizes_to_mix(season: Season, table_size: int) -> tuple[int, ...]:
    """The sizes used beside `table_size` to avoid byes.

    Unless the season lists them, it is the next size down, or for three the next size up: for two
    players it is another game. Partnerships never mix with tables where each plays alone.
    """
    sides = sides_by_size(season)
    neighbours = {2: [], 3: [4]}.get(table_size, [table_size - 1])
    partners = table_size // sides_at(season, table_size, "table_size")
    return tuple(
        size for size in season.table_sizes or neighbours if size == sides.get(size, 0) * partners
    )
