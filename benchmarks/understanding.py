"""How often the chat reads a question rightly, and how long a turn takes.

python benchmarks/understanding.py QUESTIONS PROFILE [--row N | --case JSON] [--engine rasa] [--misses]

QUESTIONS is a .jsonl file in the format of questions/README.md, or a .txt file of off-topic messages, one a line.
"""

import argparse
import json
import math
import time
from pathlib import Path

import numpy as np

from saywhy.asking.answerer import Answerer
from saywhy.loading.project import Project

ADVICE = ("how_to_change", "why_not")
WITH_FEATURES = ("feature", "compare_features", "tipping_point", "value")
WITH_CHANGES = ("what_if", "set_case")
WITH_OUTCOME = ("why_not", "how_to_change")


def is_expected_change(expected, given, own, order):
    if expected in ("higher", "lower"):
        if order:
            if given not in order or own not in order:
                return False
            given, own = order.index(given), order.index(own)
        return given > own if expected == "higher" else given < own
    if isinstance(expected, str) and expected[0] in "+-x" and isinstance(own, int | float):
        if expected.endswith("%"):
            expected = own * (1 + float(expected[:-1]) / 100)
        else:
            expected = own * float(expected[1:]) if expected[0] == "x" else own + float(expected)
        return math.isclose(expected, given, abs_tol=0.5 if isinstance(given, int) else 1e-6)
    if isinstance(expected, int | float) and isinstance(given, int | float):
        return math.isclose(expected, given, rel_tol=1e-3)
    return expected == given


def is_right(answer, line, case, space):
    """The intent is an acceptable one, and everything that applies to that intent is as expected."""
    if answer.intent not in line["intents"]:
        return False
    if answer.intent in WITH_FEATURES and "features" in line and set(answer.features) != set(line["features"]):
        return False
    if answer.intent in WITH_OUTCOME and "outcome" in line and answer.outcome != line["outcome"]:
        return False
    if answer.intent == "how_to_change" and set(answer.keep) != set(line.get("keep", ())):
        return False
    if answer.intent in WITH_CHANGES and "changes" in line:
        return set(answer.changes) == set(line["changes"]) and all(
            is_expected_change(expected, answer.changes[name], case[name], list(space[name].categories))
            for name, expected in line["changes"].items()
        )
    return True


def read_lines(path):
    lines = [line for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]
    if path.suffix == ".txt":
        return [{"text": line, "intents": ["out_of_scope", "clarify"]} for line in lines]
    return [json.loads(line) for line in lines]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("questions", type=Path)
    parser.add_argument("profile")
    parser.add_argument("--row", type=int)
    parser.add_argument("--case", type=json.loads)
    parser.add_argument("--engine", default="embedded")
    parser.add_argument("--misses", action="store_true", help="print each question that was not read rightly")
    options = parser.parse_args()

    project = Project.load(options.profile)
    answerer = Answerer(project)
    case = options.case or (project.usual_case if options.row is None else project.row(options.row))
    start = answerer.dialogue.start(case, "layperson", "all")
    engine, lines = answerer.engine(options.engine), read_lines(options.questions)
    counts = {"right": 0, "asked back or declined": 0, "confidently wrong": 0}
    times = {"turn": [], "advice": []}
    try:
        engine.turn(start, "why?")
        for line in lines:
            state = start
            for earlier in line.get("after", ()):
                state = engine.turn(state, earlier)[1]
            began = time.perf_counter()
            answer = engine.turn(state, line["text"])[0]
            times["advice" if answer.intent in ADVICE else "turn"].append(time.perf_counter() - began)
            if is_right(answer, line, start.values.case, project.model.space):
                counts["right"] += 1
                continue
            counts[
                "asked back or declined" if answer.intent in ("clarify", "out_of_scope") else "confidently wrong"
            ] += 1
            if options.misses:
                read = [answer.intent, answer.features, answer.changes, answer.outcome, answer.keep]
                print(*line.values(), "=>", *(each for each in read if each or each == 0), sep=" | ")
    finally:
        engine.close()
    print(f"{options.questions.name}, {len(lines)} questions, {options.engine} engine:", end=" ")
    print(", ".join(f"{count / len(lines):.1%} {name}" for name, count in counts.items()), end="; 95th percentile: ")
    print(", ".join(f"{name} {np.percentile(each, 95) * 1000:.0f} ms" for name, each in times.items() if each))


if __name__ == "__main__":
    main()
