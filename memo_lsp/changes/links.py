"""Keeps links true when files move."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Mapping
from urllib.parse import quote

from ..index.document import Document
from ..index.links import Link, links_in
from ..index.text import Edit
from ..index.topics import loose_name


def relinking(document: Document, moves: Mapping[str, str]) -> list[Edit]:
    """Edits to a file's links, given the old and new path of each file that moves; itself too, perhaps."""
    if not any("](" in line or "[[" in line or "]:" in line for line in document.lines):
        return []
    return list(_edits(document, moves))


def _edits(document: Document, moves: Mapping[str, str]) -> Iterator[Edit]:
    old_home, new_home = document.path, moves.get(document.path, document.path)
    stems = {loose_name(_stem(old)): _stem(new) for old, new in moves.items() if _stem(old) != _stem(new)}
    for link in links_in(document):
        if link.kind == "wiki":
            if stem := stems.get(loose_name(link.target)):
                yield Edit(link.span, stem + ".md" * link.target.endswith(".md"))
        elif link.target and not re.match(r"[/~]|[A-Za-z]:", link.target):
            destination = link.destination(old_home)
            destination = moves.get(destination, destination)
            if link.destination(new_home) != destination and _is_absolute(destination) == _is_absolute(
                new_home
            ):
                yield Edit(link.span, _spelled_like(link, _relative(destination, new_home)))


def _stem(path: str) -> str:
    return posixpath.basename(path).rpartition(".")[0]


def _is_absolute(path: str) -> bool:
    return bool(re.match(r"/|[A-Za-z]:/", path))


def _relative(destination: str, source: str) -> str:
    *folders, _ = source.split("/")
    parts = destination.split("/")
    shared = len(posixpath.commonprefix([folders, parts[:-1]]))
    return "/".join([".."] * (len(folders) - shared) + parts[shared:])


def _spelled_like(link: Link, target: str) -> str:
    if link.target.startswith("./") and not target.startswith("../"):
        target = f"./{target}"
    return quote(target) if "%" in link.target else re.sub(r"[\s()<>#%]", lambda m: quote(m[0]), target)
