"""Loads a skops file, deciding which of the types that it names are only parts of a model."""

import re
from importlib import import_module
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from ciu.adapters.base import AllowCode, adapters
from ciu.errors import SaywhyError
from ciu.extras import require

MAX_UNPACKED_BYTES = 4_000_000_000

# skops trusts scikit-learn's estimators, but not all of their parts. Nothing that reads files, such as
# sklearn.datasets or numpy.load, may be added here.
_PARTS = re.compile(
    r"sklearn\.(_loss|calibration|compose|ensemble|gaussian_process|impute|linear_model|metrics|model_selection"
    r"|neighbors|neural_network|tree)(\.(?!tests?\b)\w+)+"
)
_SCORING_FUNCTIONS = re.compile(r"sklearn\.(metrics|feature_selection)\._(?!plot)\w+\.\w+")
_OTHER_PARTS = re.compile(
    r"builtins\.object|collections\.OrderedDict|functools\.partial|numpy\.(dtype|number|integer|floating)"
    r"|sklearn\.utils\.(_bunch\.Bunch|validation\.check_array|_metadata_requests\.(Method)?MetadataRequest)"
)


def load_skops(path: Path, allow_code: AllowCode) -> Any:
    import skops.io  # noqa: PLC0415 - slow to import

    with ZipFile(path) as archive:
        if "schema.json" not in archive.namelist():
            raise SaywhyError(f"{path} is a zip file, but not a skops model.")
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise SaywhyError(f"{path} unpacks to over the limit of {MAX_UNPACKED_BYTES // 10**9} GB.")
    named = skops.io.get_untrusted_types(file=path)
    if foreign := [name for name in named if not _is_model_part(name)]:
        allow_code(f"{path} uses {', '.join(foreign[:5])}")
    for library in {name.partition(".")[0] for name in named} & {
        each.library for each in adapters() if each.trusted_types
    }:
        require(library, library, "This model")
    return skops.io.load(path, trusted=named)


def _is_model_part(name: str) -> bool:
    if not (_PARTS.fullmatch(name) or _SCORING_FUNCTIONS.fullmatch(name)):
        return bool(_OTHER_PARTS.fullmatch(name)) or any(re.fullmatch(each.trusted_types, name) for each in adapters())
    module, _, attribute = name.rpartition(".")
    found = getattr(import_module(module), attribute, None)
    # A module also holds whatever it imports, which could be anything.
    is_defined_there = getattr(found, "__module__", None) == module
    return is_defined_there and (isinstance(found, type) or bool(_SCORING_FUNCTIONS.fullmatch(name)))
