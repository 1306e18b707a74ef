"""Where the query log is, and adding a line to it. Importing this needs only the standard library."""

import json
import os
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from .user_folders import workspace_state

_ROTATE_BYTES = 2 * 1024 * 1024


def log_files(root: Path) -> tuple[Path, Path]:
    """The log, and the one before it."""
    log = workspace_state(root) / "query-log.jsonl"
    return log, log.with_suffix(".jsonl.1")


def append_line(log: Path, older: Path, line: bytes) -> None:
    with suppress(OSError):
        if not os.path.exists(log):
            log.parent.mkdir(parents=True, exist_ok=True)
        with open(log, "ab", buffering=0) as file:  # one write, so that processes do not mix
            file.write(line + b"\n")
            size = file.tell()
        if size > _ROTATE_BYTES:
            os.replace(log, older)


def log_again(root: Path, row: Mapping[str, object]) -> None:
    """Add the row of a prepared answer, with the present time."""
    line = json.dumps({**row, "t": time.time_ns() // 1_000_000}, ensure_ascii=False, separators=(",", ":"))
    append_line(*log_files(root), line.encode(errors="replace"))
