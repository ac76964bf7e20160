import psutil
import pytest

from dialogue.rasa.environment import install
from dialogue.rasa.errors import NoPythonForRasaError


@pytest.fixture(scope="session")
def rasa_installed():
    try:
        install()
    except NoPythonForRasaError:
        pytest.skip("Needs Python 3.10, for Rasa: uv python install 3.10, or saywhy rasa setup --python PATH")


@pytest.fixture(scope="session")
def rasa_under():
    """The Rasa processes that a process has started."""

    def find(pid):
        running = (child for child in psutil.Process(pid).children() if child.status() != psutil.STATUS_ZOMBIE)
        return [child for child in running if any(part.endswith("launcher.py") for part in child.cmdline())]

    return find
