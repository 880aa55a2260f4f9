"""Why pure code refuses something: a code and its values, which the phrasebook puts into words."""

from typing import ClassVar, Self

from scorekeeper.rules.messages import Message

# The way to a member of an entry, such as ("sides", 1, "melded_points").
Member = tuple[str | int, ...]


class Refusal(Exception):
    """Carries a stable code, and the path of the field or event at fault.

    Its phrase is `<section>.<code>`. The API sends it as the problem whose code is `answer`.
    """

    section: ClassVar[str] = "malformed"
    answer: ClassVar[str] = "malformed"

    def __init__(self, code: str, field: str, values: dict[str, object]) -> None:
        super().__init__(code, field, values)
        self.code = code
        self.field = field
        self.values = values

    def within(self, path: str) -> Self:
        self.field = ".".join(part for part in (path, self.field) if part).replace(".[", "[")
        return self

    def extras(self) -> dict[str, object]:
        """What a program is told beside the sentence: further members of the problem."""
        return {"field": self.field}

    def place(self) -> Message | None:
        """Where the fault lies, by the whole key of a phrase that has the sentence as `{cause}`."""
        return None


class Malformed(Refusal):
    """The kind of game and the number of players alone rule it out.

    Its phrase names the field as `{thing}`. That is the label of the path's last name, or of the
    value `thing` where there is one.
    """

    def __init__(self, code: str, field: str, /, **values: object) -> None:
        super().__init__(code, field, values)


class Impossible(Refusal):
    """It could not have happened, given the pack, the rules or the other events."""

    section = answer = "impossible"
    member: Member = ()

    def __init__(self, rule: str, /, **values: object) -> None:
        super().__init__(rule, "", values)

    def at(self, *member: str | int) -> Self:
        """Names what is at fault in the entry, for the form to open on it."""
        self.member = member
        return self

    def extras(self) -> dict[str, object]:
        named = {"member": self.member} if self.member else {}
        return {"rule": self.code, "field": self.field, **named}
