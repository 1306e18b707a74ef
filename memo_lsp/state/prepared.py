"""Answers that one process leaves ready for the next, which then need not load the memory.

Each is kept with all that it rests on: files, folders, variables and our own code. It is used only while
none of that has changed. Importing this needs only the standard library.
"""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from .. import __version__
from ..locale import language
from .stamps import Stamp, is_racy, stamp
from .state_files import prune_folder
from .user_folders import digest, spare_state_dir, state_dir

#: The starts of the names of the variables that decide which files are memory, or what a host loads.
VARIABLES = (
    *("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "XDG_CONFIG_HOME", "MEMO_LSP_HOME", "TZ"),
    *("CLAUDE_CONFIG_DIR", "CLAUDE_CODE_PROJECT_DIR_NAME", "CODEX_HOME", "DSH_HOME", "DSH_MEMORY_ROOT"),
    *("OPENCLAW_CONFIG_PATH", "OPENCLAW_HOME", "OPENCLAW_PROFILE", "OPENCLAW_STATE_DIR"),
    "OPENCLAW_WORKSPACE_DIR",
)
_FOLDER = "prepared"
_KEPT_DAYS = 3
_PACKAGE = __name__.partition(".")[0]


class Prepared(NamedTuple):
    root: Path
    stamps: dict[str, list[int] | None]  #: by location
    value: Any


def load_prepared(question: str, part: str = "") -> Prepared | None:
    """None unless it is there, whole and still true."""
    with suppress(OSError, ValueError, TypeError, AttributeError, StopIteration, RecursionError):
        with next(_folder().glob(f"{_name(question)}-*.jsonl")).open("rb") as file:
            root, code, stamps = json.loads(file.readline())
            start = f"[{json.dumps(part)},".encode()
            _, value = json.loads(next(line for line in file if line.startswith(start)))
        if are_current(code) and are_current(stamps):
            return Prepared(Path(root), stamps, value)
    return None


def are_current(stamps: Mapping[str, list[int] | None]) -> bool:
    return all(stamp(location) == (known and tuple(known)) for location, known in stamps.items())


def can_rest_on(stamps: Mapping[str, Stamp | None], begun: int) -> bool:
    """`begun` is the time, in nanoseconds, before any of these was looked at."""
    return not any(known and is_racy(known, begun) for known in stamps.values())


def save_prepared(
    question: str, root: Path, stamps: Mapping[str, Stamp | None], parts: Mapping[str, object]
) -> None:
    """Ask `can_rest_on` first."""
    ours = (module for name, module in list(sys.modules.items()) if name.partition(".")[0] == _PACKAGE)
    code = {source: stamp(source) for module in ours if (source := getattr(module, "__file__", None))}
    file = _folder() / f"{_name(question)}-{_mark(root)}.jsonl"
    partial = file.with_suffix(f".{os.getpid()}.tmp")
    with suppress(OSError):
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        prune_folder(file.parent, _KEPT_DAYS)
        for older in file.parent.glob(f"{_name(question)}-*.jsonl"):
            older.unlink()
        with partial.open("w", encoding="ascii") as lines:
            lines.writelines(f"{json.dumps(line)}\n" for line in ((str(root), code, stamps), *parts.items()))
        os.replace(partial, file)
        if any(stamp(location) != known for location, known in stamps.items()):
            file.unlink()  # a purge may have come and gone while this was being made


def drop_outdated(root: Path) -> None:
    """Those of a workspace that rest on a file which has changed: they may copy its text. Raises `OSError`."""
    for file in _files(f"*-{_mark(root)}.*"):
        with suppress(FileNotFoundError, ValueError, TypeError, AttributeError), file.open("rb") as lines:
            _, _, stamps = json.loads(lines.readline())
            if are_current(stamps):
                continue
        file.unlink(missing_ok=True)


def drop_prepared() -> None:
    """Those of every workspace. Raises `OSError`."""
    for file in _files("*"):
        file.unlink(missing_ok=True)


def _files(pattern: str) -> list[Path]:
    return [file for folder in (_folder(), spare_state_dir() / _FOLDER) for file in folder.glob(pattern)]


def _folder() -> Path:
    """It is among the state and not the cache, since a hook in a sandbox can write only there."""
    return state_dir() / _FOLDER


def _name(question: str) -> str:
    variables = sorted(item for item in os.environ.items() if item[0].startswith(VARIABLES))
    return digest(repr((question, __version__, __file__, sys.version, language(), variables)))


def _mark(root: Path) -> str:
    return digest(os.path.normcase(root))
