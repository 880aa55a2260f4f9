"""What a hand that is not stored would need next. It lets one form correct any row."""

from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from msgspec import Struct

from scorekeeper.games import folds
from scorekeeper.games.access import Access
from scorekeeper.plumbing.problems import MalformedProblem, NotFound
from scorekeeper.plumbing.wording import book_for
from scorekeeper.rules.codec import codec_for
from scorekeeper.rules.entries import Entry
from scorekeeper.rules.game import GameState
from scorekeeper.rules.refusals import Malformed, Refusal
from scorekeeper.rules.rows import read
from scorekeeper.rules.sheet import Position
from scorekeeper.web.pages import game_page


class Question(Struct):
    """`entries` are a hand from its deal, in the place of `row`, or else at the sheet's end."""

    entries: list[dict[str, Any]]
    row: str | None = None


@require_POST
@game_page()
def outlook(request: HttpRequest, access: Access) -> HttpResponse:
    try:
        question = msgspec.json.decode(request.body, type=Question)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise MalformedProblem(_("The request cannot be read.")) from None
    folded = folds.current(access.game)
    state = folded.state
    position, book = _position(state, question.row), book_for(folded, question.row)
    answer: dict[str, object] = {"texts": [], "next": None, "closed": False, "refusal": None}
    try:
        entries = tuple(_entry(state, raw) for raw in question.entries)
        answer["texts"] = [book.event(entry.sentence()) for entry in entries]
        reading = read(state.kind, state.table, entries)
    except Refusal as refusal:
        answer["refusal"] = book.refusal(refusal)
    else:
        hand = reading.summary if reading.state == "open" else None
        dealer = hand.dealer if hand else position.dealer
        answer["closed"] = bool(entries) and hand is None
        answer["next"] = {
            "dealer": dealer,
            **state.kind.roles(state.table, dealer),
            **state.kind.upcoming(state.table, position.standing, hand),
        }
    return HttpResponse(msgspec.json.encode(answer), "application/json")


def _position(state: GameState, row_id: str | None) -> Position:
    if row_id is None:
        return state.position
    if row := state.row(row_id):
        return row.before
    raise NotFound(_("This game has no such row."))


def _entry(state: GameState, raw: dict[str, Any]) -> Entry:
    entry = codec_for(state.kind).parse(raw, state.table.seats)
    if not isinstance(entry, Entry):
        raise Malformed("missing", "type")
    return entry
