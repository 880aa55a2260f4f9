"""What the rules have to say: a code and its values, worded later in the reader's language."""

from collections.abc import Mapping

from msgspec import Struct

Values = Mapping[str, object]


class Message(Struct, frozen=True):
    code: str
    values: Values


def message(code: str, /, **values: object) -> Message:
    return Message(code, values)
