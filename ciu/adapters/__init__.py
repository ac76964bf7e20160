"""One way to call every kind of model. Each Adapter in this folder is found and used; nothing lists them."""

import pkgutil
from importlib import import_module

for _module in pkgutil.walk_packages(__path__, f"{__name__}."):
    import_module(_module.name)
