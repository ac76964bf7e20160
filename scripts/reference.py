"""Writes docs/api.md from the public names' docstrings, and docs/commands.md from the commands' help.

python scripts/reference.py

Signatures are read from the source and options from the commands themselves, so the pages are the same under every
version of Python and Typer.
"""

import ast
import inspect
import re
import sys
from collections.abc import Iterator
from enum import EnumType
from itertools import pairwise
from pathlib import Path
from typing import Any, get_args, get_type_hints

import typer

import ciu
import nlg
import saywhy
from ciu.facts.records import Decision, Suggestion
from nlg.reasons import ToldReason
from saywhy.chat import Chat
from saywhy.cli import app

DOCS = Path(__file__).resolve().parents[1] / "docs"
PACKAGES = (saywhy, ciu, nlg)
# What the public names return. Nobody needs to import these.
RETURNED = (Chat, Decision, ToldReason, Suggestion)
WIDTH = 100

NOTICE = "<!-- Written by scripts/reference.py. Change the source, then run that. -->"
API_OPENING = """# API reference

Every public name in Python. [The Python guide](python.md) shows them in use, and [the glossary](glossary.md) explains
the terms. Whatever is not on this page is internal and may change."""
COMMANDS_OPENING = """# Commands

Every command and option, as `--help` gives them. [The tutorial](tutorial.md) shows the main ones in use."""


def pages() -> dict[str, str]:
    """Each page's text, by its name in docs/."""
    commands = dict(_commands("saywhy", typer.main.get_command(app)))
    return {"api.md": _page(_api()), "commands.md": _page(_commands_page(commands))}


def _page(paragraphs: Iterator[str]) -> str:
    return "\n\n".join([NOTICE, *filter(None, paragraphs)]) + "\n"


def _api() -> Iterator[str]:
    homes: dict[Any, list[str]] = {}
    for package in PACKAGES:
        for name in package.__all__:
            homes.setdefault(getattr(package, name), []).append(f"`{package.__name__}`")
    names = list(dict.fromkeys([saywhy.Explainer, saywhy.Answer, *RETURNED, *homes]))
    yield API_OPENING
    yield _table(
        ("name", "import from"),
        [(_link(each.__name__), " or ".join(homes.get(each, ["only returned"]))) for each in names],
    )
    for each in names:
        module = ast.parse(inspect.getsource(sys.modules[each.__module__]))
        node = next(node for node in module.body if getattr(node, "name", None) == each.__name__)
        yield f"## `{each.__name__}`"
        yield from _class(node, each) if isinstance(node, ast.ClassDef) else _function(node, node.name)


def _class(node: ast.ClassDef, defined: type) -> Iterator[str]:
    methods = {each.name: each for each in node.body if isinstance(each, ast.FunctionDef)}
    if "__init__" in methods and defined not in RETURNED:
        yield _signature(methods["__init__"], node.name)
    yield _docstring(node)
    if issubclass(defined, Exception):
        yield f"It is a `{defined.__base__.__name__}`."
    if fields := list(_fields(node)):
        yield _table(("key" if issubclass(defined, dict) else "attribute", "type", "holds"), fields)
    for name, method in methods.items():
        if not name.startswith("_"):
            yield f"### `{node.name}.{name}`"
            yield from _function(method, name)


def _function(node: Any, name: str) -> Iterator[str]:
    yield _signature(node, name)
    yield _docstring(node)


def _signature(node: ast.FunctionDef, name: str) -> str:
    given = node.args
    defaults = [None] * (len(given.args) - len(given.defaults)) + given.defaults
    parts = [_parameter(*each) for each in zip(given.args, defaults, strict=True) if each[0].arg not in ("self", "cls")]
    if given.kwonlyargs:
        parts += ["*", *map(_parameter, given.kwonlyargs, given.kw_defaults)]
    result = "" if node.name == "__init__" else " -> " + _source(node.returns).strip('"')
    line = f"{name}({', '.join(parts)}){result}"
    if len(line) > WIDTH:
        line = "\n".join([f"{name}(", *(f"    {part}," for part in parts), f"){result}"])
    return f"```text\n{line}\n```"


def _parameter(parameter: ast.arg, default: ast.expr | None) -> str:
    return f"{parameter.arg}: {_source(parameter.annotation)}" + (f" = {_source(default)}" if default else "")


def _source(node: Any) -> str:
    return ast.unparse(node).replace("'", '"')


def _docstring(node: Any) -> str:
    if not (text := ast.get_docstring(node)):
        raise SystemExit(f"{node.name} is public, and needs a docstring.")
    return "\n\n".join(f"```pycon\n{each}\n```" if each.startswith(">>>") else each for each in text.split("\n\n"))


def _fields(node: ast.ClassDef) -> Iterator[tuple[str, str, str]]:
    for field, after in pairwise([*node.body, None]):
        if isinstance(field, ast.AnnAssign) and not (name := _source(field.target)).startswith("_"):
            if not isinstance(after, ast.Expr):
                raise SystemExit(f"{node.name}.{name} is public, and needs a docstring.")
            yield f"`{name}`", f"`{_source(field.annotation)}`", ast.literal_eval(after.value)


def _commands(name: str, command: Any) -> Iterator[tuple[str, Any]]:
    if not hasattr(command, "commands"):
        yield name, command
        return
    for word, each in command.commands.items():
        yield from _commands(f"{name} {word}", each)


def _commands_page(commands: dict[str, Any]) -> Iterator[str]:
    yield COMMANDS_OPENING
    yield " · ".join(map(_link, commands))
    for name, command in commands.items():
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        usage = [_spelled(each, command) if each.required else f"[{_spelled(each, command)}]" for each in arguments]
        yield f"## `{name}`"
        yield f"    {' '.join([name, *usage])}{' [OPTIONS]' * (len(arguments) < len(command.params))}"
        yield inspect.cleandoc(command.help)
        yield _table(
            ("argument or option", "default", "meaning"),
            [(f"`{_spelled(each, command)}`", _default(each), each.help or "") for each in command.params],
        )


def _spelled(parameter: Any, command: Any) -> str:
    if parameter.param_type_name == "argument":
        return (parameter.metavar or parameter.name).upper()
    flags = " / ".join([*parameter.opts, *parameter.secondary_opts])
    hint = get_type_hints(inspect.unwrap(command.callback))[parameter.name]
    choices = [choice.value for each in (hint, *get_args(hint)) if isinstance(each, EnumType) for choice in each]
    value = "|".join(choices) or parameter.metavar or parameter.opts[0].rpartition("-")[2].upper()
    return flags if parameter.is_flag else f"{flags} {value}"


def _default(parameter: Any) -> str:
    default = getattr(parameter.default, "value", parameter.default)
    if parameter.required:
        return "required"
    if parameter.envvar:
        return f"`${parameter.envvar}`"
    if default is True:
        return f"`{parameter.opts[0]}`"
    return "" if default is False or default in (None, "") else f"`{default}`"


def _link(heading: str) -> str:
    return f"[`{heading}`](#{heading.lower().replace(' ', '-')})"


def _table(header: tuple[str, ...], rows: list[Any]) -> str:
    cells = [[re.sub(r"\s+", " ", cell).replace("|", r"\|") for cell in row] for row in [header, *rows]]
    lines = [f"| {' | '.join(row)} |" for row in cells]
    return "\n".join([lines[0], "|" + "---|" * len(header), *lines[1:]])


if __name__ == "__main__":
    for page, text in pages().items():
        (DOCS / page).write_text(text, "utf-8")
