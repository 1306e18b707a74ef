"""Keeps the search index and the symbols ready, behind the editor's requests, and shows progress."""

from __future__ import annotations

import time
import uuid
from collections.abc import Iterator

from lsprotocol import types

from ..workspace.search_index import search_index
from .state import MemoServer
from .symbols import names_in

_FILES_WORTH_SHOWING = 50
_SETTLE_SECONDS = 1.0  # while someone types, indexing each keystroke would be wasted


def register(server: MemoServer) -> None:
    indexer = _Indexer(server)
    server.on_change.append(indexer.changed)
    server.background.ticks.append(indexer.tick)


class _Indexer:
    def __init__(self, server: MemoServer) -> None:
        self._server = server
        self._due: float | None = None
        self._has_run = False
        self._token: str | None = None
        self._percent: int | None = None  #: none until the client has accepted the token

    def changed(self) -> None:
        self._due = time.monotonic() + _SETTLE_SECONDS * self._has_run
        self.tick()

    def tick(self) -> None:
        if self._due is not None and time.monotonic() >= self._due:
            self._due, self._has_run = None, True
            self._server.background.start("indexing", self._index())

    def _index(self) -> Iterator[None]:
        for workspace in self._server.workspaces:
            for done, total in search_index(workspace).catch_up() if workspace.memory.homes else ():
                self._report(done, total)
                yield
            memory = workspace.memory
            for file in memory.markdown():
                memory.document(file.path).derived(names_in)
                yield
        if self._token and self._percent is not None:
            self._server.work_done_progress.end(self._token, types.WorkDoneProgressEnd())
        self._token = self._percent = None

    def _report(self, done: int, total: int) -> None:
        progress, percent = self._server.work_done_progress, 100 * done // max(1, total)
        if self._token is None:
            if total >= _FILES_WORTH_SHOWING and self._server.client_can("window.work_done_progress"):
                self._token = token = str(uuid.uuid4())
                params = types.WorkDoneProgressCreateParams(token=token)
                self._server.window_work_done_progress_create(params, lambda _: self._begin(token))
        elif self._percent is not None and percent > self._percent:
            self._percent = percent
            message = f"{done:,} of {total:,} files"
            progress.report(self._token, types.WorkDoneProgressReport(percentage=percent, message=message))

    def _begin(self, token: str) -> None:
        if token == self._token:
            self._percent = 0
            begin = {"kind": "begin", "title": "Indexing memory", "percentage": 0}
            self._server.wire.tell(types.PROGRESS, {"token": token, "value": begin})
