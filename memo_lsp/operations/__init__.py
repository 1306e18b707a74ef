"""Everything that can be asked or done, by any door. Each module here enters its operations in the table."""

import importlib
import pkgutil

from .calling import Outcome, call
from .table import OPERATIONS, Answer, Operation

__all__ = ["OPERATIONS", "Answer", "Operation", "Outcome", "call"]

for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")
