"""Which file a link leads to. Checks, navigation and every change that moves text all ask here.

A link is accepted if GitHub, Obsidian or Foam would follow it, or an agent that works at the top of the workspace.
"""

from __future__ import annotations

import html
import posixpath
import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple
from urllib.parse import unquote

from .document import Document
from .files import caseless, join
from .links import Link, is_absolute
from .memory import Memory
from .patterns import regex
from .references import files_with_stem, named_files

_FOLDER_NOTES = ("index.md", "README.md")
_HAS_ENDING = regex(r"\.[A-Za-z]\w{0,9}$")


class Way(IntEnum):
    """How a link reaches its file. The earlier the way, the more readers follow it."""

    PATH = 0  #: from the folder of the file that it stands in, or from `/`
    FROM_TOP = 1
    STEM = 2  #: by the end of the file's path
    LOOSE_STEM = 3  #: the same with `-` for `_` or a space
    NAME = 4  #: by a name, title, alias or id that the file gives itself


class Reached(NamedTuple):
    path: str
    way: Way


def linked_file(memory: Memory, document: Document, link: Link) -> str | None:
    """The memory file that a link names, whether or not its `#fragment` is there."""
    reached = resolve(memory, document.path, link)
    return reached.path if reached and reached.path in memory.files else None


def resolve(memory: Memory, source: str, link: Link) -> Reached | None:
    """The file or folder, memory or not, that a link in the file at `source` leads to."""
    if not link.target.strip():
        return Reached(source, Way.PATH)
    if link.kind == "wiki":
        return _by_name(memory, source, link.target.strip().replace("\\", "/").rstrip("/"))
    for target in _readings(link.target):
        if reached := _by_path(memory, source, target):
            return reached
    target = next(_readings(link.target))
    return _by_ending(memory, source, target) if _is_vault(memory, source) else None


def places(memory: Memory, source: str, target: str) -> Iterator[Reached]:
    """Where a path may start, whether or not anything is there."""
    if is_absolute(target):
        yield Reached(local(memory, posixpath.normpath(target)), Way.PATH)
        if target.startswith("/"):  # GitHub starts it at the top of the repository
            yield Reached(posixpath.normpath(target.lstrip("/")), Way.PATH)
        return
    beside = posixpath.normpath(posixpath.join(posixpath.dirname(source), target))
    yield Reached(local(memory, beside), Way.PATH)
    if not target.startswith("../") and (from_top := posixpath.normpath(target)) != beside:
        yield Reached(from_top, Way.FROM_TOP)


def local(memory: Memory, path: str) -> str:
    """As memory spells a path: from the top of the workspace if it is inside, and otherwise absolute."""
    top = memory.around.top
    if top and path.startswith("../"):
        path = posixpath.normpath(f"{top}/{path}")
    return path.removeprefix(f"{top}/") if top else path


def _readings(target: str) -> Iterator[str]:
    """A backslash is a Windows separator, or else Markdown's escape."""
    yield unquote(target).replace("\\", "/")
    if re.search(r"[\\&%]", target):
        yield unquote(html.unescape(re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", target)))
        yield target


def _by_path(memory: Memory, source: str, target: str) -> Reached | None:
    for path, way in places(memory, source, target):
        for spelling in _with_endings(path):
            if found := _at(memory, spelling):
                return Reached(found, way)
    return None


def _with_endings(path: str) -> Sequence[str]:
    return [path] if path.lower().endswith(".md") else [f"{path}.md", path]


def _at(memory: Memory, path: str) -> str | None:
    if path in memory.files:
        return path
    for other in files_with_stem(memory, posixpath.basename(path)):
        if caseless(other) == caseless(path):
            return other
    return path if memory.around.kind_of(path) in ("file", "folder") else None


def _by_name(memory: Memory, source: str, name: str) -> Reached | None:
    page = name if name.lower().endswith(".md") else f"{name}.md"
    placed = _by_path(memory, source, page)
    if placed and ("/" in name or (placed.way == Way.PATH and placed.path in memory.files)):
        return placed if "/" in name else placed._replace(way=Way.STEM)
    if placed and placed.way == Way.PATH:
        return placed._replace(way=Way.STEM)
    namesakes = files_with_stem(memory, posixpath.basename(name))
    if path := _closest(source, [path for path in namesakes if _ends_with(path, page)]):
        return Reached(path, Way.STEM)
    if path := _closest(source, files_with_stem(memory, name)):
        return Reached(path, Way.LOOSE_STEM)
    if path := _closest(source, named_files(memory, name)):
        return Reached(path, Way.NAME)
    folder_notes = (_by_path(memory, source, f"{name}/{note}") for note in _FOLDER_NOTES)
    return _by_ending(memory, source, name) or next(filter(None, folder_notes), placed)


def _by_ending(memory: Memory, source: str, target: str) -> Reached | None:
    """Anywhere in the workspace, as Obsidian finds notes and attachments."""
    for ending in _with_endings(target)[: 1 + bool(_HAS_ENDING.search(target))]:
        name = posixpath.basename(ending)
        for paths in (files_with_stem(memory, name), memory.around.files_named(name)):
            there = [path for path in paths if _ends_with(path, ending) and _at(memory, path)]
            if path := _closest(source, there):
                return Reached(path, Way.STEM)
    return None


def _is_vault(memory: Memory, source: str) -> bool:
    """Only Obsidian follows `[text](note.md)` into another folder, so that counts only where it is in use."""
    folders = {"", posixpath.dirname(source), *memory.homes.values()}
    return any(memory.around.kind_of(join(folder, ".obsidian")) == "folder" for folder in folders)


def _ends_with(path: str, ending: str) -> bool:
    return f"/{caseless(path)}".endswith(f"/{caseless(ending)}")


def _closest(source: str, paths: Sequence[str]) -> str | None:
    folder = posixpath.dirname(source)
    return min(paths, key=lambda path: (posixpath.dirname(path) != folder, path.count("/")), default=None)
