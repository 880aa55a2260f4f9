import uuid

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models


def want_all_time_tables(apps: Apps, _editor: object) -> None:
    """They start out stale, so the first sweep builds them."""
    build = apps.get_model("leagues", "AllTimeBuild")
    played = apps.get_model("leagues", "Season").objects.values_list("club", "kind").distinct()
    build.objects.bulk_create(
        build(club_id=club, kind=kind, wanted_version=1) for club, kind in played
    )


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0004_tournaments"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="public_seating",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="night",
            name="starts_at",
            field=models.TimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="night",
            name="venue",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.CreateModel(
            name="AllTimeBuild",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("kind", models.CharField(max_length=20)),
                ("wanted_version", models.PositiveBigIntegerField(default=0)),
                ("version", models.PositiveBigIntegerField(default=0)),
                ("built_at", models.DateTimeField(blank=True, null=True)),
                ("claimed_at", models.DateTimeField(blank=True, null=True)),
                ("rests_until", models.DateTimeField(blank=True, null=True)),
                ("table", models.TextField(default="{}")),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="all_time",
                        to="leagues.club",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("club", "kind"), name="one_table_per_kind")
                ],
            },
        ),
        migrations.RunPython(want_all_time_tables, migrations.RunPython.noop),
    ]
