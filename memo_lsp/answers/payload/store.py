"""The store's part: what waits or is due, then decisions and facts, the newest first."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from ...index.memory import Memory
from ...index.store import Store
from ...index.store.entry import Entry
from ...index.store.records import record_among
from ...index.wording import counted, first_few
from .items import Item

_DUE_NAMED = 5
_ENTRY_GROUPS = {"decision": "Decisions", "fact": "Facts"}


class _Summary(NamedTuple):
    """All that a payload needs of a store, on any day."""

    waiting: int
    due: list[tuple[str, date]]  #: the soonest first
    items: list[Item]


def store_items(memory: Memory, today: date) -> Iterator[Item]:
    """The two short notes go first, so that a full store does not crowd them out."""
    summary = memory.reused("store items", "store", _Summary, lambda: memory.need_store().derived(_summary))
    if summary.waiting:
        text = f"- {counted(summary.waiting, 'candidate')} waiting in the inbox."
        yield Item("status:inbox", "store", "Store", text, passing=True)
    if due := [name for name, day in summary.due if (day - today).days <= memory.settings.store.due_within]:
        text = f"- Due for review: {first_few(due, _DUE_NAMED)}. Propose a successor if untrue."
        yield Item("status:review", "store", "Store", text)
    yield from summary.items


def _summary(store: Store) -> _Summary:
    due = [(entry.id, entry.due) for entry, _ in store.due(date.max) if entry.due]
    return _Summary(len(store.in_folder("inbox")), due, _entry_items(store))


def _entry_items(store: Store) -> list[Item]:
    def order(entry: Entry) -> tuple[bool, bool, int]:
        return entry.type != "decision", entry.type != "fact", -(entry.date or date.min).toordinal()

    items = []
    for entry in sorted(store.standing, key=order):
        if not entry.document.conflicts:
            text = f"- {entry.conclusion}" + (f" [{entry.key}]" if entry.key else "")
            record = record_among(store, entry)
            if record.successor:
                text += " (disputed: a proposal to change it awaits the user's review)"
            elif record.standing == "disputed":
                text += " (disputed: conflicting entries have this key)"
            items.append(Item(entry.id, "store", _ENTRY_GROUPS.get(entry.type, "Other"), text, record))
    return items
