"""The generated pages are up to date, and the examples in docstrings hold."""

import doctest
import runpy
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
WITH_EXAMPLES = sorted(
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for package in ("ciu", "nlg", "dialogue", "saywhy")
    for path in (ROOT / package).rglob("*.py")
    if ">>> " in path.read_text("utf-8")
)


@pytest.mark.parametrize("page", ["api.md", "commands.md"])
def test_a_generated_page_is_up_to_date(page):
    fresh = runpy.run_path(str(ROOT / "scripts" / "reference.py"))["pages"]()[page]
    assert (ROOT / "docs" / page).read_text("utf-8") == fresh, "Run: python scripts/reference.py"


@pytest.mark.parametrize("module", WITH_EXAMPLES)
def test_the_examples_in_docstrings_hold(module):
    failed, attempted = doctest.testmod(import_module(module), verbose=False)
    assert attempted
    assert not failed


def test_the_example_of_the_reading_grade_holds():
    grade_of = runpy.run_path(str(ROOT / "benchmarks" / "reading_grade.py"))["grade_of"]
    example = doctest.DocTestParser().get_doctest(grade_of.__doc__, {"grade_of": grade_of}, "grade_of", None, 0)
    assert tuple(doctest.DocTestRunner(verbose=False).run(example)) == (0, 1)
