"""What a model takes and gives, for an assistant that is about to ask."""

from typing import Any

from ciu.inputs.cases import as_mapping
from ciu.inputs.description import Input
from ciu.inputs.values import storable
from nlg.lexicon.vocabulary import Vocabulary
from saywhy.mcp.access import Access


def describe_model(access: Access) -> dict[str, Any]:
    model, vocabulary = access.project.model, access.project.audiences[access.audience].vocabulary
    space, own = model.space, access.own_case
    return _without_gaps(
        subject=vocabulary.subject,
        model=model.provenance.kind,
        outcomes=_outcomes(access, vocabulary),
        output=None if model.classes else _output(access, vocabulary),
        inputs=[describe_input(access, each) for each in space.inputs if not each.is_hidden],
        concepts={name: list(space.concepts[name]) for name in vocabulary.concepts},
        audiences=access.audiences,
        rows=len(model.row_ids) if access.takes_rows else None,
        case=None if own is None else storable(space.values(space.encode_case(as_mapping(own)))),
    )


def describe_input(access: Access, described: Input) -> dict[str, Any]:
    vocabulary, name = access.project.audiences[access.audience].vocabulary, described.name
    term, space = vocabulary.terms[name], vocabulary.space
    ends = [] if described.is_category else [described.low, described.high]
    return _without_gaps(
        name=name,
        label=term.label,
        description=term.description,
        kind=described.kind.value,
        unit=term.unit,
        scale=None if term.scale == 1 else term.scale,
        range=[_as_json(space.value(space.position[name], end)) for end in ends],
        categories=[
            {"value": _as_json(value), "label": vocabulary.value_text(name, value)} for value in access.categories(name)
        ],
        special=[{"value": code, "label": vocabulary.value_text(name, code)} for code in described.special],
        may_be_missing=described.has_missing,
        derived_from=list(described.formula.sources) if described.formula else None,
        advice_may_change=term.change,
        protected=term.protected,
    )


def _outcomes(access: Access, vocabulary: Vocabulary) -> list[dict[str, Any]]:
    rule = access.project.model.runner.rule
    return [
        _without_gaps(
            value=_as_json(each.value),
            label=each.label,
            preferred=each.preferred,
            threshold=rule.threshold if position == rule.threshold_class else None,
            starts_at=rule.cuts[position - 1] if rule.cuts and position else None,
        )
        for position, each in enumerate(vocabulary.outcomes)
    ]


def _output(access: Access, vocabulary: Vocabulary) -> dict[str, Any]:
    output = vocabulary.output
    return _without_gaps(
        label=output.label,
        unit=output.unit,
        scale=None if output.scale == 1 else output.scale,
        better=output.better,
        range=list(access.project.model.runner.output_range),
    )


def _as_json(value: Any) -> Any:
    return storable({"": value})[""]


def _without_gaps(**facts: Any) -> dict[str, Any]:
    return {name: fact for name, fact in facts.items() if fact is not None and fact not in ([], {})}
