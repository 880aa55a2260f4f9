from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_append_only_events"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="export_bytes",
            field=models.PositiveBigIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="grant",
            name="source",
            field=models.UUIDField(blank=True, db_index=True, null=True),
        ),
        migrations.AddField(
            model_name="link",
            name="source",
            field=models.UUIDField(blank=True, db_index=True, null=True),
        ),
    ]
