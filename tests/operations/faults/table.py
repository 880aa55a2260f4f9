"""One table's games, and what it is entitled to find afterwards."""

import copy
import random
import uuid
from dataclasses import dataclass, field

from tests.fixtures.api import NAMES, PlayedGame, entries, event, hand
from tests.operations.faults.phone import Phone


@dataclass
class Paper:
    """The table's own record of a game. The totals are worked out here, from the rules."""

    game: PlayedGame
    members: list[str] | None = None
    acknowledged: list[str] = field(default_factory=list)
    totals: list[int] = field(default_factory=lambda: [0, 0, 0])


class Table:
    def __init__(self, servers, club, common_game, seed):
        self.club, self.rng, self.phone = club, random.Random(seed), Phone(servers, f"{seed} phone")
        self.papers = []
        # Every table also writes to this one game, so that writers collide.
        self.common = Paper(copy.copy(common_game))

    def play_until(self, closing_time):
        while not closing_time.is_set():
            self.play(self.start_league_game() if self.rng.random() < 0.7 else self.start_own())
            self.record(self.common, [event("ruling", adjust=[1, 0, 0])], (1, 0, 0))

    def start_league_game(self):
        members = self.rng.sample(self.club.members, 3)
        path = f"/seasons/{self.club.season}/games"
        return self.start(path, {"members": members}, self.club.token, members)

    def start_own(self):
        return self.start("/games", {"kind": "thousand", "players": NAMES})

    def start(self, path, body, token=None, members=None):
        status, reply = self.phone.post(path, body, token, {"Idempotency-Key": str(uuid.uuid4())})
        assert status == 201, reply
        self.papers.append(Paper(PlayedGame(self.club.api, reply), members))
        return self.papers[-1]

    def play(self, paper):
        """A few hands, the end, and perhaps a correction that changes the result."""
        hands = [self.made_contract(dealer) for dealer in (2, 0, 1)[: self.rng.randint(1, 3)]]
        for events, scores in hands:
            self.record(paper, events, scores)
        self.record(paper, [event("finish")])
        if self.rng.random() < 0.5:
            (first, old), (events, new) = hands[0], self.made_contract(dealer=2)
            revision = event("revision", of=first[0]["id"], entries=entries(events))
            self.record(paper, [revision], [now - was for now, was in zip(new, old, strict=True)])

    def made_contract(self, dealer):
        """The declarer scores the contract of 100, and each defender 10 card points."""
        declarer = self.rng.randrange(3)
        scores = [100 if seat == declarer else 10 for seat in range(3)]
        return hand(dealer, declarer, 100, scores), scores

    def record(self, paper, events, scores=(0, 0, 0)):
        self.phone.append(paper.game, events)
        paper.acknowledged += [each["id"] for each in events]
        paper.totals = [total + score for total, score in zip(paper.totals, scores, strict=True)]
