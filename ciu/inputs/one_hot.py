"""Finds the columns that were one category before they were one-hot encoded."""

import re

import pandas as pd

OTHER = "none of these"

_WORD_START = re.compile(r"[_=:. -]+|(?<=[a-z])(?=[A-Z])")
_YES_OR_NO_PREFIXES = ("is", "has", "no", "not", "was", "can", "flag")


def is_flag(column: pd.Series) -> bool:
    return pd.api.types.is_numeric_dtype(column) and set(column.dropna().unique()) <= {0, 1}


def one_hot_groups(table: pd.DataFrame) -> dict[str, dict[str, str | None]]:
    """Yes-or-no columns that share a prefix and are never 1 together: {prefix: {category: column}}."""
    candidates: dict[str, dict[str, str]] = {}
    for name in table.columns:
        if is_flag(table[name].head(50)) and is_flag(table[name]) and table[name].notna().all():
            for gap in _WORD_START.finditer(name):
                prefix, category = name[: gap.start()], name[gap.end() :]
                if prefix and category and prefix.lower() not in _YES_OR_NO_PREFIXES:
                    candidates.setdefault(prefix, {})[category] = name
    families: dict[str, dict[str, str | None]] = {}
    taken: set[str] = set()
    for prefix, members in sorted(candidates.items(), key=lambda each: (-len(each[1]), -len(each[0]))):
        if len(members) < 2 or not taken.isdisjoint(members.values()):
            continue
        flags = table[list(members.values())].astype(int)
        if _is_one_category(flags, prefix):
            taken |= set(members.values())
            rest = {OTHER: None} if flags.sum(axis=1).min() == 0 else {}
            families[f"{prefix} category" if prefix in table else prefix] = {**members, **rest}
    return families


def _is_one_category(flags: pd.DataFrame, prefix: str) -> bool:
    chosen = flags.sum(axis=1)
    # Rare flags seldom meet anyway, so their never meeting must be more than chance.
    shares = flags.mean()
    expected_meetings = len(flags) * (shares.sum() ** 2 - (shares**2).sum()) / 2
    if chosen.max() != 1 or chosen.min() == 1:
        return chosen.max() == 1 and expected_meetings >= 1
    is_encoder_style = not any(name[len(prefix)].isalnum() for name in flags.columns)
    return expected_meetings >= 3 and (is_encoder_style or len(shares) > 2)
