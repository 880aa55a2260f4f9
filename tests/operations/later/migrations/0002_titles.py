from django.db import migrations
from django.db.models.functions import Upper


def shout(apps, editor):
    apps.get_model("later", "Trophy").objects.update(title=Upper("title"))


class Migration(migrations.Migration):
    dependencies = [("later", "0001_initial")]
    operations = [
        migrations.RenameField("Trophy", "name", "title"),
        migrations.RunPython(shout, migrations.RunPython.noop),
    ]
