import json

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

from saywhy.cli import app


@pytest.fixture
def run(tmp_path):
    random = np.random.default_rng(0)
    pd.DataFrame(random.uniform(0, 1, (50, 2)), columns=["income", "debt"]).to_csv(tmp_path / "data.csv", index=False)
    (tmp_path / "rule.py").write_text("def spare(table):\n    return table['income'] - table['debt']\n")

    def run(keys, *options):
        (tmp_path / "saywhy.yaml").write_text(f"version: 1\nmodel: rule.py:spare\ndata: data.csv\n{keys}")
        return CliRunner().invoke(app, ["check", str(tmp_path), "--trust-code", *options], catch_exceptions=False)

    return run


def test_a_sound_profile_passes_even_strictly(run):
    result = run("", "--strict", "--cases", "20")
    assert (result.exit_code, result.output.strip()) == (0, "Explained 20 cases and found nothing to mend.")


@pytest.mark.parametrize(("options", "status"), [((), 0), (("--strict",), 1)])
def test_a_warning_fails_only_a_strict_check(options, status, run):
    result = run("features: {income: {protected: true}}", *options)
    assert result.exit_code == status
    assert result.output.startswith("Warning: The protected input income") and "Retrain without it" in result.output


def test_a_broken_template_is_an_error_and_comes_first(run, tmp_path):
    (tmp_path / "mine/en/layperson").mkdir(parents=True)
    (tmp_path / "mine/en/layperson/help.j2").write_text("Ask {{ nobody }}.")
    result = run("templates: mine\nfeatures: {debt: {synonyms: [income]}}", "--json")
    report = json.loads(result.output)
    assert (result.exit_code, report["version"], report["cases"]) == (1, 1, 50)
    assert [(each["kind"], each["level"]) for each in report["findings"]] == [
        ("template", "error"),
        ("clashing_names", "warning"),
    ]
    assert "help.j2, line 1" in report["findings"][0]["found"]
