"""Joker with 54 cards is written down as Joker is, without the pulkas."""

from scorekeeper.web.kinds.joker.presenter import badges, headline, sheet

__all__ = ["badges", "headline", "sheet"]
