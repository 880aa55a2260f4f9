"""Thousand (Тысяча, Tysiąc): bidding, marriages and the barrel, for two to four players."""

from scorekeeper.rules.thousand.kind import Thousand

KIND = Thousand()
