"""Finds the memory that agent hosts keep by themselves: OpenClaw's days and Claude Code's topics."""

from __future__ import annotations

import json
import os
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from ..index.dates import DATE, parse_date
from ..index.files import MemoryFile
from ..index.topics import linked_names, loose_name, names_itself
from .catalog import Catalog, Listed
from .reading import read_document, read_start
from .repository import main_worktree
from .stamps import Stamp

INDEX = "MEMORY.md"
_DAY = re.compile(DATE)


def find_host_memory(catalog: Catalog) -> None:
    root = str(catalog.root)
    if not _find_daily(catalog, root):
        _find_topics(catalog, root)
        _find_topics(catalog, os.path.join(root, "memory"))
    claude = claude_folder(catalog)
    catalog.allow(claude)
    if _find_topics(catalog, claude):
        for listed in catalog.walk(claude):  # the folder holds nothing but memory
            catalog.add(listed, "topics", "other")


def claude_folder(catalog: Catalog) -> str:
    """Where Claude Code keeps this repository's memory. All worktrees share it."""
    home = Path(os.environ.get("CLAUDE_CONFIG_DIR") or "~/.claude").expanduser()
    settings = str(home / "settings.json")
    if catalog.note(settings):
        with suppress(OSError, ValueError, AttributeError):
            moved = json.loads(Path(settings).read_text("utf-8-sig")).get("autoMemoryDirectory")
            if isinstance(moved, str) and os.path.isabs(os.path.expanduser(moved)):
                return catalog.locate(moved)
    # Claude Code replaces UTF-16 units, so a character outside the basic plane gives two dashes.
    project = re.sub(
        "[^A-Za-z0-9]", lambda c: "--" if c[0] > "\uffff" else "-", str(main_worktree(catalog.root))
    )
    return str(home / "projects" / project / "memory")


def _index_in(catalog: Catalog, folder: str) -> Listed | None:
    index = catalog.child(folder, INDEX)
    is_free = index and not index.is_folder and catalog.path_of(index.location) not in catalog.files
    return index if is_free else None


def _find_daily(catalog: Catalog, root: str) -> bool:
    index = _index_in(catalog, root)
    notes = list(catalog.walk(os.path.join(root, "memory"))) if index else []
    days = [parse_date(match[0]) if (match := _DAY.match(listed.name)) else None for listed in notes]
    if not (index and any(days) and catalog.add(index, "daily", "host-index")):
        return False
    catalog.add_home("daily", root)
    for name in ("USER.md", "DREAMS.md"):
        if listed := catalog.child(root, name):
            catalog.add(listed, "daily", "other")
    for listed, day in zip(notes, days, strict=True):
        catalog.add(listed, "daily", "day" if day else "other", day)
    return True


def _find_topics(catalog: Catalog, folder: str) -> bool:
    index = _index_in(catalog, folder)
    if not (index and catalog.enter(folder) and catalog.add(index, "topics", "host-index")):
        return False
    catalog.add_home("topics", folder)
    linked = _linked_from(index.location, catalog.note(index.location))
    for listed in catalog.walk(folder, depth=0):
        if catalog.path_of(listed.location) in catalog.files:
            continue
        is_topic = loose_name(listed.name) in linked or names_itself(
            read_start(listed.location, catalog.note(listed.location))
        )
        if is_topic:
            catalog.add(listed, "topics", "topic")
    return True


@lru_cache(maxsize=8)
def _linked_from(location: str, _stamp: Stamp | None) -> frozenset[str]:
    return linked_names(read_document(location, MemoryFile(INDEX, "topics", "host-index")))
