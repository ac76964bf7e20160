"""`saywhy init`."""

import shlex
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from nlg.lexicon.language import listed
from saywhy.check.agreement import agreement
from saywhy.check.fit import fit
from saywhy.check.survey import Survey
from saywhy.check.words import unreadable_labels
from saywhy.cli.options import Encoding, SheetName, TrustCode
from saywhy.loading.project import Project
from saywhy.starter.start import InitOptions, Started, start

MOST_ASKED_FIRST, ROWS_SURVEYED = 5, 12


class Predict(StrEnum):
    classes = "classes"
    number = "number"


def init(
    data: Annotated[Path, typer.Argument(metavar="DATA", help="A CSV, TSV, Excel, Parquet or JSON Lines file.")],
    out: Annotated[Path, typer.Option(help="The folder to write.")],
    target: Annotated[str | None, typer.Option(help="The column that is predicted.")] = None,
    model: Annotated[
        str | None, typer.Option(help="Your model's file, or FILE.py:FUNCTION. Without it, a forest is trained.")
    ] = None,
    predict: Annotated[Predict | None, typer.Option(help="How the forest treats a numeric target.")] = None,
    columns: Annotated[str, typer.Option(help="Names for a file with no header, with commas between.")] = "",
    ignore: Annotated[list[str] | None, typer.Option(help="A column to leave out. May be repeated.")] = None,
    use_protected: Annotated[
        bool, typer.Option("--use-protected", help="Let the forest use columns such as age and sex.")
    ] = False,
    encoding: Encoding = None,
    sheet: SheetName = None,
    trust_code: TrustCode = False,
    force: Annotated[bool, typer.Option("--force", help="Replace the files of an earlier init.")] = False,
) -> None:
    """Write a profile for a table, and train a baseline model if you have none."""
    names = [name.strip() for name in columns.split(",")] if columns else []
    classify = None if predict is None else predict is Predict.classes
    started = start(
        InitOptions(
            data, out, target, model, names, ignore or (), classify, trust_code, force, encoding, sheet, use_protected
        )
    )
    for line in (*_findings(started), *_scores(started, was_told=predict is not None)):
        print(line)
    for finding in (*fit(started.project), *agreement(started.project)) if model else ():
        print(f"{finding.level.capitalize()}: {finding.found} {finding.remedy}")
    print(f"Wrote {out / 'saywhy.yaml'}. Labels and units that you add there make the text better.")
    for line in _words_wanted(started):
        print(f"- {line}")
    print(f"Next: saywhy chat {shlex.quote(str(out))} --row 0{' --trust-code' * trust_code}")


def _findings(started: Started) -> Iterator[str]:
    draft = started.draft
    yield f"Read {len(started.table):,} rows, with {len(draft.features):,} input{'s' * (len(draft.features) > 1)}."
    if draft.left_out:
        yield f"Left out: {_some([f'{name} ({reason})' for name, reason in draft.left_out.items()])}."
    for name, keys in draft.features.items():
        if "one_hot" in keys:
            yield f"Grouped {sum(map(bool, keys['one_hot'].values()))} one-hot columns as {name}."
    for key, heading in (
        ("values", "Read as categories, though they hold numbers"),
        ("order", "Put in order"),
        ("special", "Found codes among the numbers, which need your words under `special`"),
        ("formula", "Worked out from other columns"),
        ("protected", "Marked as protected, so kept out of advice"),
    ):
        found = [name for name, keys in draft.features.items() if key in keys]
        if key == "values":
            found = [name for name in found if name in started.table and started.table[name].dtype.kind in "iuf"]
        if found:
            yield f"{heading}: {_some(found)}."
    if draft.concepts:
        heading = "Grouped related inputs as" if draft.uses_concepts else "Proposed, but left switched off, the"
        yield f"{heading} concepts: {_some(list(draft.concepts))}."


def _scores(started: Started, was_told: bool) -> Iterator[str]:
    if (baseline := started.baseline) is None:
        return
    scores, target = baseline.held_out, started.table[started.draft.target]
    yield f"Trained a random forest on {baseline.rows:,} rows."
    if baseline.dropped:
        yield f"It makes no use of {_some(list(baseline.dropped))}; --use-protected changes that."
    if "accuracy" in scores:
        auc = f", AUC {scores['auc']:.2f}" if "auc" in scores else ""
        guessing = f"always naming the commonest class gives {baseline.guessing:.1%}"
        yield f"Held-out accuracy {scores['accuracy']:.1%}{auc} ({guessing})."
    else:
        guessing = f"always naming the median gives {baseline.guessing:,.10g}"
        yield f"Held-out R² {scores['r2']:.2f}, mean error {scores['mae']:,.10g} ({guessing})."
    if not baseline.beats_guessing and baseline.ranks:
        yield (
            "Its decisions are no better than guessing, though its probabilities carry some signal. "
            "A `threshold` under `outcomes` may help."
        )
    elif not baseline.beats_guessing:
        yield "That is no better than guessing, so its explanations will say little about the real world."
    if not was_told and target.dtype.kind in "iuf" and 2 < target.nunique() <= 20:
        chosen, other = ("classes", "number") if started.draft.classes else ("a number", "classes")
        yield f"{target.name} has {target.nunique()} values and is treated as {chosen}; --predict {other} changes that."


def _words_wanted(started: Started) -> Iterator[str]:
    """What only the owner can put into words."""
    outcomes = started.project.audiences.default.vocabulary.outcomes
    is_coded = any(each.is_code for each in outcomes)
    if is_coded:
        yield (
            f"The outcomes are the bare codes {listed(each.value for each in outcomes)}, which readers would see as "
            f"{listed(f'“{each.label}”' for each in outcomes)}. Give each a `label` under `outcomes`, and mark the "
            "one that people hope for as `preferred`."
        )
    findings = [
        each for each in unreadable_labels(started.project) if not (is_coded and each.kind == "unreadable_outcomes")
    ]
    unclear = list(dict.fromkeys(name for each in findings for name in each.inputs))
    if len(unclear) > MOST_ASKED_FIRST and (first := _most_often_reasons(started.project, unclear)):
        yield f"{len(unclear)} inputs have unclear names or values. Start with {listed(first)}, which matter most."
    yield from (f"{finding.found} {finding.remedy}" for finding in findings)


def _most_often_reasons(project: Project, names: list[str]) -> list[str]:
    survey = Survey(project, ROWS_SURVEYED)
    strongest = (survey.space.names[index] for index in survey.strongest if survey.is_reason[:, index].any())
    return [name for name in strongest if name in names][:MOST_ASKED_FIRST]


def _some(names: list[str], most: int = 12) -> str:
    return ", ".join(names[:most]) + f" and {len(names) - most} more" * (len(names) > most)
