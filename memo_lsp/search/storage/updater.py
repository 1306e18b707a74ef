"""One search database, and the work that is left to make it agree with the files."""

from __future__ import annotations

import time
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from ...index.files import MemoryFile
from ...workspace.workspace import Workspace
from ..passages import digest_of
from .database import SearchDatabase
from .rows import Analysis, analysis_of, digested_passages, stamp_of

_CHARS_AT_ONCE = 8_000  # a new file up to this size is stored in one step, which is quicker
_FILES_OF_A_BUILD = 200  # after so many, it is better to tidy the index again than to correct its counts


class _Job(NamedTuple):
    path: str
    stamp: str | None
    steps: Iterator[None]


class Updater:
    """Indexes the files that `holds` chooses. The database is private unless it has a `location`."""

    def __init__(
        self, workspace: Workspace, holds: Callable[[MemoryFile], bool], location: str | None = None
    ) -> None:
        self.database = SearchDatabase(location)
        self.stamps: dict[str, str | None] = {}  #: of the files in the database
        self.pending: dict[str, str | None] = {}  #: each file to redo and its new stamp; none to take it out
        self._workspace = workspace
        self._holds = holds
        self._job: _Job | None = None
        self._racy: set[str] = set()

    def plan(self, paths: Collection[str] | None, *, leave: Collection[str] = ()) -> None:
        """Compare these files, or all, with the database. Those to `leave` stay as they are in it."""
        files = self._workspace.memory.files
        if self.database.disturbed:
            with self.database.transaction():
                self.stamps, paths = self.database.stamps(), None
        if paths is None:
            paths = [*files, *((self.stamps.keys() | self.pending.keys()) - files.keys())]
        for path in (*paths, *self._racy):
            file = files.get(path)
            stamp = stamp_of(self._workspace, path) if file and self._holds(file) else None
            if (self.stamps.get(path) != stamp) if stamp else (path in self.stamps):
                self.pending[path] = stamp
            else:
                self.pending.pop(path, None)
        for path in leave:
            self.pending.pop(path, None)
        self._racy.clear()

    def work(self, seconds: float, finished: Callable[[], Iterable[Analysis]] = tuple) -> None:
        """Do pending work in one transaction, until it is all done or the time is up.

        `finished` gives what other processes have analysed meanwhile.
        """
        deadline = time.monotonic() + seconds
        done: dict[str, str | None] = {}
        job, self._job = self._job, None  # if the transaction is rolled back, the job must start again
        with self.database.transaction(writes=True):
            if len(self.pending) > _FILES_OF_A_BUILD:
                self.database.counts.vocabulary.drop_copy()
            for path, stamp in self.pending.items():
                done |= self._take(finished(), deadline)
                if path in done:
                    continue
                if not job or (job.path, job.stamp) != (path, stamp):
                    job = _Job(path, stamp, self._replace(path, stamp))
                is_indexed = stamp and self.database.stamp(path) == stamp  # by another process
                if not is_indexed and any(time.monotonic() > deadline for _ in job.steps):
                    self.database.mark(path, None)
                    break
                done[path], job = self.database.stamp(path), None
                if time.monotonic() > deadline:
                    break
        if job and job.path not in done:
            self._job, self.stamps[job.path] = job, None
        for path, stored in done.items():
            self.stamps[path] = stored
            if self.pending.pop(path) is None:
                del self.stamps[path]

    def _take(self, analyses: Iterable[Analysis], deadline: float) -> Iterator[tuple[str, str]]:
        """Store those that are of the wanted text of a file that is new to the database."""
        for path, stamp, fault, rows in analyses:
            if self.pending.get(path) == stamp and not self.database.editions(path):
                self.database.add(rows, digest_of(stamp))
                self.database.mark(path, stamp, fault)
                yield path, stamp
            if time.monotonic() > deadline:
                return

    def _replace(self, path: str, stamp: str | None) -> Iterator[None]:
        """Make a file's passages those of its present text. Each yield is a point at which to pause."""
        database, memory = self.database, self._workspace.memory
        document = memory.document(path) if stamp else None
        if stamp and self._workspace.is_racy(path):
            stamp += " racy"  # it may change again within the same clock tick, so it must be read again
            self._racy.add(path)
        edition = digest_of(stamp)
        is_small = document and sum(map(len, document.lines)) <= _CHARS_AT_ONCE
        if is_small and not database.editions(path):
            _, _, fault, rows = analysis_of(self._workspace, path)
            database.add(rows, edition)
            database.mark(path, stamp, fault)
            return
        wanted: dict[int, int] = {}
        for passage, wording, digest in digested_passages(self._workspace, path) if document else ():
            database.put(passage, wording, digest, edition)
            wanted[digest] = edition
            yield
        for digest in [digest for digest in database.editions(path) if digest not in wanted]:
            database.remove(path, digest)
            yield
        if database.editions(path) != wanted:  # another process wrote another version during a pause
            database.mark(path, None)
        elif document:
            database.mark(path, stamp, document.fault.code if document.fault else None)
        else:
            database.forget(path)
