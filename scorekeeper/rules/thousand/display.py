"""What is shown of a hand: its details, what comes next, its arithmetic, its replay."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.rules.entries import Entry
from scorekeeper.rules.hand import Play, Step
from scorekeeper.rules.messages import Message, message
from scorekeeper.rules.scores import Standing
from scorekeeper.rules.table import Table
from scorekeeper.rules.thousand.auction import Call, seats_for
from scorekeeper.rules.thousand.audit import concession_bar, false_marriages, known_holdings
from scorekeeper.rules.thousand.cards import (
    MARRIAGE_CARDS,
    MARRIAGE_WORTH,
    PACK,
    MarriageSuit,
    trick_count,
)
from scorekeeper.rules.thousand.counters import Counters
from scorekeeper.rules.thousand.entries import Discard, Gift, Talon
from scorekeeper.rules.thousand.options import FORCED_BID, GOLDEN_CONTRACT, Rules
from scorekeeper.rules.thousand.play import Ending, Phase, Played, TrickPlay
from scorekeeper.rules.thousand.scoring import doubling
from scorekeeper.rules.thousand.whereabouts import Whereabouts

Held = tuple[tuple[str, ...], ...]


class Offer(Struct, frozen=True):
    """A bid or a contract."""

    seat: int
    points: int
    dark: bool


class Declared(Struct, frozen=True):
    """A marriage, and what it is worth."""

    seat: int
    suit: MarriageSuit
    points: int


class Details(Struct, frozen=True):
    """`card_points`, `points` (with marriages) and `tricks` are per seat."""

    phase: Phase
    first_bidder: int
    resting: int | None
    golden: bool
    highest_bid: Offer | None
    declarer: int | None
    contract: int | None
    dark: bool
    outcome: Ending | None
    card_points: tuple[int, ...]
    marriages: list[Declared]
    points: list[int]
    no_tricks: tuple[int, ...]
    tricks: tuple[int, ...]
    trump: str | None
    talon: tuple[str, ...] | None
    talon_points: int | None


class Roles(Struct, frozen=True):
    """Null until the dealer is known. Only a fourth player rests."""

    first_bidder: int | None
    resting: int | None


class OnBarrel(Struct, frozen=True):
    """`tries_left` is null where the house sets no limit."""

    seat: int
    tries_used: int
    tries_left: int | None
    winning_contract: int


class OpenHand(Struct, frozen=True):
    """`entries` are the types that may come next, and `order` the seats of the next trick."""

    dealer: int
    phase: Phase
    entries: list[str]
    highest_bid: Offer | None
    passed: tuple[int, ...]
    to_call: int | None
    min_bid: int | None
    may_pass: bool
    declarer: int | None
    contract: Offer | None
    may_concede: bool
    talon: tuple[str, ...] | None
    gifts_due: list[int]
    to_lead: int | None
    order: tuple[int, ...]
    trump: str | None
    may_meld: list[MarriageSuit]
    marriages: list[Declared]
    gone: tuple[str, ...]
    tricks: tuple[int, ...]
    tricks_left: int
    card_points: tuple[int, ...]


class Next(Struct, frozen=True):
    """`locked` lists seats. The counters, `may_bid` and `may_concede` are per seat."""

    by_dealer: list[Roles]
    barrel: list[OnBarrel]
    locked: list[int]
    bolts: tuple[int, ...]
    falls: tuple[int, ...]
    concessions: tuple[int, ...]
    golden: bool
    golden_left: int
    talon_needed: bool
    min_contract: int
    max_contract: int
    bid_step: int
    may_bid: list[bool]
    may_concede: list[bool]
    may_go_dark: bool
    may_cross: bool
    marriages: dict[str, int]
    pack: tuple[str, ...]
    pot: int
    hand: OpenHand | None


def details(counters: Counters, hand: Played) -> Details:
    contract, seats = hand.contract, range(hand.seats.count)
    return Details(
        phase=hand.phase,
        first_bidder=hand.seats.first_bidder,
        resting=hand.seats.resting,
        golden=counters.golden_left > 0,
        highest_bid=_offer(hand.highest),
        declarer=contract.seat if contract else None,
        contract=contract.points if contract else None,
        dark=bool(contract and contract.dark),
        outcome=hand.ending,
        card_points=hand.tally.card_points,
        marriages=_declared(hand),
        points=[hand.points(seat) for seat in seats],
        no_tricks=hand.tally.trickless,
        tricks=hand.tricks,
        trump=hand.trump,
        talon=hand.taken or hand.talon,
        talon_points=hand.talon_points,
    )


def _offer(call: Call | None) -> Offer | None:
    return Offer(call.seat, call.points, call.dark) if call else None


def _declared(hand: Played) -> list[Declared]:
    return [Declared(each.seat, each.suit, MARRIAGE_WORTH[each.suit]) for each in hand.marriages]


def upcoming(table: Table[Rules], standing: Standing[Counters], hand: Played | None) -> Next:
    rules, counters = table.rules, standing.counters
    golden = counters.golden_left > 0
    scores_talon = table.seats == 4 and rules.resting_dealer != "none"
    return Next(
        by_dealer=[roles(table, dealer) for dealer in range(table.seats)],
        barrel=_on_barrel(rules, standing),
        locked=[seat for seat, total in enumerate(standing.totals) if rules.locked(total)],
        bolts=counters.bolts,
        falls=counters.falls,
        concessions=counters.concessions,
        golden=golden,
        golden_left=counters.golden_left,
        talon_needed=scores_talon and (hand is None or hand.talon_points is None),
        min_contract=_min_contract(rules, hand, golden=golden),
        max_contract=GOLDEN_CONTRACT if golden else rules.max_bid,
        bid_step=rules.bid_step,
        may_bid=[rules.negative_may_bid or total >= 0 for total in standing.totals],
        may_concede=[not concession_bar(rules, standing, seat) for seat in range(table.seats)],
        may_go_dark=rules.dark != "off",
        may_cross=rules.cross,
        marriages={suit: MARRIAGE_WORTH[suit] for suit in rules.marriages},
        pack=PACK.cards,
        pot=rules.stake * table.seats,
        hand=_open_hand(rules, standing, hand) if hand else None,
    )


def roles(table: Table[Rules], dealer: int | None) -> Roles:
    if dealer is None:
        return Roles(None, None)
    seats = seats_for(table, dealer)
    return Roles(seats.first_bidder, seats.resting)


def _on_barrel(rules: Rules, standing: Standing[Counters]) -> list[OnBarrel]:
    return [
        OnBarrel(
            seat=seat,
            tries_used=used,
            tries_left=rules.barrel_tries - used if rules.barrel_tries else None,
            winning_contract=rules.bid_reaching(rules.target - standing.totals[seat]),
        )
        for seat, used in enumerate(standing.counters.tries_used)
        if rules.on_barrel(standing.totals[seat])
    ]


def _min_contract(rules: Rules, hand: Played | None, *, golden: bool) -> int:
    if golden:
        return GOLDEN_CONTRACT
    return rules.bid_reaching(hand.highest.points) if hand and hand.highest else FORCED_BID


def _open_hand(rules: Rules, standing: Standing[Counters], hand: Played) -> OpenHand:
    bidding = hand.phase == "auction"
    call = hand.contract or hand.highest
    leader = None if bidding else hand.due
    raised = rules.bid_reaching(hand.highest.points + 1) if hand.highest else FORCED_BID
    may_concede = call and not (
        hand.gone or call.dark or concession_bar(rules, standing, call.seat)
    )
    return OpenHand(
        dealer=hand.dealer,
        phase=hand.phase,
        entries=_possible_entries(hand),
        highest_bid=_offer(hand.highest),
        passed=hand.passed,
        to_call=hand.due if bidding else None,
        min_bid=raised if bidding and raised <= rules.max_bid else None,
        may_pass=bidding and bool(hand.highest or hand.due != hand.seats.first_bidder),
        declarer=call.seat if call and not bidding else None,
        contract=_offer(hand.contract),
        may_concede=bool(may_concede),
        talon=hand.taken or hand.talon,
        gifts_due=_gifts_due(hand),
        to_lead=leader,
        order=() if leader is None else hand.seats.round_from[leader],
        trump=hand.trump,
        may_meld=[] if leader is None else _open_marriages(rules, hand, leader),
        marriages=_declared(hand),
        gone=(*hand.discard, *hand.gone),
        tricks=hand.tricks,
        tricks_left=trick_count(hand.seats.count) - sum(hand.tricks),
        card_points=hand.tally.card_points,
    )


def _possible_entries(hand: Played) -> list[str]:
    exchanging, two_players = hand.phase != "play", hand.seats.count == 2
    may_play = bool(hand.contract or hand.highest)
    possible = {
        "bid": hand.phase == "auction",
        "pass": hand.phase == "auction",
        "talon": exchanging and not hand.taken,
        "gift": bool(_gifts_due(hand)),
        "discard": exchanging and two_players and not hand.discard,
        "contract": exchanging and hand.contract is None,
        **dict.fromkeys(("meld", "trick", "result", "concede"), may_play),
        "redeal": True,
    }
    return [entry for entry, allowed in possible.items() if allowed]


def _gifts_due(hand: Played) -> list[int]:
    if hand.phase == "play" or hand.seats.count == 2 or len(hand.gifts) == 2:
        return []
    call = hand.contract or hand.highest
    receivers = hand.seats.opponents(call.seat) if call else hand.seats.playing
    return [seat for seat in receivers if seat not in dict(hand.gifts)]


def _open_marriages(rules: Rules, hand: Played, leader: int) -> list[MarriageSuit]:
    """Those that the leader may declare now, provided that they are held."""
    if not (hand.tricks[leader] or rules.first_lead_marriage):
        return []
    if any(claim.trick == sum(hand.tricks) for claim in hand.marriages):
        return []
    declared, gone = {claim.suit for claim in hand.marriages}, {*hand.gone, *hand.discard}
    return [
        suit
        for suit in rules.marriages
        if suit not in declared and gone.isdisjoint(MARRIAGE_CARDS[suit])
    ]


def workings(rules: Rules, counters: Counters, hand: Played) -> Iterator[Message]:
    if (contract := hand.contract) is None:
        return
    if hand.given_up:
        yield message(str(hand.ending), seat=contract.seat, contract=contract.points)
    else:
        yield from _counting(rules, hand, contract)
    doubled = [s for s in range(hand.seats.count) if doubling(rules, counters, contract, s)]
    if doubled and hand.ending != "cross":
        yield message("golden" if counters.golden_left else "dark", seats=tuple(doubled))


def _counting(rules: Rules, hand: Played, contract: Call) -> Iterator[Message]:
    if hand.tally.set_aside:
        taker, unplayed = hand.tally.set_aside
        yield message("set_aside", seat=taker, points=unplayed)
    for seat in hand.seats.round_from[contract.seat]:
        points, cards = hand.points(seat), hand.tally.card_points[seat]
        if suits := tuple(claim.suit for claim in hand.marriages if claim.seat == seat):
            values = {"cards": cards, "marriages": points - cards, "suits": suits}
            yield message("cards_and_marriages", seat=seat, points=points, **values)
        else:
            yield message("cards", seat=seat, points=points)
        if seat == contract.seat:
            code = f"called_{hand.ending}" if hand.called else str(hand.ending)
            yield message(code, seat=seat, points=points, contract=contract.points)
        elif rules.rounded(points) != points:
            yield message("rounded", seat=seat, points=points, rounded=rules.rounded(points))
        if seat in hand.tally.trickless:
            yield message("no_trick", seat=seat)
    if rules.resting_dealer != "none" and hand.talon_points is not None:
        rounded = rules.rounded(hand.talon_points)
        yield message("talon", seat=hand.dealer, points=hand.talon_points, rounded=rounded)


def replay_steps(
    last_step: int,
    cards: Whereabouts,
    declarer: int | None,
    exchange: Mapping[int, Entry],
    play: TrickPlay | None,
) -> dict[int, Step]:
    steps = _play_steps(play, last_step) if play else {}
    hands = [set(cards.dealing.piles.get(seat, ())) for seat in range(cards.seats.count)]
    if play:
        _add_hindsight(hands, play)
    for step in range(min(steps, default=last_step + 1)):
        held, entry = _in_order(hands), exchange.get(step)
        moved = _cards_of(entry)
        if isinstance(entry, Gift):
            hands[entry.to].add(entry.card)
        if declarer is None:
            steps[step] = Step(held=held)
            continue
        if isinstance(entry, Talon):
            hands[declarer].update(card for card in moved if not _left(card, exchange, step))
        else:
            hands[declarer].difference_update(moved)
        steps[step] = Step(tuple(Play(declarer, card) for card in moved), held=held)
    return dict(sorted(steps.items()))


def _add_hindsight(hands: list[set[str]], play: TrickPlay) -> None:
    """Add the cards that play shows to have been dealt: all but a gift, or the talon's."""
    cards = play.cards
    for card, seat in cards.holder.items():
        if card in cards.dealing.origin:
            continue
        if seat == play.declarer or card in (*cards.gifts.values(), *cards.discard):
            if cards.taken or cards.dealing.talon:
                hands[play.declarer].add(card)
        elif seat in cards.gifts or cards.seats.count == 2:
            hands[seat].add(card)


def _play_steps(play: TrickPlay, last_step: int) -> dict[int, Step]:
    holdings = known_holdings(play, false_marriages(play))
    steps = {}
    trump = None
    for claim in play.claims:
        if claim.trick is not None:
            trump = trump if claim.suit == "aces" else claim.suit
            code = "aces_declared" if claim.suit == "aces" else "marriage_declared"
            remark = message(code, suit=claim.suit, worth=MARRIAGE_WORTH[claim.suit])
            shown = tuple(Play(claim.seat, card) for card in MARRIAGE_CARDS[claim.suit])
            held = _in_order(holdings.everyone_before(claim.trick))
            steps[claim.step] = Step(shown, None, trump, held, (remark,))
    taken = [0] * len(play.points)
    for trick in play.tricks:
        points = PACK.points(trick.cards)
        taken[trick.winner] += points
        remark = message("trick_won", seat=trick.winner, points=points, total=taken[trick.winner])
        step = trick.replay(holdings)
        steps[trick.step] = replace(step, held=_in_order(step.held), remarks=(remark,))
    left = _in_order(holdings.everyone_before(len(play.tricks)))
    steps.setdefault(last_step, Step(trump=play.trump, held=left))
    return steps


def _cards_of(entry: Entry | None) -> tuple[str, ...]:
    if isinstance(entry, Gift):
        return (entry.card,)
    return entry.cards if isinstance(entry, Talon | Discard) else ()


def _left(card: str, exchange: Mapping[int, Entry], step: int) -> bool:
    """Whether a card of the talon was recorded as leaving before the talon itself was recorded."""
    return any(card in _cards_of(entry) for at, entry in exchange.items() if at < step)


def _in_order(hands: Iterable[Iterable[str]]) -> Held:
    return tuple(tuple(sorted(hand, key=PACK.cards.index)) for hand in hands)
