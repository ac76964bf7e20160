"""Finds cases in the reference data."""

from functools import cached_property

import pandas as pd
from pydantic import BaseModel, Field

from ciu.facts.case import CaseStudy
from nlg.viewpoint import Viewpoint
from saywhy.letters.issued import result_of
from saywhy.letters.writing.addressing import as_text
from saywhy.loading.project import Project

MOST_FOUND = 20


class FoundCase(BaseModel):
    row: int
    id: str
    details: dict[str, str] = Field(description="Its columns that the model doesn't use, but for the target.")
    decision: str = Field(description="By today's model.")


class CaseFinder:
    def __init__(self, project: Project) -> None:
        self._project = project

    def find(self, words: str) -> list[FoundCase]:
        """The case with this id first; then those whose id, or a column such as a name, has these words."""
        model, wanted = self._project.model, words.strip().casefold()
        exact = model.position_of(words.strip())
        is_equal = (self._searched == wanted).any(axis=1)
        has_them = self._searched.apply(lambda column: column.str.contains(wanted, regex=False)).any(axis=1)
        rows = [*([] if exact is None else [exact]), *is_equal.to_numpy().nonzero()[0][:MOST_FOUND].tolist()]
        # A number is part of too many others.
        rows += [] if rows and wanted.isdecimal() else has_them.to_numpy().nonzero()[0][:MOST_FOUND].tolist()
        return [self._found(row) for row in list(dict.fromkeys(rows))[:MOST_FOUND]]

    @cached_property
    def _details(self) -> pd.DataFrame:
        reference, profile = self._project.reference, self._project.profile
        used = self._project.model.space.find_columns(list(reference.columns)).values()
        return reference[[name for name in reference if name not in (*used, profile.target, profile.id)]].map(as_text)

    @cached_property
    def _searched(self) -> pd.DataFrame:
        columns = [map(str, self._project.model.row_ids), *(column for _, column in self._details.items())]
        return pd.DataFrame({place: [text.casefold() for text in column] for place, column in enumerate(columns)})

    def _found(self, row: int) -> FoundCase:
        model = self._project.model
        prediction = CaseStudy(model, model.runner.reference[row]).prediction
        view = Viewpoint.of(self._project.audiences.default, model.background, prediction)
        details = {str(name): text for name, text in self._details.iloc[row].items()}
        return FoundCase(row=row, id=str(model.row_ids[row]), details=details, decision=result_of(view))
