"""Turns examples into the arrays that one step of training takes."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from dialogue.catalogue import labels
from dialogue.example_files import Example, Marked, kind_examples
from dialogue.reading.candidates.finder import Finder, Token
from dialogue.reading.network.evidence import OpenCase, evidence, line_of
from dialogue.reading.network.pieces import Pieces
from dialogue.reading.network.targets import NO_TARGET, ROLES, Target, Targets
from dialogue.reading.words import is_grammar
from nlg.lexicon.labels import words_of
from training.batch_files import Batch
from training.drills import drill
from training.fields import Setup, project_of

MARKED_IN_A_LESSON, PLAIN_IN_A_LESSON, DRILLS_IN_A_LESSON = 26, 9, 3
UNKNOWN = "?"
"""The target or role of words that an example doesn't mark, and that teach nothing about it."""
_PLACEHOLDER = re.compile(r"\b(INPUT|VALUE|NUMBER|OUTCOME|CASES?)\b")

Lesson = dict[str, np.ndarray]


def lessons(batches: Sequence[Batch], pieces: Pieces, dice: random.Random, *, varied: bool = True) -> Iterator[Lesson]:
    """Every marked example once, in another set-up each time."""
    shares = []
    for batch in batches:
        examples = dice.sample(batch.examples, len(batch.examples))
        count = max(1, round(len(examples) / MARKED_IN_A_LESSON))
        shares += [(batch, examples[at::count]) for at in range(count)]
    for batch, examples in dice.sample(shares, len(shares)):
        teacher = Teacher(batch, Setup.drawn(batch.field, dice) if varied else Setup(), pieces, dice, varied=varied)
        if varied:
            plain = filter(None, map(teacher.filled, dice.sample(kind_examples(), PLAIN_IN_A_LESSON)))
            drills = (drill(batch.field["inputs"], teacher.names, dice) for _ in range(DRILLS_IN_A_LESSON))
            examples = [*map(teacher.reworded, examples), *plain, *drills]
        yield teacher.lesson(examples)


class Teacher:
    def __init__(self, batch: Batch, setup: Setup, pieces: Pieces, dice: random.Random, *, varied: bool) -> None:
        project = project_of(batch.field, setup)
        self.field, self.pieces, self.dice = batch.field, pieces, dice
        self.vocabulary = project.audiences.default.vocabulary
        self.finder = Finder([self.vocabulary], with_dictionary=not varied or dice.random() < 0.75)
        self.targets = Targets(self.finder, pieces)
        self.classes = {each.label: at for at, each in enumerate(self.vocabulary.outcomes)}
        case = OpenCase(project.profile.case, self.classes.get(str(self.field.get("decided"))))
        self.case = None if varied and dice.random() < 0.15 else case

    def names(self, name: str) -> list[str]:
        described = self.field["inputs"].get(name, {})
        return [
            str(each) for each in (described.get("label", name), " ".join(words_of(name)), *described.get("said", []))
        ]

    def reworded(self, example: Example) -> Example:
        """One name for an input gives way to another, or to a word that several share, and a question mark may go."""
        stretches = []
        for each in example.stretches:
            is_name = each.target in self.finder.scales and each.text.lower() in map(str.lower, self.names(each.target))
            if is_name and not each.value and self.dice.random() < 0.4:
                each = replace(each, text=self.dice.choice(self.names(each.target)))
            stretches.append(each)
        if stretches and not stretches[-1].target and self.dice.random() < 0.3:
            ending = stretches[-1].text
            stretches[-1] = Marked(ending.rstrip("?") if ending.endswith("?") else f"{ending}?")
        return replace(example, stretches=tuple(stretches))

    def filled(self, example: tuple[str, str]) -> Example | None:
        """An example with placeholders, about this field. None if the field has nothing to put in one."""
        label, text = example
        inputs, choose = self.field["inputs"], self.dice.choice
        is_moved = label.startswith(("what_if", "set_case", "cohort", "how_to_change", "tipping"))
        role, name = UNKNOWN if is_moved else "", choose(list(inputs))
        values = [(n, v, said) for n, e in inputs.items() for v, said in e.get("values", {}).items()]
        stretches = []
        for piece in _PLACEHOLDER.split(text):
            if piece == "INPUT":
                name = choose([*inputs, *self.vocabulary.space.concepts])
                names = self.names(name)
                shared = self._shared_word(name) if text.count(piece) == 1 and self.dice.random() < 0.3 else None
                stretches.append(Marked(*(shared or (choose(names[:2] + names), name)), role=role))
            elif piece == "VALUE" and values:
                name, value, said = choose(values)
                stretches.append(Marked(str(choose([value, *said])).replace("_", " "), name, str(value), role))
            elif piece == "OUTCOME" and self.classes:
                stretches.append(Marked(outcome := choose(list(self.classes)), "outcome", outcome))
            elif piece == "NUMBER":
                low, high = inputs.get(name, {}).get("range", (2, 60)) if "INPUT" in text else (2, 60)
                stretches.append(Marked(f"{float(f'{self.dice.uniform(low, high):.2g}'):g}", UNKNOWN))
            elif piece in ("CASE", "CASES"):
                stretches.append(Marked(self.field["subject"] + "s" * (piece == "CASES")))
            elif _PLACEHOLDER.fullmatch(piece):
                return None
            else:
                stretches.append(Marked(piece, "" if label == "out_of_scope" else UNKNOWN))
        return Example((label,), tuple(stretches))

    def _shared_word(self, name: str) -> tuple[str, str] | None:
        """A word that ends the labels of several inputs, and all of those."""
        ends = {each: self.vocabulary.label(each).split()[-1] for each in self.finder.scales}
        sharing = [each for each, end in ends.items() if end == ends.get(name) != self.vocabulary.label(each)]
        is_alone = any(self.vocabulary.label(each) == ends.get(name) for each in self.vocabulary.terms)
        return (ends[name], "|".join(sharing)) if len(sharing) > 1 and not is_alone else None

    def marked(self, example: Example) -> tuple[list[str], list[Token], list[Marked], list[np.ndarray]] | None:
        """Its words and tokens, and each token's mark and right ties."""
        marked = [(word, each) for each in example.stretches for word in self.finder.words(each.text)]
        words = [word for word, _ in marked]
        tokens = self.finder.tokens(words)
        marks = [next((each for _, each in marked[t.start : t.end] if each.target), Marked("")) for t in tokens]
        ties = [self._tie(mark, token, words[token.start]) for mark, token in zip(marks, tokens, strict=True)]
        return (words, tokens, marks, ties) if tokens else None

    def lesson(self, examples: Sequence[Example]) -> Lesson:
        lines, seen, ties, roles, places, intents = [], [], [], [], [], []
        for example in examples:
            if not (marked := self.marked(example)):
                continue
            words, tokens = marked[:2]
            for place, (token, mark, tie) in enumerate(zip(*marked[1:], strict=True)):
                ties.append(tie)
                is_taught = tie[len(NO_TARGET) :].any() or tie[NO_TARGET.index("it")]
                roles.append(ROLES.index(mark.role) if is_taught and mark.role in ROLES else -1)
                places.append((len(lines), place, token.amount is not None))
            lines.append(line_of(words, tokens))
            seen.append(evidence(words, tokens, self.targets, self.pieces, self.case))
            shares = np.array([(label in example.labels) * (1 + (label == example.labels[0])) for label in labels()])
            intents.append(shares / shares.sum())
        sentences, token_places, are_amounts = np.array(places).T.copy()
        return {
            **{f"message_{key}": each for key, each in self.pieces.packed(lines).items()},
            **{f"target_{key}": each for key, each in self.pieces.packed(self.targets.lines).items()},
            "evidence": np.concatenate(seen),
            "sentences": sentences,
            "places": token_places,
            "are_amounts": are_amounts,
            "kin": self.targets.kin,
            "parts": self.targets.parts,
            "ties": np.array(ties, np.float32),
            "roles": np.array(roles),
            "intents": np.array(intents, np.float32),
        }

    def _tie(self, mark: Marked, token: Token, word: str) -> np.ndarray:
        """The share of each choice in the right answer; all 0 where that isn't known."""
        shares = np.zeros(len(NO_TARGET) + len(self.targets.all))
        if mark.target == UNKNOWN:
            shares[0] = is_grammar(word) and not token.phrase and word not in ("it", "that", "they", "this", "one")
            return shares
        for name in mark.target.split("|"):
            shares[self._choice(name, mark, token)] = 1
        return shares / shares.sum()

    def _choice(self, name: str, mark: Marked, token: Token) -> int:
        if name == "outcome":
            wanted = [Target("outcome", value=self.classes[mark.value])]
        elif name == "output":
            wanted = [Target("output")]
        else:
            values = [each for each in self.field["inputs"].get(name, {}).get("values", ()) if str(each) == mark.value]
            wanted = [*(Target("value", name, each) for each in values if not token.amount), Target("input", name)]
        found = next((self.targets.place[each] for each in wanted if each in self.targets.place), None)
        if found is None:
            return NO_TARGET.index(name if name in NO_TARGET else "none" if name else "plain")
        return len(NO_TARGET) + found
