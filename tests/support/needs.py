"""What the tests need that pip can't install. Each function skips the test, or the module, if its need isn't met."""

import shutil
import subprocess
from importlib import import_module
from pathlib import Path

import pytest


def _missing(what, how):
    pytest.skip(f"Needs {what}: {how}", allow_module_level=True)


def _program(*names, what, package):
    return next(filter(None, map(shutil.which, names)), None) or _missing(what, f"apt install {package}")


def _library(module, what, packages):
    """The module, which raises OSError if a shared library that it loads is absent."""
    try:
        return import_module(module)
    except OSError:
        _missing(what, f"apt install {packages}")


def chromium():
    return _program("chromium", "chromium-browser", "google-chrome", what="Chromium", package="chromium")


def git():
    return _program("git", what="git", package="git")


def pdftotext():
    return _program("pdftotext", what="poppler's pdftotext", package="poppler-utils")


def nginx():
    return _program("nginx", "/usr/sbin/nginx", what="nginx", package="nginx-light")


def initdb():
    # Debian keeps the server's programs off PATH.
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    return _program("initdb", *debian, what="PostgreSQL's server", package="postgresql")


def lightgbm():
    return _library("lightgbm", "OpenMP, for LightGBM", "libgomp1")


def pango():
    _library("weasyprint", "Pango", "libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0")
    fonts("abc", "fonts-dejavu-core")


def fonts(text, packages):
    """Asks fontconfig and not saywhy, so that a wrong refusal by saywhy is still a failure."""
    fc_list = _program("fc-list", what="fontconfig", package="fontconfig")
    absent = [
        character
        for character in sorted(set(text))
        if not subprocess.run([fc_list, f":charset={ord(character):x}"], capture_output=True, check=True).stdout
    ]
    if absent:
        _missing(f"a font that has {' '.join(absent[:5])}", f"apt install {packages}")
