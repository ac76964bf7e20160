"""The embedded intent classifier: a linear model over words and word pairs, trained once for each user."""

import hashlib
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from itertools import pairwise
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
import platformdirs
from filelock import FileLock

from dialogue.example_files import written_examples
from dialogue.reading.examples import training_examples
from dialogue.reading.tokens import TAG, word_classes
from dialogue.reading.words import stem

Ranking = list[tuple[str, float]]

# Turns margins into confidences that match the share of right answers in cross-validation.
SHARPNESS = 5.0
_PAIR_REACH = 5
_FIRST_USE = threading.Lock()


@dataclass(frozen=True)
class Classifier:
    intents: np.ndarray
    features: np.ndarray
    rarity: np.ndarray
    weights: np.ndarray
    """A row for each feature and a column for each intent."""
    bias: np.ndarray

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {feature: row for row, feature in enumerate(self.features.tolist())}

    def rank(self, tokens: Sequence[str]) -> Ranking:
        rows = [self._rows[feature] for feature in features_of(tokens) if feature in self._rows]
        sizes = self.rarity[rows]
        margins = sizes @ self.weights[rows] / (np.linalg.norm(sizes) or 1) + self.bias
        odds = np.exp(SHARPNESS * (margins - margins.max()))
        return [(str(self.intents[at]), float(odds[at] / odds.sum())) for at in np.argsort(-odds)]


def rank(tokens: Sequence[str]) -> Ranking:
    """Every intent with its confidence, best first."""
    with _FIRST_USE:
        classifier = _shared()
    return classifier.rank(tokens)


def features_of(tokens: Sequence[str]) -> list[str]:
    words = [token for token in tokens if not token.startswith(TAG)]
    stems = ["^", *(word if word.isupper() else stem(word) for word in words), "$"]
    classes = [
        "^",
        *(f"~{word_classes()[w]}" if w in word_classes() else s for w, s in zip(words, stems[1:], strict=False)),
        "$",
    ]
    features = [*tokens, *stems[1:-1]]
    features += [f"{first} {second}" for line in (stems, classes) for first, second in pairwise(line)]
    features += [" ".join(classes[at : at + 3]) for at in range(len(classes) - 2)]
    features += [f"{a}…{b}" for at, a in enumerate(classes[1:-1], 1) for b in classes[at + 1 : -1][:_PAIR_REACH]]
    return list(dict.fromkeys(features))


def train(examples: Sequence[tuple[str, Sequence[str]]]) -> Classifier:
    from sklearn.feature_extraction.text import TfidfVectorizer  # noqa: PLC0415 - slow to import
    from sklearn.svm import LinearSVC  # noqa: PLC0415 - slow to import

    vectorizer = TfidfVectorizer(analyzer=features_of)
    matrix = vectorizer.fit_transform([tokens for _, tokens in examples])
    model = LinearSVC(C=1.0, tol=0.01, random_state=0).fit(matrix, [intent for intent, _ in examples])
    features = vectorizer.get_feature_names_out().astype(str)
    return Classifier(model.classes_, features, vectorizer.idf_, model.coef_.T.astype(np.float16), model.intercept_)


@cache
def _shared() -> Classifier:
    return load_or_train(platformdirs.user_cache_path("saywhy"))


def load_or_train(folder: Path) -> Classifier:
    """The cache only saves time: one that is damaged or can't be written costs a training and nothing else."""
    path = folder / f"intents-{fingerprint()}.npz"
    with suppress(OSError, ValueError, TypeError, EOFError, BadZipFile), np.load(path, allow_pickle=False) as stored:
        return Classifier(**stored)
    classifier = train(training_examples())
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "intents.lock"):
            for outdated in folder.glob("intents-*.npz"):
                outdated.unlink()
            np.savez(path, **{name: getattr(classifier, name) for name in Classifier.__dataclass_fields__})
    return classifier


def fingerprint() -> str:
    """Changes whenever the examples, or anything that turns them into features, does."""
    digest = hashlib.sha256(repr(written_examples()).encode())
    for name in _SOURCES:
        digest.update(files("dialogue.reading").joinpath(name).read_bytes())
    return digest.hexdigest()[:16]


_SOURCES = (
    *(f"{module}.py" for module in ("words", "spelling", "amounts", "tokens", "examples", "classifier")),
    "english/grammar.yml",
    "english/amounts.yml",
)
