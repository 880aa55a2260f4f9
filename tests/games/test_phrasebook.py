from string import Formatter

import pytest

from scorekeeper.rules.registry import all_kinds
from scorekeeper.scoresheet.phrasebook import Phrasebook, phrases


@pytest.mark.parametrize(
    ("number", "noun"),
    [(1, "взятка"), (2, "взятки"), (5, "взяток"), (11, "взяток"), (21, "взятка"), (112, "взяток")],
)
def test_russian_nouns_take_three_forms(number, noun):
    book = Phrasebook(None, "ru")
    assert book.format("{n:взятка|взятки|взяток}", n=number) == f"{number} {noun}"


def test_a_name_with_braces_stays_text():
    book = Phrasebook(None, "en", ["{dealer.__class__}"])
    assert book.say("event.deal", {"dealer": 0}) == "{dealer.__class__} deals."


def test_cards_are_written_as_each_language_writes_them():
    cards = ["AH", "10S", "JK"]
    assert Phrasebook(None, "en").format("{0:cards}", cards) == "A♥ 10♠ joker"
    assert Phrasebook(None, "ru").format("{0:cards}", cards) == "Т♥ 10♠ джокер"


@pytest.mark.parametrize("kind", all_kinds(), ids=lambda kind: kind.name)
def test_each_russian_phrase_tells_the_same_values_as_the_english(kind):
    def values(language):
        return {
            key: {name for _, name, _, _ in Formatter().parse(phrase) if name}
            for key, phrase in phrases(kind, language).items()
            if not key.startswith("plural.")
        }

    assert values("ru") == values("en")
