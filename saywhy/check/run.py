"""Runs every check."""

from dataclasses import asdict, dataclass
from typing import Any

from ciu.errors import ModelError
from saywhy.asking.own_examples import own_examples
from saywhy.check import declared, directions, extremes, reliance, words
from saywhy.check.agreement import agreement
from saywhy.check.findings import Finding, Level
from saywhy.check.fit import fit
from saywhy.check.survey import Survey
from saywhy.check.templates import check_templates
from saywhy.loading.project import Project

FORMAT_VERSION = 1

_OF_THE_SAMPLE = (
    reliance.protected_inputs,
    directions.against_expectation,
    directions.likely_directions,
    declared.uncatalogued,
    extremes.extrapolation,
    extremes.remote_extremes,
    reliance.no_single_input,
    reliance.correlated_inputs,
    extremes.outliers,
)


@dataclass(frozen=True)
class Report:
    cases: int
    """How many of the reference data's rows were explained."""
    findings: tuple[Finding, ...]
    """The gravest first."""

    def count(self, level: Level) -> int:
        return sum(finding.level is level for finding in self.findings)

    def to_dict(self) -> dict[str, Any]:
        return {"version": FORMAT_VERSION, **asdict(self)}


def check(project: Project, *, cases: int = 100) -> Report:
    """`cases` is the size of a seeded sample of the reference data."""
    explained = 0
    own_examples(project)  # a fault in them stops the chat, so it stops the check
    findings = [*words.clashing_names(project), *words.unreadable_labels(project)]
    for read in (declared.undeclared_codes, declared.broken_formulas, declared.letter_look):
        findings += read(project)
    try:
        findings += [*fit(project), *agreement(project)]
        survey = Survey(project, cases)
        explained = len(survey.cases)
        for look in _OF_THE_SAMPLE:
            findings += look(survey)
        remedy = "Mend the template, or delete your copy of it to go back to the built-in one."
        findings += [Finding("template", Level.ERROR, fault, remedy) for fault in check_templates(project)]
    except ModelError as error:
        remedy = "Make the model take every value in its inputs' ranges, or narrow them with `range` in the profile."
        findings.append(Finding("model_fails", Level.ERROR, str(error), remedy))
    return Report(explained, tuple(sorted(findings, key=lambda each: list(Level).index(each.level))))
