"""What random legal play of the two Joker games has in common."""

from tests.rules.table import event


def size_due(game, schedule):
    return schedule[sum(row.counted for row in game.rows)]


def deal_cards(rng, pack, seats, size):
    """The hands, and the next card if any is left."""
    cards = rng.sample(pack, len(pack))
    hands = [cards[seat * size : (seat + 1) * size] for seat in range(seats)]
    return hands, cards[seats * size] if seats * size < len(cards) else None


def records(rng, dealer, trump, hands, play_trick, leader):
    """Play the hands out, and record them finely and coarsely.

    `play_trick(hands, order)` takes a card from each hand, and gives the entry and the winner.
    """
    seats, size = len(hands), len(hands[0])
    shown = [list(cards) if rng.random() < 0.4 else None for cards in hands]
    tricks, taken = [], [0] * seats
    for _ in range(size):
        order = [(leader + turn) % seats for turn in range(seats)]
        entry, leader = play_trick(hands, order)
        if rng.random() < 0.3:
            entry["leader"] = order[0]
        tricks.append(entry if rng.random() < 0.9 else event("trick", winner=leader))
        taken[leader] += 1
    bids = _bids(rng, dealer, taken)
    taken[rng.randrange(seats)] = None
    fine = [event("deal", dealer=dealer, size=size, trump=trump, hands=shown), *bids, *tricks]
    return fine, [event("deal", dealer=dealer, size=size), *bids, event("result", tricks=taken)]


def _bids(rng, dealer, taken):
    """Mostly right, as if with second sight, so that premiums are earned."""
    seats, size = len(taken), sum(taken)
    order = [(dealer + turn) % seats for turn in range(1, seats + 1)]
    bids = [taken[seat] if rng.random() < 0.7 else rng.randint(0, size) for seat in order]
    while sum(bids) == size:
        bids[-1] = rng.randint(0, size)
    return [event("bid", seat=seat, tricks=bid) for seat, bid in zip(order, bids, strict=True)]
