"""Whether the model gets its categories as it knows them, and how its own decisions are followed."""

from collections.abc import Iterator

import numpy as np

from ciu.adapters.naming import are_numbered
from ciu.inputs.description import Input
from ciu.measuring.lines import along
from saywhy.check.findings import Finding, Level, some
from saywhy.loading.project import Project

TRIED_ROWS, TRIED_VALUES = 200, 12


def agreement(project: Project) -> Iterator[Finding]:
    runner = project.model.runner
    if runner.model.note:
        remedy = "Nothing needs doing if that is the model's intent. A `threshold` under `outcomes` would overrule it."
        yield Finding("own_decisions", Level.NOTE, runner.model.note, remedy)
    if runner.model.has_guessed_classes and not are_numbered(runner.model.classes):
        yield Finding(
            "guessed_classes",
            Level.WARNING,
            f"The model doesn't name its classes, so its outputs are taken to be "
            f"{some(runner.model.classes)}, in that order.",
            "Name the column of true outcomes under `target`, and saywhy will match them by the evidence.",
        )
    strange = [each for each in runner.space.inputs if each.trained and set(each.trained).isdisjoint(each.categories)]
    for each in strange:
        yield Finding(
            "unknown_categories",
            Level.ERROR,
            f"The model knows none of the data's values for {each.name}. The data has "
            f"{some(list(map(repr, each.categories)), 3)}, "
            f"and the model was trained on {some(list(map(repr, each.trained)), 3)}.",
            "Write the column as it was in training. Until then, the results are not those that the model would give.",
            (each.name,),
        )
    if idle := [each.name for each in runner.space.inputs if each not in strange and _never_moves(project, each)]:
        yield Finding(
            "idle_categories",
            Level.WARNING,
            f"In the rows that were tried, the model's output never changes with {some(idle)}.",
            "If it should, make sure that the data spells the values as the training data did. If the model doesn't "
            "use a column, put it under `ignore`, or letters will list it among the details that were used.",
            tuple(idle),
        )


def _never_moves(project: Project, described: Input) -> bool:
    runner = project.model.runner
    if len(described.categories) < 2 or described.is_flag or described.is_unused:
        return False
    rows, index = runner.reference[:: 1 + len(runner.reference) // TRIED_ROWS], runner.space.position[described.name]
    codes = np.unique(np.linspace(0, len(described.categories) - 1, TRIED_VALUES).round())
    outputs = along(runner, rows, rows, [index], [codes])
    return not (np.fmax.reduce(outputs, axis=1) - np.fmin.reduce(outputs, axis=1) > 1e-12).any()
