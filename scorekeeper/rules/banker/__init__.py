"""The banker's Joker: stakes against a banker who turns fourteen cards."""

from scorekeeper.rules.banker.kind import Banker

KIND = Banker()
