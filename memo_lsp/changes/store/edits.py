"""Edits within one entry, which touch nothing but the value in question."""

from __future__ import annotations

import re

from ...index.store.entry import Entry
from ...index.store.fields import FIELDS, Value, write_value
from ...index.text import Edit, Span
from ..change import as_body_text


def field_edits(entry: Entry, name: str, value: Value) -> list[Edit]:
    """Set a field. A missing one goes where upstream would write it."""
    document, front = entry.document, entry.document.front_matter
    written = write_value(value)
    if field := entry.fields.get(name):
        if field.value == value:
            return []
        span = field.span
        before = document.lines[span.line][: span.start]
        if span.end_line > span.line and isinstance(value, list) and value:  # a block list stays one
            item = re.match(r"\s*-", document.lines[span.end_line])
            return [Edit(span, "".join(f"\n{item[0] if item else '  -'} {write_value(v)}" for v in value))]
        return [Edit(span, " " * (not before[-1].isspace()) + written)]
    if front is None:
        return [Edit(Span.on(0, 0, 0), f"---\n{name}: {written}\n---\n\n")]
    earlier = [entry.fields[other] for other in FIELDS[: FIELDS.index(name)] if other in entry.fields]
    line = earlier[-1].span.end_line if earlier else front.first
    return [document.text.insert_lines(line + 1, [f"{name}: {written}"])]


def section_edit(entry: Entry, title: re.Pattern[str], heading: str, text: str) -> Edit:
    """Replace what stands under a heading, or add the section at the end."""
    document, lines = entry.document, as_body_text(text).split("\n")
    section = entry.section(title)
    if section is None:
        return document.text.insert_block(document.text.content_end(), [f"## {heading}", *lines])
    first = next((at for at in range(section.line + 1, section.end) if document.lines[at].strip()), None)
    if first is None:
        return document.text.insert_lines(section.line + 1, lines)
    return Edit(Span(first, 0, section.end - 1, len(document.lines[section.end - 1])), "\n".join(lines))
