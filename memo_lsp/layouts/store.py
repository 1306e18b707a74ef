"""The store: one conclusion to a file. Agents propose, and a person promotes."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from unicodedata import normalize

from ..answers.addresses import Target, log_line
from ..answers.payload.items import Circumstances, Item
from ..answers.payload.store import store_items
from ..changes.change import checked_line
from ..changes.store.listings import index_text
from ..changes.store.skeleton import store_files
from ..discovery.catalog import Catalog
from ..discovery.store import STORE, find_store, has_store, store_location
from ..index.document import Document
from ..index.files import MemoryFile, join
from ..index.markdown.text import Text
from ..index.memory import Memory
from ..index.records import Record
from ..index.refusal import Refusal
from ..index.store import CONFIG, INDEX, portable_scope
from ..index.store.entry import FOLDERS, entry_in
from ..index.store.records import entry_record, ranked_words, record_among
from ..locale import tr
from .layout import Layout


class StoreLayout(Layout):
    def skeleton(
        self, catalog: Catalog, memory: Memory, scope: str, language: str, today: date
    ) -> tuple[str, dict[str, str]]:
        home = memory.homes.get(self.name, catalog.path_of(store_location(catalog, memory.settings)))
        if not memory.store and catalog.kind_of(join(home, CONFIG)):
            raise Refusal(
                "exists",
                tr(
                    "{home}/{config} is another tool's. Set store.root to another folder.",
                    home=home,
                    config=CONFIG,
                ),
            )
        scope = checked_line("scope", scope, required=False) or portable_scope(
            f"workspace:{catalog.root}", home
        )
        return home, store_files(scope, today)

    def records(self, memory: Memory, document: Document) -> Sequence[Record]:
        entry = entry_in(document)
        return [record_among(memory.need_store(), entry)] if entry else super().records(memory, document)

    def generated_paths(self, memory: Memory) -> list[str]:
        return [memory.need_store().path(INDEX)]

    def generated(self, memory: Memory, now: datetime) -> Text | None:
        return index_text(memory.need_store().entries, now, None)

    def searched_as_one(self, document: Document) -> tuple[Record, str, str] | None:
        return (entry_record(entry), *ranked_words(entry)) if (entry := entry_in(document)) else None

    def short_id(self, memory: Memory, target: Target) -> str | None:
        document, section = target
        if section:
            return None if section.level else f"{document.file.stem.lower()}:{section.line + 1}"
        if not (entry := entry_in(document)):
            return None
        name = memory.need_store().id_of(entry)
        is_taken = any(other.by_id(memory, name) for other in memory.layouts if other is not self)
        return None if is_taken or name in memory.files else name

    def by_id(self, memory: Memory, address: str) -> list[Target]:
        store = memory.need_store()
        if entries := store.by_id.get(normalize("NFC", address)):
            return [Target(entry.document) for entry in entries]
        match = re.fullmatch(r"(journal|sessions|index):([1-9][0-9]{0,8})", address)
        log = store.file(f"{match[1]}.md") if match else None
        if match and log and int(match[2]) <= log.readable().text.line_count:
            return [log_line(log, int(match[2]) - 1)]
        return []

    def by_key(self, memory: Memory, address: str) -> list[Target]:
        return [Target(entry.document) for entry in memory.need_store().standing if entry.key == address]

    def names(self, memory: Memory, file: MemoryFile) -> Sequence[str | None]:
        entry = entry_in(memory.document(file.path))
        return [entry.id, entry.key if entry.standing else None] if entry else super().names(memory, file)

    def says(self, document: Document) -> str:
        return entry.conclusion if (entry := entry_in(document)) else super().says(document)

    def category(self, memory: Memory, target: Target) -> str:
        return entry.folder if (entry := entry_in(target.document)) else "notes"

    def counts(self, memory: Memory) -> list[str]:
        store = memory.need_store()
        held = Counter(entry.folder for entry in store.entries)
        standing = f"{len(store.standing):,} standing"
        return [standing, f"{held['inbox']:,} in the inbox", f"{held['archive']:,} archived"]

    def share_in(self, memory: Memory) -> int:
        return memory.settings.store.max_bytes or memory.need_store().config.budget

    def payload(self, memory: Memory, circumstances: Circumstances) -> Iterable[Item]:
        return store_items(memory, circumstances.now.date())


LAYOUT = StoreLayout(
    "store",
    find_store,
    has_store,
    folder=STORE,
    areas=(*FOLDERS, "journal", "sessions", "index"),
    turn=2,
    over_budget="error",
    saving_tool="memory_write",
    saves="proposes a fact or decision",
    only_proposes=True,
    preference=2,
    keeper_module="store",
    editing_module="store",
)
