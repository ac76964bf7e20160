"""Fits the weights with which a message is given to saywhy or to the assistant that hosts it.

python -m training.routing
"""

import json
from functools import cache
from pathlib import Path

import numpy as np
import yaml
from sklearn.linear_model import LogisticRegression

from dialogue.rasa.routing import Router
from saywhy.asking.answerer import Answerer
from saywhy.loading.project import Project

ROOT = Path(__file__).parents[1]
FOLDS = 3
# Rules settle these, and not the weights.
UNWEIGHED = ("social", "out_of_scope", "help", "undo", "more", "restyle")


def assistants() -> list[dict[str, list[str]]]:
    """Of the bank's messages, only those that it is trained on."""
    blocks = yaml.safe_load((ROOT / "examples/bank/data/nlu.yml").read_bytes())["nlu"]
    bank = {each["intent"]: [line[2:] for line in each["examples"].splitlines()] for each in blocks[:-2]}
    return [bank, *(yaml.safe_load(path.read_bytes()) for path in sorted(ROOT.glob("training/assistants/*.yml")))]


def main() -> None:
    answerer = Answerer(Project.load("loan"))
    engine, state = answerer.embedded, answerer.dialogue.start(answerer.project.usual_case, "layperson", "case")
    lines = (line for path in ROOT.glob("benchmarks/questions/dev-loan*") for line in path.read_bytes().splitlines())
    ours = [each["text"] for each in map(json.loads, lines) if "after" not in each and "contest" not in each["intents"]]
    is_weighed = cache(lambda text: engine.read(state, text)[0].intent not in UNWEIGHED)
    signs, sides = [], []
    for examples in assistants():
        for fold in range(FOLDS):
            kept = {name: [e for at, e in enumerate(texts) if at % FOLDS != fold] for name, texts in examples.items()}
            router, theirs = Router(engine.reader, kept), [e for texts in examples.values() for e in texts[fold::FOLDS]]
            for side, texts in enumerate((theirs, ours[fold::FOLDS])):
                found = [router.signs(linked) for e in filter(is_weighed, texts) if (linked := engine.reader.linked(e))]
                signs, sides = signs + found, sides + [side] * len(found)
    fitted = LogisticRegression(class_weight="balanced").fit(signs, sides)
    print("WEIGHTS =", tuple(np.r_[fitted.intercept_, fitted.coef_[0]].round(2).tolist()))


if __name__ == "__main__":
    main()
