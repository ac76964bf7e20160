import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import needs
import numpy as np
import pandas as pd
import pytest
import yaml

from saywhy import Explainer
from saywhy.cli import main

# An income of 666 breaks the model. While the trap is set, one of 777 kills the process that scores it, once.
MODEL = """
import os, signal
from pathlib import Path
import numpy as np

def predict(cases):
    if (cases.income == 666).any():
        raise ValueError("no score for this income")
    if (cases.income == 777).any() and (trap := Path(TRAP)).exists() and trap.read_text() != str(os.getpid()):
        trap.unlink()
        os.kill(os.getpid(), signal.SIGKILL)
    score = (cases.income - 50000) / 15000 - (cases.debt - 10000) / 8000 + (cases.housing == "own") - 0.4
    chance = 1 / (1 + np.exp(-(score - 3 * (cases.age < 21)).to_numpy(float)))
    return np.column_stack([chance, 1 - chance])
"""
PROFILE = """
version: 1
model: model.py:predict
data: reference.csv
subject: application
outcomes:
  good: {label: approved, synonyms: [accepted], event: repayment, preferred: true, threshold: 0.6}
  bad: {label: declined}
features:
  income: {unit: $, reason_code: A1}
  debt: {unit: $, reason_code: B2}
  housing: {values: {rent: renting, own: owning}, change: never}
  age: {unit: years, protected: true}
letter: {sender: Example Bank, contact: reviews@example.org}
"""


@dataclass
class Result:
    status: int
    out: str
    err: str


class Bank:
    """A lender's profile in a folder of its own, and the commands run on it."""

    def __init__(self, root, capsys, monkeypatch):
        self.profile, self.cases, self.out, self.trap = (root / name for name in ("bank", "cases.csv", "out", "trap"))
        self._capsys, self._monkeypatch = capsys, monkeypatch
        self.declined = {"income": 30_000, "debt": 15_000, "housing": "rent", "age": 40}
        self.approved = {"income": 80_000, "debt": 5_000, "housing": "own", "age": 40}
        self.young = self.approved | {"income": 60_000, "age": 19}
        self.profile.mkdir()
        (self.profile / "saywhy.yaml").write_text(PROFILE)
        (self.profile / "model.py").write_text(f"TRAP = {str(self.trap)!r}{MODEL}")
        steps = np.arange(61)
        reference = {
            "income": 20_000 + 1000 * steps,
            "debt": 500 * (steps * 7 % 41),
            "housing": np.where(steps % 2, "own", "rent"),
            "age": 18 + steps * 11 % 61,
        }
        pd.DataFrame(reference).to_csv(self.profile / "reference.csv", index=False)

    def configure(self, **keys):
        path = self.profile / "saywhy.yaml"
        profile = yaml.safe_load(path.read_text())
        for key, value in keys.items():
            profile[key] = profile.get(key, {}) | value if isinstance(value, dict) else value
        path.write_text(yaml.safe_dump(profile, sort_keys=False))

    def edit(self, path, old, new):
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new, 1), encoding="utf-8")

    def explainer(self):
        return Explainer.load(self.profile, trust_code=True)

    def letter(self, case, audience="layperson", **options):
        return self.explainer().justify(case, audience, **{"date": "2025-03-31"} | options)

    def give(self, *cases):
        pd.DataFrame(cases, dtype=object).to_csv(self.cases, index=False)

    def run(self, *arguments):
        self._monkeypatch.setattr(sys, "argv", ["saywhy", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return Result(stop.value.code, *self._capsys.readouterr())

    def arguments(self, *options, out=None):
        fixed = ["--out", out or self.out, "--trust-code", "--date", "2025-03-31", "--workers", 1]
        return list(map(str, ["justify", self.profile, self.cases, *fixed, *options]))

    def justify(self, *options, out=None):
        return self.run(*self.arguments(*options, out=out))

    def verify(self):
        return self.run("verify", self.profile, self.out, "--trust-code", "--workers", 1)

    def record(self):
        return list(map(json.loads, (self.out / "record.jsonl").read_text(encoding="utf-8").splitlines()))

    def files(self, out=None):
        folder = out or self.out
        shown = (path for path in folder.rglob("*") if path.is_file() and not path.name.startswith("."))
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in shown}

    def reword(self, old, new, name="layperson/letter.j2"):
        """Gives the edited copy."""
        assert self.run("templates", self.profile / "words", "--only", Path(name).stem).status == 0
        self.configure(templates="words")
        self.edit(path := self.profile / "words" / "en" / name, old, new)
        return path


@pytest.fixture
def bank(tmp_path, capsys, monkeypatch):
    return Bank(tmp_path, capsys, monkeypatch)


@pytest.fixture
def pdf_text():
    """The text of each page."""
    needs.pango()
    pdftotext = needs.pdftotext()

    def read(pdf):
        pages = subprocess.run([pdftotext, "-", "-"], input=pdf, capture_output=True, check=True).stdout
        return pages.decode().split("\f")[:-1]

    return read
