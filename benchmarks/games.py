"""The games that the benchmarks record."""

import json
import random

from scorekeeper.rules.codec import encode
from tests.fixtures.api import hand
from tests.rules.table import Table
from tests.rules.thousand import player


def card_by_card(events):
    """The first `events` entries of legal three-handed Thousand, with every bid and trick."""
    rng, table = random.Random(1), Table("thousand", 3)
    while len(table.log) < events:
        before = table.game, list(table.log)
        table.record(*player.hand(rng, table.game, table.next["dealer"] or 0)[0])
        if table.status != "playing":
            # A winning hand is played again, so that the game is long enough.
            table.game, table.log = before
    return [json.loads(encode(entry)) for _, entry in table.log[:events]]


def hand_number(number):
    """A bare result that fails, so that any number of them ends no game."""
    return hand(dealer=number % 3, declarer=number % 3, card_points=(40, 40, 40))
