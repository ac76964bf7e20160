"""HTML."""

from functools import cache
from pathlib import Path

import jinja2

from nlg.lexicon.language import Language
from nlg.render import environment, source_of
from saywhy.letters.formats.page import Page

STYLE_SHEET = "letter.css"


def as_html(page: Page) -> bytes:
    return _skeleton().render(page=page, style=page.style).encode()


@cache
def _skeleton() -> jinja2.Template:
    loader = jinja2.FileSystemLoader(Path(__file__).parent)
    return jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True).get_template("page.html")


@cache
def style_in(folders: tuple[Path, ...], language: Language) -> str:
    return source_of(environment(folders, language), STYLE_SHEET)[0]
