"""Why a night cannot be seated, in the reader's language."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.utils.translation import gettext_lazy as _

from scorekeeper.games.problems import ImpossibleProblem
from scorekeeper.leagues.models import Member
from scorekeeper.leagues.seating import SeatingCode, SeatingError

SENTENCES = {
    SeatingCode.TOO_FEW_PLAYERS: _("Too few players: %(players)s, and a table needs %(minimum)s."),
    SeatingCode.TOO_MANY_PLAYERS: _("Too many players: %(players)s, and the limit is %(maximum)s."),
    SeatingCode.BAD_ROUNDS: _("This night can have from %(minimum)s to %(maximum)s rounds."),
    SeatingCode.BAD_TABLE_SIZE: _("Tables of %(size)s do not suit this season."),
    SeatingCode.REPEATED_PLAYER: _("Listed twice: %(names)s."),
    SeatingCode.UNKNOWN_PLAYER: _("Not in this round: %(names)s."),
    SeatingCode.UNPAIRED_PLAYER: _("Without a partner tonight: %(names)s."),
    SeatingCode.NO_SUCH_SEAT: _("Pinned to a table or seat that does not exist: %(names)s."),
    SeatingCode.CONFLICTING_PINS: _("These players’ pins contradict each other: %(names)s."),
    SeatingCode.CANNOT_KEEP_APART: _("These players cannot be kept apart: %(names)s."),
}


@contextmanager
def seating_worded(club_id: UUID) -> Iterator[None]:
    try:
        yield
    except SeatingError as error:
        concerned = Member.objects.filter(club=club_id, id__in=error.members).order_by("name")
        names = ", ".join(member.name for member in concerned)
        detail = SENTENCES[error.code] % {"names": names, **error.values}
        raise ImpossibleProblem(detail, rule=error.code, members=error.members) from None
