"""Why a night cannot be seated as asked."""

from enum import StrEnum


class SeatingCode(StrEnum):
    """Beside each code, the `values` that come with it."""

    TOO_FEW_PLAYERS = "too_few_players"  # players, minimum
    TOO_MANY_PLAYERS = "too_many_players"  # players, maximum
    BAD_ROUNDS = "bad_rounds"  # rounds, minimum, maximum
    BAD_TABLE_SIZE = "bad_table_size"  # size
    REPEATED_PLAYER = "repeated_player"
    UNKNOWN_PLAYER = "unknown_player"
    UNPAIRED_PLAYER = "unpaired_player"
    NO_SUCH_SEAT = "no_such_seat"
    CONFLICTING_PINS = "conflicting_pins"
    CANNOT_KEEP_APART = "cannot_keep_apart"


class SeatingError(ValueError):
    """`members` are the ids of those concerned."""

    def __init__(self, code: SeatingCode, *members: str, **values: int) -> None:
        super().__init__(code, *members)
        self.code = code
        self.members = members
        self.values = values

    def __str__(self) -> str:
        details = [*self.members, *(f"{name}={value}" for name, value in self.values.items())]
        return f"{self.code}: {', '.join(details)}"
