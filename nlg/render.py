"""From a message plan to text."""

import re
import traceback
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from jinja2.sandbox import ImmutableSandboxedEnvironment

from ciu.errors import SaywhyError
from nlg.audiences.audience import Audience
from nlg.lexicon import grammar, numbers

# Of the variables and macros that templates get. A copied folder records it, and one without the file is version 1.
TEMPLATES_VERSION, VERSION_FILE = 1, "version.txt"

_SPACE = re.compile(r"[ \t]*\n[ \t]*|[ \t]+")
_LINE_START = re.compile(r"\n(?=[ \t]*(?:- |\d+\. |\|))")
_SPACE_BEFORE_MARK = re.compile(r" +(?=[,.;:?!)](?:\s|$))")


class TemplateError(SaywhyError):
    """A template is missing or broken. The message gives the file and line."""


def render(audience: Audience, message: str, **facts: Any) -> str:
    """Phrase one message. A "¶" starts a paragraph, and "- ", "1. " or "|" starts a line."""
    return render_in(environment(audience.folders), audience, message, facts)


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
def environment(folders: tuple[Path, ...]) -> jinja2.Environment:
    sandbox = ImmutableSandboxedEnvironment(
        loader=jinja2.FileSystemLoader(folders, encoding="utf-8-sig"),
        undefined=jinja2.StrictUndefined,
        auto_reload=False,
        finalize=_on_one_line,
    )
    sandbox.filters.update(
        a=grammar.with_article,
        cap=grammar.capitalised,
        count=numbers.count,
        fixed=numbers.fixed,
        listed=grammar.listed,
        number=numbers.number,
        percent=numbers.percent,
        plural=grammar.plural,
    )
    return sandbox


def _common(audience: Audience) -> dict[str, Any]:
    vocabulary = audience.vocabulary
    you = audience.is_addressed
    return {
        "subject": vocabulary.subject,
        "you": you,
        "the_case": f"{'your' if you else 'this'} {vocabulary.subject}",
        "output": vocabulary.output.label,
    }


def _on_one_line(value: Any) -> Any:
    """Only the template may start a line or a paragraph, never a value from the data."""
    return " ".join(value.replace("¶", " ").splitlines()) if isinstance(value, str) else value


def _tidy(text: str) -> str:
    paragraphs = (_lines(_LINE_START.split(paragraph)) for paragraph in text.split("¶"))
    return "\n\n".join(filter(None, paragraphs))


def _lines(lines: Iterable[str]) -> str:
    joined = (re.sub(" +", " ", _SPACE.sub(" ", line)).strip() for line in lines)
    return "\n".join(_SPACE_BEFORE_MARK.sub("", line) for line in joined if line)
