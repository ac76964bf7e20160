"""How often the chat reads a question about a group exactly: conditions, changes and operations together.

python benchmarks/groups.py SUITE PROFILE [--engine rasa] [--misses]

SUITE is in TalkToModel's format: a question, its gold parse ending in [E], and an empty line. A parse that refers to
an earlier filter or operation is asked after a question that sets one.
"""

import argparse
import re
import time
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from saywhy.asking.answerer import Answerer
from saywhy.loading.project import Project

SIGNS = {
    "greater equal than": ">=",
    "less equal than": "<=",
    "greater than": ">",
    "less than": "<",
    "not equal to": "!=",
    "equal to": "=",
}
OPERATIONS = {
    "explain cfe": "how_to_change",
    "explain": "explain",
    "countdata": "count",
    "data": "describe",
    "mistake": "mistakes",
    **{
        name: name for name in ("predict", "likelihood", "show", "statistic", "label", "important", "score", "interact")
    },
}
SPECIAL_COLUMNS = {"id": "row", "labelfilter": "target", "predictionfilter": "decision"}


@dataclass
class Parse:
    group: list = field(default_factory=lambda: [[]])
    changes: dict = field(default_factory=dict)
    operations: set = field(default_factory=set)
    features: set = field(default_factory=set)

    def key(self):
        return {frozenset(each) for each in self.group if each}, self.changes, self.operations, self.features


def plain(value):
    """Gold parses are in lower case, and call a column of 0 and 1 true or false."""
    text = str(value).lower()
    text = {"true": "1", "false": "0"}.get(text, text)
    return float(text) if re.fullmatch(r"-?[\d.]+", text) else text


def gold_name(column):
    return column.lower().replace("_", "")


def gold_condition(words):
    column, rest = SPECIAL_COLUMNS.get(words[0], words[0]), " ".join(words[1:])
    sign = next((phrase for phrase in SIGNS if rest.startswith(phrase)), "")
    return column, SIGNS.get(sign, "="), plain(rest.removeprefix(sign).strip() or "true")


def gold_parse(line, earlier):
    parse, pieces = Parse(), re.split(r" (and|or) ", line.removesuffix("[E]").strip())
    for joiner, piece in zip(["and", *pieces[1::2]], pieces[::2], strict=True):
        kind, *words = piece.split()
        if kind == "filter":
            parse.group += [[]] if joiner == "or" else []
            parse.group[-1].append(gold_condition(words))
        elif kind == "previousfilter":
            parse.group[-1] += earlier.group[0]
        elif kind == "previousoperation":
            parse.operations |= earlier.operations
        elif kind == "change":
            sign = {"increase": "+", "decrease": "-"}.get(words[1])
            parse.changes[words[0]] = f"{sign}{float(words[2]):g}" if sign else plain(words[-1])
        else:
            parse.operations.add(next((name for gold, name in OPERATIONS.items() if piece.startswith(gold)), kind))
            if kind in ("statistic", "important") and words[0] not in ("topk", "all"):
                parse.features.add(words[0])
    return parse


def parse_of(answer):
    parse = Parse()
    for part in answer.parts or [answer]:
        group = [[(gold_name(column), sign, plain(value)) for column, sign, value in each] for each in part.group or ()]
        parse.group = group or parse.group
        parse.operations |= set(part.operations or ())
        parse.features |= set(map(gold_name, part.features))
        for column, value in part.changes.items():
            parse.changes[gold_name(column)] = value if isinstance(value, str) and value[0] in "+-" else plain(value)
    parse.features -= set(parse.changes) if not parse.operations & {"statistic", "important"} else set()
    return parse


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("suite", type=Path)
    parser.add_argument("profile")
    parser.add_argument("--engine", default="embedded")
    parser.add_argument("--misses", action="store_true", help="print each question that was not read exactly")
    options = parser.parse_args()

    project = Project.load(options.profile)
    answerer = Answerer(project)
    lines = [line.strip() for line in options.suite.read_text(encoding="utf-8").splitlines() if line.strip()]
    engine, right, times = answerer.engine(options.engine), 0, []
    try:
        start = answerer.dialogue.start(project.row(0), "expert", "all")
        opening, after_opening = engine.turn(start, "what are the predictions for rows 0 to 500?")
        earlier = parse_of(opening)
        for question, gold in zip(lines[::2], lines[1::2], strict=True):
            began = time.perf_counter()
            answer = engine.turn(after_opening if "previous" in gold else start, question)[0]
            times.append(time.perf_counter() - began)
            is_right = parse_of(answer).key() == gold_parse(gold, earlier).key()
            right += is_right
            if options.misses and not is_right:
                read = (answer.intent, answer.group, answer.changes, answer.operations, answer.features)
                print(
                    question, f"    gold: {gold}", f"    read: {' '.join(str(each) for each in read if each)}", sep="\n"
                )
    finally:
        engine.close()
    print(f"{options.suite.name}, {len(times)} questions, {options.engine} engine:", end=" ")
    print(f"{right / len(times):.1%} exact; 95th percentile {np.percentile(times, 95) * 1000:.0f} ms")


if __name__ == "__main__":
    main()
