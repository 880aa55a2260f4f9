"""Random legal play of the banker's Joker."""

from tests.rules.table import event

CALLS = "JK A K Q J 10 9 8 7 6 5 4 3 2".split()


def house_rules(rng, seats):
    return {"max_stake": rng.choice([1, 10, 50])}


def hand(rng, game, dealer):
    pack = [rank + suit for rank in CALLS[1:] for suit in "SCDH"] + ["JK", "JK"]
    turned = rng.sample(pack, 14)
    ranks = [card.rstrip("SCDH") for card in turned]
    matches = [at + 1 for at, rank in enumerate(ranks) if rank == CALLS[at]]
    match = matches[0] if matches else None
    opening = [event("deal", dealer=dealer)] + [
        event("bid", seat=seat, points=rng.randint(1, game.table.rules.max_stake))
        for seat in range(game.table.seats)
        if seat != dealer and rng.random() < 0.8
    ]
    fine = [*opening, event("result", cards=turned[:match])]
    return fine, [*opening, event("result", match=match)]
