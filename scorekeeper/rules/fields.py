"""The types of events' fields. `decoding` enforces the marks that msgspec alone cannot."""

from typing import Annotated, TypeVar

from msgspec import Meta

LARGEST_NUMBER = 1_000_000
LONGEST_NAME = 60
LONGEST_NOTE = 2_000
MOST_SEATS = 12

_T = TypeVar("_T")
_CARD_PATTERN = "^((10|[2-9TJQKAtjqka])[SCDHscdh♠♣♦♥]|[Jj][Kk])$"

Points = Annotated[int, Meta(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
Count = Annotated[int, Meta(ge=0, le=LARGEST_NUMBER)]
Positive = Annotated[int, Meta(ge=1, le=LARGEST_NUMBER)]

Seat = Annotated[int, Meta(ge=0, lt=MOST_SEATS, extra={"is": "seat"})]
Card = Annotated[
    str,
    Meta(extra={"is": "card"}, extra_json_schema={"pattern": _CARD_PATTERN, "examples": ["10H"]}),
]
Id = Annotated[str, Meta(extra={"is": "id"}, extra_json_schema={"format": "uuid"})]
Name = Annotated[
    str,
    Meta(extra={"is": "name"}, extra_json_schema={"minLength": 1, "maxLength": LONGEST_NAME}),
]

PerSeat = Annotated[tuple[_T, ...], Meta(extra={"is": "per_seat"}, description="One per seat.")]
PerSide = Annotated[tuple[_T, ...], Meta(extra={"is": "per_side"}, description="One per side.")]
