"""Removing names and notes while the chain still verifies, and purging a game whole."""

import uuid
from collections.abc import Collection, Iterable
from functools import partial

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec import Struct

from scorekeeper.games import allowances, folds, log
from scorekeeper.games.access import Access, Action, Actor
from scorekeeper.games.folds import Folded
from scorekeeper.games.live import broadcast
from scorekeeper.games.mentions import mentions
from scorekeeper.games.models import DeletedGame, Event, Game, Purge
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
    with log.locked(game_id) as game:
        log.leave_no_trace()
        return erase_in(game, actor, wanted)


def erase_in(game: Game, actor: Actor, wanted: ToErase, aliases: Collection[str] = ()) -> Folded:
    """In a locked game. `aliases` are further names by which its notes may mention the people.

    The erasure is an event, so that a verifier can tell it from text that has gone missing.
    """
    folded, records = folds.current(game), Event.objects.filter(game=game).records()
    _check_known(folded, records, wanted)
    everyone = _player_names(folded, records)
    digests = {digest for digest, player in everyone.items() if player in wanted.players}
    others = everyone.keys() - digests
    actors = set(wanted.actors) | _own_devices(game, folded, records, digests, wanted.players)
    # A phone that went by another player's name too, if only by mistake, does not erase them.
    digests |= {record.actor_name for record in records if record.actor in actors} - others
    digests |= {record.actor_name for record in records if record.actor in wanted.actors}
    names = _texts(folded, digests)
    digests |= {each.note for each in records if each.actor in actors or each.seq in wanted.notes}
    is_named = mentions({*names, *aliases}, _texts(folded, others - digests))
    notes = game.texts.filter(is_name=False).values_list("digest", "value")
    digests |= {digest for digest, note in notes if is_named(note)}
    digests &= set(game.texts.values_list("digest", flat=True))

    for grant in game.grants.all():
        if grant.name in names or Actor.of(game.id, grant.holder, "").id in actors:
            grant.name = ""
            grant.save(update_fields=["name"])
    if not digests:
        return folded
    size = allowances.measured(game)
    game.texts.filter(digest__in=digests).delete()
    if actor.id in actors or actor.name in {*names, *aliases}:
        actor = Actor(actor.id, "")
    draft = Draft(game.id, actor, timezone.now(), folds.names_of(game), folded.head)
    replay, event_id = Replay(folded.state), str(uuid.uuid4())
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
            log.leave_no_trace()
        devices = set(game.grants.filter(is_device=True).values_list("holder", flat=True))
        DeletedGame.objects.bulk_create(DeletedGame(game=game_id, holder=each) for each in devices)
        delete_locked([game_id])


def delete_locked(ids: Collection[uuid.UUID]) -> None:
    """Purge several locked games in a few statements. It announces no change of result."""
    Purge.objects.bulk_create(Purge(game=game_id) for game_id in ids)
    Event.objects.filter(game__in=ids).delete()
    Purge.objects.filter(game__in=ids).delete()
    Game.objects.filter(id__in=ids).delete()
    for game_id in ids:
        transaction.on_commit(partial(folds.forget, game_id))
        transaction.on_commit(partial(broadcast.hang_up, game_id))


def _check_known(folded: Folded, records: list[Record], wanted: ToErase) -> None:
    if (
        set(wanted.players) - folded.state.seating.names.keys()
        or set(wanted.actors) - {record.actor for record in records}
        or any(seq > folded.head.seq for seq in wanted.notes)
    ):
        raise NotFound(_("This game has no such player, actor or event."))


def _player_names(folded: Folded, records: list[Record]) -> dict[str, str]:
    """By its digest, whose is each name that a player has had."""
    events = codec_for(folded.state.kind).load(record.payload for record in records)
    named: list[tuple[str, str]] = []
    for record, event in zip(records, events, strict=True):
        if isinstance(event, Start):
            named += [(player.id, player.name) for player in event.players]
        elif isinstance(event, Rename):
            named.append((event.player, event.name))
        elif isinstance(event, Substitute):
            named.append((record.id, event.name))
    return {digest: player for player, digest in named}


def _texts(folded: Folded, digests: Iterable[str]) -> set[str]:
    return {folded.names[digest] for digest in digests if digest in folded.names}


def _own_devices(
    game: Game, folded: Folded, records: list[Record], digests: set[str], players: Collection[str]
) -> set[str]:
    """The actors who went by one of the players' names, or who claimed their seats."""
    names = {name.casefold() for name in _texts(folded, digests)}
    seats = [seat for seat, player in enumerate(folded.state.seating.players) if player in players]
    holders = game.grants.filter(seat__in=seats).values_list("holder", flat=True)
    return {Actor.of(game.id, holder, "").id for holder in holders} | {
        each.actor for each in records if folded.names.get(each.actor_name, "").casefold() in names
    }
