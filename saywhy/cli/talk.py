"""`saywhy chat` and `saywhy explain`."""

import json
import sys
from contextlib import suppress
from importlib import import_module
from typing import Annotated

import typer

from saywhy.asking.answerer import Answerer
from saywhy.asking.questions import CaseQuestions
from saywhy.chat import Chat
from saywhy.cli.options import (
    AudienceName,
    CaseJson,
    EngineName,
    LanguageName,
    ProfileName,
    RasaProject,
    Row,
    TrustCode,
    chosen_case,
)
from saywhy.cli.terminal import show, show_answer
from saywhy.loading.project import Project

AsJson = Annotated[bool, typer.Option("--json", help="Print each answer as one line of JSON, and nothing else.")]


def explain(
    profile: ProfileName = "iris",
    row: Row = None,
    case: CaseJson = None,
    audience: AudienceName = "layperson",
    language: LanguageName = None,
    as_json: AsJson = False,
    trust_code: TrustCode = False,
) -> None:
    """Say what the model decided for one case, and why."""
    project = Project.load(profile, trust_code=trust_code)
    answer = CaseQuestions(Answerer(project), chosen_case(project, row, case), audience).explain(language)
    if as_json:
        print(json.dumps(answer.to_dict()))
    else:
        show(answer.text)


def chat(
    profile: ProfileName = "iris",
    row: Row = None,
    case: CaseJson = None,
    audience: AudienceName = "layperson",
    engine: EngineName = None,
    rasa_project: RasaProject = None,
    as_json: AsJson = False,
    trust_code: TrustCode = False,
) -> None:
    """Answer questions about one case, one to a line, until the input ends."""
    project = Project.load(profile, trust_code=trust_code)
    answerer = Answerer(project)
    state = answerer.dialogue.start(chosen_case(project, row, case), audience, "all")
    is_typed = sys.stdin.isatty() and not as_json
    if not as_json:
        opening, state = answerer.dialogue.opening(state)
        show_answer(opening, suggest=True)
    if is_typed:
        show("Ask in your own words. Type “help” for ideas, and “quit” to leave.\n", style="dim")
        with suppress(ImportError):  # Windows has no readline; its console edits lines itself
            import_module("readline")
    # A stray byte in a question shouldn't end the conversation, nor a byte-order mark start one.
    sys.stdin.reconfigure(encoding=None if is_typed else "utf-8-sig", errors="replace")  # type: ignore[union-attr]
    with Chat(answerer.engine(engine, rasa_project), state) as conversation, suppress(EOFError, KeyboardInterrupt):
        while True:
            question = input("> " if is_typed else "").strip()
            if is_typed and question.lower() in ("quit", "exit"):
                break
            if not question:
                continue
            answer = conversation.ask(question)
            if as_json:
                print(json.dumps(answer.to_dict()), flush=True)
                continue
            if not is_typed:
                show(f"> {question}")
            show_answer(answer, suggest=is_typed and answer.intent not in ("clarify", "help"))
