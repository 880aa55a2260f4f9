from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0005_many_seasons"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="time_called",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="member",
            name="named_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="seasongame",
            name="time_call",
            field=models.UUIDField(blank=True, null=True),
        ),
    ]
