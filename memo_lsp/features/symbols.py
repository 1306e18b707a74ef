"""The outline of a document."""

from __future__ import annotations

from collections.abc import Iterator
from heapq import merge
from typing import Any

from lsprotocol import types
from lsprotocol.types import SymbolKind

from ..index.document import Document
from ..index.markdown.sections import Section, build_sections
from ..index.wording import clip
from ..layouts.editing import Symbol
from .runtime.state import MemoServer, View
from .runtime.wire import raw

NAME_CHARS = 200


def register(server: MemoServer) -> None:
    @server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
    def document_symbol(params: types.DocumentSymbolParams) -> object:
        if not (view := server.view(params.text_document.uri)):
            return []
        tree = _tree(view)
        is_flat = (
            server.client_can("text_document.document_symbol.hierarchical_document_symbol_support") is False
        )
        return raw(list(_flattened(view.uri, tree, "")) if is_flat else tree)


def outline_sections(document: Document) -> list[Section]:
    """The editor's outline follows CommonMark, so it has underlined headings too."""
    if all(heading.atx for heading in document.headings):
        return document.all_sections
    return build_sections(document.headings, document.text)


def _tree(view: View) -> list[dict[str, Any]]:
    document, memory = view.document, view.memory
    roots: list[dict[str, Any]] = []
    children: dict[Section | None, list[dict[str, Any]]] = {None: roots}
    served = {section.line: section for section in document.sections}
    handbook = memory.handbook if memory and document.file.traits.is_numbered else None
    inside: Section | None = None
    parts: Iterator[Section | Symbol] = merge(
        outline_sections(document),
        sorted(memory.layout_of(document.path).editing.symbols(document)) if memory else (),
        key=lambda p: p.span.line if isinstance(p, Symbol) else p.line,
    )
    for part in parts:
        if isinstance(part, Symbol):
            whole = view.whole_lines(part.span.line, part.span.line)
            children[inside].append(
                _symbol(part.name, part.detail, SymbolKind[part.kind], whole, view.plain_range(part.span))
            )
            continue
        section = served.get(part.line)
        size = document.size(section or part)
        detail = f"~{memory.tokens(size) if memory else size.tokens:,} tok"
        if handbook and section:
            detail = f"§{handbook.id_of(section)} · {detail}"
        else:
            detail = f"#{document.slugs[part.line]} · {detail}"
        whole, heading = view.whole_lines(part.line, part.end - 1), view.whole_lines(part.line, part.line)
        symbol = _symbol(part.title or "#" * part.level, detail, SymbolKind.String, whole, heading)
        children[part.parent].append(symbol)
        children[inside := part] = symbol["children"]
    return roots


def _symbol(name: str, detail: str, kind: SymbolKind, whole: object, chosen: object) -> dict[str, Any]:
    name = clip(name, NAME_CHARS)
    return {
        "name": name,
        "detail": detail,
        "kind": kind,
        "range": whole,
        "selectionRange": chosen,
        "children": [],
    }


def _flattened(uri: str, symbols: list[dict[str, Any]], container: str) -> Iterator[dict[str, Any]]:
    for symbol in symbols:
        location = {"uri": uri, "range": symbol["range"]}
        yield {
            "name": symbol["name"],
            "kind": symbol["kind"],
            "location": location,
            "containerName": container,
        }
        yield from _flattened(uri, symbol["children"], symbol["name"])
