"""The sender's reason codes: the profile's `reasons`, and the `reason_code` of single inputs."""

from collections.abc import Collection, Mapping

from ciu.errors import SaywhyError, nearest
from ciu.inputs.space import Space
from nlg.lexicon.vocabulary import CatalogueEntry, Term
from saywhy.profile.schema import Profile, ReasonSection

MISSING = "missing"


def measured_sets(profile: Profile, columns: Collection[str]) -> dict[str, list[str]]:
    """The members of each code that has several, by the name that they are measured under."""
    known = [*columns, *profile.features, *profile.concepts]
    for code, name in ((code, name) for code, entry in profile.reasons.items() for name in entry.inputs):
        if name not in known:
            raise SaywhyError(f"reasons.{code}.inputs: {name!r} is no input or concept. {nearest(name, known)}")
    return {
        _set_name(code, known): names
        for code, names in _members(profile).items()
        if len(names) > 1 or names[0] in profile.concepts
    }


def catalogue_of(profile: Profile, space: Space, terms: Mapping[str, Term]) -> dict[str, CatalogueEntry]:
    catalogue, code_of = {}, dict[str, str]()
    for code, names in _members(profile).items():
        inputs = tuple(dict.fromkeys(space.names[index] for name in names for index in space.members(name)))
        for name in inputs:
            if code_of.setdefault(name, code) != code:
                raise SaywhyError(
                    f"reasons.{code}: {name!r} already has the code {code_of[name]}, and may have only one."
                )
        measured = next((each for each in (_set_name(code, [code]), code) if each in space.sets), inputs[0])
        catalogue[code] = CatalogueEntry(measured, inputs, _statement(profile.reasons.get(code)))
    for code, section in profile.reasons.items():
        if section.when:
            values = _values_called(code, section, space, terms)
            inputs = tuple(dict.fromkeys(name for name, _ in values))
            catalogue[code] = CatalogueEntry(inputs[0], inputs, _statement(section), values)
    return catalogue


def _statement(section: ReasonSection | None) -> str | None:
    return " ".join(((section and section.statement) or "").split()).rstrip(".") or None


def _values_called(
    code: str, section: ReasonSection, space: Space, terms: Mapping[str, Term]
) -> tuple[tuple[str, float | None], ...]:
    found: dict[str, list[tuple[str, float | None]]] = {}
    for name in [each for part in section.inputs for each in space.told_as(part)] or space.shown:
        found.setdefault(MISSING, []).append((name, None))
        for value in (each for each in space[name].special if each in terms[name].values):
            found.setdefault(terms[name].values[value], []).append((name, value))
    for words in set(section.when).difference(found):
        raise SaywhyError(f"reasons.{code}.when: no special code is called {words!r}. {nearest(words, found)}")
    return tuple(each for words in section.when for each in found[words])


def _members(profile: Profile) -> dict[str, list[str]]:
    members = {code: list(dict.fromkeys(entry.inputs)) for code, entry in profile.reasons.items() if not entry.when}
    for name, section in profile.features.items():
        if section.reason_code and name not in members.setdefault(section.reason_code, []):
            members[section.reason_code].append(name)
    return members


def _set_name(code: str, taken: Collection[str]) -> str:
    return f"reason {code}" if code in taken else code
