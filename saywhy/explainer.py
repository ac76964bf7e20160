"""The public entry point."""

import datetime
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Self

import pandas as pd

from ciu.errors import SaywhyError
from ciu.inputs.cases import Case
from ciu.measuring.table import Inputs, ciu_table
from dialogue.answer import Answer, with_painter
from dialogue.state import Scope
from saywhy.asking.answerer import Answerer
from saywhy.asking.questions import CaseQuestions
from saywhy.chat import Chat
from saywhy.letters.letter import Letter
from saywhy.letters.writing.one_letter import letter_for
from saywhy.loading.project import Project
from saywhy.pictures.choice import PlotKind, picture_for
from saywhy.pictures.drawing import as_html, draw
from saywhy.profile.schema import ProfileSource, read_profile
from saywhy.summaries.importance import importance_table
from saywhy.summaries.rows import Summarizer

if TYPE_CHECKING:  # Matplotlib is an extra
    from matplotlib.axes import Axes

    from saywhy.pictures.canvas import Sheet


class Explainer:
    """Explains one model's decisions. Threads may share one.

    `model` is an estimator, a Pipeline, or a function of a DataFrame. `reference` holds ordinary cases,
    such as the training data: it gives each input's range and says what is usual. `profile` is the path
    of a `saywhy.yaml`, or the same keys as a mapping.

    A `case` is a mapping, a Series or a one-row DataFrame, with the data's own columns and values. The methods from
    `why_not` to `tipping_point` also take inputs, categories and classes by their labels. An `audience` is layperson,
    staff, expert, analyst, or one that the profile adds. Bad input raises `SaywhyError`.

    >>> explainer = Explainer.load("iris")
    >>> flower = {"sepal_length": 7, "sepal_width": 3.2, "petal_length": 6, "petal_width": 1.8}
    >>> explainer.explain(flower).decision["outcome"]
    'virginica'
    >>> explainer.what_if(flower, {"petal_length": 4, "petal_width": 1.2}).decision["outcome"]
    'versicolor'
    """

    def __init__(self, model: Any, reference: pd.DataFrame, profile: ProfileSource = None) -> None:
        self._open(Project.of(model, reference, *read_profile(profile)))

    @classmethod
    def load(cls, profile: str | os.PathLike[str], *, trust_code: bool = False) -> Self:
        """Opens a `saywhy.yaml`, its folder, or a built-in example: iris, loan, bureau, cars or tumour.

        A pickle or a function runs code when it is loaded, so it needs `trust_code=True`.
        """
        explainer: Self = cls.__new__(cls)
        explainer._open(Project.load(profile, trust_code=trust_code))
        return explainer

    def explain(self, case: Case, audience: str = "layperson", *, language: str | None = None) -> Answer:
        """The decision and its main reasons. `language` is en-GB, en-US or es; by default, the profile's."""
        return self._ask(case, audience, CaseQuestions.explain, language)

    def why_not(self, case: Case, outcome: Any = None, audience: str = "layperson") -> Answer:
        """Why `outcome` wasn't chosen, and for a class the briefest change to get it. The default is the runner-up.

        For a model that predicts a number, here and below, `outcome` is a number to reach, "higher" or "lower".
        """
        return self._ask(case, audience, CaseQuestions.why_not, outcome)

    def about(self, case: Case, inputs: str | Iterable[str], audience: str = "layperson") -> Answer:
        """How much some inputs or concepts matter in this case, and which way their values pull."""
        return self._ask(case, audience, CaseQuestions.about, inputs)

    def what_if(self, case: Case, changes: Mapping[str, Any], audience: str = "layperson") -> Answer:
        """The decision with some values changed. A suggestion's `changes` can be passed as they are.

        Values are in the data's own units. A quantity also takes a relative change as text: "+500", "-10%", "x2",
        "higher" or "lower".
        """
        return self._ask(case, audience, CaseQuestions.what_if, changes)

    def advise(
        self, case: Case, outcome: Any = None, keep: str | Iterable[str] = (), audience: str = "layperson"
    ) -> Answer:
        """Small changes that would give `outcome`, leaving the inputs or concepts in `keep` alone.

        By default the outcome is the preferred one, or else any other. The changes are in `suggestions`.
        """
        return self._ask(case, audience, CaseQuestions.advise, outcome, keep)

    def tipping_point(self, case: Case, input: str, outcome: Any = None, audience: str = "layperson") -> Answer:
        """The value of one input at which the result becomes `outcome`; by default, any other than it is."""
        return self._ask(case, audience, CaseQuestions.tipping_point, input, outcome)

    def compare(self, case: Case, other: Case | int, audience: str = "layperson") -> Answer:
        """Which differences account for another case's result. A number is a label of the reference data's index."""
        return self._ask(case, audience, CaseQuestions.compare, other)

    def chat(self, case: Case, audience: str = "layperson", engine: str = "embedded", *, scope: Scope = "all") -> Chat:
        """A conversation about one case. With `scope="case"` it sees that case and aggregates, never other rows.

        `engine` is "embedded" or "rasa".
        """
        state = self._answerer.dialogue.start(case, audience, scope)
        return Chat(self._answerer.engine(engine), state, self._paint)

    def justify(
        self,
        case: Case,
        audience: str = "layperson",
        *,
        date: datetime.date | str | None = None,
        link: str | None = None,
        reference: str | None = None,
        advice: bool = True,
        language: str | None = None,
    ) -> Letter:
        """A letter, dated today by default. Check its `status` before sending: "held" means that it needs review.

        Columns that the model doesn't use, such as a name, are available to the letter. `link` is an address at which
        the reader can ask more, and `reference` your own name for the case. `advice=False` leaves out what would have
        changed the result. `language` is as for `explain`.
        """
        return letter_for(
            self._project, case, audience, date=date, link=link, reference=reference, advice=advice, language=language
        )

    def plot(
        self,
        case: Case | Answer,
        inputs: str | Sequence[str] = (),
        *,
        kind: PlotKind | None = None,
        outcome: Any = None,
        audience: str = "layperson",
        ax: "Axes | None" = None,
    ) -> "Sheet":
        """A Matplotlib figure, whose `alt` says what it shows. Given an Answer, it is that answer's picture.

        Without `kind`, one input gives a curve, two give a surface, and any other number gives bars.
        `outcome` is the class to draw or, for a contrast, the class to set against the chosen one. With `ax`, the
        picture is drawn on those axes, and their figure is returned.
        """
        if not isinstance(case, Answer):
            study = self._answerer.dialogue.study(self._answerer.dialogue.start(case, audience, "case"))
            return draw(
                self._project, picture_for(study, self._project.audiences[audience], inputs, kind, outcome), ax=ax
            ).figure
        if not case.picture:
            raise SaywhyError("This answer has no picture.")
        return draw(self._project, case.picture, ax=ax).figure

    def ciu(self, cases: Case, inputs: Inputs = None, *, neutral_cu: float | None = None) -> pd.DataFrame:
        """The table of `ciu.contextual_importance`, with the profile's ranges, rules and concepts.

        `inputs` names columns or concepts, by default every column. A list among them is a set that varies together.
        """
        project = self._project
        return ciu_table(project.model.runner.unbanded, cases, inputs, neutral_cu, project.profile.target or "output")

    def summarize(
        self, cases: Case, top: int = 3, *, audience: str = "staff", language: str | None = None
    ) -> pd.DataFrame:
        """A row for each case, on the cases' index, to join to them. The reasons are those that its letter gives.

        - `decision`: the class, as the data has it; for a number, "above average" or "below average".
        - `score`: of two classes, the probability of the risk, else the preferred one, else the second. Of more, the
          chosen one's. Otherwise the predicted number, or the score that is cut into bands.
        - `reason_1` and on, `top` of them: an input with its value and any reason code. Empty where there are fewer.
        - `summary`: one sentence of at most 200 characters.
        """
        return Summarizer(self._project, top, audience, language).table(cases)

    def importance(self, cases: Case | None = None) -> pd.DataFrame:
        """What matters over many cases: a row for each input and concept, by name, the most important first.

        `ci` is the mean CI and `influence` the mean size of the influence, each for the class that a case was given.
        By default it is over the reference data, or a seeded sample of it, and `cases` says over how many.
        """
        return importance_table(self._project, cases)

    def _open(self, project: Project) -> None:
        self._project, self._answerer, self._paint = project, Answerer(project), partial(as_html, project)

    def _ask(self, case: Case, audience: str, question: Callable[..., Answer], *arguments: Any) -> Answer:
        return with_painter(question(CaseQuestions(self._answerer, case, audience), *arguments), self._paint)
