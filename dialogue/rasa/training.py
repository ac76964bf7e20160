"""Trains an assistant once for each state of its files. The result serves every model."""

import hashlib
import logging
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from dialogue.rasa.environment import RASA, home, install, start_rasa
from dialogue.rasa.errors import RasaError, last_words
from dialogue.rasa.project import MARKER, exported_files, project_files, read_project, write_files
from dialogue.reading.intents import classifier

logger = logging.getLogger(__name__)

KEPT_ASSISTANTS = 8
NOT_TRAINED_ON = ("actions", "credentials.yml", "endpoints.yml", "README.md", MARKER)


@dataclass(frozen=True)
class Assistant:
    project: Path
    model: Path


def trained(project: Path | None = None) -> Assistant:
    """The built-in assistant, or the one in an exported project, trained first if its files have changed."""
    files = exported_files(project) if project else project_files()
    install()
    folder = home() / "assistants" / fingerprint(files)
    assistant = Assistant(project.absolute() if project else folder / "project", folder / "model.tar.gz")
    with FileLock(home() / "training.lock"):
        folder.mkdir(parents=True, exist_ok=True)
        folder.touch()
        if not project:
            _refresh(files, assistant.project)
        if not assistant.model.exists():
            _train(assistant, validate=project is not None)
            _forget_unused(folder.parent)
    return assistant


def fingerprint(files: Mapping[str, bytes]) -> str:
    trained_on = sorted((name, content) for name, content in files.items() if not name.startswith(NOT_TRAINED_ON))
    return hashlib.sha256(repr((RASA, trained_on, classifier.fingerprint())).encode()).hexdigest()[:16]


def _refresh(files: Mapping[str, bytes], folder: Path) -> None:
    """Files that are up to date are left alone, since another Rasa may be reading them."""
    present = read_project(folder) if folder.exists() else {}
    write_files({name: content for name, content in files.items() if present.get(name) != content}, folder)


def _train(assistant: Assistant, *, validate: bool) -> None:
    """Rasa's validation reads every example once more, so it is kept for the projects that people edit."""
    logger.info("Training the Rasa assistant (about a minute, once) ...")
    folder = assistant.model.parent
    log, unfinished = folder / "training.log", folder / "unfinished.tar.gz"
    arguments = ["train", "--out", str(folder), "--fixed-model-name", unfinished.name]
    arguments += [] if validate else ["--skip-validation"]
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
