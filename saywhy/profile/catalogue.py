"""The sender's reason codes: the profile's `reasons`, and the `reason_code` of single inputs."""

from collections.abc import Collection

from ciu.errors import SaywhyError, nearest
from ciu.inputs.space import Space
from nlg.lexicon.vocabulary import CatalogueEntry
from saywhy.profile.schema import Profile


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


def catalogue_of(profile: Profile, space: Space) -> dict[str, CatalogueEntry]:
    catalogue, code_of = {}, dict[str, str]()
    for code, names in _members(profile).items():
        inputs = tuple(dict.fromkeys(space.names[index] for name in names for index in space.members(name)))
        for name in inputs:
            if code_of.setdefault(name, code) != code:
                raise SaywhyError(
                    f"reasons.{code}: {name!r} already has the code {code_of[name]}, and may have only one."
                )
        measured = next((each for each in (_set_name(code, [code]), code) if each in space.sets), inputs[0])
        section = profile.reasons.get(code)
        statement = section and section.statement and " ".join(section.statement.split()).rstrip(".")
        catalogue[code] = CatalogueEntry(measured, inputs, statement or None)
    return catalogue


def _members(profile: Profile) -> dict[str, list[str]]:
    members = {code: list(dict.fromkeys(entry.inputs)) for code, entry in profile.reasons.items()}
    for name, section in profile.features.items():
        if section.reason_code and name not in members.setdefault(section.reason_code, []):
            members[section.reason_code].append(name)
    return members


def _set_name(code: str, taken: Collection[str]) -> str:
    return f"reason {code}" if code in taken else code
