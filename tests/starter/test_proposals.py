import pytest
from sklearn.datasets import load_breast_cancer, load_iris
from typer.testing import CliRunner

from saywhy import Explainer
from saywhy.cli import app
from saywhy.starter.columns import evident_subject


def init(table, folder):
    table.to_csv(folder / "data.csv", index=False)
    printed = CliRunner().invoke(
        app, ["init", str(folder / "data.csv"), "--target", "target", "--out", str(folder / "p")]
    )
    return printed.stdout, Explainer.load(folder / "p")._project.profile


def test_a_wide_model_gets_concepts_of_the_inputs_that_go_together(tmp_path):
    printed, profile = init(load_breast_cancer(as_frame=True).frame, tmp_path)
    assert {"mean radius", "worst radius"} <= set(profile.concepts["radius"])
    assert "mean" not in profile.concepts and "Grouped related inputs" in printed


def test_a_narrow_model_only_has_them_proposed(tmp_path):
    printed, profile = init(load_iris(as_frame=True).frame, tmp_path)
    assert not profile.concepts and "switched off, the concepts: petal." in printed


def test_the_unclear_inputs_that_matter_most_are_asked_for_first(tmp_path):
    table = load_breast_cancer(as_frame=True).data.iloc[:, :8].set_axis([f"x{n}" for n in range(8)], axis=1)
    printed, _ = init(table.assign(target=table.x6 > table.x6.median()), tmp_path)
    assert "8 inputs have unclear names or values. Start with x6" in printed


@pytest.mark.parametrize(
    ("columns", "subject"),
    [
        (["Garage Cars", "Lot Area"], "house"),
        (["housing", "duration", "other_debtors"], "application"),
        (["housing", "cars", "age"], None),
        (["horsepower", "weight"], "car"),
    ],
)
def test_what_a_case_merely_has_is_not_its_subject(columns, subject):
    assert evident_subject("data", columns) == subject
