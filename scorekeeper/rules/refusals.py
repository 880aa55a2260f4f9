"""The two ways in which the rules refuse an event outright."""

from typing import Self


class Refusal(Exception):
    """Carries a stable code, and the path of the field or event at fault."""

    def __init__(self, code: str, field: str, values: dict[str, object]) -> None:
        super().__init__(code, field, values)
        self.code = code
        self.field = field
        self.values = values

    def within(self, path: str) -> Self:
        self.field = ".".join(part for part in (path, self.field) if part).replace(".[", "[")
        return self


class Malformed(Refusal):
    """The kind of game and the number of players alone rule it out."""

    def __init__(self, code: str, field: str, /, **values: object) -> None:
        super().__init__(code, field, values)


class Impossible(Refusal):
    """It could not have happened, given the pack, the rules or the other events."""

    def __init__(self, rule: str, /, **values: object) -> None:
        super().__init__(rule, "", values)
