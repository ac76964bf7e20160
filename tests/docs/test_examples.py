"""Follows each page as a reader would: its blocks in order, in an empty folder.

docs/contributing.md says which blocks are run, and how a page shows what they print.
"""

import doctest
import io
import os
import re
import shlex
import subprocess
import sysconfig
from contextlib import redirect_stdout
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from typer.testing import CliRunner

from saywhy.cli import app

ROOT = Path(__file__).parents[2]
RUN = ("python", "console")


def blocks_of(page):
    """Each fenced block, with the `text` block directly under it if there is one."""
    tokens = MarkdownIt().parse(page.read_text("utf-8"))
    for token, after in zip(tokens, [*tokens[1:], None], strict=True):
        if token.type == "fence":
            yield token, after.content if after and after.type == "fence" and after.info == "text" else None


def assert_reads_as(printed, shown, where):
    is_same = doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    assert is_same, f"{where} shows:\n{shown}\nbut this was printed:\n{printed}"


def run_python(block, page, names):
    code = compile("\n" * (block.map[0] + 1) + block.content, str(page), "exec")  # so that lines are the page's
    with redirect_stdout(io.StringIO()) as printed:
        exec(code, names)
    return printed.getvalue()


def run_command(command, typed, page):
    """Its exit status and what it prints. The tutorial gets a real shell; the rest save a start-up of seconds each."""
    program, *arguments = shlex.split(command)
    if program == "saywhy" and page.name != "tutorial.md":
        result = CliRunner().invoke(app, arguments, input=typed, catch_exceptions=False)
        return result.exit_code, result.stdout
    done = subprocess.run(command, shell=True, input=typed, stdout=subprocess.PIPE, encoding="utf-8", timeout=300)
    return done.returncode, done.stdout


def run_console(block, page, where):
    before, *steps = re.split(r"^\$ ", block.content, flags=re.MULTILINE)
    assert steps and not before, f"{where} must start with a command."
    for step in steps:
        command, _, shown = step.partition("\n")
        typed = "".join(re.findall(r"^> (.*\n)", shown, flags=re.MULTILINE))
        status, printed = run_command(command, typed, page)
        assert status == 0, f"{where}: {command}\n{printed}"
        assert_reads_as(printed, shown, where)


def follow(page):
    names = {"__name__": "__main__"}
    for block, shown in blocks_of(page):
        where = f"{page.name}, line {block.map[0] + 1}"
        if file := re.search(r'title="(.+)"', block.info):
            Path(file[1]).write_text(block.content, "utf-8")
        elif block.info == "console":
            run_console(block, page, where)
        elif block.info == "python":
            printed = run_python(block, page, names)
            if shown is not None:
                assert_reads_as(printed, shown, where)


PAGES = [
    page
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
    if any(block.info in RUN for block, _ in blocks_of(page))
]


@pytest.fixture(autouse=True)
def readers_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    monkeypatch.setenv("PYTHONUTF8", "1")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_does_what_it_shows(page):
    follow(page)


def test_the_tutorial_and_the_guide_are_among_the_pages():
    assert {"README.md", "tutorial.md", "python.md"} <= {page.name for page in PAGES}


@pytest.mark.parametrize(
    "text",
    [
        "```python\nprint(41)\n```\n\n```text\n42\n```",
        "```console\n$ echo 41\n42\n```",
        "```console\n$ exit 1\n```",
        "```console\n$ saywhy explain --no-such-option\n...\n```",
    ],
)
def test_a_page_that_is_wrong_fails(text, tmp_path):
    (tmp_path / "wrong.md").write_text(text)
    with pytest.raises(AssertionError, match=r"wrong\.md, line 1"):
        follow(tmp_path / "wrong.md")
