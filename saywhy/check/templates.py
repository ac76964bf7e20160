"""Finds the faults in an owner's templates."""

from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path

import jinja2
from jinja2 import nodes

from ciu.errors import nearest
from nlg.lexicon.language import TEMPLATES, Language
from nlg.render import environment, is_built_in
from saywhy.check.sample_messages import broken_explanations, broken_messages
from saywhy.loading.project import Project
from saywhy.profile.audiences import languages_of

# Templates get these, though no built-in one uses them.
_OTHER_VARIABLES = {"details", "weaker", "rivals", "only_rivals", "is_date"}


def check_templates(project: Project) -> list[str]:
    """A sentence for each fault, starting with its file and line. The list is empty where all is well.

    Every message is rendered for every audience over sample cases. The owner's files are also read through,
    for mistakes in the branches that no sample reaches.
    """
    faults, chat = list[str](), project.audiences.default.language
    for language in dict.fromkeys((chat, *languages_of(project.profile))):
        folders = {each for audience in project.audiences_in(language).values() for each in audience.folders}
        paths = [path for each in folders if not is_built_in(each) for path in each.glob("*.j2")]
        faults += _misprints([path for path in paths if language is chat or path.parts[-3] != chat.folder], language)
        for name in project.audiences:
            faults += (
                broken_messages(project, name) if language is chat else broken_explanations(project, name, language)
            )
    by_place: dict[str, str] = {}
    for fault in faults:
        by_place.setdefault(fault.partition(": ")[0], fault)
    return list(by_place.values())


def _misprints(paths: list[Path], language: Language) -> Iterator[str]:
    if not paths:
        return
    trees = {}
    for path in sorted(paths):
        try:
            trees[path] = _parsed(path)
            environment((), language).compile(_parsed(path))
        except jinja2.TemplateSyntaxError as error:
            yield f"{path}, line {error.lineno}: {error.message}"
        except UnicodeDecodeError as error:
            yield f"{path}, line {error.object.count(10, 0, error.start) + 1}: save the file as UTF-8."
    built_in = {path: _parsed(path) for path in TEMPLATES.rglob("*.j2")}
    variables = {name.name for tree in built_in.values() for name in tree.find_all(nodes.Name)}
    variables |= {*_OTHER_VARIABLES, *environment(()).globals, "caller", "varargs", "kwargs", "self", "super"}
    variables |= {name for tree in trees.values() for name in _defined(tree)}
    texts = {
        each.value for tree in trees.values() for each in tree.find_all(nodes.Const) if isinstance(each.value, str)
    }
    messages = {path.name for path in built_in}
    for path, tree in trees.items():
        if path.name not in messages | texts and len(trees) == len(paths):
            yield f"{path}: no message has this name, so it is never used. {nearest(path.name, messages)}"
        for name in tree.find_all(nodes.Name):
            if name.name not in variables:
                hint = "".join(f". Did you mean {each!r}?" for each in get_close_matches(name.name, variables, n=1))
                yield f"{path}, line {name.lineno}: {name.name!r} is undefined{hint}"


def _parsed(path: Path) -> nodes.Template:
    return environment(()).parse(path.read_text(encoding="utf-8-sig"))


def _defined(tree: nodes.Template) -> Iterator[str]:
    yield from (name.name for name in tree.find_all(nodes.Name) if name.ctx != "load")
    yield from (macro.name for macro in tree.find_all(nodes.Macro))
    yield from (each.target for each in tree.find_all(nodes.Import))
    for each in tree.find_all(nodes.FromImport):
        yield from (name if isinstance(name, str) else name[1] for name in each.names)
