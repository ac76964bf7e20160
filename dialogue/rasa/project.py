"""Puts the Rasa project together. Its domain and rules follow from the kinds of question."""

import sys
from collections.abc import Mapping
from itertools import groupby
from pathlib import Path
from typing import Any

import yaml

from ciu.errors import SaywhyError
from dialogue.catalogue import labels

ASSISTANT = Path(__file__).parents[1] / "assistant"
MARKER, VERSION = "saywhy-assistant.yml", 1
HEADER = "# Written by saywhy from its kinds of question.\n"
FAILED = "Sorry, something went wrong on my side and I couldn't answer that. Please try again."


def action_for(label: str) -> str:
    """One action answers a kind of question: `top_factors` and `top_factors__least` alike."""
    return f"action_saywhy_{label.partition('__')[0]}"


def project_files() -> dict[str, bytes]:
    """Every file of the project, by its path within it."""
    return read_project(ASSISTANT) | derived_files()


def exported_files(folder: Path) -> dict[str, bytes]:
    """The files of a project that `export` wrote and its owners may have changed since."""
    try:
        version = yaml.safe_load((folder / MARKER).read_bytes())["version"]
    except (OSError, yaml.YAMLError, LookupError, TypeError):
        raise SaywhyError(f"{folder} has no readable {MARKER}. `saywhy rasa export` writes a project.") from None
    if version != VERSION:
        raise SaywhyError(f"The project in {folder} has version {version}, and this saywhy knows only {VERSION}.")
    return read_project(folder)


def read_project(folder: Path) -> dict[str, bytes]:
    """The files that make a project what it is: not its trained models, caches or environments."""
    files = {}
    for entry in folder.iterdir():
        if entry.name.startswith((".", "__")) or entry.name == "models" or (entry / "pyvenv.cfg").exists():
            continue
        for path in [entry, *entry.rglob("*")]:
            if path.is_file() and path.suffix in {".yml", ".yaml", ".json", ".py", ".txt", ".md"}:
                files[path.relative_to(folder).as_posix()] = path.read_bytes()
    return files


def derived_files() -> dict[str, bytes]:
    by_action = {action: list(names) for action, names in groupby(sorted(labels(), key=action_for), action_for)}
    domain = {
        "intents": list(labels()),
        "actions": list(by_action),
        "responses": {"utter_failed": [{"text": FAILED}], "utter_default": [{"text": FAILED}]},
        "session_config": {"session_expiration_time": 0, "carry_over_slots_to_new_session": True},
    }
    rules = [_rule(action, names) for action, names in by_action.items()]
    return {"domain.yml": _as_yaml(domain), "data/rules.yml": _as_yaml({"rules": rules})}


def _rule(action: str, names: list[str]) -> dict[str, Any]:
    triggers = [{"intent": name} for name in names]
    trigger = {"or": triggers} if len(triggers) > 1 else triggers[0]
    return {"rule": f"answer {names[0].partition('__')[0]}", "steps": [trigger, {"action": action}]}


def _as_yaml(content: Mapping[str, Any]) -> bytes:
    return (HEADER + yaml.safe_dump({"version": "3.1", **content}, sort_keys=False, width=120)).encode()


def write_files(files: Mapping[str, bytes], folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def export(folder: Path) -> None:
    """Write the project to a new or empty folder, for a Rasa team to extend."""
    try:
        if folder.exists() and (folder.is_file() or any(not path.name.startswith(".") for path in folder.iterdir())):
            raise SaywhyError(f"{folder} is already in use. Choose a new or empty folder, so that nothing is lost.")
        files = project_files()
        files[MARKER] += b"# `rasa train` has saywhy read the examples. SAYWHY_PYTHON overrides this.\n"
        files[MARKER] += yaml.safe_dump({"python": sys.executable}).encode()
        write_files(files, folder)
    except OSError as error:
        raise SaywhyError(f"The project can't be written to {folder}: {error.strerror}.") from None
