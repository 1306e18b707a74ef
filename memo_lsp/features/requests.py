"""The operations table over LSP: `memo/*` requests for agents, and commands for people."""

from __future__ import annotations

import time
from collections.abc import Iterator
from functools import partial
from typing import Any

from lsprotocol import types

from ..index.markdown.text import Span
from ..index.refusal import BAD_ARGUMENTS, Refusal
from ..locale import tr
from ..operations import OPERATIONS, Answer, Operation, call
from ..search.storage.search_index import search_index
from ..workspace.workspace import Workspace
from .indexing import indexing_steps
from .runtime.state import MemoServer
from .runtime.wire import MessageId

_BLOCKING_SECONDS, _BLOCKING_FILES = 0.05, 50


def register(server: MemoServer) -> None:
    requests, wire = _Requests(server), server.wire
    for operation in OPERATIONS.values():
        if operation.for_agents:
            wire.plain_requests[operation.name] = partial(requests.request, operation)
        else:
            server.protocol.fm.commands[operation.name] = operation.run  # only so that pygls advertises it
    wire.plain_requests[types.WORKSPACE_EXECUTE_COMMAND] = requests.command
    wire.plain_notifications[types.CANCEL_REQUEST] = requests.cancel
    server.feature(types.SHUTDOWN)(lambda _: requests.cancel_all())


class _Requests:
    def __init__(self, server: MemoServer) -> None:
        self._server = server
        #: Searches that wait for the index, while the editor's requests go on being answered.
        self._waiting: dict[MessageId, tuple[Operation, Workspace, dict[str, Any]]] = {}

    def request(self, operation: Operation, message_id: MessageId, params: Any) -> None:
        workspace, arguments = self._split(params)
        if operation.needs_index and (self._waiting or not _is_indexed_soon(workspace)):
            self._waiting[message_id] = operation, workspace, arguments
            self._server.background.start("searches", self._search_when_indexed())
        else:
            self._answer(message_id, operation, workspace, arguments)

    def command(self, message_id: MessageId, params: Any) -> None:
        name, given = (
            (params.get("command"), params.get("arguments") or [{}]) if isinstance(params, dict) else ("", 0)
        )
        operation = OPERATIONS.get(name) if isinstance(name, str) else None
        if operation is None or operation.for_agents:
            raise Refusal(BAD_ARGUMENTS, tr("There is no command {name}.", name=name))
        if not isinstance(given, list) or len(given) != 1:
            raise Refusal(BAD_ARGUMENTS, tr("{name} takes one object as its argument.", name=name))
        workspace, arguments = self._split(given[0])
        shown = {workspace.path_of(buffer) for buffer in self._server.buffers.values()}
        answer = self._answer(message_id, operation, workspace, arguments)
        moves: dict[str, str] = getattr(answer, "moves", {})
        moved = [new for old, new in moves.items() if old in shown]
        if select := getattr(answer, "select", None):
            self._select(workspace, getattr(answer, "path", ""), select, answer.text)
        elif moved:
            path = getattr(answer, "path", "")
            self._show_moved(workspace, path if path in moved else moved[0])

    def _select(self, workspace: Workspace, path: str, words: Span, advice: str) -> None:
        """LSP has no way to ask for text, so the person types over the selection."""
        if self._server.client_can("window.show_document.support"):
            view = self._server.view_of(workspace, path)
            shown = types.ShowDocumentParams(uri=view.uri, take_focus=True, selection=view.range(words))
            self._server.window_show_document(shown)
        else:
            self._server.window_show_message(
                types.ShowMessageParams(type=types.MessageType.Info, message=advice)
            )

    def _show_moved(self, workspace: Workspace, path: str) -> None:
        """Helix cannot be asked to open a file, and saving its buffer would bring the old one back."""
        if self._server.client_can("window.show_document.support"):
            uri = self._server.uri_of(workspace, path)
            self._server.window_show_document(types.ShowDocumentParams(uri=uri, take_focus=True))
        else:
            message = tr("Moved to {path}. Close the old buffer without saving it.", path=path)
            self._server.window_show_message(
                types.ShowMessageParams(type=types.MessageType.Info, message=message)
            )

    def cancel(self, params: Any) -> None:
        if self._waiting.pop(params["id"], None):
            self._server.wire.fail(
                params["id"], types.LSPErrorCodes.RequestCancelled, tr("The search was cancelled.")
            )

    def cancel_all(self) -> None:
        for message_id in list(self._waiting):
            self.cancel({"id": message_id})

    def _split(self, params: Any) -> tuple[Workspace, dict[str, Any]]:
        if not isinstance(params, dict) and params not in (None, []):  # Lua's empty table is a list
            raise Refusal(BAD_ARGUMENTS, tr("The arguments must be one JSON object."))
        arguments = dict(params or {})
        return self._server.workspace_for(arguments.pop("root", None)), arguments

    def _answer(
        self, message_id: MessageId, operation: Operation, workspace: Workspace, arguments: dict[str, Any]
    ) -> Answer:
        quiet = arguments.pop("quiet", None) is True
        reply = partial(self._server.wire.reply, message_id)
        answer, delivered = call(workspace, operation, arguments, quiet=quiet, send=reply)
        delivered()
        return answer

    def _search_when_indexed(self) -> Iterator[object]:
        while self._waiting:
            message_id, search = next(iter(self._waiting.items()))
            try:
                yield from indexing_steps(self._server, search[1], is_awaited=True)
            except Exception:  # the search itself will meet the same failure, and reply with it
                yield None
            if self._waiting.pop(message_id, None):
                self._server.wire.guarded(message_id, partial(self._answer, message_id, *search))


def _is_indexed_soon(workspace: Workspace) -> bool:
    deadline = time.monotonic() + _BLOCKING_SECONDS
    steps = search_index(workspace).catch_up()
    return all(total - done <= _BLOCKING_FILES and time.monotonic() < deadline for done, total in steps)
