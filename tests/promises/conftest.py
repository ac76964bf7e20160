import json
import shutil
from functools import cache
from pathlib import Path

import pytest

from saywhy import Explainer

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/expected"))
assert RELEASES, "The releases' fixtures are missing."


def pytest_generate_tests(metafunc):
    """Every test runs for each release, and one that takes `entry` for each entry of that release's file."""
    if "entry" in metafunc.fixturenames:
        name = metafunc.function.entries
        cases = [
            pytest.param(folder, entry, id=f"{folder.name}-{key}")
            for folder in RELEASES
            for key, entry in read(folder, name).items()
        ]
        metafunc.parametrize(("origin", "entry"), cases, scope="module")
    elif "origin" in metafunc.fixturenames:
        metafunc.parametrize("origin", RELEASES, ids=lambda folder: folder.name, scope="module")


def read(folder, name):
    return json.loads((folder / "expected" / f"{name}.json").read_bytes())


@pytest.fixture
def expected(origin):
    return lambda name: read(origin, name)


@pytest.fixture
def release(origin, tmp_path):
    """A copy, since commands write beside what they open."""
    return shutil.copytree(origin, tmp_path / "release")


@pytest.fixture(scope="session")
def load(tmp_path_factory):
    @cache
    def load(origin, profile="saywhy.yaml"):
        copy = shutil.copytree(origin / "credit", tmp_path_factory.mktemp("profile") / "credit")
        return Explainer.load(copy / profile, trust_code=True)

    return load
