"""Describes all that a program can rely on in the running code, as JSON.

A release keeps its description, and test_interface.py holds every later version to it.
"""

import ast
import gzip
import inspect
import json
import os
import re
import runpy
from importlib import import_module
from pathlib import Path
from unittest import mock
from uuid import UUID

from django.core.management import get_commands, load_command_class
from django.db.models import Model

from tests.fixtures.api import Api

ROOT = Path(__file__).parents[3]
FILE = "interface.json.gz"
PLAYERS = ["Анна", "Boris", "Clara", "Dmitri", "Eva", "Fyodor"]


def write_interface(folder):
    """Needs a migrated database, in which it plays each kind's transcript."""
    transcripts = {
        path.parent.name: json.loads(path.read_text())
        for path in sorted(ROOT.glob("tests/rules/*/transcript.json"))
    }
    interface = {
        "schema": schema(),
        "commands": commands(),
        "tasks": tasks(),
        "environment": environment(),
        "python": {name: public_names(name) for name in stable_modules()},
        "transcripts": transcripts,
        "documents": {kind: documents(kind, each) for kind, each in transcripts.items()},
    }
    (folder / FILE).write_bytes(gzip.compress(json.dumps(interface).encode(), mtime=0))


def read_interface(folder):
    return json.loads(gzip.decompress((folder / FILE).read_bytes()))


def schema():
    """The OpenAPI schema without its prose."""

    def bare(node, is_names=False):
        if isinstance(node, list):
            return [bare(each) for each in node]
        if not isinstance(node, dict):
            return node
        # Beside `maxItems`, `items: false` says nothing.
        node = {key: value for key, value in node.items() if (key, value) != ("items", False)}
        prose = () if is_names else ("description", "summary", "title", "examples")
        return {
            key: bare(value, key == "properties" and not is_names)
            for key, value in node.items()
            if key not in prose
        }

    whole = Api().get("/schema").json()
    return bare({"paths": whole["paths"], "components": whole["components"]})


def commands():
    """Each command's flags by spelling, and its positional arguments by place."""
    described = {}
    for name, app in get_commands().items():
        if app.startswith("scorekeeper."):
            actions = load_command_class(app, name).create_parser("scorekeeper", name)._actions
            positional = [action for action in actions if not action.option_strings]
            described[name] = {
                spelling: {
                    "takes": action.nargs,
                    "required": action.required,
                    "choices": dict.fromkeys(map(str, action.choices or ()), True),
                }
                for action in actions
                for spelling in action.option_strings or [f"argument {positional.index(action)}"]
            }
    return described


def tasks():
    """By the names that messages in a broker's queue carry."""
    app = import_module("config.celery").app
    app.loader.import_default_modules()
    own = {name: task for name, task in app.tasks.items() if not name.startswith("celery.")}
    return {name: parameters(task.run) for name, task in own.items()}


def environment():
    """The variables that the settings look up."""
    environ = type(os.environ)
    look_up = environ.__getitem__
    with mock.patch.object(environ, "__getitem__", autospec=True, side_effect=look_up) as spy:
        runpy.run_path(import_module("config.settings").__file__)
    names = {call.args[1] for call in spy.call_args_list}
    return sorted(name for name in names if re.fullmatch(r"SCOREKEEPER_\w+|\w+_URL", name))


def stable_modules():
    """Those in the table of docs/compatibility.md."""
    page = (ROOT / "docs" / "compatibility.md").read_text()
    rows = re.findall(r"^\| `((?:config|scorekeeper)[\w.]*)` \|(.*)\|$", page, re.MULTILINE)
    return [
        (package + name).rstrip(".")
        for package, names in rows
        for name in re.findall(r"`(\.\w*(?:\.\w+)*)`", names)
    ]


def public_names(module_name):
    """What the module defines or passes on, with each class's members as `Class.member`."""
    # The settings' interface is the environment. Importing config.asgi would start a server's
    # threads, and every test on a real server uses its `application`.
    if module_name in ("config.settings", "config.asgi"):
        return {}
    module, names = import_module(module_name), {}
    for name in _exports(module):
        value = getattr(module, name)
        names[name] = describe(value)
        if inspect.isclass(value) and _is_ours(value):
            names |= {
                f"{name}.{member}": describe(inspect.getattr_static(value, member))
                for member in _members(value)
            }
    return names


def describe(value):
    """A callable's parameters, and what a subclass of a class has to define."""
    value = getattr(value, "__func__", value)
    if not (inspect.isclass(value) or inspect.isfunction(inspect.unwrap(value))):
        return {}
    return {
        "parameters": parameters(value),
        "abstract": sorted(getattr(value, "__abstractmethods__", ())),
    }


def parameters(function):
    """Each as its name, its kind, and whether a call must give it."""
    try:
        found = inspect.signature(function).parameters.values()
    except ValueError:  # It is inherited from a built-in type.
        return [["args", "VAR_POSITIONAL", False]]
    return [
        [each.name, each.kind.name, each.default is each.empty and "VAR" not in each.kind.name]
        for each in found
    ]


def documents(kind, transcript):
    """The game document after every event but for its earlier rows, then whole in each language."""
    game = Api().start(kind, PLAYERS[: transcript["players"]], rules=transcript["rules"])
    started = game.read()
    by_chance = [started["id"], started["head"]["id"], *(each["id"] for each in started["players"])]

    def steady(document):
        text = json.dumps(document).replace(document["head"]["hash"], "hash")
        for place, each in enumerate(by_chance):
            text = text.replace(each, f"id {place}")
        for ruling in document["rulings"]:
            made = ruling["made"]
            text = text.replace(made["at"], "time").replace(made["actor"]["id"], "actor")
        return json.loads(text)

    seen = {"start": steady(started)}
    events = [each for row in transcript["rows"] for each in row["events"]]
    for number, each in enumerate(events, start=1):
        document = steady(game.record({"id": str(UUID(int=number)), **each}))
        seen[f"event {number}"] = document | {"rows": document["rows"][-1:]}
    for language in ("en", "ru"):
        seen[language] = steady(game.get(headers={"Accept-Language": language}).json())
    return seen


def _exports(module):
    names = list(getattr(module, "__all__", ()))
    for node in ast.parse(Path(module.__file__).read_text()).body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names.append(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names += [each.id for each in targets if isinstance(each, ast.Name)]
        elif isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
            names += _exports(import_module(node.module))
    return [name for name in dict.fromkeys(names) if not name.startswith("_")]


def _members(cls):
    names = {name for base in cls.__mro__ if _is_ours(base) for name in vars(base)}
    if issubclass(cls, Model):
        # Django adds the rest, some of them for other apps' models.
        written = {name for name in names if inspect.isfunction(inspect.getattr_static(cls, name))}
        properties = {name for name in names if isinstance(vars(cls).get(name), property)}
        names = written | properties | {field.name for field in cls._meta.fields}
    return sorted(name for name in names if not name.startswith("_"))


def _is_ours(cls):
    return cls.__module__.startswith(("scorekeeper.", "config."))
