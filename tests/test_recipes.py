"""The architecture page's recipes, applied to a copy of the code."""

import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[1]
PAGE = (CHECKOUT / "docs/architecture.md").read_text(encoding="utf-8")


def files_of(recipe):
    section = PAGE.partition(f"### {recipe}\n")[2].partition("\n##")[0]
    return dict(re.findall(r"^`([\w/.]+)`.*\n\n```\w+\n((?:.*\n)*?)```", section, re.MULTILINE))


@pytest.fixture
def run_with(tmp_path):
    """Runs a program on a copy of the packages, with some text added to some of its files."""

    def run(files, program):
        for source in ("ciu", "nlg", "dialogue", "saywhy", "templates"):
            shutil.copytree(CHECKOUT / source, tmp_path / source.replace("templates", "nlg/templates"))
        for name, text in files.items():
            path = tmp_path / name.replace("templates", "nlg/templates")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text((path.read_text() if path.exists() else "") + text)
        start = "from saywhy import Explainer\nfrom saywhy.loading.project import Project\n"
        start += "loan, case = Explainer.load('loan'), Project.load('loan').usual_case\n"
        command, cache = [sys.executable, "-c", start + textwrap.dedent(program)], {"XDG_CACHE_HOME": str(tmp_path)}
        return subprocess.run(command, cwd=tmp_path, env=os.environ | cache, capture_output=True, text=True)

    return run


@pytest.mark.parametrize("recipe", ["A kind of question", "An audience", "A model library"])
def test_a_recipe_takes_three_files_at_most(recipe):
    assert 1 <= len(files_of(recipe)) <= 3


def test_a_new_kind_of_question_is_read_answered_offered_stored_and_known_to_rasa(run_with):
    done = run_with(
        files_of("A kind of question"),
        """
        from dialogue import stored_state
        from dialogue.kinds.clarify import Clarify
        from dialogue.rasa.project import derived_files
        from nlg.plans.questions import QuestionProblem
        from saywhy.asking.answerer import Answerer

        answerer = Answerer(Project.load("loan"))
        state = answerer.dialogue.start(case, "layperson", "all")
        answer, state = answerer.embedded.turn(state, "my loan term's swing?")
        print(answer.intent, answer.features, answer.text)
        print(stored_state.from_data(stored_state.as_data(state)).last)
        unsure = Clarify(problem=QuestionProblem("which_reading"), options=(state.last,))
        print(answerer.dialogue.answer(state, unsure)[0].text)
        print([b"action_saywhy_swing" in content for content in derived_files().values()])
        """,
    )
    assert done.stdout.splitlines() == [
        "swing ['term_months'] Your loan term can put the chance of repayment anywhere from 35% to 72%.",
        "Swing(detail='', features=('term_months',), guessed=())",
        "Did you mean “How far can the loan term swing the result?”",
        "[True, True]",
    ], done.stderr


@pytest.mark.parametrize(
    ("left_out", "complaint"),
    [
        ("    role = Role.ON_THE_CASE\n", "Swing needs an `intent`, a `role`"),
        ("@handles(Swing)\n", "a function that @handles it"),
        (".yml", "no examples for ['swing']"),
        (".py", "examples for ['swing'], which no kind of question declares"),
    ],
)
def test_a_kind_of_question_that_lacks_a_part_is_an_error(left_out, complaint, run_with):
    recipe = files_of("A kind of question")
    files = {name: text.replace(left_out, "") for name, text in recipe.items() if not name.endswith(left_out)}
    assert complaint in run_with(files, "loan.chat(case).ask('why?')").stderr


def test_a_new_audience_is_told_by_its_own_settings_and_templates(run_with):
    done = run_with(files_of("An audience"), "print(loan.explain(case, 'busy'), loan.justify(case, 'busy').status)")
    assert done.stdout.startswith("Result: declined. The main reason is your large loan amount ($16,000)"), done.stderr
    assert done.stdout.endswith(" written\n")


def test_a_new_librarys_model_is_explained(run_with):
    done = run_with(
        files_of("A model library"),
        """
        import pandas as pd
        from scipy.interpolate import RBFInterpolator

        points = pd.DataFrame({"x": [0, 0, 1, 1, 0.5], "y": [0, 1, 0, 1, 0.5]})
        explainer = Explainer(RBFInterpolator(points, 0.3 * points.x + 0.7 * points.y), points)
        print(explainer.ciu(points.iloc[4]).ci.round(6).tolist())
        print(explainer._project.model.provenance.kind)
        """,
    )
    assert done.stdout.splitlines() == ["[0.3, 0.7]", "smooth interpolation"], done.stderr
