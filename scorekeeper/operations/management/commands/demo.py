import uuid
from collections.abc import Iterator
from typing import Any

from django.core.management import BaseCommand

from scorekeeper.games import folds, sharing
from scorekeeper.games.access import ACTIONS, Access, Actor
from scorekeeper.games.appending import append
from scorekeeper.games.batches import Batch
from scorekeeper.games.documents.game import GameDocument, game_document
from scorekeeper.games.models import Role
from scorekeeper.games.starting import NewGame, start_game
from scorekeeper.operations.upgrading import prepare_database
from scorekeeper.plumbing.addresses import operators_link

PLAYERS = ("Anna", "Boris", "Clara")
# Declarer, contract, the declarer's marriages, and everyone's card points (none if conceded).
HANDS = (
    (0, 140, "H", (66, 23, 31)),
    (1, 120, "D", (30, 70, 20)),
    (2, 100, "", (40, 45, 35)),
    (0, 200, "HD", (85, 35, 0)),
    (1, 160, "H", (45, 75, 0)),
    (0, 100, "", (100, 20, 0)),
    (1, 180, "HC", (20, 70, 30)),
    (2, 120, "", None),
    (1, 240, "HD", (15, 85, 20)),
    (2, 160, "H", (20, 25, 75)),
    (1, 120, "S", (10, 90, 20)),
)


class Command(BaseCommand):
    help = "Record a whole sample game of Thousand and print its sheet."

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_database(self.stdout)
        game, _ = start_game(NewGame("thousand", PLAYERS), "demo", "Demo")
        access = Access(game, Actor.of(game.id, "demo", "Demo"), Role.OWNER, ACTIONS[Role.OWNER])
        for hand in _hands():
            events = tuple({"id": str(uuid.uuid4()), **entry} for entry in hand)
            append(access, Batch(events, game.head_id))
        self.stdout.write("\n".join(_sheet(game_document(folds.current(game)))))
        link = sharing.link_path(sharing.link_for(game, Role.OWNER))
        self.stdout.write(f"While `make run` is serving, it is at {operators_link(link)}")


def _hands() -> Iterator[list[dict[str, object]]]:
    for number, (declarer, contract, suits, card_points) in enumerate(HANDS):
        marriages = [{"seat": declarer, "suit": suit} for suit in suits]
        result: dict[str, object] = {
            "type": "result",
            "card_points": card_points,
            "marriages": marriages,
        }
        yield [
            {"type": "deal", "dealer": (number + 2) % len(PLAYERS)},
            {"type": "contract", "seat": declarer, "points": contract},
            result if card_points else {"type": "concede"},
        ]


def _sheet(game: GameDocument) -> Iterator[str]:
    names = [player.name for player in game.players]
    yield "  # " + "".join(f"{name:>7}" for name in names)
    for row in game.rows:
        totals = f"{row.number:3} " + "".join(f"{total:7}" for total in row.totals)
        for place, line in enumerate(sorted(row.lines, key=lambda line: line.side)):
            start = " " * len(totals) if place else totals
            yield f"{start}   {names[line.side]:5} {line.points:+5}  {line.text}"
    yield f"\n{' and '.join(names[side] for side in game.winners)} wins."
