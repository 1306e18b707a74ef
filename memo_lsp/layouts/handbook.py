"""The handbook: one large file, read a section at a time."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from datetime import date, datetime

from ..answers.addresses import Target
from ..answers.lite import DEFAULT_RATIO, compact
from ..answers.payload.handbook import handbook_items
from ..answers.payload.items import Circumstances, Item
from ..changes.handbook import SKELETON
from ..discovery.catalog import Catalog
from ..discovery.handbook import find_handbook, handbook_location, has_handbook
from ..index.handbook import lite_path
from ..index.markdown.text import Text
from ..index.memory import Memory
from .layout import Layout


class HandbookLayout(Layout):
    def skeleton(
        self, catalog: Catalog, memory: Memory, scope: str, language: str, today: date
    ) -> tuple[str, dict[str, str]]:
        folder, name = os.path.split(handbook_location(catalog, memory.settings))
        return catalog.path_of(folder), {name: SKELETON}

    def generated_paths(self, memory: Memory) -> list[str]:
        return [lite_path(memory.files_of(self.name)[0].path)]

    def generated(self, memory: Memory, now: datetime) -> Text | None:
        return Text.of(compact(memory.need_handbook().document, DEFAULT_RATIO, now).text)

    def short_id(self, memory: Memory, target: Target) -> str | None:
        return memory.need_handbook().id_of(target.section) if target.section and target.mark else None

    def by_id(self, memory: Memory, address: str) -> list[Target]:
        handbook = memory.handbook if re.fullmatch(r"§?\s*[hHｈ]?[\d.．]+", address) else None
        return [Target(handbook.document, found) for found in handbook.with_id(address)] if handbook else []

    def by_title(self, memory: Memory, address: str) -> list[Target]:
        handbook = memory.handbook
        return (
            [Target(handbook.document, found) for found in handbook.with_title(address)] if handbook else []
        )

    def category(self, memory: Memory, target: Target) -> str:
        return memory.need_handbook().category(target.section) if target.section else "topic"

    def overview(self, memory: Memory) -> str:
        document = memory.document(memory.files_of(self.name)[0].path)
        if document.fault:
            return f"{document.path}: {document.fault.message}"
        handbook = memory.need_handbook()
        return (
            f"MEMO {document.size().chars:,} chars · {document.text.line_count:,} lines · "
            f"{len(handbook.sections):,} sections · {len(handbook.cards):,} project cards · "
            f"{len(handbook.playbooks):,} playbooks"
        )

    def payload(self, memory: Memory, circumstances: Circumstances) -> Iterable[Item]:
        def items() -> list[Item]:
            return list(handbook_items(memory.handbook)) if memory.handbook else []

        return memory.reused("handbook items", self.name, list[Item], items)


LAYOUT = HandbookLayout(
    "handbook",
    find_handbook,
    has_handbook,
    share=768,
    turn=3,
    saving_tool="memo_append",
    preference=6,
    keeper_module="handbook",
)
