"""Opens the model that a profile names."""

from pathlib import Path
from typing import Any

from ciu.errors import SaywhyError


def load_model(name: str, folder: Path, *, trust_code: bool) -> Any:
    import skops.io

    path = folder / name
    if not path.is_file():
        raise SaywhyError(f"There is no model file {path}.")
    unknown = skops.io.get_untrusted_types(file=path)
    foreign = [each for each in unknown if not each.startswith(("sklearn.", "numpy."))]
    if foreign and not trust_code:
        raise SaywhyError(f"{path} holds code ({', '.join(foreign)}). If you trust it, pass --trust-code.")
    return skops.io.load(path, trusted=unknown)
