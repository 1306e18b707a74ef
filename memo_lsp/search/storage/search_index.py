"""The search index of one workspace: kept current in short steps, and never the cause of a failure."""

from __future__ import annotations

import sqlite3
import unicodedata
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing, suppress
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from msgspec import DecodeError
from msgspec.structs import replace

from ... import __version__
from ...discovery.catalog import Catalog
from ...index.files import MemoryFile
from ...index.memory import Memory
from ...index.refusal import Refusal
from ...locale import tr
from ...workspace.workspace import Workspace
from ..filter import Filter
from .cache_file import NO_FTS5, CacheFile, delete, has_fts5
from .database import FORMAT, SearchDatabase
from .rows import FILES_FOR_A_HELPER
from .updater import Updater

if TYPE_CHECKING:
    from .helpers import Helpers

T = TypeVar("T")

_VERSION = f"{__version__} {FORMAT} {unicodedata.unidata_version}"
_STEP_SECONDS = 0.01
_TIDY_SECONDS = 0.003
_WAITED_STEP_SECONDS = 0.5  # longer steps while a search waits, as fewer commits cost less
_MOST_UNDOINGS = 8  # two processes with different settings would redo each other's files for ever
_DAMAGE = (sqlite3.Error, UnicodeDecodeError, DecodeError)
# What a value that was damaged inside its page can cause. If a new index causes it too, the fault is ours.
_NONSENSE = (LookupError, TypeError, ValueError)


class Source(NamedTuple):
    """A database, and which of its passages a search may return."""

    database: SearchDatabase
    wanted: Filter


def search_index(workspace: Workspace) -> SearchIndex:
    return workspace.derived(SearchIndex)


class SearchIndex:
    """Saved files are in a database that every process shares, and unsaved buffers in a private one."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._file: CacheFile | None = CacheFile(workspace.root, _VERSION, ".sqlite")
        self._rebuilt = False
        self._saved = self._open()
        self._buffers = Updater(
            workspace, lambda file: _is_searched(file) and workspace.is_unsaved(file.path)
        )
        self._listing = Updater(workspace, lambda file: file.generated and file.traits.is_log)
        self._planned: tuple[Memory, Catalog] | None = None
        self._unsaved: set[str] = set()
        self._done = self._undoings = 0
        self._helpers: Helpers | None = None

    def catch_up(self, step_seconds: float | None = _STEP_SECONDS) -> Iterator[tuple[int, int]]:
        """Bring the index up to date, yielding the files done and the files in all after each short step.

        No lock is held across a yield, and the index itself remembers what is left to do. So the iterator may
        be dropped, or resumed after a search has done the rest. With no `step_seconds`, a step only plans.
        """
        while has_fts5():
            try:
                if not self._step(step_seconds):
                    return
            except _DAMAGE as error:
                self._recover(error)
            yield self._done, self._done + len(self._saved.pending) + len(self._buffers.pending)

    def catch_up_with_help(self, step_seconds: float) -> Generator[tuple[int, int], None, None]:
        """As `catch_up`, on several cores if there is much to do."""
        if next(self.catch_up(None), None) is None:
            return
        new = [path for path in self._saved.pending if path not in self._saved.stamps]
        if len(new) < FILES_FOR_A_HELPER or self._helpers:
            yield from self.catch_up(step_seconds)
            return
        from .helpers import Helpers

        self._helpers = Helpers(self._workspace, new)
        try:
            yield from self.catch_up(step_seconds)
        finally:
            self._helpers.close()
            self._helpers = None

    def tidy(self) -> Iterator[None]:
        """Short steps that make later searches quicker, and change no answer. For a server with nothing to do."""
        has_begun = False
        # The next search deals with a lock, with damage, and with a file that was replaced.
        with suppress(*_DAMAGE):
            while has_fts5() and not (self._file and self._file.was_replaced()):
                if not self._saved.database.tidy(_TIDY_SECONDS, has_begun=has_begun):
                    return
                has_begun = True
                yield

    def read(
        self, wanted: Filter, look: Callable[[list[Source]], T], progress: Callable[[int, int], None]
    ) -> T:
        """`look` at the whole and current index."""
        if not has_fts5():
            raise Refusal("no-fts5", tr(NO_FTS5))
        if wanted.where == "index":  # the store's index.md repeats every entry, so it is kept apart
            self._listing.plan(None)
            while self._listing.pending:
                self._listing.work(_WAITED_STEP_SECONDS)
            return look([Source(self._listing.database, wanted)])
        while True:
            with closing(self.catch_up_with_help(_WAITED_STEP_SECONDS)) as steps:
                for done, total in steps:
                    progress(done, total)
            try:
                with ExitStack() as transactions:
                    sources = self._sources(wanted)
                    for source in sources:
                        transactions.enter_context(source.database.transaction())
                    if not self._saved.database.disturbed:
                        found = look(sources)
                        self._undoings, self._rebuilt = 0, False
                        return found
            except _DAMAGE as error:
                self._recover(error)
            except _NONSENSE as error:
                if self._rebuilt:
                    raise
                self._recover(error)

    def rebuild(self, progress: Callable[[int, int], None]) -> None:
        """For damage that SQLite does not notice: it keeps no checksums."""
        if self._file:
            self._saved.database.close()
            delete(self._file.location)
            if self._file.location.exists():
                message = tr(
                    "Cannot delete {path}. Close your editor and agent, then try again.",
                    path=self._file.location,
                )
                raise Refusal("unwritable", message)
            self._reopen()
        self.read(Filter(), lambda _: None, progress)

    def _sources(self, wanted: Filter) -> list[Source]:
        sources = [Source(self._saved.database, replace(wanted, hidden=tuple(self._unsaved)))]
        if self._unsaved:
            since_saved = tuple(self._buffers.stamps.keys() - self._unsaved)
            sources.append(Source(self._buffers.database, replace(wanted, hidden=since_saved)))
        return sources

    def _step(self, seconds: float | None) -> bool:
        """Say whether there was anything to do."""
        if self._file and self._file.was_replaced():
            self._reopen()
        if not self._planned or self._planned[0] is not self._workspace.memory:
            self._plan()
            self._undoings = 0
        elif self._saved.database.disturbed and not self._saved.pending:
            self._plan()
            self._undoings += bool(self._saved.pending)
            if self._undoings > _MOST_UNDOINGS:
                self._reopen(private=True)
                return True
        updater = self._saved if self._saved.pending else self._buffers
        if not (before := len(updater.pending)):
            self._done = 0
            return False
        if seconds is not None:
            updater.work(seconds, self._helpers.finished if self._helpers else tuple)
        self._done += before - len(updater.pending)
        return True

    def _plan(self) -> None:
        workspace = self._workspace
        memory, catalog = workspace.memory, workspace.catalog
        opened = {path for buffer in workspace.buffers.values() if (path := workspace.path_of(buffer))}
        unsaved = set(filter(workspace.is_unsaved, opened))
        only_typed = self._planned and self._planned[1] is catalog
        self._saved.plan(self._unsaved if only_typed else None, leave=unsaved)
        if unsaved or self._buffers.stamps or self._buffers.pending:
            # A buffer's passages outlast a save, so that the next keystroke redoes one section and not all.
            self._buffers.plan(
                {*unsaved, *self._buffers.stamps, *self._buffers.pending}, leave=opened - unsaved
            )
        self._planned, self._unsaved = (memory, catalog), unsaved

    def _open(self) -> Updater:
        with suppress(sqlite3.Error):
            if self._file and self._file.prepare():
                return Updater(self._workspace, _is_searched, str(self._file.location))
        self._file = None
        return Updater(self._workspace, _is_searched)

    def _reopen(self, *, private: bool = False) -> None:
        self._saved.database.close()
        self._file = None if private else self._file
        self._saved, self._planned, self._undoings = self._open(), None, 0

    def _recover(self, error: Exception) -> None:
        """Wait for a lock; rebuild a damaged file, once; and failing that, do without the file."""
        if not self._file:
            raise error
        if getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY:
            if self._file.is_stuck():
                self._reopen(private=True)
        elif not self._file.was_replaced():
            self._saved.database.close()
            delete(self._file.location)
            self._reopen(private=self._rebuilt)
            self._rebuilt = True


def _is_searched(file: MemoryFile) -> bool:
    """A name that is not Unicode could be neither stored nor put in an answer."""
    is_unicode = file.path.isascii() or file.path.encode(errors="replace").decode() == file.path
    return is_unicode and not file.generated and file.traits.served
