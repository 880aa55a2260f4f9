"""Checks a game where it is stored."""

from uuid import UUID

import msgspec
from django.utils.translation import gettext as _

from scorekeeper.games import folds, log
from scorekeeper.games.exports.exporting import export_game
from scorekeeper.games.exports.format import Flaw
from scorekeeper.games.exports.verifying import check_chain, verify
from scorekeeper.games.models import Event
from scorekeeper.plumbing.problems import NotFound
from scorekeeper.rules import RULES_VERSION
from scorekeeper.rules.refusals import Refusal


def audit_game(game_id: UUID) -> None:
    """Raises `Flaw` unless the log verifies and the game's row is a true summary of it."""
    try:
        with log.locked(game_id) as game:
            records = Event.objects.filter(game=game).records()
            check_chain(str(game.id), records)
            if records[-1].head != game.head:
                raise Flaw(_("The events do not end at the stated head."), len(records))
            folds.forget(game.id)
            export = export_game(game)
    except NotFound:
        # It was purged meanwhile.
        return
    except (msgspec.DecodeError, Refusal) as error:
        raise Flaw(_("The events cannot be replayed: %(cause)s") % {"cause": error}) from None
    summary = log.summary_of(verify(export).state)
    wrong = [name for name, value in summary.items() if getattr(game, name) != value]
    if wrong and game.rules_version == RULES_VERSION:
        fields = {"fields": ", ".join(wrong)}
        raise Flaw(_("The stored summary differs from the events in: %(fields)s.") % fields)
