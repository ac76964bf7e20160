"""Joins the network's findings for single tokens into mentions."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from dialogue.reading.candidates.amounts import Amount
from dialogue.reading.candidates.finder import Token
from dialogue.reading.candidates.lexicon import Sense
from dialogue.reading.network.targets import NO_TARGET, ROLES, Targets

WORTH_OFFERING = 0.1
"""A tie or a category with less than this share is forgotten."""
_DOUBT, _SINGLED_OUT = 0.02, 0.7


@dataclass(frozen=True)
class Tie:
    kind: str
    """input, outcome or output; none, it, count or row, as in NO_TARGET; or case or cases, for the subject."""
    name: str = ""
    share: float = 1.0
    values: tuple[tuple[Any, float], ...] = ()
    """The categories or classes that it could give, each with its share. For a row that has a name, that."""


@dataclass(frozen=True)
class Mention:
    """A run of words that stands for something."""

    start: int
    end: int
    ties: tuple[Tie, ...]
    """Likeliest first."""
    amount: Amount | None = None
    weight: float = 1.0
    """How likely it is to be more than plain words."""
    roles: dict[str, float] = field(default_factory=dict, compare=False)
    senses: tuple[Sense, ...] = ()
    """What the lexicon has for its words."""
    is_confirmed: bool = False
    """Whether it is taken as it stands, however odd."""

    @property
    def kind(self) -> str:
        """That of its tie, except that an input is a `value` where a category is given, and else may be an `amount`."""
        tie = self.ties[0]
        if self.amount and tie.kind in ("input", "it"):
            return "amount"
        return "value" if tie.kind == "input" and tie.values else tie.kind

    @property
    def name(self) -> str:
        return self.ties[0].name

    @property
    def is_vague(self) -> bool:
        """Whether its words are in the names of many inputs, as "loan" may be, and nothing singles one out."""
        return not self.amount and len({each.name for each in self.senses}) > 2 and self.ties[0].share < _SINGLED_OUT

    def is_guessed(self, name: str) -> bool:
        """Whether only the network's sense of its words ties it to this input."""
        return not self.amount and not any(each.name == name and each.strength > 0 for each in self.senses)

    def plays(self, *roles: str) -> float:
        return sum(self.roles.get(role, 0) for role in roles)


def mentions_in(
    words: Sequence[str], tokens: Sequence[Token], ties: np.ndarray, roles: np.ndarray, targets: Targets
) -> list[Mention]:
    found: list[Mention] = []
    run: list[int] = []
    for at, token in enumerate(tokens):
        if token.amount and any(word[-1].isdigit() for word in words[token.start : token.end]):
            # Figures always stand for something, if only for what the model lacks.
            ties[at, :2] = 0, ties[at, :2].sum()
        mention = _mention(tokens, [at], ties, roles, targets) if ties[at, 0] <= 0.5 else None
        if mention is None:
            run = []
            if token.phrase and token.phrase.is_sure and token.phrase.best.kind == "case":
                is_plural = words[token.start].endswith("s") and not words[token.start].endswith("ss")
                found.append(Mention(token.start, token.end, (Tie("cases" if is_plural else "case"),)))
        elif run and _goes_on(found[-1], mention):
            run.append(at)
            found[-1] = _mention(tokens, run, ties, roles, targets)
        else:
            run = [at]
            found.append(mention)
    return found


def _goes_on(first: Mention, second: Mention) -> bool:
    one, other = first.ties[0], second.ties[0]
    sure = {tie.values[0][0] for tie in (one, other) if tie.values and tie.values[0][1] > 0.8}
    # In "beak length", each word rules out some of what the other could mean.
    is_narrowed = max(one.share, other.share) < 0.9 and any(
        a.name == b.name != "" for a in first.ties for b in second.ties
    )
    is_same = (one.kind, one.name) == (other.kind, other.name) or is_narrowed
    return is_same and len(sure) < 2 and not (first.amount or second.amount)


def _mention(tokens: Sequence[Token], run: list[int], ties: np.ndarray, roles: np.ndarray, targets: Targets) -> Mention:
    shares, amount = ties[run].sum(axis=0), tokens[run[0]].amount
    owners = [
        *((kind, "") for kind in NO_TARGET[1:]),
        *((e.kind.replace("value", "input"), e.name) for e in targets.all),
    ]
    whole = defaultdict[tuple[str, str], np.ndarray](lambda: np.zeros(len(run)))
    values = defaultdict[tuple[str, str], list[tuple[Any, float]]](list)
    for at in np.flatnonzero(shares[1:] >= shares[1:].max() / 1000):
        whole[owners[at]] += ties[run, at + 1]
        if (
            at + 1 >= len(NO_TARGET)
            and (target := targets.all[at + 1 - len(NO_TARGET)]).value is not None
            and not amount
        ):
            values[owners[at]].append((target.value, float(shares[at + 1])))
    # The words of one name aren't independent witnesses, so their product is tempered.
    power = min(len(run), 3) ** 0.5 / len(run)
    odds = {
        owner: float(np.prod(each + _DOUBT) ** power - _DOUBT ** (power * len(run))) for owner, each in whole.items()
    }
    ranked, total = sorted(odds, key=lambda each: -odds[each]), sum(odds.values()) or 1.0
    found = [
        Tie(*owner, odds[owner] / total, _likely(values[owner], float(whole[owner].mean())))
        for owner in ranked
        if odds[owner] >= min(WORTH_OFFERING * total, odds[ranked[0]])
    ]
    # Of a name and its value side by side, the value has the role.
    weights = 1 - ties[run, 0] + 10 * ties[run, len(NO_TARGET) :] @ targets.are_values
    played = dict(zip(ROLES, (weights @ roles[run] / (weights.sum() or 1)).tolist(), strict=True))
    senses = tuple(sense for at in run if (phrase := tokens[at].phrase) for sense in phrase.senses)
    weight = 1 - float(ties[run, 0].min())
    return Mention(tokens[run[0]].start, tokens[run[-1]].end, tuple(found), amount, weight, played, senses)


def _likely(values: list[tuple[Any, float]], for_a_word: float) -> tuple[tuple[Any, float], ...]:
    """None of them, where the words name the input rather than any of its categories."""
    total = sum(share for _, share in values)
    ranked = sorted(((value, share / (total or 1)) for value, share in values), key=lambda each: -each[1])
    return (*ranked[:1], *(e for e in ranked[1:] if e[1] >= WORTH_OFFERING)) if total > for_a_word / 2 else ()
