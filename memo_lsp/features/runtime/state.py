"""What the language server holds: its workspaces, the open buffers, and views onto them."""

from __future__ import annotations

import logging
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, cast

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from ... import __version__
from ...checks import Scope
from ...index.document import Document
from ...index.files import MemoryFile
from ...index.markdown.text import Columns, Edit, Encoding, Span, Text
from ...index.memory import Memory
from ...index.refusal import BAD_ARGUMENTS, Refusal
from ...locale import tr
from ...operations.calling import now
from ...workspace.buffers import Buffer
from ...workspace.roots import find_root
from ...workspace.watching import Watcher
from ...workspace.workspace import Workspace, buffer_document
from .background import Background
from .uris import location_of, uri_of
from .wire import Wire

_log = logging.getLogger(__name__)


class Folder(NamedTuple):
    workspace: Workspace
    watcher: Watcher
    spelled: str  #: its root as the editor knows it, which may be through a link


class View(NamedTuple):
    """A file as the editor shows it. One that is no memory has neither workspace nor memory."""

    uri: str
    version: int | None
    document: Document
    columns: Columns
    workspace: Workspace | None
    memory: Memory | None

    def position(self, position: types.Position) -> tuple[int, int]:
        return self.columns.from_client(position.line, position.character)

    def plain_range(self, span: Span) -> dict[str, dict[str, int]]:
        to_client = self.columns.to_client
        return {
            "start": {"line": span.line, "character": to_client(span.line, span.start)},
            "end": {"line": span.end_line, "character": to_client(span.end_line, span.end)},
        }

    def whole_lines(self, first: int, last: int) -> dict[str, dict[str, int]]:
        """As `plain_range`, from the start of one line to the end of another."""
        end = self.columns.to_client(last, len(self.document.lines[last]))
        return {"start": {"line": first, "character": 0}, "end": {"line": last, "character": end}}

    def range(self, span: Span) -> types.Range:
        return types.Range(**{end: types.Position(**at) for end, at in self.plain_range(span).items()})

    def location(self, span: Span) -> types.Location:
        return types.Location(uri=self.uri, range=self.range(span))

    def text_edits(self, edits: Iterable[Edit]) -> list[types.TextEdit]:
        newline = self.document.text.newline
        return [
            types.TextEdit(range=self.range(span), new_text=text.replace("\n", newline))
            for span, text in _before_final_break(self.document.text, list(edits))
        ]


def _before_final_break(text: Text, edits: list[Edit]) -> list[Edit]:
    """The same edits, with lines appended at the end of the last one: after it, Neovim adds a blank line."""
    last = len(text.lines) - 1
    at_end = [edit for edit in edits if edit.span.end_line == last]
    if not last or text.lines[last] or len(at_end) != 1:
        return edits
    ((span, added),), column = at_end, len(text.lines[last - 1])
    if span.line != last or not added.endswith("\n"):
        return edits
    others = [edit for edit in edits if edit.span != span]
    return [*others, Edit(Span.on(last - 1, column, column), f"\n{added[:-1]}")]


class MemoServer(LanguageServer):
    def __init__(self, wake: Callable[[], None]) -> None:
        super().__init__("memo-lsp", __version__, protocol_cls=Wire)
        self.wire = cast("Wire", self.protocol)
        self.background = Background()
        self.buffers: dict[str, Buffer] = {}  #: by URI, the one touched last at the end
        self.folders: dict[str, Folder] = {}
        self.editor_settings: Mapping[str, Any] = {}
        self.serves_shelf = False
        #: Each is called after memory has changed, or a buffer has.
        self.on_change: list[Callable[[], None]] = []
        self._wake = wake
        self._seen: list[object] = []
        self._plain_documents: dict[str, Document] = {}

    @property
    def workspaces(self) -> list[Workspace]:
        return [folder.workspace for folder in self.folders.values()]

    @property
    def encoding(self) -> Encoding:
        chosen = self.workspace.position_encoding
        return cast("Encoding", getattr(chosen, "value", chosen) or "utf-16")

    def client_can(self, capability: str) -> Any:
        """A client capability by its dotted name, or none."""
        value: Any = self.client_capabilities
        for name in capability.split("."):
            value = getattr(value, name, None)
        return value

    def add_folder(self, location: str) -> Workspace:
        if location not in self.folders:
            workspace = Workspace(Path(location), self.editor_settings, self.buffers)
            self.folders[location] = Folder(workspace, Watcher(workspace, self._wake), location)
        return self.folders[location].workspace

    def remove_folder(self, location: str) -> None:
        if folder := self.folders.pop(location, None):
            folder.watcher.stop()

    def workspace_for(self, root: object) -> Workspace:
        """The workspace that a request's `root` names, by path or URI; by default the first with memory."""
        if root is None:
            workspaces = self.workspaces or [self.add_folder(str(find_root(Path.cwd())))]
            if len(workspaces) == 1:
                return workspaces[0]
            for workspace in workspaces[:-1]:
                workspace.refresh_if_changed()
            own = (w for w in workspaces if not all(map(os.path.isabs, w.memory.kept.values())))
            return next(own, None) or next((w for w in workspaces if w.memory.kept), workspaces[0])
        if not isinstance(root, str) or "\0" in root:
            raise Refusal(BAD_ARGUMENTS, tr("`root` must be a workspace folder's path or URI."))
        wanted = Path(location_of(root) or root)
        for workspace in self.workspaces:
            if workspace.root == wanted.resolve() or workspace.root.name == root:
                return workspace
        if not self.folders and wanted.is_absolute() and wanted.is_dir():
            return self.add_folder(str(wanted))
        raise Refusal(
            "not-found",
            tr(
                "{root} is no workspace folder. These are: {folders}",
                root=root,
                folders=", ".join(self.folders),
            ),
        )

    def notice_changes(self) -> None:
        """Act on the watchers' cues, and tell the features if anything differs from the last time."""
        for workspace in self.workspaces:
            if workspace.has_noted_changes:
                workspace.refresh()
        seen = [*(w.memory for w in self.workspaces), *(buffer.serial for buffer in self.buffers.values())]
        if seen != self._seen:
            self._seen = seen
            for listener in self.on_change:
                listener()

    def scope(self, workspace: Workspace, memory: Memory | None = None) -> Scope:
        return Scope(memory or workspace.memory, now(), workspace.catalog.kind_of)

    def owner(self, uri: str) -> tuple[Workspace, str] | None:
        """The workspace whose memory a file is, and its path there."""
        buffer, location = self.buffers.get(uri), location_of(uri)
        for workspace in self.workspaces if location else ():
            workspace.memory  # noqa: B018  (an unsaved new file joins the catalog here)
            if path := workspace.path_of(buffer) if buffer else workspace.catalog.find(location or ""):
                return workspace, path
        return None

    def view(self, uri: str) -> View | None:
        """Any open buffer, or any memory file: some agent hosts ask without opening."""
        buffer = self.buffers.get(uri)
        if owner := self.owner(uri):
            workspace, path = owner
            if not buffer:
                workspace.verify([path])
            if path in workspace.memory.files and workspace.memory.files[path].traits.served:
                memory = workspace.memory_showing(path, buffer.text) if buffer else workspace.memory
                return self._view(uri, buffer, memory.document(path), workspace, memory)
        if buffer is None:
            return None
        document = self._plain_documents.get(uri)
        if document is None or document.text is not buffer.text:
            document = buffer_document(MemoryFile(uri, "plain", "other"), buffer.text, document)
            self._plain_documents = {uri: document}
        return self._view(uri, buffer, document, None, None)

    def view_of(self, workspace: Workspace, path: str, neighbour: Document | None = None) -> View:
        """A view onto a file by its path, to point at it or edit it. It need not exist, or be memory."""
        memory = workspace.memory
        buffer = next((buffer for buffer in self.buffers.values() if workspace.path_of(buffer) == path), None)
        if neighbour:
            location = workspace.catalog.location_of(path)
            buffer = next((buffer for buffer in self.buffers.values() if buffer.location == location), None)
        uri = buffer.uri if buffer else self.uri_of(workspace, path)
        return self._view(uri, buffer, neighbour or memory.document(path), workspace, memory)

    def uri_of(self, workspace: Workspace, path: str) -> str:
        root = next(folder.spelled for folder in self.folders.values() if folder.workspace is workspace)
        return uri_of(os.path.normpath(os.path.join(root, path)))

    def _view(
        self,
        uri: str,
        buffer: Buffer | None,
        document: Document,
        workspace: Workspace | None,
        memory: Memory | None,
    ) -> View:
        columns = Columns(buffer.text if buffer else document.text, self.encoding, counts_bom=bool(buffer))
        return View(uri, buffer.version if buffer else None, document, columns, workspace, memory)

    def workspace_edit(self, edits: Sequence[tuple[View, Sequence[Edit]]]) -> types.WorkspaceEdit:
        """Versioned where the client allows. Neovim takes versions, but advertises only resource operations."""
        can = "workspace.workspace_edit."
        if not (self.client_can(can + "document_changes") or self.client_can(can + "resource_operations")):
            return types.WorkspaceEdit(changes={view.uri: view.text_edits(some) for view, some in edits})
        return types.WorkspaceEdit(
            document_changes=[
                types.TextDocumentEdit(
                    text_document=types.OptionalVersionedTextDocumentIdentifier(
                        uri=view.uri, version=view.version
                    ),
                    edits=view.text_edits(some),
                )
                for view, some in edits
            ]
        )

    def report_server_error(self, error: Exception, source: Any) -> None:
        """Failures go to stderr. The request's own reply is all that the user needs to see."""
        if getattr(error, "code", None) == types.ErrorCodes.InternalError:
            _log.error("%s", getattr(error, "data", error))
