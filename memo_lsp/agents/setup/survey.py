"""Which hosts are wired up already."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple, get_args

from ...index.refusal import Refusal
from ..hosts import Host
from .files import SettingsFile
from .parts import Part
from .skill import Skill
from .wiring import Scope, parts_of


class Installation(NamedTuple):
    scope: Scope
    parts: list[Part]
    problems: list[str]


def installations(host: Host, project: Path) -> list[Installation]:
    """Each scope in which something of ours is found, or in which a broken file may hide it."""
    found: list[Installation] = []
    for scope in get_args(Scope):
        parts = parts_of(host, scope, project)
        # For most hosts, two scopes are the same files.
        if not any(parts == other.parts for other in found) and (problems := _problems(parts)) is not None:
            found.append(Installation(scope, parts, problems))
    return found


def _problems(parts: list[Part]) -> list[str] | None:
    """None if there is no sign of us."""
    problems, is_there = [], False
    for part in parts:
        if isinstance(part, Skill):  # optional, and it may belong to another scope
            continue
        try:
            file = SettingsFile.read(part.path)
            if file.parsed(part.remove) == file.text:
                problems.append(f"{part.path} lacks our {part.label}.")
                continue
            problems += file.parsed(part.problems)
        except Refusal as refusal:
            problems.append(refusal.message)
        is_there = True
    return list(dict.fromkeys(problems)) if is_there else None
