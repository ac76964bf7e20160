"""What can go wrong with Rasa."""

from ciu.errors import SaywhyError


class RasaError(SaywhyError):
    """Rasa could not be installed, trained or started, or it gave no answer."""


class RasaStoppedError(RasaError):
    """A Rasa server that was running no longer answers."""


class NoPythonForRasaError(RasaError):
    """The machine has no Python 3.10, and none could be downloaded."""


def last_words(output: str, lines: int = 8) -> str:
    """The end of a program's output, indented to follow a message."""
    return "".join(f"\n  {line}" for line in output.strip().splitlines()[-lines:])
