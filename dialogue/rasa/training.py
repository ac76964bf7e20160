"""Trains an assistant once for each state of its files. The result serves every model."""

import hashlib
import logging
import os
import shutil
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from filelock import FileLock

from dialogue.rasa import hosting
from dialogue.rasa.environment import RASA, home, install, start_rasa, usual_config
from dialogue.rasa.errors import RasaError, last_words
from dialogue.rasa.project import MARKER, marker_of, project_files, read_project, write_files
from dialogue.reading.intents import classifier

logger = logging.getLogger(__name__)

KEPT_ASSISTANTS = 8
NOT_TRAINED_ON = ("actions", "credentials.yml", "endpoints.yml", "README.md", MARKER)


@dataclass(frozen=True)
class Assistant:
    project: Path
    model: Path
    is_hosting: bool = False
    """Whether it is a team's own, which saywhy was added to."""
    action_endpoint: dict[str, Any] | None = None
    """Of the team's own action server."""


def trained(project: Path | None = None) -> Assistant:
    """The built-in assistant, or the one in an exported project, trained first if its files have changed."""
    marker = marker_of(project) if project else {}
    files = read_project(project) if project else project_files()
    install()
    folder = home() / "assistants" / fingerprint(files)
    assistant = Assistant(project.absolute() if project else folder / "project", folder / "model.tar.gz")
    if marker.get("into"):
        endpoint = hosting.own_endpoints(assistant.project).get("action_endpoint")
        assistant = replace(
            assistant,
            is_hosting=True,
            action_endpoint=_filled_in(endpoint),
        )
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "training.lock"):
        folder.touch()
        if not project:
            _refresh(files, assistant.project)
        # Rasa's validation reads every example once more, so it is kept for the projects that people edit.
        options = [] if project else ["--skip-validation"]
        if assistant.is_hosting:
            options = hosting.joined_for_training(assistant.project, folder / "joined", usual_config())
        if not assistant.model.exists():
            _train(assistant, options)
            _forget_unused(folder.parent)
    return assistant


def _filled_in(setting: Any) -> Any:
    """With the environment's variables, as Rasa would read it."""
    if isinstance(setting, dict):
        return {name: _filled_in(each) for name, each in setting.items()}
    return os.path.expandvars(setting) if isinstance(setting, str) else setting


def fingerprint(files: Mapping[str, bytes]) -> str:
    trained_on = sorted((name, content) for name, content in files.items() if not name.startswith(NOT_TRAINED_ON))
    return hashlib.sha256(repr((RASA, trained_on, classifier.fingerprint())).encode()).hexdigest()[:16]


def _refresh(files: Mapping[str, bytes], folder: Path) -> None:
    """Files that are up to date are left alone, since another Rasa may be reading them."""
    present = read_project(folder) if folder.exists() else {}
    write_files({name: content for name, content in files.items() if present.get(name) != content}, folder)


def _train(assistant: Assistant, options: list[str]) -> None:
    logger.info("Training the Rasa assistant (a minute or more, and again when its files change) ...")
    folder = assistant.model.parent
    log, unfinished = folder / "training.log", folder / "unfinished.tar.gz"
    arguments = ["train", "--out", str(folder), "--fixed-model-name", unfinished.name, *options]
    with log.open("wb") as output, start_rasa(*arguments, project=assistant.project, output=output) as process:
        process.wait()
    if process.returncode or not unfinished.exists():
        raise RasaError(
            f"Rasa could not train the assistant. Its log is {log}, and ends:"
            f"{last_words(log.read_text(errors='replace'))}"
        )
    unfinished.rename(assistant.model)


def _forget_unused(assistants: Path) -> None:
    for folder in sorted(assistants.iterdir(), key=lambda each: each.stat().st_mtime)[:-KEPT_ASSISTANTS]:
        shutil.rmtree(folder, ignore_errors=True)
