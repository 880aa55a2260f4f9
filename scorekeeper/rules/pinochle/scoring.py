"""From a closed hand to its lines, and from the totals to a winner or a higher target."""

from collections.abc import Iterator, Sequence

from scorekeeper.rules.hand import Summary
from scorekeeper.rules.messages import message
from scorekeeper.rules.pinochle.melds import POINTS, Melded
from scorekeeper.rules.pinochle.options import Rules
from scorekeeper.rules.scores import Line, Score, Standing, add_lines, leaders, line, mark
from scorekeeper.rules.tricks import Trick

RISE = 250
MARKED_MELDS = ("run", "royal_marriage", "aces", "pinochle", "double_pinochle")


class Played(Summary, frozen=True):
    """Each seat's melds and card points: so far, until the hand is closed."""

    # The card first turned, and whether it was a dix.
    turned: str | None
    turned_dix: bool
    melds: tuple[Melded, ...]
    # Per seat, where melds were given only as sums.
    stated_melds: tuple[int, ...] | None
    tricks: tuple[Trick, ...]
    # Per seat, unrounded, with the last trick's 10.
    card_points: tuple[int, ...]
    # Whether the card points were stated rather than counted from the tricks.
    stated_cards: bool
    leader: int
    claimant: int | None

    @property
    def trump(self) -> str | None:
        return self.turned[-1] if self.turned else None

    @property
    def meld_points(self) -> tuple[int, ...]:
        """Per seat, with a turned dix."""
        points = list(self.stated_melds or (0, 0))
        if self.turned_dix:
            points[self.dealer] += POINTS["dix"]
        for meld in self.melds:
            points[meld.seat] += meld.points
        return tuple(points)


def score_hand(rules: Rules, standing: Standing[int], hand: Played) -> Score[int]:
    """The standing's counter is the target as it stands."""
    target = standing.counters
    lines = [each for seat in (0, 1) for each in _lines(rules, hand, seat)]
    marks = [mark(meld.seat, meld.name) for meld in hand.melds if meld.name in MARKED_MELDS]
    totals = add_lines(standing.totals, lines)
    if (claimant := hand.claimant) is not None:
        made = totals[claimant] >= target
        code = "claim_made" if made else "claim_failed"
        lines.append(line(claimant, code, 0, total=totals[claimant], target=target))
        marks.append(mark(claimant, code))
        winner = claimant if made else 1 - claimant
        won_by = message(code, seat=claimant, total=totals[claimant], target=target)
        return Score(tuple(lines), target, tuple(marks), (winner,), won_by)
    if target and rules.both_reach == "extend" and min(totals) >= target:
        target += RISE * ((min(totals) - target) // RISE + 1)
        lines += [line(seat, "target_raised", 0, target=target) for seat in (0, 1)]
    return Score(tuple(lines), target, tuple(marks), _winners(totals, target))


def _winners(totals: Sequence[int], target: int) -> tuple[int, ...]:
    ahead = leaders(totals)
    if not target:
        return ahead
    return ahead if max(totals) >= target and len(ahead) == 1 else ()


def counted_cards(rules: Rules, hand: Played, seat: int) -> int:
    """A seat's card points as they go on the sheet."""
    points = hand.card_points[seat]
    if rules.rounding == "none" or hand.claimant is not None:
        return points
    return (points + 3) // 10 * 10


def _lines(rules: Rules, hand: Played, seat: int) -> Iterator[Line]:
    if hand.turned_dix and seat == hand.dealer:
        yield line(seat, "turned_dix", POINTS["dix"], card=hand.turned)
    for meld in hand.melds:
        if meld.seat == seat:
            built = meld.name == "double_pinochle" and meld.points < rules.double_pinochle
            if built:
                yield line(seat, "pinochle_doubled", meld.points, full=rules.double_pinochle)
            else:
                yield line(seat, meld.name, meld.points)
    if hand.stated_melds and hand.stated_melds[seat]:
        yield line(seat, "melds", hand.stated_melds[seat])
    cards, counted = hand.card_points[seat], counted_cards(rules, hand, seat)
    yield line(seat, "card_points", cards)
    if counted != cards:
        yield line(seat, "rounding", counted - cards, card_points=cards, rounded=counted)
