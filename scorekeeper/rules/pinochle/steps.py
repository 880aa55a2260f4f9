"""A hand's replay: the cards that each entry laid, and what each seat is known to have held."""

from collections.abc import Iterator, Sequence

from scorekeeper.rules.cards import SUITS, Pack, suit_of
from scorekeeper.rules.hand import Play, Step
from scorekeeper.rules.messages import Message, message
from scorekeeper.rules.pinochle.entries import Deal
from scorekeeper.rules.pinochle.melds import POINTS, Cards, Melded
from scorekeeper.rules.pinochle.packs import HAND_SIZE, LAST_TRICK, dix_of, stock_tricks
from scorekeeper.rules.pinochle.sightings import Move, SeatSightings, Sightings
from scorekeeper.rules.tricks import Trick


def replay(deal: Deal, moves: Sequence[Move], pack: Pack) -> dict[int, Step]:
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
