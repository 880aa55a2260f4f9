from django.db import migrations

from scorekeeper.games import triggers


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]

    operations = [migrations.RunPython(triggers.install, triggers.remove)]
