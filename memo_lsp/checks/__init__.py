"""Model to findings, each with its code, documentation and fixes. Pure: no disk and no clock."""

import importlib
import pkgutil

from .rules import RULES, Finding, Fix, Scope
from .runner import check_all, check_file, checked_paths, safe_edits

__all__ = ["RULES", "Finding", "Fix", "Scope", "check_all", "check_file", "checked_paths", "safe_edits"]

for _module in pkgutil.walk_packages(__path__, f"{__name__}."):
    importlib.import_module(_module.name)
