"""Keeps links true when files move."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Collection, Mapping
from urllib.parse import quote

from ..index.document import Document
from ..index.links import Link, links_in
from ..index.text import Edit
from ..index.topics import loose_name

#: A bare word names a file only with one of these endings, since `handlers[0](event)` parses as a link.
_FILE = re.compile(r"[/\\]|\.(?:md|markdown|txt|csv|json|log|pdf|png|jpe?g|gif|svg|webp)$", re.IGNORECASE)


def relinking(document: Document, moves: Mapping[str, str], paths: Collection[str] = ()) -> list[Edit]:
    """Edits to a file's links, given the old and new path of each file that moves; itself too, perhaps.

    `paths` are all the files that a `[[name]]` could mean.
    """
    if not any("](" in line or "[[" in line or "]:" in line for line in document.lines):
        return []
    edits = []
    for link in links_in(document):
        is_wiki = link.kind == "wiki"
        if target := _new_name(link, moves, paths) if is_wiki else _new_path(link, document.path, moves):
            edits.append(Edit(link.span, target))
    return edits


def _new_name(link: Link, moves: Mapping[str, str], paths: Collection[str]) -> str | None:
    """A `[[name]]` follows a renamed file, unless a file that stays answers to it at least as well."""
    name = link.target.strip().removesuffix(".md")
    for old, new in moves.items():
        if _stem(old) != _stem(new) and loose_name(_stem(old)) == loose_name(name):
            others = [_stem(path) for path in paths if path not in moves]
            is_only = loose_name(name) not in map(loose_name, others)
            if is_only or (name == _stem(old) and name not in others):
                return link.target.replace(name, _stem(new), 1)
    return None


def _new_path(link: Link, source: str, moves: Mapping[str, str]) -> str | None:
    if link.target.startswith("/"):  # from the top of the repository, as GitHub reads it
        moved = moves.get(link.destination(source)[1:])
        return moved and _spelled_like(link, f"/{moved}")
    if not _FILE.search(link.target) or re.match(r"~|[A-Za-z]:", link.target):
        return None
    new_source, destination = moves.get(source, source), link.destination(source)
    destination = moves.get(destination, destination)
    if link.destination(new_source) == destination or _is_absolute(destination) != _is_absolute(new_source):
        return None
    return _spelled_like(link, _relative(destination, new_source))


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
