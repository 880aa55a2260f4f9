"""Joker with 54 cards is written down as Joker is, without the pulkas."""

from scorekeeper.web.kinds.joker.presenter import badges, figures, headline, sheet

__all__ = ["badges", "figures", "headline", "sheet"]
