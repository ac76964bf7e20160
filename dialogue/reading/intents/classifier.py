"""The word classifier: a linear model that is trained once for each user, so that new examples need no other step."""

import hashlib
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
import platformdirs
from filelock import FileLock

from dialogue.catalogue import labels
from dialogue.example_files import KINDS_FOLDER, kind_examples
from dialogue.reading.intents.terms import masked_example, terms_of

Ranking = list[tuple[str, float]]

# Turns margins into confidences. The choice among readings has a fitted weight for them.
SHARPNESS = 5.0
_FIRST_USE = threading.Lock()
_READING = Path(__file__).parents[1]
_SOURCES = ("words.py", "spelling.py", "candidates/amounts.py", "intents/terms.py", "intents/classifier.py")


@dataclass(frozen=True)
class Classifier:
    intents: np.ndarray
    terms: np.ndarray
    rarity: np.ndarray
    weights: np.ndarray
    """A row for each term and a column for each intent."""
    bias: np.ndarray

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {term: row for row, term in enumerate(self.terms.tolist())}

    def rank(self, words: Sequence[str]) -> Ranking:
        """Every intent with its confidence, best first."""
        rows = [self._rows[term] for term in terms_of(words) if term in self._rows]
        sizes = self.rarity[rows]
        margins = sizes @ self.weights[rows] / (np.linalg.norm(sizes) or 1) + self.bias
        odds = np.exp(SHARPNESS * (margins - margins.max()))
        return [(str(self.intents[at]), float(odds[at] / odds.sum())) for at in np.argsort(-odds)]

    def sizes(self, words: Sequence[str]) -> dict[str, float]:
        """How telling each term is, as a unit vector. One that it has never seen is as rare as any."""
        terms, rarest = terms_of(words), self.rarity.max()
        sizes = np.array([self.rarity[self._rows[term]] if term in self._rows else rarest for term in terms])
        return dict(zip(terms, sizes / np.linalg.norm(sizes), strict=True))


def classifier() -> Classifier:
    with _FIRST_USE:
        return _shared()


def train(examples: Sequence[tuple[str, str]]) -> Classifier:
    from sklearn.feature_extraction.text import TfidfVectorizer  # noqa: PLC0415 - slow to import
    from sklearn.svm import LinearSVC  # noqa: PLC0415 - slow to import

    vectorizer = TfidfVectorizer(analyzer=terms_of, min_df=2)
    matrix = vectorizer.fit_transform([masked_example(text) for _, text in examples])
    model = LinearSVC(C=0.7, tol=0.1, dual=True, random_state=0).fit(matrix, [intent for intent, _ in examples])
    terms = vectorizer.get_feature_names_out().astype(str)
    return Classifier(model.classes_, terms, vectorizer.idf_, model.coef_.T.astype(np.float16), model.intercept_)


@cache
def _shared() -> Classifier:
    return load_or_train(platformdirs.user_cache_path("saywhy"))


def load_or_train(folder: Path) -> Classifier:
    """The cache only saves time: one that is damaged or can't be written costs a training and nothing else."""
    path = folder / f"intents-{fingerprint()}.npz"
    with suppress(OSError, ValueError, TypeError, EOFError, BadZipFile), np.load(path, allow_pickle=False) as stored:
        return Classifier(**stored)
    trained = train(kind_examples())
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "intents.lock"):
            for outdated in sorted(folder.glob("intents-*.npz"), key=lambda each: each.stat().st_mtime)[:-2]:
                outdated.unlink()
            np.savez_compressed(path, **{name: getattr(trained, name) for name in Classifier.__dataclass_fields__})
    return trained


def fingerprint() -> str:
    """Changes whenever the kinds, their examples, or anything that turns them into terms, does."""
    paths = [*KINDS_FOLDER.glob("*.yml"), *(_READING / name for name in _SOURCES)]
    paths += [_READING / "english" / name for name in ("grammar.yml", "amounts.yml")]
    contents = (*map(str.encode, labels()), *(path.read_bytes() for path in sorted(paths)))
    return hashlib.sha256(b"".join(contents)).hexdigest()[:16]
