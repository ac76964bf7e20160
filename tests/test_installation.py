"""saywhy works when it is installed the way its users install it, away from the checkout."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

import needs
import pytest
from uv import find_uv_bin

CHECKOUT = Path(__file__).parents[1]
INSTALLED_AS = {
    "ciu": "ciu",
    "dialogue": "dialogue",
    "nlg": "nlg",
    "saywhy": "saywhy",
    "templates": "nlg/templates",
}

pytestmark = pytest.mark.skipif(not (CHECKOUT / ".git").exists(), reason="Needs a checkout made by git clone")


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    needs.git()
    folder = tmp_path_factory.mktemp("wheel")
    run(find_uv_bin(), "build", "--python", sys.executable, "--out-dir", folder, CHECKOUT, cwd=folder)
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_every_file_of_the_packages(wheel):
    tracked = run("git", "ls-files", *INSTALLED_AS, cwd=CHECKOUT).splitlines()
    expected = {f"{INSTALLED_AS[top]}/{rest}" for top, rest in (path.split("/", 1) for path in tracked)}
    with zipfile.ZipFile(wheel) as archive:
        assert expected - set(archive.namelist()) == set()


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_with_no_extras_explains_the_iris_flower(source, wheel, tmp_path):
    requirement = wheel if source == "wheel" else f"git+{CHECKOUT.as_uri()}"
    uv, constraints = find_uv_bin(), CHECKOUT / "constraints.txt"
    run(uv, "venv", "--python", sys.executable, ".venv", cwd=tmp_path)
    run(uv, "pip", "install", "--python", ".venv", "--constraint", constraints, requirement, cwd=tmp_path)

    answer = json.loads(run(tmp_path / ".venv/bin/saywhy", "explain", "--json", cwd=tmp_path))

    assert answer["decision"]["outcome"] == "virginica"
    assert "petal" in answer["text"]
