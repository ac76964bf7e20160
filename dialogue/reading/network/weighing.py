"""Weighs the network's ties again. It learns its examples by heart, and so trusts the evidence too little."""

from collections.abc import Sequence

import numpy as np
from scipy.special import softmax

from dialogue.reading.candidates.finder import Token
from dialogue.reading.network.evidence import NAMED, OF_LIKENESS, OF_NAMES
from dialogue.reading.network.runtime import fitted
from dialogue.reading.network.targets import NO_TARGET, ROLES

_SAME_UNIT = OF_NAMES + OF_LIKENESS + 3
_REACH = 7


def weighed(tokens: Sequence[Token], ties: np.ndarray, roles: np.ndarray, evidence: np.ndarray) -> np.ndarray:
    weights = np.array([fitted("ties")["amounts" if token.amount else "words"] for token in tokens])
    return np.asarray(softmax(np.einsum("tcs,ts->tc", signs_of(tokens, ties, roles, evidence), weights), axis=1))


def signs_of(tokens: Sequence[Token], ties: np.ndarray, roles: np.ndarray, evidence: np.ndarray) -> np.ndarray:
    """By token, choice and sign. The first is the network's own log probability."""
    others, named = len(NO_TARGET), evidence[..., NAMED]
    joint = np.stack([_narrowed(tokens, named), _taken(tokens, ties[:, others:], roles)], axis=-1)
    of_targets = np.pad(np.concatenate([evidence, joint], axis=-1), ((0, 0), (others, 0), (0, 0)))
    strongest, rivals = named.max(axis=1), np.log1p((named > 0).sum(axis=1))
    of_token = np.stack([np.ones(len(tokens)), strongest, rivals, evidence[..., _SAME_UNIT].max(axis=1)], axis=-1)
    untied = np.einsum("co,ts->tcos", np.eye(ties.shape[1], others), of_token).reshape(*ties.shape, -1)
    return np.concatenate([np.log(ties + 1e-9)[..., None], of_targets, untied], axis=-1)


def _narrowed(tokens: Sequence[Token], named: np.ndarray) -> np.ndarray:
    """In "how long are the petals?", each of two words could be several inputs, and only one fits both."""
    found, fits = np.zeros(named.shape), named > 0
    for at in np.flatnonzero(fits.sum(axis=1) > 1).tolist():
        near = sorted(range(max(0, at - _REACH), min(len(tokens), at + _REACH + 1)), key=lambda each: abs(each - at))
        found[at] = next((both for each in near if (both := fits[at] & fits[each]).sum() == 1), 0)
    return found


def _taken(tokens: Sequence[Token], ties: np.ndarray, roles: np.ndarray) -> np.ndarray:
    """How surely another amount is already the new value of each input."""
    are_new = roles[:, [ROLES.index(each) for each in ("to", "up", "down")]].sum(axis=1)
    are_new *= [token.amount is not None for token in tokens]
    claims = ties * are_new[:, None]
    return np.asarray(np.minimum(claims.sum(axis=0) - claims, 1) * are_new[:, None])
