"""No message ends without an answer. SAYWHY_FUZZ gives a longer run: the number of messages for each model."""

import os
import random

import pandas as pd
import pytest

from dialogue.example_files import kind_examples
from saywhy import Explainer

MESSAGES = int(os.environ.get("SAYWHY_FUZZ", "60"))
NUMBERS = ["0", "3", "4.5", "-2", "20%", "two years", "12k", "double", "9" * 20, "1e99", "1.2.3", "$9 an hour", "2nd"]
NUMBERS += ["31/02/2020", "March 2021", "5 a week for a year", "half a million", "0 a month", "over 3", "1 to 4", "x0"]
NOISE = [
    "",
    "?",
    ",",
    "\n",
    "\x00",
    "😩",
    "²",
    "٣",
    "{{ 7 * 7 }}",
    "not",
    "and",
    "or",
    "by",
    "it",
    "row",
    "people",
    "yes",
]


@pytest.fixture(scope="module")
def awkward():
    """A date, bands, numbers as categories, a flag with a threshold in its name, names, and missing values."""
    table = pd.DataFrame(
        {
            "opened": pd.date_range("2020-01-01", periods=60),
            "savings": ["< 100", "100 - 500", "> 500", None] * 15,
            "doors": pd.Categorical([2, 4, 5] * 20),
            "YearsInJobOver4": [0, 1] * 30,
            "name": [f"person {number}" for number in range(60)],
            "age": [None, *range(19, 78)],
            "constant": 1.0,
        }
    )
    profile = {"case": {**table.iloc[0], "opened": "2020-01-01", "age": None}}
    return Explainer(lambda rows: rows["age"].fillna(30) + rows["YearsInJobOver4"].astype(int), table, profile)


@pytest.mark.parametrize("example", ["loan", "iris", "cars", "awkward"])
def test_no_jumble_of_questions_ends_without_an_answer(example, request):
    explainer, dice = request.getfixturevalue(example), random.Random(0)
    space, texts = explainer._project.model.space, [text for _, text in kind_examples()]
    fillers = {
        "INPUT": [*space.names, *space.concepts],
        "VALUE": [str(each) for described in space.inputs for each in described.categories] or ["big"],
        "NUMBER": NUMBERS,
        "OUTCOME": [str(each) for each in explainer._project.model.classes] or ["higher"],
    }
    with_slots, anything = [text for text in texts if "NUMBER" in text], [*NOISE, *NUMBERS, *fillers["INPUT"]]
    chat = explainer.chat(explainer._project.profile.case)
    for _ in range(MESSAGES):
        words = " ".join(dice.sample(dice.choice([texts, with_slots]), dice.choice([0, 1, 1, 1, 2]))).split()
        words = [dice.choice(fillers.get(word.strip("?,."), [word])) for word in words]
        for _ in range(dice.choice([0, 0, 1, 3])):
            words.insert(dice.randint(0, len(words)), dice.choice(anything))
        question = " ".join(words)
        assert chat.ask(question).text.strip(), question


@pytest.mark.parametrize("piece", ["1 ", "income 5 and ", "why? ", "a", "people over 3 or ", "9", "not "])
@pytest.mark.parametrize("length", [500, 2000, 400_000])
def test_a_long_repetition_gets_an_answer_and_changes_nothing(piece, length, talk, loan):
    answer = talk(loan, piece * (length // len(piece)))
    assert answer.text.strip() and not answer.changes
    assert length <= 2000 or "too long" in answer.text
