"""A refusal names the thing at fault in a player's words, and only `field` holds its path."""

import re

import pytest
from django.conf import settings
from drf_spectacular.generators import SchemaGenerator
from msgspec import inspect

from scorekeeper.plumbing.problems import problem_for
from scorekeeper.rules.codec import codec_for
from scorekeeper.rules.options import options_of
from scorekeeper.rules.refusals import Malformed
from scorekeeper.rules.registry import KIND_NAMES, kind_named
from scorekeeper.scoresheet.phrasebook import Phrasebook, phrases
from tests.rules.table import NAMES
from tests.scoresheet.memory import KeptGame, event

LANGUAGES = [code for code, _name in settings.LANGUAGES]
PATH = re.compile(r"\w[.\[]\w|[a-z]_[a-z]")
# No field takes a number with a fraction.
WRONG = 0.5


def refusal_of(game, raw, language):
    with pytest.raises(Malformed) as raised:
        game.judge(raw)
    problem = problem_for(raised.value, game.reader(language).book)
    return problem.members["field"], problem.detail


def game_of(kind):
    return KeptGame(kind, NAMES[: kind_named(kind).seats[-1]])


def spoilt(info, game):
    """For each field however deep: its path, its name, and a value that is wrong only there."""
    if isinstance(info, inspect.StructType):
        for field in info.fields:
            name = field.encode_name
            yield f".{name}", name, {name: WRONG}
            for path, leaf, value in spoilt(field.type, game):
                yield f".{name}{path}", leaf, {name: value}
    elif isinstance(info, inspect.UnionType):
        for member in info.types:
            yield from spoilt(member, game)
    elif isinstance(info, inspect.VarTupleType):
        for path, leaf, value in spoilt(info.item_type, game):
            yield f"[0]{path}", leaf, [value]
    elif isinstance(info, inspect.Metadata):
        copies = len(game.folded.state.totals) if info.extra == {"is": "per_side"} else 1
        for path, leaf, value in spoilt(info.type, game):
            yield path, leaf, value * copies if copies > 1 else value


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("kind", KIND_NAMES)
def test_a_wrong_house_rule_is_named_by_its_label(kind, language):
    game, words = game_of(kind), phrases(kind_named(kind), language)
    for option in options_of(kind_named(kind)):
        beyond = [WRONG, "sometimes", *([option.maximum + 1] if option.maximum else [])]
        for value in beyond:
            amendment = event("amend_rules", rules={option.name: value})
            field, detail = refusal_of(game, amendment, language)
            assert field == f"events[0].rules.{option.name}"
            assert words[f"option.{option.name}.label"] in detail
            assert not PATH.search(detail), detail


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("kind", KIND_NAMES)
def test_a_wrong_field_of_any_event_is_named_by_its_label(kind, language):
    game, words = game_of(kind), phrases(kind_named(kind), language)
    for type_name, event_type in codec_for(kind_named(kind)).event_types.items():
        for path, name, fields in spoilt(inspect.type_info(event_type), game):
            # A revision's entries are those that are tried by themselves.
            if not path.startswith(".entries["):
                field, detail = refusal_of(game, event(type_name, **fields), language)
                assert field == f"events[0]{path}"
                assert detail.lower().startswith(words[f"field.{name}"].lower())
                assert not PATH.search(detail), detail


def test_every_field_and_parameter_of_any_request_has_a_label():
    schema = SchemaGenerator().get_schema(public=True)
    # Events are tried above. An export is a file, whose faults are told by their event.
    seen, names = {"Event", "Export"}, set()

    def collect(part):
        if isinstance(part, dict):
            names.update(part.get("properties", ()))
            if (name := str(part.get("$ref", "/Event")).rpartition("/")[2]) not in seen:
                seen.add(name)
                collect(schema["components"]["schemas"][name])
            part = list(part.values())
        for each in part if isinstance(part, list) else ():
            collect(each)

    for operation in (each for path in schema["paths"].values() for each in path.values()):
        collect(operation.get("requestBody"))
        names |= {each["name"] for each in operation.get("parameters", ()) if each["in"] != "path"}
    assert {"players", "tie_breaks", "table", "after_seq"} < names
    labels = phrases(None, "en", settings.WORDS)
    assert {name for name in names if f"field.{name}" not in labels} == set()


@pytest.mark.parametrize(
    ("raw", "english", "russian"),
    [
        (
            event("amend_rules", rules={"barrel_at": 1000}),
            "“Barrel at” must be at most 999.",
            "«Высота бочки»: нужно не больше 999.",
        ),
        (
            event("substitute", seat=0, name=" "),
            "The name must not be empty.",
            "Имя или название: нельзя оставить пустым.",
        ),
        (
            event("result", card_points=[125, -5, 0]),
            "The card points (no. 2) must be at least 0.",
            "Очки во взятках (№ 2): нужно не меньше 0.",
        ),
        (
            event("revision", entries=[]),
            "Give the row to correct or the row that is to follow, and only one of them.",
            "Нужно что-то одно: исправляемая строка или следующая строка.",
        ),
        (
            event("deal", dealer=0, colour="red"),
            "“colour” is not a known field.",
            "Поля «colour» не существует.",
        ),
    ],
)
def test_what_a_player_reads(raw, english, russian):
    told = [refusal_of(KeptGame(), raw, language)[1] for language in ("en", "ru")]
    assert told == [english, russian]


@pytest.mark.parametrize(
    ("path", "thing"),
    [("points[...][1]", "The points (no. 2)"), ("", "The request"), ("a.{b}[", "The field “{b}”")],
)
def test_any_path_has_a_name(path, thing):
    assert Phrasebook(None).refusal(Malformed("missing", path)) == f"{thing} must be given."
