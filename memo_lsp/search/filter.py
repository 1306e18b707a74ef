"""Which passages a search may return."""

from __future__ import annotations

import json
from datetime import date
from typing import Any

from msgspec import Struct

from ..index.fold import fold


class Filter(Struct, frozen=True):
    where: str = ""  #: a layout, or a `Passage.area`
    path: str = ""
    lines: range | None = None
    emotion: str = ""
    since: date | None = None
    until: date | None = None
    topic: str = ""
    hidden: tuple[str, ...] = ()  #: paths
    current_only: bool = False  #: neither lines of a log nor retired entries

    @property
    def only_hides(self) -> bool:
        return self == Filter(hidden=self.hidden)

    def sql(self) -> tuple[str, list[Any]]:
        """A condition on the table of passages, and its values."""
        if self == Filter():
            return "1", []
        lines = self.lines or range(0)
        conditions: list[tuple[object, str, tuple[Any, ...]]] = [
            (self.where, "? IN (layout, area)", (self.where,)),
            (self.path, "path = ?", (self.path,)),
            (lines, 'line < ? AND "end" > ?', (lines.stop, lines.start)),
            (self.emotion, "instr(emotions, ?)", (f"\n{fold(self.emotion)}\n",)),
            (self.since, "day >= ?", (self.since and self.since.toordinal(),)),
            (self.until, "day <= ?", (self.until and self.until.toordinal(),)),
            (self.topic, "topic = ?", (self.topic,)),
            (self.hidden, "path NOT IN (SELECT value FROM json_each(?))", (json.dumps(self.hidden),)),
            (self.current_only, "kind NOT IN ('line', 'retired')", ()),
        ]
        asked = [(condition, values) for given, condition, values in conditions if given]
        condition = " AND ".join(condition for condition, _ in asked) or "1"
        return condition, [value for _, values in asked for value in values]
