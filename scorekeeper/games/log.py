"""The one place where events are written."""

import logging
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from datetime import datetime
from functools import partial
from typing import TypeVar
from uuid import UUID

import msgspec
from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from scorekeeper.games import folds, queries
from scorekeeper.games.folds import Folded
from scorekeeper.games.live import broadcast
from scorekeeper.games.models import Game, Grant, Text
from scorekeeper.games.signals import result_changed
from scorekeeper.plumbing.problems import NotFound
from scorekeeper.rules import RULES_VERSION
from scorekeeper.rules.game import GameState
from scorekeeper.scoresheet.chain import Record, Sealed
from scorekeeper.scoresheet.log import Addition as Addition

# How long one turn of long work may keep other writers waiting.
TURN_SECONDS = 0.05

# How often, and for how long at a time, emptying the -wal file waits for those who read it.
_WAL_TRIES, _WAL_WAIT_MS = 20, 100

logger = logging.getLogger(__name__)

T = TypeVar("T")

# By thread, in order of arrival, those who would write to SQLite. The first is writing.
_writers: dict[int, threading.Event] = {}
_writers_lock = threading.Lock()


@contextmanager
def writing() -> Iterator[None]:
    """A transaction that will write. Use it in place of `transaction.atomic`."""
    with _in_line() if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        yield


@contextmanager
def _in_line() -> Iterator[None]:
    """Wait for the threads that came earlier.

    SQLite makes a waiting writer sleep and poll, and Python's own locks let a thread that has just
    left go straight back in. With either, long work could keep an append out to its very end.
    """
    thread = threading.get_ident()
    if thread in _writers:
        yield
        return
    called = threading.Event()
    try:
        with _writers_lock:
            _writers[thread] = called
            next(iter(_writers.values())).set()
        called.wait()
        yield
    finally:
        with _writers_lock:
            del _writers[thread]
            if _writers:
                next(iter(_writers.values())).set()


def turns(work: Iterable[T]) -> Iterator[Iterator[T]]:
    """Long work in short turns, between which other writers have theirs.

        for turn in turns(games):
            with writing():
                for game in turn: ...

    Anything may change between two turns, and the next may never come. So each checks again what
    it relies on, and repeating the work must finish it.
    """
    left = deque(work)

    def turn() -> Iterator[T]:
        ends = time.monotonic() + TURN_SECONDS
        yield left.popleft()
        while left and time.monotonic() < ends:
            yield left.popleft()

    while left:
        yield turn()


def leave_no_trace() -> None:
    """After the commit, empty SQLite's -wal file, whose old pages still hold what was deleted."""
    if connection.vendor == "sqlite":
        transaction.on_commit(_empty_wal, robust=True)


def _empty_wal() -> None:
    with connection.cursor() as cursor:
        [usual_wait] = cursor.execute("PRAGMA busy_timeout").fetchone()
        # Nobody can write while it waits, so it waits briefly and lets others in between tries.
        cursor.execute(f"PRAGMA busy_timeout = {_WAL_WAIT_MS}")
        try:
            for _try in range(_WAL_TRIES):
                with _in_line():
                    busy, *_pages = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
                if not busy:
                    return
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {usual_wait}")
    logger.warning("A long read keeps erased text in the -wal file. Repeat the erasure after it.")


@contextmanager
def locked(game_id: UUID) -> Iterator[Game]:
    """The game's row, which nobody else can change until the block ends."""
    with writing():
        game = Game.objects.select_for_update().filter(id=game_id).first()
        if game is None:
            raise NotFound(_("There is no such game, or you have no access to it."))
        yield game


def write(game: Game, addition: Addition) -> Folded:
    """Add to the log of a game that is locked, or that this transaction has just created."""
    folded = msgspec.structs.replace(addition.folded, rematch=game.rematch_id)
    queries.insert_events(game.id, addition.records)
    # Most hands have neither, and the ORM is slow to store nothing.
    if addition.names or addition.notes:
        Text.objects.bulk_create(
            Text(game=game, digest=digest, salt=sealed.salt, value=sealed.text, is_name=is_name)
            for is_name, texts in ((True, addition.names), (False, addition.notes))
            for digest, sealed in texts.items()
        )
    _rename_devices(game, folded)
    _move_claimed_seats(game, folded)
    size = game.export_bytes
    # A game that is being restored has its row already, which counts these events.
    if size is not None and folded.head.seq > game.head_seq:
        size += export_bytes(addition.records, {**addition.names, **addition.notes})
    summarise(
        game,
        folded.state,
        export_bytes=size,
        head_id=folded.head.id,
        head_seq=folded.head.seq,
        head_hash=folded.head.hash,
        updated_at=datetime.fromisoformat(addition.records[-1].at),
    )
    transaction.on_commit(partial(folds.remember, folded))
    transaction.on_commit(partial(broadcast.announce, game.id, folded.head))
    return folded


def export_bytes(records: Sequence[Record], texts: dict[str, Sealed]) -> int:
    """What they take in an export, and a few bytes more."""
    return len(msgspec.json.encode((records, texts)))


def summarise(game: Game, state: GameState, **fields: object) -> None:
    """Bring a locked game's row up to `state`, and announce a changed result."""
    changes = {
        name: value for name, value in summary_of(state).items() if getattr(game, name) != value
    }
    has_result = game.status != "playing" or state.status != "playing"
    fields |= changes | {"rules_version": RULES_VERSION}
    for name, value in fields.items():
        setattr(game, name, value)
    queries.save_fields(game, fields)
    if changes and has_result:
        result_changed.send(Game, game=game, purged=False)


def summary_of(state: GameState) -> dict[str, object]:
    """The fields of `Game` that follow from the log, as they are stored."""
    return {
        "status": state.status,
        "totals": list(state.totals),
        "places": list(state.places),
        "lowest_wins": state.table.rules.lowest_wins,
        "contested": bool(state.minutes.contested_rows),
        "players": [state.seating.holders(seat) for seat in range(state.table.seats)],
        "names": dict(state.seating.names),
        "erased_seq": state.erased_seq,
        "statistics": state.statistics() if state.status == "finished" else [],
    }


def _move_claimed_seats(game: Game, folded: Folded) -> None:
    """A device that claimed a seat is its player's: it follows a swap, and leaves with them.

    It keeps their name meanwhile, and by that it has their seat again when they do.
    """
    before, now = tuple(seat[-1] for seat in game.players), folded.state.seating.players
    if not before or before == now:
        return
    for grant in game.grants.exclude(seat=None):
        player = before[grant.seat or 0]
        grant.seat = now.index(player) if player in now else None
        grant.save(update_fields=["seat"])
    away = {player for seat in game.players for player in seat}.difference(before)
    for player in away.intersection(now):
        _devices_named(game, folded, player).filter(seat=None).update(seat=now.index(player))


def _rename_devices(game: Game, folded: Folded) -> None:
    """A device that signs with a player's name takes the corrected one."""
    seating = folded.state.seating
    if not game.players or seating.renamed_seq <= game.head_seq:
        return
    earlier = folds.current(game)
    # All are found before any is renamed, as two players may be trading names.
    renamed = [
        (list(_devices_named(game, earlier, player).values_list("id", flat=True)), name)
        for player, old in earlier.state.seating.names.items()
        if seating.names[player] != old and (name := folded.names.get(seating.names[player]))
    ]
    for devices, name in renamed:
        game.grants.filter(id__in=devices).update(name=name)


def _devices_named(game: Game, folded: Folded, player: str) -> QuerySet[Grant]:
    """None if the name is erased, or is another player's too."""
    names = {each: folded.names.get(name) for each, name in folded.state.seating.names.items()}
    name = names.pop(player)
    if name is None or name in names.values():
        return game.grants.none()
    return game.grants.filter(is_device=True, name=name)
