import io

from django.core.management import call_command

from scorekeeper.games.models import Game
from scorekeeper.rules import RULES_VERSION
from tests.fixtures.api import event, hand


def output(*arguments):
    call_command(*arguments, stdout=(out := io.StringIO()))
    return out.getvalue()


def test_the_demo_records_a_whole_game_and_prints_its_sheet(db):
    sheet = output("demo")
    assert " 11     125   1000    -60" in sheet
    assert " -555 " in sheet
    assert "Boris wins." in sheet
    assert Game.objects.get().status == "finished"


def test_a_refold_lists_the_results_that_a_scoring_fix_changes(api, game):
    game.record(*hand(), event("finish"))
    api.start().record(*hand())
    Game.objects.update(rules_version=RULES_VERSION - 1)
    Game.objects.filter(id=game.id).update(totals=[0, 10, 10], places=[3, 1, 1])
    [line] = output("refold", "--outdated").splitlines()
    assert line.endswith("is now finished with totals [100, 10, 10] and places [1, 2, 2]")
    assert set(Game.objects.values_list("rules_version", flat=True)) == {RULES_VERSION}


def test_the_migrations_match_the_models(db):
    assert "No changes" in output("makemigrations", "--check", "--dry-run")
