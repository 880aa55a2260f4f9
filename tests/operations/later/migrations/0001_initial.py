from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0002_append_only_events")]
    operations = [
        migrations.CreateModel(
            "Trophy",
            [
                ("id", models.BigAutoField(primary_key=True)),
                ("name", models.CharField(max_length=40)),
                ("awarded", models.DateTimeField(auto_now_add=True)),
                ("price", models.DecimalField(max_digits=6, decimal_places=2)),
                ("held_for", models.DurationField()),
                ("photo", models.BinaryField()),
                ("engraving", models.JSONField(null=True)),
                ("games", models.ManyToManyField("games.Game")),
            ],
        )
    ]
