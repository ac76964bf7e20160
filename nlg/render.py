"""From a message plan to text."""

import re
import traceback
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

import jinja2
from jinja2.sandbox import ImmutableSandboxedEnvironment

from ciu.errors import SaywhyError
from nlg.audiences.audience import Audience
from nlg.lexicon.language import ENGLISH, TEMPLATES, Language
from nlg.realisers.realiser import realiser_class

# Of the variables that templates get. A copied folder records it, and one without the file is version 1. Version 1
# may take it that the figures are about the preferred outcome, so with such a copy no risk is told as one.
TEMPLATES_VERSION, VERSION_FILE = 2, "version.txt"

_SPACE = re.compile(r"[ \t\n]{2,}|[\t\n]")
_LINE_START = re.compile(r"\n(?=[ \t]*(?:- |\d+\. |\|))")
_SPACE_BEFORE_MARK = re.compile(r" +(?=[,.;:?!)](?:\s|$))")


class TemplateError(SaywhyError):
    """A template is missing or broken. The message gives the file and line."""


class _Loader(jinja2.FileSystemLoader):
    """A message is known by its file's name alone. The built-in ones are sorted into folders by subject."""

    def __init__(self, folders: Iterable[Path], language: Language) -> None:
        places = [
            each for folder in folders for each in (sorted(folder.glob("*/")) if is_built_in(folder) else [folder])
        ]
        super().__init__(places, encoding="utf-8-sig")
        self._language = language

    def get_source(self, environment: jinja2.Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        source, path, is_current = super().get_source(environment, template)
        is_respelled = is_built_in(Path(path)) and template.endswith(".j2")
        return self._language.respelled(source) if is_respelled else source, path, is_current


class _Sandbox(ImmutableSandboxedEnvironment):
    """Jinja judges an attribute by its name and its owner's type alone, so each pair is judged once."""

    _safe: ClassVar[set[tuple[type, str]]] = set()

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        if (type(obj), attr) not in self._safe:
            if not super().is_safe_attribute(obj, attr, value):
                return False
            self._safe.add((type(obj), attr))
        return True


def is_built_in(path: Path) -> bool:
    return path.is_relative_to(TEMPLATES)


def render(audience: Audience, message: str, **facts: Any) -> str:
    """Phrase one message. A "¶" starts a paragraph, and "- ", "1. " or "|" starts a line."""
    return render_in(environment(audience.folders, audience.language), audience, message, facts)


def render_in(sandbox: jinja2.Environment, audience: Audience, message: str, facts: dict[str, Any]) -> str:
    try:
        template = sandbox.get_template(f"{message}.j2")
        return _tidy(template.render(_common(audience) | facts))
    except jinja2.TemplateNotFound as error:
        raise TemplateError(f"The audience {audience.name!r} has no template {error.name}.") from None
    except jinja2.TemplateSyntaxError as error:
        raise TemplateError(f"{error.filename}, line {error.lineno}: {error.message}") from None
    except Exception as error:
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename.endswith(".j2")]
        where = f"{frames[-1].filename}, line {frames[-1].lineno}" if frames else f"{message}.j2"
        raise TemplateError(f"{where}: {error}") from error


@cache
def environment(folders: tuple[Path, ...], language: Language = ENGLISH) -> jinja2.Environment:
    sandbox = _Sandbox(
        loader=_Loader(folders, language),
        undefined=jinja2.StrictUndefined,
        auto_reload=False,
        finalize=_on_one_line,
    )
    sandbox.filters.update(realiser_class(language).filters(language))
    return sandbox


def source_of(sandbox: jinja2.Environment, name: str) -> tuple[str, Path]:
    assert sandbox.loader is not None
    source, path, _ = sandbox.loader.get_source(sandbox, name)
    return source, Path(path or name)


def _common(audience: Audience) -> dict[str, Any]:
    vocabulary = audience.vocabulary
    return {
        "subject": vocabulary.subject,
        "you": audience.is_addressed,
        "the_case": audience.realiser.the_case,
        "output": vocabulary.output.label,
    }


def _on_one_line(value: Any) -> Any:
    """Only the template may start a line or a paragraph, never a value from the data."""
    return " ".join(value.replace("¶", " ").splitlines()) if isinstance(value, str) else value


def _tidy(text: str) -> str:
    paragraphs = (_lines(_LINE_START.split(paragraph)) for paragraph in text.split("¶"))
    return "\n\n".join(filter(None, paragraphs))


def _lines(lines: Iterable[str]) -> str:
    joined = (_SPACE.sub(" ", line).strip() for line in lines)
    return "\n".join(_SPACE_BEFORE_MARK.sub("", line) for line in joined if line)
