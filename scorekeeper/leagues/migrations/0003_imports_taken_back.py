import uuid

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def note_imports(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """An import derives its games' ids from its own, which tells whose each stored game is."""
    placed = apps.get_model("leagues", "SeasonGame").objects
    done = apps.get_model("leagues", "Import").objects.filter(status="done", dry_run=False)
    for job, total in list(done.values_list("id", "total")):
        ids = [uuid.uuid5(job, str(number)) for number in range(total)]
        for first in range(0, total, 500):
            placed.filter(game__in=ids[first : first + 500]).update(added_by=job)


class Migration(migrations.Migration):
    dependencies = [("leagues", "0002_club_stamp")]

    operations = [
        migrations.AddField("club", "sheet_roles", models.JSONField(default=dict)),
        migrations.AddField("import", "takes_back", models.UUIDField(blank=True, null=True)),
        migrations.AddField("seasongame", "added_by", models.UUIDField(blank=True, null=True)),
        migrations.AddField("seasongame", "removed_by", models.UUIDField(blank=True, null=True)),
        migrations.RunPython(note_imports, migrations.RunPython.noop),
    ]
