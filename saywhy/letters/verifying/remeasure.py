"""The facts of a letter that another release worded, as the model gives them now."""

import math
from typing import Any

from ciu.facts.case import CaseStudy
from saywhy.letters.fingerprints import WORDING
from saywhy.letters.record import Entry

_FIGURES = ("cmin", "cmax", "ci", "cu", "neutral_cu", "influence")


def measured_again(entry: Entry, study: CaseStudy) -> Entry:
    """The parts of the entry that are claims about the model, for the inputs and the changes that it names."""
    classes, facts = study.model.classes, entry["facts"]
    about = list(classes).index(entry["about"]) if classes else 0
    effects = study.effects(list(dict.fromkeys([*facts["effects"], *(each["input"] for each in entry["reasons"])])))

    def figures(name: str) -> dict[str, Any]:
        members = [study.space.inputs[index] for index in study.space.members(name)]
        if WORDING not in entry.get("fingerprints", {}) and any(each.formula or each.special for each in members):
            # The first release took codes for amounts, and never varied a derived input.
            return {}
        effect = effects[name][about]
        found = {key: None if math.isnan(getattr(effect, key)) else getattr(effect, key) for key in _FIGURES}
        return found | ({"side": "for" if effect.influence > 0 else "against"} if effect.influence else {})

    def with_changes(changes: dict[str, Any]) -> CaseStudy:
        places = {study.space.position[name]: value for name, value in changes.items()}
        return CaseStudy(study.model, study.row_with({at: study.space.code(at, value) for at, value in places.items()}))

    return {
        "decision": _updated(entry["decision"], study.decision),
        "reasons": [_updated(each, figures(each["input"])) for each in entry["reasons"]],
        "suggestions": [
            each | {"decision": _updated(each["decision"], with_changes(each["changes"]).decision)}
            for each in entry["suggestions"]
        ],
        "facts": facts
        | {
            "outputs": list(study.prediction.outputs),
            "effects": {name: _updated(each, figures(name)) for name, each in facts["effects"].items()},
        },
    }


def _updated(then: Entry, now: Any) -> Entry:
    return {key: now.get(key, value) for key, value in then.items()}
