"""Looks things up in a game's document, for templates that are given nothing else."""

from django import template

from scorekeeper.games.documents.game import (
    ConfirmationDocument,
    DisputeDocument,
    GameDocument,
    PlayerDocument,
)
from scorekeeper.scoresheet.chain import Head

register = template.Library()


@register.filter
def receipt(head: Head) -> str:
    """As `verify --receipt` takes it."""
    return f"{head.seq}:{head.hash}"


@register.filter
def row_number(game: GameDocument, row_id: str) -> int:
    return next(row.number for row in game.rows if row.id == row_id)


@register.filter
def undecided(game: GameDocument) -> list[DisputeDocument]:
    return [dispute for dispute in game.disputes if dispute.outcome is None]


@register.filter
def signatures(game: GameDocument) -> list[tuple[PlayerDocument, ConfirmationDocument | None]]:
    signed = {each.player: each for each in game.confirmations}
    return [(player, signed.get(player.id)) for player in game.players]


@register.filter
def yet_to_confirm(game: GameDocument, seat: int | None) -> list[int]:
    """The seats for which a phone can still confirm: its own, or any if it has none."""
    return [
        player.seat
        for player, signed in signatures(game)
        if seat in (None, player.seat) and (signed is None or signed.outdated)
    ]


@register.filter
def starters(game: GameDocument) -> list[PlayerDocument]:
    """Who began the game in each seat."""
    first = {each.seat: each.leaves for each in reversed(game.substitutions)}
    return [first.get(player.seat, player) for player in game.players]
