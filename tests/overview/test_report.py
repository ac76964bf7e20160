import html
import re

import numpy as np
import pytest

from ciu.facts.groups.records import Lines
from nlg.plans.curves import course_of
from nlg.plans.groups.naming import view_of_many
from saywhy import Explainer
from saywhy.reports.model import model_report


@pytest.fixture(scope="module")
def page(telecom, run, tmp_path_factory):
    out = tmp_path_factory.mktemp("report") / "report.html"
    assert run("report", telecom.folder, "--out", out).exit_code == 0
    return out.read_text()


def row_of(page, first):
    return [
        html.unescape(cell) for cell in re.findall(r">([^<>]*)</td>", re.search(rf"<tr><td>{first}</td>.*", page)[0])
    ]


def test_it_stands_alone_and_names_no_case(page):
    assert page.count("<img") == page.count('src="data:image/svg+xml') >= 5
    assert not re.search(r"<script|<link|https?:|\[picture\]|¶|\d{4}-AB", re.sub('src="[^"]*"', "", page))


def test_its_importance_is_that_of_the_method(page, telecom):
    for name, ci in telecom.explainer.importance().ci.items():
        assert row_of(page, name.capitalize())[-1] == f"{ci:.2f}"


def test_a_protected_column_that_the_model_never_sees_is_compared_but_not_its_smallest_group(page, telecom):
    women = telecom.scored.query("sex == 'female'")
    _, size, decided, _, actual, wrong = row_of(page, "female")
    assert [size, decided, actual] == [str(len(women)), f"{women.decision.mean():.0%}", f"{women.left.mean():.0%}"]
    assert wrong == f"{(women.left != women.decision).mean():.0%}"
    assert "<td>other</td>" not in page and "fewer than ten members" in page


@pytest.mark.parametrize(
    ("line", "way", "steepest"),
    [
        ([0.2, 0.2, 0.2, 0.7, 0.7], 1, ["30", "40"]),
        ([0.8, 0.7, 0.6, 0.5, 0.4], -1, []),
        ([0.2, 0.5, 0.8, 0.5, 0.3], 0, []),
    ],
)
def test_a_curve_is_said_to_run_one_way_only_if_it_does(telecom, line, way, steepest):
    project = telecom.explainer._project
    view = view_of_many(project.audiences["staff"], project.model.background)
    course = course_of(view, Lines("tenure", np.arange(10.0, 60, 10), np.c_[1 - np.array(line), line][None]))
    assert (course["way"], course["steepest"]) == (way, steepest)


def test_a_number_is_reported_on_and_a_label_stays_text(telecom):
    data = telecom.data[["tenure", "charges"]][:40]
    explainer = Explainer(
        lambda cases: 3 * cases.tenure, data, {"features": {"tenure": {"label": "<b>time | ¶", "expect": "down"}}}
    )
    page = model_report(explainer._project, "expert").decode()
    assert "<b>" not in page and "<td>&lt;b&gt;time | ¶</td>" in page
    assert "Against what its owner expects" in page.partition("What matters overall")[0]
    assert "Charges made no difference" in page and "can&#39;t be checked" in page
