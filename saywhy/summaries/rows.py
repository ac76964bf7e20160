"""What is added to each row."""

from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ciu.errors import SaywhyError
from ciu.facts.case import CaseStudy
from ciu.facts.records import Direction, Prediction
from ciu.inputs.cases import Case, as_mapping, as_pandas
from ciu.inputs.space import Space
from ciu.measuring.measure import measure
from ciu.measuring.spans import Spans
from nlg.plans.summary import Gist, comparable, principal_inputs, reason_cells, sentence
from nlg.realisers.names import Mention
from nlg.viewpoint import Viewpoint
from saywhy.letters.writing.grounds import grounds_of
from saywhy.letters.writing.holds import doubted_inputs, doubts_about, may_be_doubted
from saywhy.loading.project import Project

MOST_REASONS = 20
ROWS_AT_ONCE = 1000
# The quantile beyond which a value is high, and the rank correlation from which the data shows a direction.
OFF_CENTRE, EVIDENT = 0.6, 0.1


def encoded(space: Space, cases: Case) -> tuple[np.ndarray, pd.Index]:
    if isinstance(cases := as_pandas(cases), pd.DataFrame):
        return space.encode(cases), cases.index
    return space.encode_case(as_mapping(cases))[None], pd.Index([getattr(cases, "name", None) or 0])


class Summarizer:
    def __init__(self, project: Project, top: int = 3, audience: str = "staff", language: str | None = None) -> None:
        if isinstance(top, bool) or not isinstance(top, int | np.integer) or not 1 <= top <= MOST_REASONS:
            raise SaywhyError(f"top is how many reasons to give, from 1 to {MOST_REASONS}, not {top!r}.")
        self.model, self.top = project.model, int(top)
        self.audience = project.audiences_in(language)[audience]
        self.columns = ["decision", "score", *(f"reason_{rank + 1}" for rank in range(top)), "summary"]
        self.doubted = 0
        self.protected = Counter[str]()
        """How many of the rows so far give each protected input as a reason."""
        space, vocabulary = self.model.space, self.audience.vocabulary
        self._shown = [space.position[name] for name in space.shown]
        self._quantities = {each.name for each in space.inputs if not each.is_category}
        self._shares_codes = bool(space.sets) or any(entry.values for entry in vocabulary.catalogue.values())
        self._protected_in = {
            name: {
                each
                for member in (space.names[at] for at in space.members(name))
                for each in (member, *space.sources(member))
                if vocabulary.terms[each].protected
            }
            for name in vocabulary.told
        }

    def table(self, cases: Case) -> pd.DataFrame:
        rows, index = encoded(self.model.space, cases)
        parts = (self.cells(rows[start : start + ROWS_AT_ONCE]) for start in range(0, len(rows), ROWS_AT_ONCE))
        return pd.DataFrame([cells for part in parts for cells in part], index=index, columns=self.columns)

    def cells(self, rows: np.ndarray) -> list[list[Any]]:
        """For each row of codes, a cell for each of `columns`."""
        model, space = self.model, self.model.space
        spans = measure(model.runner, rows, (*space.names, *space.sets))
        if model.classes:
            model.runner.confirm(rows, spans.out)
        chosen = model.runner.rule.choose(spans.out).tolist() if model.classes else [None] * len(rows)
        values = zip(*(space.column(index, codes).tolist() for index, codes in enumerate(rows.T)), strict=True)
        is_suspect, found = may_be_doubted(space, rows), []
        for number, (own, outputs) in enumerate(zip(values, spans.out.tolist(), strict=True)):
            prediction = Prediction(dict(zip(space.names, own, strict=True)), tuple(outputs), chosen[number])
            view = comparable(Viewpoint.of(self.audience, model.background, prediction))
            gist = self._plain_gist(view, spans, number)
            doubted = None
            if gist is None or is_suspect[number]:
                study = CaseStudy.measured(model, rows[number], spans, number)
                if doubts_about(study, (), view.language):
                    doubted = [view.mention(name) for name in doubted_inputs(study)]
                gist = gist or self._studied_gist(view, study)
            found.append((view, replace(gist, directions=self._directions(view, gist, rows[number])), doubted))
        return [self._worded(*each) for each in found]

    @property
    def score_name(self) -> str:
        """What the column `score` holds."""
        if len(self.model.classes) > 2 and not self.model.runner.rule.cuts:
            return f"the {'probability' if self.model.runner.gives_shares else 'score'} of the class that was chosen"
        prediction = Prediction({}, (), 0 if self.model.classes else None)
        return comparable(Viewpoint.of(self.audience, self.model.background, prediction)).estimate

    def _plain_gist(self, view: Viewpoint, spans: Spans, number: int) -> Gist | None:
        """None where it takes more than the single inputs' figures to choose the reasons."""
        if self._shares_codes:
            return None
        ci, influence = (each[number, self._shown, view.about].tolist() for each in (spans.ci, spans.influence))
        names = [self.model.space.shown[at] for at in principal_inputs(view, ci, influence, self.top)]
        if not names:
            return None
        vocabulary, values = self.audience.vocabulary, view.prediction.values
        codes = [vocabulary.reason_code(name, values[name]) for name in names]
        if view.liking and view.is_high == (view.liking > 0):
            # An approved statement, and so its code, says what is wrong.
            codes = [None if code and vocabulary.catalogue[code].statement else code for code in codes]
        return Gist([view.mention(name) for name in names], codes)

    def _directions(self, view: Viewpoint, gist: Gist, row: np.ndarray) -> dict[str, Direction]:
        """A value is called high only if it is, and if high values go with this result over the data."""
        found: dict[str, Direction] = {}
        for name in (each.input for each in gist.reasons if each.input in self._quantities):
            usual, code = self.model.background.usual[name], row[self.model.space.position[name]]
            way = 1 if code > usual.quantile(OFF_CENTRE) else -1 if code < usual.quantile(1 - OFF_CENTRE) else 0
            agreement = way * (1 if view.is_high else -1) * self.model.correlation(name, view.about)
            if agreement >= EVIDENT and code not in usual.special:
                found[name] = "high" if way > 0 else "low"
        return found

    def _studied_gist(self, view: Viewpoint, study: CaseStudy) -> Gist:
        grounds = grounds_of(study, view, self.top)
        return Gist(grounds.principal, [each.code for each in grounds.principal], grounds.together is not None)

    def _worded(self, view: Viewpoint, gist: Gist, doubted: list[Mention] | None) -> list[Any]:
        self.doubted += doubted is not None
        self.protected.update({name for each in gist.reasons for name in self._protected_in[each.input]})
        chosen, reasons = view.prediction.chosen, reason_cells(gist)
        decision = view.language.words["sides"][view.is_high] if chosen is None else self.model.classes[chosen]
        return [decision, view.out, *reasons, *[""] * (self.top - len(reasons)), sentence(view, gist, doubted)]
