"""Libraries that only some users install."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType

from ciu.errors import SaywhyError


@contextmanager
def extra(name: str, purpose: str) -> Iterator[None]:
    """For importing a module that needs an extra. That is the only reason to import one of our own late."""
    try:
        yield
    except ImportError as error:
        library = (error.name or "a library").partition(".")[0]
        raise SaywhyError(f"{purpose} needs {library}. Install it with: pip install 'saywhy[{name}]'") from None


def require(module: str, name: str, purpose: str) -> ModuleType:
    with extra(name, purpose):
        return import_module(module)
