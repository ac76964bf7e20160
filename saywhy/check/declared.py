"""Whether the profile's codes, formulas, catalogue and look fit the data and the letters."""

import re
from collections.abc import Iterator

import numpy as np

from ciu.errors import SaywhyError
from nlg.lexicon.language import listed
from nlg.render import environment, source_of
from saywhy.check.findings import Finding, Level, some
from saywhy.check.survey import Survey
from saywhy.letters.formats.html import STYLE_SHEET
from saywhy.letters.logo import logo_of
from saywhy.loading.project import Project

_OUTSIDE_FILE = re.compile(r"""url\((?!\s*["']?data:)|@import""")


def undeclared_codes(project: Project) -> Iterator[Finding]:
    terms = project.audiences.default.vocabulary.terms
    for each in project.model.space.inputs:
        if codes := [f"{code:g}" for code in each.special if code not in terms[each.name].values]:
            yield Finding(
                "undeclared_code",
                Level.WARNING,
                f"In {each.name}, {listed(codes)} {'looks like a code' if len(codes) == 1 else 'look like codes'}, "
                "so a letter for a case that has one is held.",
                f"Give the words, as in `special: {{{codes[0]}: no record}}`. If it is an amount, put `special: {{}}`.",
                (each.name,),
            )


def broken_formulas(project: Project) -> Iterator[Finding]:
    space, reference = project.model.space, project.model.runner.reference
    for index, due in space.contradictions(reference).items():
        if len(rows := np.flatnonzero(~np.isnan(due))):
            given = "missing" if np.isnan(reference[rows[0], index]) else f"{reference[rows[0], index]:g}"
            yield Finding(
                "contradicts_formula",
                Level.WARNING,
                f"{space.names[index]} doesn't match its formula in {len(rows):,} of {len(reference):,} rows. In row "
                f"{rows[0]} it is {given}, and the formula gives {due[rows[0]]:.4g}.",
                "Mend the formula or the data. A letter for such a case is held.",
                (space.names[index],),
            )


def uncatalogued(survey: Survey) -> Iterator[Finding]:
    vocabulary = survey.vocabulary
    names = survey.names([index for index in survey.strongest if survey.is_reason[:, index].any()])
    bare = [name for name in names if not vocabulary.terms[name].reason_code and name in survey.space.shown]
    coded = [
        (name, words)
        for name in names
        for code, words in vocabulary.terms[name].values.items()
        if name not in bare and code in survey.space[name].special and not vocabulary.reason_code(name, code)
    ]
    lacking = [*bare, *(f"“{words}”" for words in dict.fromkeys(words for _, words in coded))]
    if lacking and any(entry.statement for entry in vocabulary.catalogue.values()):
        yield Finding(
            "no_statement",
            Level.NOTE,
            f"The catalogue has no statement for {some(lacking)}. As a reason, each is told in saywhy's own words.",
            "Add each to an entry under `reasons`: an input to its `inputs`, and a special code's words to its `when`.",
            tuple(dict.fromkeys([*bare, *(name for name, _ in coded)])),
        )


def letter_look(project: Project) -> Iterator[Finding]:
    try:
        logo_of(project)
    except SaywhyError as error:
        yield Finding("logo", Level.ERROR, str(error), "No letter can be written until that is mended.")
    sheets = (source_of(environment(each.folders, each.language), STYLE_SHEET) for each in project.audiences.values())
    for path in dict.fromkeys(path for css, path in sheets if _OUTSIDE_FILE.search(css)):
        found = f"{path} refers to another file, which a letter never loads."
        yield Finding("outside_file", Level.WARNING, found, "For a logo, use `logo` under `letter` in the profile.")
