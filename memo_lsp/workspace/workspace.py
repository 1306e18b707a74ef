"""One workspace's memory, kept current with the disk and with the editor's buffers."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, cast

from ..discovery.catalog import Catalog
from ..discovery.project import Project
from ..discovery.reading import read_document, too_large
from ..index.deriving import Deriving
from ..index.document import Document
from ..index.files import MAX_FILE_BYTES, MAX_FILE_LINES, MemoryFile
from ..index.markdown.text import Text
from ..index.memory import Memory
from ..index.reuse import Reuse
from ..layouts import LAYOUTS, discover
from ..locale import tr
from ..state.stamps import Stamp, is_racy, stamp
from .buffers import Buffer
from .writing.intents import recover_interrupted, report_strays

_FILES_WORTH_A_LOOK = 300  # so many stamps cost about as much as asking the watcher
_DAYS_UNPACKED = 200  # diaries are most of the files, and are seldom read twice


class _Loaded(NamedTuple):
    document: Document
    stamp: Stamp | None
    #: Read so soon after a write that another write could have left the same stamp.
    racy: bool


class Workspace(Deriving):
    """Use it from one thread; only `note_changes` may be called from another.

    `root` is a workspace, a memory folder or a handbook file. `overrides` are the editor's settings.
    `store_at` puts the store in that folder, even one that is empty or absent, and no other is looked for.
    """

    def __init__(
        self,
        root: Path,
        overrides: Mapping[str, Any] | None = None,
        buffers: Mapping[str, Buffer] | None = None,
        store_at: str = "",
    ) -> None:
        is_file = root.is_file()
        self.root = root.parent.resolve() if is_file else root.resolve()
        self.overrides = {"handbook": {"file": str(self.root / root.name)}} if is_file else overrides or {}
        self.buffers = {} if buffers is None else buffers
        self.store_at = store_at
        self.reuse = Reuse()  #: set it before the first look at the disk
        self.watched = False  #: whether a `Watcher` reports edits made in place
        #: Has it report now what it has seen. The result waits until it has.
        self.ask_watcher: Callable[[], Callable[[], None]] = lambda: lambda: None
        self._noted: deque[str] = deque(maxlen=10_000)
        self._catalog: Catalog | None = None
        self._memory: Memory | None = None
        self._loaded: dict[str, _Loaded] = {}
        self._unsaved: dict[str, tuple[int, Document]] = {}
        self._recent_days: deque[Document] = deque()
        self._rewrites: dict[str, int] = {}
        self._paths: dict[str, str | None] = {}
        self._scanned_with: set[str] = set()
        self._derived: dict[Any, Any] = {}

    @property
    def catalog(self) -> Catalog:
        if self._catalog is None:
            self.refresh()
        return cast("Catalog", self._catalog)

    @property
    def memory(self) -> Memory:
        """The snapshot as of the last look at the disk, with unsaved buffers over it."""
        if self._catalog is None or self._new_files() != self._scanned_with:
            self.refresh()
        self._renew(self._follow_buffers())
        return cast("Memory", self._memory)

    def note_changes(self, locations: Iterable[str]) -> None:
        """Say that something may have happened at these places."""
        self._noted.extend(locations)

    @property
    def has_noted_changes(self) -> bool:
        return bool(self._noted)

    def refresh_if_changed(self) -> bool:
        """Rescan only if there is a sign of change, and say whether there was none."""
        quiet = self._catalog is not None and not self._noted and self._catalog.is_current()
        if not quiet:
            self.refresh()
        return quiet

    def catch_up(self) -> Callable[[], None]:
        """Take in what the watcher has reported, and look for an edit that it has yet to.

        That look goes on while the caller works. Once the result returns, `refresh_if_changed` sees any change.
        """
        if len(self.catalog.files) > _FILES_WORTH_A_LOOK:
            if self._noted:
                self.refresh()
            return self.ask_watcher()
        if self.refresh_if_changed():
            self.verify(self.catalog.files)
        return lambda: None

    # Their names in the first release.
    cue, is_cued, glance, companion = note_changes, has_noted_changes, refresh_if_changed, Deriving.derived

    def refresh(self) -> None:
        """Look at every file's stamp. Only those that differ are read again, and only when needed."""
        noted = {self._noted.popleft() for _ in range(len(self._noted))}
        for buffer in self.buffers.values():
            buffer.settle()
        self._scanned_with = self._new_files()
        catalog, settings = discover(self.root, self.overrides, self._scanned_with, self.store_at)
        if recover_interrupted(catalog):
            catalog, settings = discover(self.root, self.overrides, self._scanned_with, self.store_at)
        report_strays(catalog)
        old, self._catalog = self._catalog, catalog
        catalog.forget_listings()
        self._paths.clear()
        differing = _differing(old, catalog) if old else set()
        for path in differing - catalog.files.keys():
            self._loaded.pop(path, None)
        doubtful = {catalog.path_of(location) for location in noted}
        doubtful |= {path for path, loaded in self._loaded.items() if loaded.racy}
        differing |= {path for path in doubtful - differing if self._reread(path)}
        memory = self._memory
        if memory and (memory.settings, memory.homes, memory.faults) == (
            settings,
            catalog.homes,
            catalog.faults,
        ):
            self._renew(differing)
        else:
            around = Project(lambda: self.catalog)
            self._memory = Memory(
                LAYOUTS, settings, catalog.homes, catalog.files, self._document, catalog.faults, around
            )
            self._memory.reuse = self.reuse

    def verify(self, paths: Iterable[str]) -> bool:
        """Check these files against the disk now, and say whether the snapshot had them right."""
        catalog, before = self.catalog, self.memory
        for path in paths:
            loaded = self._loaded.get(path)
            if path in catalog.files and stamp(catalog.location_of(path)) != catalog.stamps[path]:
                self.refresh()
                return False
            if loaded and loaded.racy and self._reread(path):
                self._renew({path})
        return self._memory is before

    def version(self, path: str) -> str:
        """Text that changes whenever the file or its unsaved buffer does."""
        if path in self._unsaved:
            return f"unsaved {self._unsaved[path][0]}"
        return f"{self.catalog.stamps.get(path)} {self._rewrites.get(path, 0)}"

    def is_racy(self, path: str) -> bool:
        """Whether a file was read so soon after a write that its `version` may also stand for other text."""
        return path not in self._unsaved and path in self._loaded and self._loaded[path].racy

    def could_not_read(self, path: str) -> bool:
        """Whether the system refused the last attempt, if there was one."""
        fault = self._loaded[path].document.fault if path in self._loaded else None
        return fault is not None and fault.code == "unreadable"

    def is_unsaved(self, path: str) -> bool:
        return path in self._unsaved

    def path_of(self, buffer: Buffer) -> str | None:
        """The memory file that a buffer shows."""
        if buffer.location is None:
            return None
        catalog = self.catalog
        if buffer.location not in self._paths:
            self._paths[buffer.location] = catalog.find(buffer.location)
        return self._paths[buffer.location]

    def saved_memory(self) -> Memory:
        """The snapshot without unsaved buffers: what a change is planned against."""
        memory = self.memory
        if not self._unsaved:
            return memory
        new = {self.catalog.path_of(location) for location in self._scanned_with}
        files = {path: file for path, file in memory.files.items() if path not in new}
        return memory.showing(files, self._from_disk)

    def memory_showing(self, path: str, text: Text) -> Memory:
        """The snapshot with this text for one file: a clean buffer lags behind a file that changed."""
        memory = self.memory
        document = memory.document(path)
        if document.fault or document.text.lines == text.lines:
            return memory
        shown = document.with_text(text)

        def load(wanted: str) -> Document:
            return shown if wanted == path else memory.document(wanted)

        variant = memory.showing(memory.files, load)
        variant.keep_views(memory, {document.file.layout})
        variant.keep_lookups(memory, {path})
        return variant

    def _new_files(self) -> set[str]:
        return {b.location for b in self.buffers.values() if b.unsaved and b.location and b.is_new}

    def _renew(self, changed: set[str]) -> None:
        old, files = cast("Memory", self._memory), self.catalog.files
        if changed:
            layouts = {
                known[path].layout for known in (old.files, files) for path in changed if path in known
            }
            self._memory = old.showing(files, self._document)
            self._memory.reuse = self.reuse
            self._memory.keep_views(old, layouts)
            self._memory.keep_lookups(old, changed)

    def _follow_buffers(self) -> set[str]:
        """Bring the documents of unsaved buffers up to date, and return the paths that changed."""
        buffers = {path: b for b in self.buffers.values() if b.unsaved and (path := self.path_of(b))}
        changed = set(self._unsaved.keys() - buffers.keys())
        for path in changed:
            _, document = self._unsaved.pop(path)
            if path in self.catalog.files:
                self._loaded[path] = _Loaded(document, (0, 0, -1), False)  # only to reparse little
        for path, buffer in buffers.items():
            file = self.catalog.files[path]
            serial, previous = self._unsaved.get(path) or (None, self._previous(path))
            if serial != buffer.serial or (previous and previous.file != file):
                self._unsaved[path] = buffer.serial, buffer_document(file, buffer.text, previous)
                changed.add(path)
        return changed

    def _previous(self, path: str) -> Document | None:
        return self._loaded[path].document if path in self._loaded else None

    def _document(self, path: str) -> Document:
        return self._unsaved[path][1] if path in self._unsaved else self._from_disk(path)

    def _from_disk(self, path: str) -> Document:
        loaded, catalog = self._loaded.get(path), self.catalog
        if path not in catalog.files:  # asked of an older snapshot
            return Document.faulty(MemoryFile(path, "plain", "other"), "not-found", tr("This file is gone."))
        file = catalog.files[path]
        is_current = loaded and loaded.stamp == catalog.stamps[path] and loaded.document.file == file
        document = loaded.document if loaded and is_current else self._read(path)
        if file.day and not (self._recent_days and self._recent_days[-1] is document):
            self._recent_days.append(document)
            if len(self._recent_days) > _DAYS_UNPACKED:
                self._recent_days.popleft().pack()
        return document

    def _read(self, path: str) -> Document:
        catalog = self.catalog
        known = catalog.stamps[path]
        racy = known is not None and is_racy(known, time.time_ns())
        document = read_document(catalog.location_of(path), catalog.files[path], self._previous(path))
        self._loaded[path] = _Loaded(document, known, racy)
        return document

    def _reread(self, path: str) -> bool:
        """Read a loaded file again although its stamp is the same, and say whether it differs."""
        loaded = self._loaded.get(path)
        if loaded is None or loaded.stamp != self.catalog.stamps[path]:
            return False
        document = self._read(path)
        if document is loaded.document or (document.fault and document.fault == loaded.document.fault):
            return False
        self._rewrites[path] = self._rewrites.get(path, 0) + 1
        return True


def _differing(old: Catalog, new: Catalog) -> set[str]:
    paths = {path for path, _ in old.files.items() ^ new.files.items()} if old.files != new.files else set()
    return paths | {path for path, _ in old.stamps.items() ^ new.stamps.items()}


def buffer_document(file: MemoryFile, text: Text, previous: Document | None) -> Document:
    if text.line_count > MAX_FILE_LINES or sum(map(len, text.lines)) > MAX_FILE_BYTES:
        return Document.faulty(file, "too-large", too_large())
    return Document(file, text, previous=previous)
