import pandas as pd
import pytest

from saywhy.examples import loan as loan_example


@pytest.fixture
def talk():
    """Starts a conversation about an example's own case, and gives the last answer to some questions."""

    def last_answer(explainer, *questions, **options):
        chat = explainer.chat(explainer._project.profile.case, **options)
        return [chat.ask(question) for question in questions][-1]

    return last_answer


@pytest.fixture(scope="session")
def lender():
    """The loan example's model and data, for checking answers without saywhy."""

    class Lender:
        model, table = loan_example.build()
        inputs = table.drop(columns="outcome")

        def chances(self, cases):
            rows = pd.DataFrame(cases)[self.inputs.columns]
            return self.model.predict_proba(rows)[:, list(self.model.classes_).index("repaid")]

    return Lender()
