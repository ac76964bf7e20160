"""How another process, perhaps on another machine, gets the same project."""

import tempfile
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

import yaml

from ciu.errors import SaywhyError
from nlg.lexicon.language import listed
from saywhy.letters.fingerprints import fingerprints_of, model_file
from saywhy.loading.project import Project
from saywhy.profile.schema import FILE_NAME


@dataclass(frozen=True)
class Source:
    profile: str
    trust_code: bool
    audience: str
    fingerprints: tuple[tuple[str, str], ...]
    language: str | None = None
    files: dict[str, bytes] = field(default_factory=dict, compare=False, repr=False)
    """A copy of the profile and what it names, for a machine that lacks them."""

    @classmethod
    def of(
        cls, project: Project, profile: str, audience: str, *, trust_code: bool, language: str | None = None
    ) -> Self:
        place = str(Path(profile).resolve()) if model_file(project) else profile
        prints = fingerprints_of(project, project.audiences_in(language)[audience])
        return cls(place, trust_code, audience, tuple(prints.items()), language)

    def packed(self, project: Project) -> Self:
        return replace(self, files=_files(project))

    def open(self) -> Project:
        project = Project.load(self._place(), trust_code=self.trust_code)
        found = fingerprints_of(project, project.audiences_in(self.language)[self.audience])
        if other := [key for key, value in self.fingerprints if found[key] != value]:
            raise SaywhyError(
                f"A worker's copy of the {listed(other)} differs from the one that this run began with. "
                f"Every machine needs the same saywhy, and {self.profile} must not change during a run."
            )
        return project

    def _place(self) -> str:
        if not self.files or Path(self.profile).exists():
            return self.profile
        _copies.append(copy := tempfile.TemporaryDirectory(prefix="saywhy-"))
        for name, content in self.files.items():
            path = Path(copy.name, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        return copy.name


# Templates are read when first needed, so a copy stays until the process ends.
_copies: list[tempfile.TemporaryDirectory[str]] = []


def _files(project: Project) -> dict[str, bytes]:
    """Paths are rewritten, because a profile may point outside its own folder."""
    profile, folder, model = project.profile, project.folder, model_file(project)
    if model is None or profile.model is None or profile.data is None:
        return {}
    keys: dict[str, Any] = profile.model_dump(exclude_defaults=True, exclude={"examples"})
    keys |= {"model": f"model/{Path(profile.model).name}", "data": f"data/{Path(profile.data).name}"}
    files = {f"model/{model.name}": model.read_bytes(), keys["data"]: (folder / profile.data).read_bytes()}
    if profile.letter.logo:
        keys["letter"]["logo"], files["logo"] = "logo", (folder / profile.letter.logo).read_bytes()
    for number, section in enumerate((keys, *keys.get("audiences", {}).values())):
        if "templates" in section:
            root, section["templates"] = folder / section["templates"], f"templates{number}"
            for path in filter(Path.is_file, root.rglob("*")):
                files[f"templates{number}/{path.relative_to(root).as_posix()}"] = path.read_bytes()
            files[f"templates{number}/en/.keep"] = b""
    return files | {FILE_NAME: yaml.safe_dump(keys, sort_keys=False).encode()}
