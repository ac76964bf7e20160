"""The table of `Explainer.importance`."""

import pandas as pd

from ciu.errors import SaywhyError
from ciu.facts.overall import overall
from ciu.inputs.cases import Case
from saywhy.loading.project import Project
from saywhy.summaries.rows import encoded


def importance_table(project: Project, cases: Case | None) -> pd.DataFrame:
    rows = None if cases is None else encoded(project.model.space, cases)[0]
    if rows is not None and not len(rows):
        raise SaywhyError("There are no cases to take the mean over.")
    vocabulary, position = project.audiences.default.vocabulary, project.model.space.position
    lines = [
        (
            name,
            "input" if name in position else "concept",
            vocabulary.label(name) if name in vocabulary.terms else name,
            ci,
            influence,
            len(each.rows),
        )
        for each in overall(project.model, rows)
        for name, ci, influence in zip(each.spans.names, each.ci, each.influence, strict=True)
    ]
    table = pd.DataFrame(lines, [line[0] for line in lines], ["input", "kind", "label", "ci", "influence", "cases"])
    return table.sort_values("ci", ascending=False, kind="stable")
