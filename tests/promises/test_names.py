"""The public names. A line may be added to tests/samples/public-names.txt, but none may change."""

import argparse
import dataclasses
import inspect
import pkgutil
import tomllib
from pathlib import Path

import penrose
import penrose.gym
import pytest
from penrose._cli import _parser, main

ROOT = Path(__file__).parents[2]
PROMISED = (ROOT / "tests/samples/public-names.txt").read_text().splitlines()
RESULTS = (penrose.Analysis, penrose.Page, penrose.Solution, penrose.Solutions, penrose.Step)
ERRORS = (penrose.Impossible, penrose.Timeout, penrose.TooTangled)
PROTOCOLS = {"__len__", "__iter__", "__getitem__"}


def public(names):
    return sorted(name for name in names if not name.startswith("_") or name in PROTOCOLS)


def call(name, function):
    signature = inspect.signature(function)
    bare = [
        parameter.replace(annotation=parameter.empty)
        for parameter in signature.parameters.values()
        if parameter.name != "self"
    ]
    # A keyword that came later has a line of its own, so that the released line never changes.
    later = [it for it in bare if it.kind is it.KEYWORD_ONLY and f"{name}(..., {it})" in PROMISED]
    first = inspect.Signature([parameter for parameter in bare if parameter not in later])
    return [f"{name}{first}", *(f"{name}(..., {parameter})" for parameter in later)]


def python_names(module):
    for name in sorted(module.__all__):
        value, path = getattr(module, name), f"{module.__name__}.{name}"
        made_by_users = value not in (*RESULTS, penrose.Task, *ERRORS)
        yield from call(path, value) if made_by_users and callable(value) else [path]
        if inspect.isclass(value):
            fields = dataclasses.fields(value) if value in RESULTS else ()
            for member in public({*vars(value), *(field.name for field in fields)}):
                found = getattr(value, member, None)
                name = f"{path}.{member}"
                yield from call(name, found) if callable(found) else [name]


def command_names(parser):
    for action in sorted(parser._actions, key=lambda action: action.option_strings):
        if isinstance(action, argparse._SubParsersAction):
            for command in action.choices.values():
                yield from command_names(command)
        else:
            value = ["VALUE"] if action.nargs != 0 else []
            yield " ".join([parser.prog, *action.option_strings, *value])


def surface():
    return [*python_names(penrose), *python_names(penrose.gym), *command_names(_parser())]


def test_the_names_signatures_and_options_are_those_promised():
    assert surface() == PROMISED


def test_nothing_else_looks_public():
    modules = public(module.name for module in pkgutil.iter_modules(penrose.__path__))
    assert modules == ["gym", "reasoning_gym", "ui"]
    assert public(set(vars(penrose)) - set(modules)) == sorted(penrose.__all__)

    tiling = penrose.Tiling("p3", 80)
    boards = penrose.deal_many(tiling, 9, 1, seed=1)
    for value in (tiling, boards, boards[0], penrose.Game.from_board(boards[0])):
        assert public(dir(value)) == public(dir(type(value)))


@pytest.mark.parametrize("name", [name for name in penrose.__all__ if not name.isupper()])
def test_no_name_shows_its_private_module(name):
    assert getattr(penrose, name).__module__ == "penrose"


def test_the_version_is_the_one_that_the_package_is_built_with(capsys):
    version = tomllib.loads((ROOT / "Cargo.toml").read_text())["workspace"]["package"]["version"]
    assert penrose.__version__ == version
    with pytest.raises(SystemExit) as stop:
        main(["--version"])
    assert (stop.value.code, capsys.readouterr().out) == (0, f"penrose {version}\n")
