"""Restores a backup into an empty database in one transaction, upgrading it on the way."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby
from operator import itemgetter
from pathlib import Path

import msgspec
from django.apps import apps
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.db.utils import ConnectionHandler
from msgspec import Struct

from scorekeeper.games import folds, log
from scorekeeper.games.exports.exporting import audit_game
from scorekeeper.games.exports.format import Flaw
from scorekeeper.games.exports.verifying import check_chain
from scorekeeper.games.folds import Folded
from scorekeeper.games.models import Event, Game
from scorekeeper.operations.backups import archive, tables
from scorekeeper.operations.backups.archive import Header, Row, Unusable
from scorekeeper.operations.backups.backing_up import write_backup
from scorekeeper.operations.upgrading import unknown_migrations
from scorekeeper.rules.codec import codec_for
from scorekeeper.rules.events import Start
from scorekeeper.rules.refusals import Refusal
from scorekeeper.rules.registry import kind_named
from scorekeeper.rules.replay import Replay, begin
from scorekeeper.scoresheet.chain import Record

# A server that holds nothing of its users' has rows here all the same. The backup's replace them.
_HOUSEKEEPING = {"auth.permission", "contenttypes.contenttype", "sessions.session"}
_RECORD_COLUMNS = ("seq", "event_id", "actor", "actor_name", "at", "note", "payload", "hash")


class Restored(Struct, frozen=True):
    games: int
    events: int
    flaws: list[str]


def up_to_date(path: Path, header: Header, folder: Path) -> Path:
    """The backup itself, or an upgraded copy of it in `folder`."""
    loader = MigrationLoader(None)
    if unknown := unknown_migrations(loader, header.migrations):
        raise Unusable(f"A later release wrote it ({unknown[0]}). Upgrade, then restore it.")
    if loader.graph.nodes.keys() <= set(header.migrations):
        return path
    return _upgraded(path, header, folder)


def restore(path: Path, *, keep_damaged: bool, before_commit: Callable[[], None]) -> Restored:
    """`path` has been checked and is up to date, and the database is migrated."""
    models, flaws = tables.stored_models(apps), list[str]()
    with log.writing():
        _make_room(models)
        for heading, rows in archive.tables(path):
            if heading.model == tables.EVENTS:
                flaws += _restore_events(heading.columns, rows, keep_damaged=keep_damaged)
            else:
                tables.insert(apps.get_model(heading.model), heading.columns, rows)
        if not keep_damaged and (bare := Game.objects.filter(events=None).first()):
            raise Unusable(f"Game {bare.id} has no events. --keep-damaged restores the rest.")
        connection.check_constraints()
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)
        restored = Restored(Game.objects.count(), Event.objects.count(), flaws)
        before_commit()
    return restored


def _make_room(models: list[type[Model]]) -> None:
    if connection.vendor == "postgresql":
        # A running server may go on reading. SQLite's writers are held off already.
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK {', '.join(map(tables.sql_name, models))} IN EXCLUSIVE MODE")
    replaced = [model for model in models if model._meta.label_lower in _HOUSEKEEPING]
    used = [model for model in models if model not in replaced and model._base_manager.exists()]
    if used:
        names = ", ".join(str(model._meta.verbose_name_plural) for model in used)
        raise Unusable(
            f"This database already holds data ({names}), which a restore never overwrites. "
            "Point SCOREKEEPER_DATA_DIR or DATABASE_URL at an empty one."
        )
    tables.empty(replaced)


def _restore_events(
    columns: list[str], rows: Iterable[Row], *, keep_damaged: bool
) -> Iterator[str]:
    """Restores each log word for word, and yields the flaw of each that is kept though damaged."""
    record_of = itemgetter(*map(columns.index, _RECORD_COLUMNS))
    for game_id, own in groupby(rows, itemgetter(columns.index("game_id"))):
        game, records = Game.objects.get(id=game_id), [Record(*record_of(row)) for row in own]
        try:
            _restore_game(game, records, keep_damaged=keep_damaged)
        except Flaw as flaw:
            if not keep_damaged:
                raise Unusable(
                    f"Game {game_id} does not verify. {flaw} --keep-damaged restores it as it is."
                ) from None
            yield f"Game {game_id} does not verify. {flaw}"
        # Each hook would hold its game in memory until the end. Nobody is watching these games
        # yet, and the sweep finds any standings that are due.
        connection.run_on_commit.clear()


def _restore_game(game: Game, records: list[Record], *, keep_damaged: bool) -> None:
    """With `keep_damaged`, a `Flaw` is raised only after storing whatever can be replayed."""
    try:
        check_chain(str(game.id), records)
        if records[-1].head != game.head:
            raise Flaw("The events do not end at the game's head.")
    except Flaw:
        if keep_damaged:
            _write(game, records)
        raise
    _write(game, records)
    audit_game(game.id)


def _write(game: Game, records: list[Record]) -> None:
    """The game's names and notes are already there, with the other tables."""
    try:
        start, *later = codec_for(kind_named(game.kind)).load(each.payload for each in records)
        if not isinstance(start, Start):
            raise Flaw("Its first event is missing, so none of its events can be restored.")
        replay = Replay(begin(start))
        for record, event in zip(records[1:], later, strict=True):
            replay.record(record.id, event)
    except (msgspec.DecodeError, Refusal) as error:
        raise Flaw(f"Its events cannot be replayed, so none can be restored: {error}.") from None
    folded = Folded(game.id, records[-1].head, replay.game(), folds.names_of(game))
    log.write(game, log.Addition(records, {}, {}, folded))


@contextmanager
def scratch_database(path: Path) -> Iterator[None]:
    """It stands in as `default`, so no migration can reach the real database by mistake."""
    options = {"init_command": "PRAGMA synchronous=OFF"}
    scratch = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options}
    real = connections["default"]
    connections["default"] = ConnectionHandler({"default": scratch})["default"]
    try:
        yield
    finally:
        connection.close()
        connections["default"] = real
        ContentType.objects.clear_cache()


def _upgraded(path: Path, header: Header, folder: Path) -> Path:
    """The backup as this release would have written it, had the database been upgraded."""
    made_with = set(header.migrations)
    with scratch_database(folder / "upgraded.sqlite3"):
        executor = MigrationExecutor(connection)
        leaves = executor.loader.graph.leaf_nodes()
        plan = [
            (migration, backwards)
            for migration, backwards in executor.migration_plan(leaves)
            if (migration.app_label, migration.name) in made_with
        ]
        old_apps = executor.migrate(leaves, plan).apps
        with transaction.atomic():
            tables.empty(tables.stored_models(old_apps))
            for heading, rows in archive.tables(path):
                tables.insert(old_apps.get_model(heading.model), heading.columns, rows)
        call_command("migrate", verbosity=0, skip_checks=True)
        with (folder / "upgraded").open("wb") as file:
            write_backup(file, header.secret_key)
    return folder / "upgraded"
