"""Two-handed Pinochle: melds while the stock lasts, then twelve strict tricks."""

from scorekeeper.rules.pinochle.kind import Pinochle

KIND = Pinochle()
