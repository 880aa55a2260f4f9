"""Removing names and notes while the chain still verifies, and purging a game whole."""

import re
import uuid
from collections.abc import Collection
from functools import partial

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec import Struct

from scorekeeper.games import allowances, folds, log
from scorekeeper.games.access import Access, Action, Actor
from scorekeeper.games.folds import Folded
from scorekeeper.games.live import broadcast
from scorekeeper.games.models import Event, Game, Purge
from scorekeeper.games.signals import result_changed
from scorekeeper.plumbing.problems import NotFound
from scorekeeper.rules.codec import codec_for
from scorekeeper.rules.events import Erasure, Rename, Start, Substitute
from scorekeeper.rules.fields import Id, Positive
from scorekeeper.rules.replay import Replay
from scorekeeper.scoresheet.chain import Record
from scorekeeper.scoresheet.log import Draft


class ToErase(Struct, frozen=True, forbid_unknown_fields=True):
    """People by their player or actor ids, and further notes by the `seq` of their events.

    A person loses every name they had in the game, as a player or on a device; the notes that
    they wrote; and the notes that mention them by one of those names.
    """

    players: tuple[Id, ...] = ()
    actors: tuple[Id, ...] = ()
    notes: tuple[Positive, ...] = ()


def erase(game_id: uuid.UUID, actor: Actor, wanted: ToErase) -> Folded:
    """The erasure is an event, so that a verifier can tell it from text that has gone missing."""
    with log.locked(game_id) as game:
        folded, records = folds.current(game), Event.objects.filter(game=game).records()
        _check_known(folded, records, wanted)
        digests = _player_names(folded, records, wanted.players)
        actors = set(wanted.actors) | _own_devices(game, folded, records, digests, wanted.players)
        digests |= {record.actor_name for record in records if record.actor in actors}
        names = {folded.names[digest] for digest in digests if digest in folded.names}
        digests |= {
            each.note for each in records if each.actor in actors or each.seq in wanted.notes
        }
        digests |= _notes_naming(game, names)
        digests &= set(game.texts.values_list("digest", flat=True))

        for grant in game.grants.all():
            if grant.name in names or Actor.of(game.id, grant.holder, "").id in actors:
                grant.name = ""
                grant.save(update_fields=["name"])
        if not digests:
            return folded
        size = allowances.measured(game)
        game.texts.filter(digest__in=digests).delete()
        if actor.id in actors or actor.name in names:
            actor = Actor(actor.id, "")
        draft, replay = (
            Draft(game.id, actor, timezone.now(), folds.names_of(game), folded.head),
            Replay(folded.state),
        )
        event_id = str(uuid.uuid4())
        replay.append(event_id, draft.add(event_id, Erasure(tuple(sorted(digests)))))
        addition = draft.leading_to(replay.game())
        allowances.check_erasure(game, size, addition)
        return log.write(game, addition)


def purge(game_id: uuid.UUID, by: Access | None = None) -> None:
    with log.locked(game_id) as game:
        result_changed.send(Game, game=game, purged=True)
        # Only now, as in an append: the signal has waited for a season that was closing.
        if by:
            by.again().require(Action.PURGE)
        mark = Purge.objects.create(game=game_id)
        Event.objects.filter(game=game).delete()
        mark.delete()
        game.delete()
        transaction.on_commit(partial(folds.forget, game_id))
        transaction.on_commit(partial(broadcast.hang_up, game_id))


def _check_known(folded: Folded, records: list[Record], wanted: ToErase) -> None:
    if (
        set(wanted.players) - folded.state.seating.names.keys()
        or set(wanted.actors) - {record.actor for record in records}
        or any(seq > folded.head.seq for seq in wanted.notes)
    ):
        raise NotFound(_("This game has no such player, actor or event."))


def _player_names(folded: Folded, records: list[Record], players: Collection[str]) -> set[str]:
    """The digests of every name that these players have had."""
    events = codec_for(folded.state.kind).load(record.payload for record in records)
    named: list[tuple[str, str]] = []
    for record, event in zip(records, events, strict=True):
        if isinstance(event, Start):
            named += [(player.id, player.name) for player in event.players]
        elif isinstance(event, Rename):
            named.append((event.player, event.name))
        elif isinstance(event, Substitute):
            named.append((record.id, event.name))
    return {digest for player, digest in named if player in players}


def _own_devices(
    game: Game, folded: Folded, records: list[Record], digests: set[str], players: Collection[str]
) -> set[str]:
    """The actors who went by one of the players' names, or who claimed their seats."""
    names = {folded.names[digest].casefold() for digest in digests if digest in folded.names}
    seats = [seat for seat, player in enumerate(folded.state.seating.players) if player in players]
    holders = game.grants.filter(seat__in=seats).values_list("holder", flat=True)
    return {Actor.of(game.id, holder, "").id for holder in holders} | {
        each.actor for each in records if folded.names.get(each.actor_name, "").casefold() in names
    }


def _notes_naming(game: Game, names: Collection[str]) -> set[str]:
    if not names:
        return set()
    mention = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, names))})(?!\w)", re.IGNORECASE)
    notes = game.texts.filter(is_name=False).values_list("digest", "value")
    return {digest for digest, note in notes if mention.search(note)}
