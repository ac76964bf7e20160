"""saywhy as a guest in a team's assistant. Its files lie beside the team's, and are joined to them only for a run."""

from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from typing import Any

from ciu.errors import SaywhyError
from ciu.extras import require
from dialogue.rasa.names import PREFIX
from dialogue.rasa.project import ASSISTANT, MARKER, VERSION, as_yaml, domain_for, rules_for, write_files

FOLDER = "saywhy_rasa"
TURNS_KEPT = 30
_COMPONENTS = ("__init__.py", "reader.py", "saywhy_link.py", "stores.py")
_MARKER = f"""\
# saywhy's part of this assistant is in {FOLDER}/. To train and serve the two together:
#     saywhy rasa run PROFILE --project .
version: {VERSION}
into: true
"""


def export_into(project: Path) -> list[str]:
    """Gives the names of what it added. No file of the team's is changed."""
    if not (project / "config.yml").is_file() or not _domain_files(project):
        raise SaywhyError(
            f"{project} is not a Rasa project, which has a config.yml, and a domain.yml or a domain folder."
        )
    if taken := [name for name in (FOLDER, MARKER) if (project / name).exists()]:
        raise SaywhyError(f"{project / taken[0]} is already there. To export again, move it away first.")
    _own_domain(project), read_yaml(project / "config.yml")  # a fault in them is named now
    files = {f"{FOLDER}/{name}": (ASSISTANT / "components" / name).read_bytes() for name in _COMPONENTS}
    files[f"{FOLDER}/domain.yml"] = as_yaml(domain_for(PREFIX))
    files[f"{FOLDER}/rules.yml"] = as_yaml({"rules": rules_for(PREFIX)})
    try:
        write_files(files | {MARKER: _MARKER.encode()}, project)
    except OSError as error:
        raise SaywhyError(f"{project} can't be written to: {error.strerror}.") from None
    return [f"{FOLDER}/", MARKER]


def joined_for_training(project: Path, folder: Path, rasas_config: Path) -> list[str]:
    """Writes the joint config and domain into `folder`, and gives the arguments of `rasa train`."""
    config, usual = read_yaml(project / "config.yml"), read_yaml(rasas_config)
    if "pipeline" not in config and "train_schema" in config:
        raise SaywhyError(f"{project / 'config.yml'} uses the graph recipe. saywhy can join only `default.v1`.")
    pipeline, policies = (list(config.get(key) or usual[key]) for key in ("pipeline", "policies"))
    for steps, name in ((pipeline, f"{FOLDER}.reader.SaywhyReader"), (policies, "RulePolicy")):
        if not any(str(each.get("name")).endswith(name) for each in steps):
            steps.append({"name": name})
    own, ours = _own_domain(project), read_yaml(project / FOLDER / "domain.yml")
    for key in ("slots", "responses"):  # the team's own version of one takes its place
        ours[key] = {name: each for name, each in (ours.get(key) or {}).items() if name not in own.get(key, ())}
    files = {
        f"domain/{number}.yml": _with_forms_guarded(path, ours["intents"])
        for number, path in enumerate(_domain_files(project))
    }
    files |= {
        "domain/saywhy.yml": dumped(ours),
        "config.yml": dumped(config | {"pipeline": pipeline, "policies": policies}),
    }
    write_files(files, folder)
    return [
        "--config",
        str(folder / "config.yml"),
        "--domain",
        str(folder / "domain"),
        "--data",
        "data",
        f"{FOLDER}/rules.yml",
    ]


def _with_forms_guarded(path: Path, intents: list[str]) -> bytes:
    """A slot that takes any text mustn't be filled with a question about the decision."""
    domain = read_yaml(path)
    forms = [each for each in (domain.get("forms") or {}).values() if isinstance(each, dict)]
    for form in forms:
        own = form.get("ignored_intents") or []
        form["ignored_intents"] = [*([own] if isinstance(own, str) else own), *intents]
    return dumped(domain) if forms else path.read_bytes()


def own_endpoints(project: Path) -> dict[str, Any]:
    path = project / "endpoints.yml"
    return {name: each for name, each in read_yaml(path).items() if each} if path.is_file() else {}


def joined_endpoints(own: Mapping[str, Any]) -> dict[str, Any]:
    """Every action goes to saywhy, which passes on the team's. A store that the team names is kept."""
    ours = read_yaml(ASSISTANT / "endpoints.yml")
    for store in (ours["tracker_store"], ours["lock_store"]):
        store["type"] = store["type"].replace("components.", f"{FOLDER}.")
    ours["tracker_store"]["turns"] = TURNS_KEPT
    return ours | dict(own) | {"action_endpoint": ours["action_endpoint"]}


def read_yaml(path: Path) -> dict[str, Any]:
    """As Rasa reads it, in YAML 1.2."""
    ruamel = require("ruamel.yaml", "rasa", "Reading a Rasa project")
    try:
        content = ruamel.YAML(typ="safe", pure=True).load(path.read_bytes()) or {}
    except (OSError, ruamel.YAMLError) as error:
        raise SaywhyError(f"{path} can't be read: {' '.join(str(error).split())}") from None
    if not isinstance(content, dict):
        raise SaywhyError(f"{path} should hold keys and their values.")
    return content


def dumped(content: Mapping[str, Any]) -> bytes:
    writer, file = require("ruamel.yaml", "rasa", "Reading a Rasa project").YAML(typ="safe", pure=True), BytesIO()
    # In flow style, ${NAME} would be quoted, and Rasa would no longer fill it in.
    writer.default_flow_style, writer.sort_base_mapping_type_on_output, writer.width = False, False, 10_000
    writer.dump(content, file)
    return file.getvalue()


def _domain_files(project: Path) -> list[Path]:
    single = project / "domain.yml"
    return [single] if single.is_file() else sorted((project / "domain").rglob("*.y*ml"))


def _own_domain(project: Path) -> dict[str, list[Any]]:
    """The names under each key."""
    names: dict[str, list[Any]] = {}
    for part in map(read_yaml, _domain_files(project)):
        for key in ("slots", "responses"):
            names.setdefault(key, []).extend(part.get(key) or ())
    return names
