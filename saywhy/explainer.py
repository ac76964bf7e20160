"""The public entry point."""

import datetime
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd

from ciu.errors import CaseError, SaywhyError
from ciu.inputs import plain
from ciu.measure import measure
from dialogue.answer import Answer, Picture
from dialogue.case import CaseStudy
from dialogue.conversation import Dialogue
from dialogue.question import Question
from dialogue.state import Scope, State
from nlg.audience import Audience
from saywhy import pictures
from saywhy.assemble import assemble
from saywhy.chat import Chat, Engine, start_engine
from saywhy.letters import Letter, letter_for
from saywhy.loading import load_parts
from saywhy.pictures.choice import PlotKind, picture_for
from saywhy.profile import Profile, ProfileSource, read_profile

if TYPE_CHECKING:
    from saywhy.pictures.canvas import Sheet

Case = Mapping[Any, Any] | pd.Series | pd.DataFrame


class Explainer:
    """Explains one model's decisions.

    `model` is an estimator, a Pipeline, or a function of a DataFrame. `reference` holds ordinary cases,
    such as the training data: it gives each input's range and says what is usual. `profile` is the path
    of a `saywhy.yaml`, or the same keys as a mapping.

    >>> explainer = Explainer.load("iris")
    >>> flower = {"sepal_length": 7, "sepal_width": 3.2, "petal_length": 6, "petal_width": 1.8}
    >>> explainer.explain(flower).decision["outcome"]
    'virginica'
    """

    def __init__(self, model: Any, reference: pd.DataFrame, profile: ProfileSource = None) -> None:
        self._start(model, reference, *read_profile(profile))

    @classmethod
    def load(cls, profile: str | os.PathLike[str], *, trust_code: bool = False) -> Self:
        """Open a `saywhy.yaml`, its folder, or a built-in example by name.

        A pickle or a function runs code when it is loaded, so it needs `trust_code=True`.
        """
        explainer = cls.__new__(cls)
        explainer._start(*load_parts(profile, trust_code=trust_code))
        return explainer

    def _start(self, model: Any, reference: pd.DataFrame, profile: Profile, folder: Path) -> None:
        self._setting = assemble(model, reference, profile, folder)
        self._reference = reference
        self._profile = profile
        self._folder = folder
        self._dialogue = Dialogue(self._setting, self._write_chat_letter)

    def explain(self, case: Case, audience: str = "layperson") -> Answer:
        """The decision and its main reasons."""
        answer, _ = self._dialogue.answer(self._start_state(case, audience, "case"), Question("why"))
        return answer._painted_by(self._paint)

    def plot(
        self,
        case: Case | Answer,
        inputs: str | Sequence[str] = (),
        *,
        kind: PlotKind | None = None,
        outcome: Any = None,
        audience: str = "layperson",
    ) -> "Sheet":
        """A Matplotlib figure, whose `alt` says what it shows. Given an Answer, it is that answer's picture.

        Without `kind`, one input gives a curve, two give a surface, and any other number gives bars.
        `outcome` is the class to draw or, for a contrast, the class to set against the chosen one.
        """
        if not isinstance(case, Answer):
            study = self._dialogue.study(self._start_state(case, audience, "case"))
            picture = picture_for(study, self._setting.audience(audience), inputs, kind, outcome)
        elif case.picture:
            picture = case.picture
        else:
            raise SaywhyError("This answer has no picture.")
        return pictures.draw(self._setting, picture).figure

    def _paint(self, picture: Picture) -> str:
        return pictures.as_html(self._setting, picture)

    def chat(self, case: Case, audience: str = "layperson", engine: str = "embedded", *, scope: Scope = "all") -> Chat:
        """A conversation about one case. With `scope="case"` it sees that case and aggregates, never other rows."""
        state = self._start_state(case, audience, scope)
        return Chat(self._engine(engine), state, self._paint)

    def _start_state(self, case: Case, audience: str, scope: Scope) -> State:
        values, space = _as_mapping(case), self._setting.probe.space
        row, used = space.encode_case(values), space.find_columns(list(values)).values()
        details = {key: value for key, value in values.items() if key not in used}
        label = case.index[0] if isinstance(case, pd.DataFrame) else getattr(case, "name", None)
        row_id = plain(label) if isinstance(plain(label), int | str) else None
        return self._dialogue.start(row, audience=audience, scope=scope, row_id=row_id, details=details)

    def _engine(self, name: str) -> Engine:
        return start_engine(name, self._dialogue)

    def _write_chat_letter(self, study: CaseStudy, audience: Audience, details: Mapping[str, Any]) -> tuple[str, bool]:
        from saywhy.letters import chat_letter  # letters import this module

        return chat_letter(self, study, audience, details)

    def justify(
        self,
        case: Case,
        audience: str = "layperson",
        *,
        date: datetime.date | str | None = None,
        link: str | None = None,
        reference: str | None = None,
        advice: bool = True,
    ) -> Letter:
        """A letter, dated today by default. Check its `status` before sending: "held" means that it needs review.

        Columns that the model doesn't use, such as a name, are available to the letter.
        """
        return letter_for(self, _as_mapping(case), audience, date=date, link=link, reference=reference, advice=advice)

    def ciu(self, cases: Case, inputs: Sequence[str] | None = None) -> pd.DataFrame:
        """A row for each case, input and output. `inputs` names columns or concepts; by default every column."""
        probe = self._setting.probe
        if isinstance(cases, pd.DataFrame):
            rows, labels = probe.space.encode(cases), cases.index
        else:
            name = getattr(cases, "name", None)
            rows, labels = probe.space.encode_case(_as_mapping(cases))[None], pd.Index([name or 0])
        spans = measure(probe, rows, [inputs] if isinstance(inputs, str) else inputs)
        outputs = pd.Index(probe.model.classes or [self._profile.target or "output"])
        case, position, output = np.indices(spans.cmin.shape).reshape(3, -1)
        return pd.DataFrame(
            {
                "case": labels.to_flat_index().take(case),
                "input": pd.Index(spans.names).take(position),
                "output": outputs.take(output),
                **{name: getattr(spans, name).ravel() for name in ("cmin", "cmax", "ci", "cu", "influence")},
                "exact": spans.exact[case, position],
            },
            copy=False,
        )


def _as_mapping(case: Case) -> Mapping[Any, Any]:
    if isinstance(case, pd.DataFrame):
        if len(case) != 1:
            raise CaseError(f"One case is needed, and this DataFrame has {len(case)} rows.")
        return {column: values.iloc[0] for column, values in case.items()}
    if not isinstance(case, Mapping | pd.Series):
        raise CaseError(f"A case is a mapping, a Series or a one-row DataFrame, not a {type(case).__name__}.")
    return dict(case.items())
