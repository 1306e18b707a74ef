"""Keeps the search index and the symbols ready, behind the editor's requests, and shows progress."""

from __future__ import annotations

import gc
import time
import uuid
from collections.abc import Iterator

from lsprotocol import types

from ..locale import tr
from ..search.meaning.keeper import meaning_of
from ..search.storage.search_index import search_index
from ..workspace.workspace import Workspace
from .runtime.state import MemoServer
from .workspace_symbols import preparing_steps

_FILES_WORTH_SHOWING = 50
_AWAITED_STEP_SECONDS = 0.1  # fewer commits make a quicker build, but a keystroke may wait this long
_SETTLE_SECONDS = 1.0  # while someone types, indexing each keystroke would be wasted


def register(server: MemoServer) -> None:
    indexer = _Indexer(server)
    server.on_change.append(indexer.changed)
    server.background.ticks.append(indexer.tick)


def indexing_steps(server: MemoServer, workspace: Workspace, is_awaited: bool = False) -> Iterator[None]:
    """Bring a workspace's search index up to date, with a progress bar if that is much work."""
    bar = _Bar(server)
    index = search_index(workspace)
    try:
        for done, total in (
            index.catch_up_with_help(_AWAITED_STEP_SECONDS) if is_awaited else index.catch_up()
        ):
            bar.show(done, total)
            yield
    finally:
        bar.close()


class _Indexer:
    def __init__(self, server: MemoServer) -> None:
        self._server = server
        self._due: float | None = None
        self._has_run = self._is_frozen = False

    def changed(self) -> None:
        self._due = time.monotonic() + _SETTLE_SECONDS * self._has_run
        self.tick()

    def tick(self) -> None:
        if self._due is not None and time.monotonic() >= self._due:
            self._due, self._has_run = None, True
            self._server.background.start("indexing", self._index())

    def _index(self) -> Iterator[None]:
        for workspace in self._server.workspaces:
            yield from preparing_steps(workspace.memory)
        for workspace in self._server.workspaces:
            if workspace.memory.homes:
                yield from indexing_steps(self._server, workspace)
                meaning_of(workspace).catch_up()
        if not self._is_frozen:
            # Most of what is loaded now stays for good, and collecting over it would stall a keystroke.
            gc.freeze()
            self._is_frozen = True
        for workspace in self._server.workspaces:
            if workspace.memory.homes:
                yield from search_index(workspace).tidy()


class _Bar:
    def __init__(self, server: MemoServer) -> None:
        self._server = server
        self._token: str | None = None
        self._percent: int | None = None  #: none until the client has accepted the token
        self._closed = False

    def show(self, done: int, total: int) -> None:
        percent = 100 * done // max(1, total)
        if self._token is None:
            if total - done >= _FILES_WORTH_SHOWING and self._server.client_can("window.work_done_progress"):
                self._token = str(uuid.uuid4())
                params = types.WorkDoneProgressCreateParams(token=self._token)
                self._server.window_work_done_progress_create(params, self._begin)
        elif self._percent is not None and percent > self._percent:
            self._percent = percent
            self._tell(
                kind="report",
                percentage=percent,
                message=tr("{done:,} of {total:,} files", done=done, total=total),
            )

    def close(self) -> None:
        self._closed = True
        if self._percent is not None and self._server.wire.is_serving:
            self._tell(kind="end")

    def _begin(self, _: object) -> None:
        self._percent = 0
        self._tell(kind="begin", title=tr("Indexing memory"), percentage=0)
        if self._closed:
            self.close()

    def _tell(self, **value: object) -> None:
        self._server.wire.tell(types.PROGRESS, {"token": self._token, "value": value})
