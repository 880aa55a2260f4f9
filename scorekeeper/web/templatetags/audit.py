"""Looks things up in a game's document, for templates that are given nothing else."""

from django import template

from scorekeeper.games.documents.game import GameDocument, PlayerDocument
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
def caption(game: GameDocument, row_id: str) -> str:
    """What the sheet calls a row that is not an ordinary hand, such as "Ruling"."""
    bands = game.sheet.bands if game.sheet else []
    return next(band for band in bands if band.row == row_id).caption or ""


@register.filter
def starters(game: GameDocument) -> list[PlayerDocument]:
    """Who began the game in each seat."""
    first = {each.seat: each.leaves for each in reversed(game.substitutions)}
    return [first.get(player.seat, player) for player in game.players]
