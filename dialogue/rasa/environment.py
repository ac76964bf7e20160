"""Rasa's own Python environment. It needs Python 3.10 and an old scikit-learn, so it can't share saywhy's."""

import hashlib
import logging
import os
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import IO

from filelock import FileLock
from platformdirs import user_cache_path

from ciu.extras import require
from dialogue.rasa.errors import NoPythonForRasaError, RasaError, last_words

logger = logging.getLogger(__name__)

RASA = "rasa==3.6.21"
CONSTRAINTS = Path(__file__).with_name("constraints.txt")
LAUNCHER = Path(__file__).with_name("launcher.py")
ANSWER_SECONDS = 300
RASA_SETTINGS = {
    "RASA_TELEMETRY_ENABLED": "false",
    "SAYWHY_PYTHON": sys.executable,
    "RASA_MAX_CACHE_SIZE": "0",  # fingerprinting every example for Rasa's cache takes longer than training
    "SANIC_REQUEST_MAX_SIZE": "200000",
    "SANIC_RESPONSE_TIMEOUT": str(ANSWER_SECONDS),
    "SANIC_FALLBACK_ERROR_FORMAT": "json",
    "SANIC_MOTD": "false",
    "TF_CPP_MIN_LOG_LEVEL": "3",
}


def home() -> Path:
    """The folder for the environment and the trained assistants."""
    chosen = os.environ.get("SAYWHY_RASA_HOME")
    folder = Path(chosen).expanduser().absolute() if chosen else user_cache_path("saywhy") / "rasa"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise RasaError(
            f"Rasa's folder {folder} can't be made: {error.strerror}. Choose another with SAYWHY_RASA_HOME."
        ) from None
    return folder


def install(python: str | None = None) -> Path:
    """The Python that has Rasa, installed first if need be. `python` is a Python 3.10 to build on."""
    folder = home() / "environment"
    interpreter = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp, wanted = folder / "installed", hashlib.sha256(RASA.encode() + CONSTRAINTS.read_bytes()).hexdigest()
    with FileLock(home() / "environment.lock"):
        if interpreter.exists() and stamp.exists() and stamp.read_text() == wanted:
            return interpreter
        _make_environment(folder, python)
        logger.info("Installing Rasa in %s (about 2.5 GB, once) ...", folder)
        done = _uv("pip", "install", "--python", interpreter, "--constraint", CONSTRAINTS, RASA)
        if done.returncode:
            raise RasaError(f"Rasa could not be installed:{last_words(done.stderr)}")
        stamp.write_text(wanted)
    return interpreter


def usual_config() -> Path:
    """The pipeline and policies that Rasa takes where a project names none."""
    return next(install().parents[1].glob("**/site-packages")) / "rasa/engine/recipes/config_files/default_config.yml"


def _make_environment(folder: Path, python: str | None) -> None:
    found = _uv("venv", "--clear", "--python", python or _pyenv_python() or "3.10", folder)
    if found.returncode:
        raise NoPythonForRasaError(
            "Rasa needs Python 3.10, and none was found. Install one, or name it with "
            f"`saywhy rasa setup --python PATH`.{last_words(found.stderr, 3)}"
        )
    if "version_info = 3.10" not in (folder / "pyvenv.cfg").read_text():
        raise RasaError(f"Rasa needs Python 3.10, and {python} is another version.")


def _pyenv_python() -> str | None:
    """pyenv's shim for a version that isn't selected fails, and that ends uv's search."""
    if not (pyenv := shutil.which("pyenv")):
        return None
    return subprocess.run([pyenv, "prefix", "3.10"], capture_output=True, text=True).stdout.strip() or None


def _uv(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    uv = require("uv", "rasa", "Installing Rasa").find_uv_bin()
    # Run from the cache, so that the settings of whatever project the user is in don't apply.
    return subprocess.run([uv, *arguments], cwd=home(), capture_output=True, text=True)


def start_rasa(
    *arguments: str | Path, project: Path, output: IO[bytes] | None, variables: Mapping[str, str] | None = None
) -> subprocess.Popen[bytes]:
    """Start a `rasa` command in a project's folder. It ends when its standard input is closed."""
    return subprocess.Popen(
        [install(), "-I", LAUNCHER, *arguments],
        cwd=project,
        env={**os.environ, **RASA_SETTINGS, **(variables or {})},
        stdin=subprocess.PIPE,
        stdout=output,
        stderr=output,
        start_new_session=True,  # Ctrl-C in the chat is not meant for Rasa
    )
