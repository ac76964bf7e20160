"""Puts the Rasa project together. Its domain and rules follow from the kinds of question."""

import sys
from collections.abc import Mapping
from itertools import groupby
from pathlib import Path
from typing import Any

import yaml

from ciu.errors import SaywhyError
from dialogue.catalogue import labels
from dialogue.rasa import names

ASSISTANT = Path(__file__).parents[1] / "assistant"
MARKER, VERSION = "saywhy-assistant.yml", 2
HEADER = "# Written by saywhy from its kinds of question.\n"
FAILED = "Sorry, something went wrong on my side and I couldn't answer that. Please try again."
NO_CASE = "I don't have a decision to discuss with you. Please start again from the page or message that sent you here."
NO_CASE_YET = "I don't know yet which decision you mean, so I can't tell you about it."
FAILED_RESPONSES, NO_CASE_RESPONSE = ("utter_saywhy_failed", "utter_failed"), "utter_saywhy_no_case"


def project_files() -> dict[str, bytes]:
    """Every file of the project, by its path within it."""
    return read_project(ASSISTANT) | derived_files()


def marker_of(folder: Path) -> dict[str, Any]:
    """The settings of a project that `export` wrote, or added saywhy to."""
    try:
        marker: dict[str, Any] = yaml.safe_load((folder / MARKER).read_bytes())
        version = marker["version"]
    except (OSError, yaml.YAMLError, LookupError, TypeError):
        raise SaywhyError(
            f"{folder} has no readable {MARKER}. `saywhy rasa export` writes a project, and with --into adds to yours."
        ) from None
    if version not in range(1, VERSION + 1):
        raise SaywhyError(f"The project in {folder} has version {version}, and this saywhy knows up to {VERSION}.")
    return marker


def read_project(folder: Path) -> dict[str, bytes]:
    """The files that make a project what it is: not its trained models, caches or environments."""
    files = {}
    for entry in folder.iterdir():
        if entry.name.startswith((".", "__")) or entry.name in ("models", "results") or (entry / "pyvenv.cfg").exists():
            continue
        for path in [entry, *entry.rglob("*")]:
            if path.is_file() and path.suffix in {".yml", ".yaml", ".json", ".py", ".txt", ".md"}:
                files[path.relative_to(folder).as_posix()] = path.read_bytes()
    return files


def derived_files() -> dict[str, bytes]:
    domain = domain_for("")
    domain["responses"] = {"utter_failed": [{"text": FAILED}], "utter_default": [{"text": FAILED}]}
    domain["session_config"] = {"session_expiration_time": 0, "carry_over_slots_to_new_session": True}
    return {"domain.yml": as_yaml(domain), "data/rules.yml": as_yaml({"rules": rules_for("")})}


def domain_for(prefix: str) -> dict[str, Any]:
    """Only the doubt influences the conversation, or stories that were written without saywhy would stop matching."""
    slots = {names.CASE: "any", names.DECISION: "any", names.AUDIENCE: "text", names.FOCUS: "list"}
    return {
        "intents": [prefix + label for label in labels()],
        "entities": [*({name: {"influence_conversation": False}} for name in names.ENTITIES), names.DOUBT],
        "slots": {
            name: {"type": kind, "influence_conversation": False, "mappings": [{"type": "custom"}]}
            for name, kind in slots.items()
        },
        "actions": names.action_names(),
        "responses": {
            FAILED_RESPONSES[0]: [{"text": FAILED}],
            NO_CASE_RESPONSE: [{"text": NO_CASE_YET if prefix else NO_CASE}],
        },
    }


def rules_for(prefix: str) -> list[dict[str, Any]]:
    rules = []
    for action, kinds in groupby(sorted(labels(), key=names.action_for), names.action_for):
        triggers = [{"intent": prefix + label} for label in kinds]
        trigger = {"or": triggers} if len(triggers) > 1 else triggers[0]
        rules.append(
            {
                "rule": f"saywhy answers {action.removeprefix(names.ACTION_PREFIX)}",
                "steps": [trigger, {"action": action}],
            }
        )
    doubt = {"intent": names.FALLBACK, "entities": [names.DOUBT]}
    return [*rules, {"rule": "saywhy asks back", "steps": [doubt, {"action": names.CLARIFY}]}]


def as_yaml(content: Mapping[str, Any]) -> bytes:
    return (HEADER + yaml.safe_dump({"version": "3.1", **content}, sort_keys=False, width=120)).encode()


def write_files(files: Mapping[str, bytes], folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def export(folder: Path) -> None:
    """Write the project to a new or empty folder, for a Rasa team to extend."""
    try:
        if folder.exists() and (folder.is_file() or any(not path.name.startswith(".") for path in folder.iterdir())):
            raise SaywhyError(
                f"{folder} is already in use. Choose a new or empty folder, or add saywhy to it with --into."
            )
        files = project_files()
        files[MARKER] += b"# `rasa train` has saywhy read the examples. SAYWHY_PYTHON overrides this.\n"
        files[MARKER] += yaml.safe_dump({"python": sys.executable}).encode()
        write_files(files, folder)
    except OSError as error:
        raise SaywhyError(f"The project can't be written to {folder}: {error.strerror}.") from None
