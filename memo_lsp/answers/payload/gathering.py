"""Every item that memory could tell, in order of worth within each layout, and each layout's share."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import Literal

from ...index.memory import Memory
from ...index.settings import MIN_BUDGET
from ...index.wording import first_few
from .items import Circumstances, Item, finished
from .pinned import pinned_items

_SIGNS_OF_MEMORY = ("handbook", "status:tasks", "status:unavailable")
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
# `text`: the file is unreadable or in a merge conflict. `fields`: it is an entry with no front matter.
_Damage = Literal["text", "fields"]

#: Past this, Claude Code and Codex put a hook's text in a file and show the model only a part.
MAX_CONTEXT_BYTES = 10_000


def default_budget(memory: Memory) -> int:
    return max(MIN_BUDGET, memory.settings.inject.budget or sum(shares(memory).values()))


def shares(memory: Memory) -> dict[str, int]:
    return {layout.name: share for layout in memory.layouts if (share := layout.share_in(memory))}


def gather(memory: Memory, circumstances: Circumstances) -> list[Item]:
    layouts = sorted(memory.layouts, key=lambda layout: layout.turn)
    items = [item for layout in layouts for item in layout.payload(memory, circumstances)]
    items = [*pinned_items(memory, circumstances.pinning, items), *items]
    if own := next((layout.name for layout in layouts if layout.saving_tool), None):
        today = circumstances.now.date()
        opening = [Item("date", own, "", f"Today is {_WEEKDAYS[today.weekday()]}, {today}.")]
        opening += _troubles(memory, own)
        if not any(
            item.path or item.id.startswith("where:") or item.id in _SIGNS_OF_MEMORY for item in items
        ):
            opening.append(_how_to_save(memory, own))
        items = opening + items
    elif not memory.kept:
        items.append(_how_to_save(memory, "plain"))
    return finished(items)


def unreadable(memory: Memory, sources: Collection[str]) -> set[str]:
    """Of these paths and names of layouts, those about which the files now say nothing that can be relied on."""

    def is_broken(path: str) -> bool:
        if path not in memory.files:
            return any(f"./{path}".startswith(f"./{folder}/") or folder == "." for folder in closed)
        return (
            path in memory.derived(_damaged)
            if memory.files[path].traits.is_told
            else bool(_damage(memory, path))
        )

    closed = [fault.path for fault in memory.faults if fault.code in ("unreadable", "too-large")]
    told = (file for file in memory.files.values() if file.traits.is_hub and file.layout in sources)
    layouts = {file.layout for file in told if is_broken(file.path)}
    return layouts | {source for source in sources if is_broken(source)}


def _how_to_save(memory: Memory, name: str) -> Item:
    ways = [f"{layout.saving_tool} {layout.saves}" for layout in memory.layouts if layout.saves]
    text = f"Nothing is saved yet: {'; '.join(ways) or '`memo-lsp init notebook` starts a memory'}."
    return Item("status:empty", name, "", text, passing=True)


def _troubles(memory: Memory, layout: str) -> Iterator[Item]:
    """What cannot be told is at least named."""
    if broken := [path for path, damage in memory.derived(_damaged).items() if damage == "text"]:
        text = f"Unreadable or in a merge conflict, so not told here in full: {first_few(broken, 2)}."
        yield Item("status:broken", layout, "", text)


def _damaged(memory: Memory) -> dict[str, _Damage]:
    """Those of the files that a payload draws on."""

    def among(paths: Sequence[str]) -> dict[str, _Damage]:
        return {path: damage for path in paths if (damage := _damage(memory, path))}

    found: dict[str, _Damage] = {}
    for paths in memory.told_paths.values():
        found |= memory.reuse.answer("damage", paths, dict[str, _Damage], partial(among, paths), quotes=False)
    return found


def _damage(memory: Memory, path: str) -> _Damage | None:
    document = memory.document(path)
    if document.fault or document.conflicts:
        return "text"
    return "fields" if document.file.traits.is_named_by_id and not document.front_matter else None
