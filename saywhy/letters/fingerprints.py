"""Digests of everything besides the case that a letter depends on."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2
import numpy as np
from jinja2 import meta

from nlg.audiences.audience import Audience
from nlg.lexicon.language import TEMPLATES
from nlg.render import TemplateError, environment, is_built_in, source_of
from saywhy.letters.formats.html import STYLE_SHEET
from saywhy.letters.logo import logo_of
from saywhy.loading.project import Project
from saywhy.profile.audiences import translation_of

WORDING = "wording"
# Stored digests were taken of an audience's keys in this order.
_AUDIENCE_KEYS = ("like", "subject", "labels", "features", "outcomes", "concepts", "scales")


def fingerprints_of(project: Project, audience: Audience) -> dict[str, str]:
    """Moving the files, re-saving the data or editing the profile's comments changes none of them."""
    profile = project.profile
    places: dict[str, Any] = dict.fromkeys(("model", "data", "encoding", "sheet", "templates", "examples"), True)
    places |= {"translations": True, "corrections": True}
    keys = profile.model_dump(exclude_defaults=True, exclude=places | {"audiences": {"__all__": {"templates"}}})
    for name, section in keys.get("audiences", {}).items():
        keys["audiences"][name] = {key: section[key] for key in _AUDIENCE_KEYS if key in section} | section
    if translation := translation_of(profile, audience.language).model_dump(exclude_defaults=True):
        keys["translation"] = translation
    if logo := logo_of(project):
        keys["letter"]["logo"] = digest(logo.content)
    return {
        **model_prints(project),
        "profile": digest(json.dumps(keys, default=str, skipkeys=True).encode()),
        "templates": digest(json.dumps(sorted(_own_letter_sources(audience))).encode()),
        WORDING: _own_digest(),
    }


def model_prints(project: Project) -> dict[str, str]:
    runner, model = project.model.runner, model_file(project)
    categories = [(each.name, each.categories) for each in runner.space.inputs]
    return {
        "model": file_digest(model) if model else _figures_digest("", runner.reference_outputs),
        "data": _figures_digest(repr(categories), runner.reference),
    }


def changed_prints(then: Mapping[str, str], now: Mapping[str, str]) -> list[str]:
    """An upgrade is no change. Where a record lacks the wording's digest, that of its templates covers ours too."""
    ours = (WORDING,) if WORDING in then else (WORDING, "templates")
    return [key for key in now if key not in ours and then.get(key) != now[key]]


def model_file(project: Project) -> Path | None:
    """None for a built-in example, which is known by its outputs for the reference data."""
    name = project.profile.model or ""
    paths = (project.folder / each for each in (name, name.rpartition(":")[0]))
    return next((path for path in paths if path.is_file()), None)


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _figures_digest(heading: str, figures: np.ndarray) -> str:
    steady = np.nan_to_num(figures.round(9) + 0.0, nan=np.inf).astype("<f8")
    return digest(heading.encode() + steady.tobytes())


@cache
def _own_digest() -> str:
    """Of all in saywhy that chooses or words a letter. Only the same saywhy can write the same text again."""
    roots = (*(Path(str(files(package))) for package in ("ciu", "nlg", __package__)), TEMPLATES)
    paths = {path for root in roots for path in root.rglob("*") if path.suffix in (".py", ".yml", ".j2")}
    return digest("".join(sorted(path.read_text(encoding="utf-8") for path in paths)).encode())


def _own_letter_sources(audience: Audience) -> Iterator[tuple[str, str]]:
    """The owner's among the templates that a letter uses, so that rewording the chat doesn't disturb a record."""
    sandbox = environment(audience.folders, audience.language)
    names = [STYLE_SHEET, "letter.j2"]
    for name in names:
        try:
            source, path = source_of(sandbox, name)
            used = meta.find_referenced_templates(sandbox.parse(source, name, str(path))) if name != STYLE_SHEET else ()
        except jinja2.TemplateNotFound:
            raise TemplateError(f"The letter for {audience.name!r} uses a template {name}, which is missing.") from None
        except jinja2.TemplateSyntaxError as error:
            raise TemplateError(f"{error.filename}, line {error.lineno}: {error.message}") from None
        except UnicodeDecodeError:
            raise TemplateError(f"The template {name} for {audience.name!r} can't be read. Save it as UTF-8.") from None
        names += [each for each in dict.fromkeys(used) if each and each not in names]
        if not is_built_in(path):
            yield name, source
