"""What is drawn is checked against the numbers, and against the model itself."""

import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from dialogue.kinds.cohort.query import Cohort
from dialogue.kinds.help import Help
from dialogue.question import GroupQuestion
from saywhy import Explainer, SaywhyError
from saywhy.pictures.bars import UTILITY
from saywhy.pictures.choice import picture_for
from saywhy.pictures.drawing import PAGE_WIDTH, PHONE_WIDTH, draw

FLOWER = {"sepal_length": 7, "sepal_width": 3.2, "petal_length": 6, "petal_width": 1.8}
POINT = {"x": 0.9, "y": 0.2}


@pytest.fixture(scope="module")
def linear():
    reference = pd.DataFrame({"x": np.linspace(0, 1, 101), "y": np.linspace(1, 0, 101)})
    return Explainer(lambda rows: 0.3 * rows.x + 0.7 * rows.y, reference, {"version": 1, "output": {"range": [0, 1]}})


@pytest.fixture(scope="module")
def awkward():
    """Synthetic: dates, gaps, a constant, a long list of categories, and labels that look like markup."""
    random = np.random.default_rng(0)
    reference = pd.DataFrame(
        {
            "fee": np.where(random.random(200) < 0.1, np.nan, random.uniform(0, 900_000, 200)),
            "opened": pd.Timestamp("2020-01-01") + pd.to_timedelta(random.integers(0, 900, 200), "D"),
            "branch": [f"Branch number {number % 30} of the north-eastern region" for number in range(200)],
            "fixed": 1.0,
            "flag": random.random(200) < 0.5,
        }
    )

    def model(rows):
        months = (rows.opened - pd.Timestamp("2020-01-01")).dt.days / 30
        return rows.fee.fillna(5) / 20_000 + months + rows.branch.str.split().str[2].astype(int) + 9 * rows.flag

    features = {"fee": {"label": r"fee in $ or $\bad <b>", "unit": "$"}, "opened": {"label": "day of opening " * 6}}
    return Explainer(model, reference, {"version": 1, "features": features})


def words_in(figure):
    svg = ElementTree.fromstring(figure.to_bytes("svg"))
    return ["".join(text.itertext()) for text in svg.iter("{http://www.w3.org/2000/svg}text")]


def test_importance_has_ci_as_length_and_cu_as_colour(linear):
    figure = linear.plot(POINT, audience="analyst")
    _, bars = figure.axes[0].containers
    assert isinstance(figure, Figure)
    assert [bar.get_width() for bar in bars] == pytest.approx([0.7, 0.3])
    assert np.array([bar.get_facecolor() for bar in bars]) == pytest.approx(UTILITY([0.2, 0.9]), abs=0.01)
    assert {"CI 0.70, CU 0.20", "CI 0.30, CU 0.90"} <= set(words_in(figure))


def test_for_and_against_bars_are_the_influences(linear):
    (bars,) = linear.plot(POINT).axes[0].containers
    assert [bar.get_width() for bar in bars] == pytest.approx([0.7 * -0.3, 0.3 * 0.4], abs=0.005)


def test_a_curve_is_the_model_and_marks_the_case_cmin_and_cmax(linear):
    line, case, highest, lowest = linear.plot(POINT, "y").axes[0].lines
    assert line.get_ydata() == pytest.approx(0.27 + 0.7 * line.get_xdata())
    assert case.get_xydata()[0] == pytest.approx([0.2, 0.41])
    assert (lowest.get_ydata()[0], highest.get_ydata()[0]) == pytest.approx((0.27, 0.97))


def test_a_curve_of_trees_covers_the_whole_range_and_marks_the_threshold(loan):
    figure = loan.plot(loan._project.profile.case, "loan_amount", audience="analyst")
    line, _, highest, lowest, cutoff = figure.axes[0].lines
    amounts = loan._project.model.space["loan_amount"]
    assert tuple(line.get_xdata()[[0, -1]]) == (amounts.low, amounts.high)
    assert (line.get_ydata().min(), line.get_ydata().max()) == pytest.approx(
        (lowest.get_ydata()[0], highest.get_ydata()[0])
    )
    assert cutoff.get_ydata()[0] == 0.6
    assert {"Cut-off", "Cmin", "Cmax", "This application"} <= {word.partition(":")[0] for word in words_in(figure)}


def test_a_surface_is_the_model_over_both_inputs(linear):
    axes = linear.plot(POINT, ["x", "y"]).axes[0]
    heights = axes.collections[0].get_array()
    corners = [heights[0, 0], heights[0, -1], heights[-1, 0], heights[-1, -1]]
    assert corners == pytest.approx([0, 0.3, 0.7, 1])
    assert axes.lines[0].get_xydata().tolist() == [[0.9, 0.2]]


def test_a_surface_leaves_impossible_combinations_blank(loan):
    heights = loan.plot(loan._project.profile.case, ["age", "years_employed"]).axes[0].collections[0].get_array()
    assert heights.mask[-1, 0]
    assert not heights.mask[0, -1]


def test_a_contrast_is_with_the_runner_up_unless_another_is_named(iris):
    assert iris.plot(FLOWER, kind="contrast").alt.startswith(
        "Bar chart. Versicolor or Virginica? For Virginica, strongest first: the petal length (6 cm)"
    )
    assert "Setosa or Virginica?" in words_in(iris.plot(FLOWER, kind="contrast", outcome="setosa"))


def test_a_concept_is_drawn_by_its_parts(iris):
    concept = next(name for name, parts in iris._project.profile.concepts.items() if "petal_length" in parts)
    assert "by petal length and petal width" in iris.plot(FLOWER, concept).alt


def test_where_no_single_input_matters_the_bars_are_of_concepts(tumour):
    assert "Nucleus size" in words_in(tumour.plot(tumour._project.reference.iloc[0]))


def test_pictures_use_labels_and_never_column_names(loan):
    for inputs in ((), "term_months", "housing", ["annual_income", "has_guarantor"]):
        figure = loan.plot(loan._project.profile.case, inputs)
        assert "_" not in " ".join([figure.alt, *words_in(figure)])
    assert "Income ($)" in words_in(figure)


def test_an_answers_own_picture_can_be_drawn(loan):
    state = loan._answerer.dialogue.start(loan._project.profile.case, "expert", "all")
    group = GroupQuestion(((("age", ">", 68),),), ("important",))
    answer, _ = loan._answerer.dialogue.answer(state, Cohort(group=group))
    (bars,) = loan.plot(answer).axes[0].containers
    assert bars[0].get_width() == max(answer.picture.figures)
    with pytest.raises(SaywhyError, match="has no picture"):
        loan.plot(loan._answerer.dialogue.answer(state, Help())[0])


@pytest.mark.parametrize(
    ("inputs", "kind", "width"),
    [
        ((), "balance", PHONE_WIDTH),
        ((), "importance", PHONE_WIDTH),
        *((name, "curve", PHONE_WIDTH) for name in ("fee", "opened", "branch", "fixed", "flag")),
        (("fee", "opened"), "surface", PHONE_WIDTH),
        (("branch", "flag"), "surface", PAGE_WIDTH),
        (("fixed", "opened"), "surface", PAGE_WIDTH),
    ],
)
def test_awkward_inputs_are_drawn_with_nothing_cut_off(awkward, inputs, kind, width):
    case = awkward._project.reference.iloc[0].to_dict() | {"fee": None}
    study = awkward._answerer.dialogue.study(awkward._answerer.dialogue.start(case, "expert", "case"))
    picture = picture_for(study, awkward._project.audiences["expert"], inputs, kind, None)
    figure = draw(awkward._project, picture, width=width).figure
    used = figure.get_tightbbox(FigureCanvasAgg(figure).get_renderer())
    assert used.x0 >= 0 and used.y0 >= 0 and used.x1 <= width and used.y1 <= figure.get_figheight()
    assert "nan" not in figure.alt


def test_a_label_is_never_read_as_a_formula(awkward):
    assert r"Fee in $ or $\bad <b> ($)" in words_in(awkward.plot(awkward._project.reference.iloc[0], "fee"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"inputs": "petal_lenght"}, "Did you mean 'petal_length'"),
        ({"kind": "pie"}, "no kind of picture called 'pie'"),
        ({"kind": "curve"}, "A curve needs one input, not 0"),
        ({"kind": "surface", "inputs": ["petal_width", "petal_width"]}, "A surface needs two inputs, not 1"),
        ({"outcome": "rose"}, "'rose' is not one of"),
        ({"kind": "contrast", "outcome": "virginica"}, "the outcome that was chosen"),
    ],
)
def test_a_picture_that_cannot_be_drawn_is_refused_with_the_cause(iris, arguments, message):
    with pytest.raises(SaywhyError, match=message):
        iris.plot(FLOWER, **arguments)


def test_a_value_has_no_contrast(linear):
    with pytest.raises(SaywhyError, match="predicts a value"):
        linear.plot(POINT, kind="contrast")


def test_matplotlib_is_not_imported_until_something_is_drawn():
    code = "import sys, saywhy; sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_map_of_two_weak_inputs_spreads_its_shades_and_says_so(loan):
    figure = loan.plot(loan._project.usual_case, ["age", "purpose"])
    shading = figure.axes[0].collections[0]
    assert shading.get_clim() == (shading.get_array().min(), shading.get_array().max())
    assert "shades cover only" in " ".join(" ".join(each.get_text().split()) for each in figure.texts)


def test_a_control_character_in_a_value_leaves_the_svg_sound():
    data = pd.DataFrame({"kind": ["a\x07b", "c"] * 10, "size": range(20)})
    scorer = Explainer(lambda rows: rows["size"] + 9 * (rows["kind"] == "c"), data)
    for inputs in ((), "kind", ["kind", "size"]):
        assert (
            "a b"
            in "".join(ElementTree.fromstring(scorer.plot(data.iloc[0], inputs).to_bytes("svg")).itertext()).lower()
        )


def test_each_kind_is_drawn_on_the_axes_that_are_given(loan):
    figure, case = Figure(figsize=(12, 12), layout="constrained"), loan._project.usual_case
    asked = [{}, {"audience": "analyst"}, {"inputs": "savings"}, {"inputs": "housing"}, {"inputs": ["savings", "age"]}]
    *used, spare = figure.subplots(3, 2).ravel()
    for axes, arguments in zip(used, asked, strict=True):
        assert loan.plot(case, **arguments, ax=axes) is figure
        assert axes.has_data() and axes.get_title("left") and figure.alt == loan.plot(case, **arguments).alt
    assert not spare.has_data() and not figure.texts and not figure.legends and len(figure.axes) == 6
    with pytest.raises(SaywhyError, match="one Matplotlib Axes"):
        loan.plot(case, ax=used)
