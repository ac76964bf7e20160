import pickle
import sys
import zipfile

import joblib
import pytest
import skops.io
from sklearn.datasets import load_iris
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from ciu.errors import SaywhyError
from saywhy.loading.model_files import load_model


@pytest.fixture(autouse=True)
def _own_import_path(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))


class MakesAFile:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return self.path.touch, ()


@pytest.mark.parametrize("name", ["model.pkl", "model.skops", "model.json", "model.bin"])
def test_a_pickle_is_not_opened_without_the_users_word_whatever_its_name(name, synthetic, from_files, tmp_path):
    (tmp_path / name).write_bytes(pickle.dumps(MakesAFile(tmp_path / "ran")))
    with pytest.raises(SaywhyError, match=r"is a pickle.*--trust-code"):
        from_files(name, synthetic.numeric)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("compress", [0, 3])
def test_a_trusted_pickle_loads(compress, synthetic, assert_faithful, from_files, tmp_path):
    model = Ridge().fit(synthetic.numeric, synthetic.number)
    joblib.dump(model, tmp_path / "model.joblib", compress=compress)
    assert_faithful(from_files("model.joblib", synthetic.numeric, trust_code=True), synthetic.numeric, model.predict)


def test_a_function_runs_only_on_the_users_word_which_a_profile_cannot_give(synthetic, from_files, tmp_path):
    (tmp_path / "scoring_weights.py").write_text("WEIGHT = 3")
    (tmp_path / "scoring.py").write_text(
        "from pathlib import Path\nfrom scoring_weights import WEIGHT\nPath(__file__).with_name('ran').touch()\n"
        "def score(cases):\n    return WEIGHT * cases['income']\n"
    )
    with pytest.raises(SaywhyError, match=r"is Python code.*--trust-code"):
        from_files("scoring.py:score", synthetic.numeric)
    with pytest.raises(SaywhyError, match="trust_code is not a known key"):
        from_files("scoring.py:score", synthetic.numeric, "trust_code: true")
    assert not (tmp_path / "ran").exists()
    explainer = from_files("scoring.py:score", synthetic.numeric, trust_code=True)
    assert explainer.explain({"income": 20, "children": 0}).decision["value"] == 60
    with pytest.raises(SaywhyError, match=r"nothing called 'scores'\. Did you mean 'score'"):
        from_files("scoring.py:scores", synthetic.numeric, trust_code=True)


@pytest.mark.parametrize("function", [load_iris, pickle.loads])
def test_a_skops_file_with_a_function_that_is_no_part_of_a_model_needs_trust(function, tmp_path):
    skops.io.dump(make_pipeline(FunctionTransformer(function), Ridge()), tmp_path / "model.skops")
    with pytest.raises(SaywhyError, match=rf"uses .*{function.__name__}.*--trust-code"):
        load_model("model.skops", tmp_path, trust_code=False)
    assert load_model("model.skops", tmp_path, trust_code=True)[0].func is function


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("model.skops", b"", "not a model in a known format"),
        ("model.skops", b"PK\x03\x04 cut short", "Can't load the model"),
        ("model.json", b'{"oblivious_trees": []}', "not an XGBoost model"),
        ("model.json", b'{"learner": {', "Can't load the model"),
        ("model.txt", b"tree\nversion=v4\n", "cut short"),
        ("model.cbm", b"CBM1 cut short", "Can't load the model"),
        ("model.onnx", b"cut short", "Can't load the model"),
        ("model.py", b"def predict(cases): ...", "as in model.py:predict"),
    ],
)
def test_a_damaged_or_foreign_file_is_refused_with_the_cause(name, content, cause, tmp_path):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(SaywhyError, match=cause):
        load_model(name, tmp_path, trust_code=False)


def test_a_zip_file_that_is_no_model_and_a_missing_file(tmp_path):
    with zipfile.ZipFile(tmp_path / "model.zip", "w") as archive:
        archive.writestr("weights", "1")
    with pytest.raises(SaywhyError, match="not a skops model"):
        load_model("model.zip", tmp_path, trust_code=False)
    with pytest.raises(SaywhyError, match="There is no model file"):
        load_model("other.skops", tmp_path, trust_code=False)
