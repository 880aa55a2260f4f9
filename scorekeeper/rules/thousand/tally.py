"""The card points of a played hand: counted from its tricks, or stated in its result."""

from msgspec import Struct

from scorekeeper.rules.refusals import Impossible
from scorekeeper.rules.thousand.entries import Result
from scorekeeper.rules.thousand.options import Rules
from scorekeeper.rules.thousand.pack import ALL_POINTS, PACK, talon_size
from scorekeeper.rules.thousand.trickplay import TrickPlay

# How far the sum of a table's rounded calls may be from 120.
_CALLED_MARGIN = 10
# Under any way of counting, no talon is worth more than the better of these.
_BEST_TALONS = (("AS", "AC", "AD"), ("AH", "KH", "QH"))


class Tally(Struct, frozen=True):
    card_points: tuple[int, ...]
    trickless: tuple[int, ...]
    # With two players and every trick recorded: who got the unplayed cards, and their points.
    set_aside: tuple[int, int] | None = None


def leeway(rules: Rules) -> int:
    """How far the others' rounded calls may leave the declarer's points from the truth."""
    return 10 if rules.rounds_to_tens else 4


def count_tricks(play: TrickPlay) -> Tally:
    points, seats = list(play.points), play.cards.seats
    trickless = tuple(seat for seat in sorted(seats.playing) if not play.won[seat])
    if seats.count != 2:
        return Tally(tuple(points), trickless)
    taker = play.declarer if play.rules.set_aside == "declarer" else play.leader
    unplayed = ALL_POINTS - sum(points)
    points[taker] += unplayed
    return Tally(tuple(points), trickless, (taker, unplayed))


def read_result(result: Result, play: TrickPlay) -> Tally:
    seats, called = play.cards.seats, result.made is not None
    points = _card_points(result)
    if seats.resting is not None and points[seats.resting]:
        raise Impossible("dealer_rests", seat=seats.resting)
    trickless = []
    for seat in sorted(seats.playing):
        # Rounded calls blur every figure, and most of all the one that is left over.
        inferred = called and result.card_points[seat] is None
        blur = leeway(play.rules) if inferred else min(leeway(play.rules), 5) * called
        least, most = _set_aside_range(play, seat)
        recorded = play.points[seat] + least
        if points[seat] + blur < recorded:
            raise Impossible("below_recorded_tricks", seat=seat, recorded=recorded)
        if inferred:
            points[seat] = max(points[seat], recorded)
        if result.no_tricks is None:
            if not (points[seat] or play.won[seat] or inferred):
                trickless.append(seat)
        elif seat in result.no_tricks:
            if play.won[seat] or points[seat] > most + blur * (inferred or most > 0):
                raise Impossible("trickless_with_points", seat=seat)
            trickless.append(seat)
    return Tally(tuple(points), tuple(trickless))


def talon_points(rules: Rules, talon: tuple[str, ...] | None, stated: int | None) -> int | None:
    """A resting dealer's points before rounding, or None if they are not known."""
    if rules.resting_dealer == "none":
        return 0
    if talon:
        counted = rules.talon_points(talon)
        if stated not in (None, counted):
            raise Impossible("talon_points_differ", counted=counted, given=stated)
        return counted
    if stated and stated > (most := max(map(rules.talon_points, _BEST_TALONS))):
        raise Impossible("talon_points_too_many", most=most, given=stated)
    return stated


def _card_points(result: Result) -> list[int]:
    stated = sum(filter(None, result.card_points))
    margin = 0 if result.made is None else _CALLED_MARGIN
    short = None not in result.card_points and stated < ALL_POINTS - margin
    if short or stated > ALL_POINTS + margin:
        raise Impossible("card_points_sum", given=stated)
    rest = max(ALL_POINTS - stated, 0)
    return [rest if points is None else points for points in result.card_points]


def _set_aside_range(play: TrickPlay, seat: int) -> tuple[int, int]:
    """The least and the most card points that come to a seat without winning a trick."""
    if play.cards.seats.count != 2 or play.rules.set_aside != "declarer" or seat != play.declarer:
        return 0, 0
    known = play.cards.set_aside()
    least = PACK.points(known)
    return least, least + PACK.worth["AS"] * (talon_size(2) - len(known))
