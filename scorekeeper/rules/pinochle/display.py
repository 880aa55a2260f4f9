"""What is shown of a hand: its details, what comes next, its arithmetic, its replay."""

from collections.abc import Iterator, Sequence

from msgspec import Struct, field

from scorekeeper.rules.cards import SUITS, Pack, suit_of
from scorekeeper.rules.hand import Play, Step
from scorekeeper.rules.messages import Message, message
from scorekeeper.rules.pinochle.cards import (
    ALL_CARD_POINTS,
    HAND_SIZE,
    LAST_TRICK,
    PACKS,
    dix_of,
    stock_tricks,
)
from scorekeeper.rules.pinochle.entries import Deal
from scorekeeper.rules.pinochle.melds import (
    CLASSES,
    POINTS,
    Cards,
    Melded,
    MeldName,
    cards_by_name,
    mistiming,
    points_for,
)
from scorekeeper.rules.pinochle.options import Rules
from scorekeeper.rules.pinochle.scoring import Played, counted_cards, score_hand
from scorekeeper.rules.pinochle.sightings import Move, SeatSightings, Sightings
from scorekeeper.rules.scores import Standing, add_lines
from scorekeeper.rules.tricks import Trick

SEATS = (0, 1)


class LaidMeld(Struct, frozen=True):
    """`cards` is null if only the name was recorded."""

    seat: int
    name: MeldName
    points: int
    cards: Cards | None
    exchange: bool


class Details(Struct, frozen=True):
    """`meld_points`, `card_points` and `tricks` are per seat. The claimant declared out."""

    target: int
    turned: str | None
    trump: str | None
    turned_dix: bool
    melds: list[LaidMeld]
    meld_points: tuple[int, ...]
    card_points: tuple[int, ...]
    tricks: list[int]
    claimant: int | None


class MeldOffer(Struct, frozen=True):
    """A meld that can be named: what it would add for each seat, and the `seats` that may lay it.

    `cards` are the ways to make it, once trump is known.
    """

    name: MeldName
    group: str | None = field(name="class")
    points: int
    seat_points: list[int]
    seats: list[int]
    cards: tuple[Cards, ...] | None


class OpenHand(Struct, frozen=True):
    """The points and totals are per seat, as far as they have been recorded."""

    dealer: int
    trump: str | None
    face_up: str | None
    can_exchange: bool
    leader: int
    tricks_played: int
    tricks_left: int
    stock_empty: bool
    played: list[str]
    melds_recorded: bool
    meld_points: tuple[int, ...]
    card_points: tuple[int, ...]
    running_totals: list[int]


class Next(Struct, frozen=True):
    """`target` is as it stands, after any rise."""

    target: int
    can_declare_out: bool
    ranks: tuple[str, ...]
    dix_rank: str
    total_card_points: int
    melds: list[MeldOffer]
    hand: OpenHand | None


def details(standing: Standing[int], hand: Played) -> Details:
    return Details(
        target=standing.counters,
        turned=hand.turned,
        trump=hand.trump,
        turned_dix=hand.turned_dix,
        melds=[
            LaidMeld(meld.seat, meld.name, meld.points, meld.cards, meld.exchange)
            for meld in hand.melds
        ],
        meld_points=hand.meld_points,
        card_points=hand.card_points,
        tricks=[sum(trick.winner == seat for trick in hand.tricks) for seat in SEATS],
        claimant=hand.claimant,
    )


def upcoming(rules: Rules, standing: Standing[int], hand: Played | None) -> Next:
    pack = PACKS[rules.pack]
    return Next(
        target=standing.counters,
        can_declare_out=rules.target > 0,
        ranks=pack.ranks,
        dix_rank=pack.ranks[-1],
        total_card_points=ALL_CARD_POINTS,
        melds=[_offer(name, rules, hand) for name in CLASSES],
        hand=None if hand is None else _open_hand(rules, standing, hand),
    )


def _offer(name: MeldName, rules: Rules, hand: Played | None) -> MeldOffer:
    pack = PACKS[rules.pack]
    melds, tricks, trump = (hand.melds, hand.tricks, hand.trump) if hand else ((), (), None)
    return MeldOffer(
        name=name,
        group=CLASSES[name],
        points=points_for(name, (), rules),
        seat_points=[
            points_for(name, [meld.name for meld in melds if meld.seat == seat], rules)
            for seat in SEATS
        ],
        seats=[
            seat for seat in SEATS if not mistiming(seat, name, tricks, melds, stock_tricks(pack))
        ],
        cards=cards_by_name(trump, pack)[name] if trump else None,
    )


def _open_hand(rules: Rules, standing: Standing[int], hand: Played) -> OpenHand:
    pack, played = PACKS[rules.pack], len(hand.tricks)
    last_draw = stock_tricks(pack)
    exchanged = any(meld.exchange for meld in hand.melds)
    face_up = dix_of(hand.trump, pack) if hand.trump and exchanged else hand.turned
    return OpenHand(
        dealer=hand.dealer,
        trump=hand.trump,
        face_up=face_up if played <= last_draw else None,
        can_exchange=played <= last_draw and not (exchanged or hand.turned_dix),
        leader=hand.leader,
        tricks_played=played,
        tricks_left=last_draw + HAND_SIZE - played,
        stock_empty=played >= last_draw,
        played=[card for trick in hand.tricks for card in trick.cards],
        melds_recorded=bool(hand.melds),
        meld_points=hand.meld_points,
        card_points=hand.card_points,
        running_totals=[
            sum(parts)
            for parts in zip(standing.totals, hand.meld_points, hand.card_points, strict=True)
        ],
    )


def workings(rules: Rules, standing: Standing[int], hand: Played) -> Iterator[Message]:
    score = score_hand(rules, standing, hand)
    for seat, cards in enumerate(hand.card_points):
        yield from _card_workings(rules, hand, seat)
        counted, melds = counted_cards(rules, hand, seat), hand.meld_points[seat]
        if counted != cards:
            yield message("rounded", seat=seat, points=cards, rounded=counted)
        yield message("sum", seat=seat, melds=melds, cards=counted, points=melds + counted)
    if (claimant := hand.claimant) is not None:
        code = "claim_made" if claimant in score.winners else "claim_failed"
        total = add_lines(standing.totals, score.lines)[claimant]
        yield message(code, seat=claimant, total=total, target=standing.counters)
    elif score.counters != standing.counters:
        yield message("target_raised", old=standing.counters, target=score.counters)


def _card_workings(rules: Rules, hand: Played, seat: int) -> Iterator[Message]:
    if hand.stated_cards:
        yield message("cards_stated", seat=seat, points=hand.card_points[seat])
        return
    pack = PACKS[rules.pack]
    won = [trick for trick in hand.tricks if trick.winner == seat]
    points = sum(pack.points(trick.cards) for trick in won)
    yield message("cards_won", seat=seat, tricks=len(won), points=points)
    if won and won[-1].number + 1 == stock_tricks(pack) + HAND_SIZE:
        yield message("last_trick", seat=seat, points=LAST_TRICK)


def replay_steps(deal: Deal, moves: Sequence[Move], pack: Pack) -> dict[int, Step]:
    if deal.turned is None:
        return _without_trump(deal, moves, pack)
    trump = suit_of(deal.turned)
    sightings = Sightings(deal, trump, pack)
    sightings.follow(moves)
    tricks = [move for move in moves if isinstance(move, Trick)]
    strict = tricks[stock_tricks(pack) :]
    empty_at = strict[0].step if strict else None

    def held(step: int) -> tuple[Cards, ...]:
        hindsight = empty_at is not None and step >= empty_at
        return tuple(_held(own, step, hindsight, pack) for own in sightings.seats)

    remarks = [message("turned", card=deal.turned, suit=trump)]
    if deal.turned == dix_of(trump, pack):
        remarks.append(message("turned_dix", seat=deal.dealer, points=POINTS["dix"]))
    steps = {0: Step((Play(deal.dealer, deal.turned),), None, trump, held(0), tuple(remarks))}
    for move in moves:
        if isinstance(move, Trick):
            plays = tuple(map(Play, move.seats, move.cards))
            remarks = list(_trick_remarks(move, sightings))
            steps[move.step] = Step(plays, move.winner, trump, held(move.step), tuple(remarks))
        else:
            plays = _laid(move, (trump,), pack)
            remarks = [_meld_remark(move), *_takings(move.step, "exchanged", sightings)]
            steps[move.step] = Step(plays, None, trump, held(move.step), tuple(remarks))
    return steps


def _without_trump(deal: Deal, moves: Sequence[Move], pack: Pack) -> dict[int, Step]:
    """With no turned card there are only melds by name."""
    steps = {0: Step(held=tuple(cards or () for cards in deal.hands))} if deal.hands else {}
    for move in moves:
        if isinstance(move, Melded):
            steps[move.step] = Step(_laid(move, SUITS, pack), remarks=(_meld_remark(move),))
    return steps


def _held(own: SeatSightings, step: int, hindsight: bool, pack: Pack) -> Cards:
    """While the stock lasts, a card first seen later may not have been drawn yet."""
    known = list(zip(own.held, own.proofs, strict=True))
    known += [(card, proof) for card, gone, proof in own.gone if gone >= step]
    for card, taken, proof in own.taken:
        # An exchange gives its card after the entry; the last draw comes before its trick.
        if taken > step or taken == step == proof:
            known.remove((card, proof))
    cards = [card for card, proof in known if hindsight or proof <= step]
    return tuple(sorted(cards, key=pack.cards.index))


def _laid(meld: Melded, trumps: Sequence[str], pack: Pack) -> tuple[Play, ...]:
    """The meld's cards, unless its name leaves them open."""
    ways = {cards for trump in trumps for cards in meld.ways(trump, pack)}
    return tuple(Play(meld.seat, card) for card in ways.pop()) if len(ways) == 1 else ()


def _meld_remark(meld: Melded) -> Message:
    return message("meld", seat=meld.seat, name=meld.name, points=meld.points)


def _trick_remarks(trick: Trick, sightings: Sightings) -> Iterator[Message]:
    pack = sightings.pack
    yield from _takings(trick.step, "stock_empty", sightings)
    yield message("trick", seat=trick.winner, points=pack.points(trick.cards))
    if trick.number + 1 == stock_tricks(pack) + HAND_SIZE:
        yield message("last_trick", seat=trick.winner, points=LAST_TRICK)


def _takings(step: int, code: str, sightings: Sightings) -> Iterator[Message]:
    for seat, own in enumerate(sightings.seats):
        yield from (message(code, seat=seat, card=card) for card, at, _ in own.taken if at == step)
