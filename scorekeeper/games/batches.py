"""Whether a caller may send a batch. `scoresheet.batches` judges what it holds."""

from django.utils.translation import gettext as _

from scorekeeper.games.access import Access, Action
from scorekeeper.plumbing.problems import Forbidden, worded
from scorekeeper.plumbing.wording import plain_book
from scorekeeper.rules.events import Confirmation, Revision
from scorekeeper.rules.registry import kind_named
from scorekeeper.scoresheet.batches import Batch, Envelope, RawEvent, Submitted, only_talk, parse

__all__ = ["Batch", "Envelope", "RawEvent", "Submitted", "admit", "only_talk"]

# Any other type of event needs `SCORE`.
_NEEDS = {
    "dispute": Action.TALK,
    "confirmation": Action.TALK,
    "revision": Action.CORRECT,
    "ruling": Action.CORRECT,
    "decision": Action.CORRECT,
    "swap_seats": Action.CORRECT,
    "take_back": Action.CORRECT,
    "amend_rules": Action.AMEND_RULES,
}


def admit(access: Access, batch: Batch) -> list[Submitted]:
    """The batch's events, if they are well formed and the caller may send them."""
    for raw in batch.events:
        access.require(_NEEDS.get(str(raw.get("type")), Action.SCORE))
    kind = kind_named(access.game.kind)
    with worded(plain_book(kind)):
        submitted = parse(batch, kind, access.game.seats)
    for each in submitted:
        if (
            isinstance(each.event, Revision)
            and each.event.of
            and each.event.of == access.reserved_row
        ):
            raise Forbidden(_("Time was called. Only an organiser or referee can undo that."))
        if isinstance(each.event, Confirmation) and access.seat not in (None, each.event.seat):
            raise Forbidden(_("You can confirm the sheet only for your own seat."))
    return submitted
