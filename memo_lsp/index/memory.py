"""A snapshot of all the memory in one workspace."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar, cast

from ..locale import tr
from .deriving import Deriving
from .document import Document, Size
from .files import Fault, MemoryFile
from .handbook import Handbook
from .lookup import Lookup
from .notebook import Notebook
from .records import Record
from .refusal import Refusal
from .reuse import Reuse
from .settings import Settings
from .store import Store
from .surroundings import Surroundings
from .tokens import count_tokens

if TYPE_CHECKING:
    from ..layouts import Layout

T = TypeVar("T")
KeysOf = Callable[["Memory", MemoryFile], Sequence[str]]


class Memory(Deriving):
    """Documents load on first use. Any change makes a new snapshot, so what is derived here holds."""

    def __init__(
        self,
        table: Mapping[str, Layout],
        settings: Settings,
        homes: Mapping[str, str],
        files: Mapping[str, MemoryFile],
        load: Callable[[str], Document],
        faults: Sequence[Fault] = (),
        around: Surroundings | None = None,
    ) -> None:
        self.table = table  #: every layout that there could be, by name
        self.settings = settings
        self.homes = homes  #: the folder of each layout that is present
        self.files = files
        self.document = load
        self.faults = faults  #: bad settings, and files that we will not serve
        self.around = around or Surroundings()  #: it follows the disk, so derive nothing from it here
        self.reuse = Reuse()  #: a workspace sets its own, on a snapshot that shows the files as they are
        self._derived: dict[Any, Any] = {}
        self._views: dict[str, Any] = {}
        self._lookups: dict[KeysOf, tuple[Lookup, frozenset[str]]] = {}  # and the paths changed since

    def keep_views(self, previous: Memory, changed: Collection[str]) -> None:
        """Take over the models of the layouts in which no file has changed."""
        self._views = {layout: view for layout, view in previous._views.items() if layout not in changed}

    def keep_lookups(self, previous: Memory, changed: Collection[str]) -> None:
        """Take over the lookups, to be revised for the files at these paths when next asked."""
        for keys_of, (lookup, stale) in previous._lookups.items():
            self._lookups[keys_of] = lookup, stale.union(changed)

    def lookup(self, keys_of: KeysOf) -> Mapping[str, Sequence[str]]:
        """The paths of the files that have each key. A file's keys must follow from that file alone."""
        lookup, stale = self._lookups.get(keys_of) or (Lookup({}, {}), self.files)
        if stale:
            files = self.files
            lookup = lookup.revised({p: keys_of(self, files[p]) if p in files else [] for p in stale})
            self._lookups[keys_of] = lookup, frozenset()
        return lookup.paths

    def showing(self, files: Mapping[str, MemoryFile], load: Callable[[str], Document]) -> Memory:
        """The same layouts and settings, with these files."""
        return Memory(self.table, self.settings, self.homes, files, load, self.faults, self.around)

    @property
    def layouts(self) -> list[Layout]:
        """Those that are present."""
        return [self.table[name] for name in self.homes]

    @property
    def kept(self) -> dict[str, str]:
        """`homes`, without the layouts that are no place for memory."""
        return {name: home for name, home in self.homes.items() if self.table[name].is_memory}

    def layout_of(self, path: str) -> Layout:
        file = self.files.get(path)
        return self.table[file.layout if file else "plain"]

    def records(self, path: str) -> Sequence[Record]:
        """What a file remembers, in its order."""
        document = self.document(path)
        is_memory = document.file.traits.holds_records and not document.fault
        return self.layout_of(path).records(self, document) if is_memory else ()

    def files_of(self, layout: str) -> list[MemoryFile]:
        return [file for file in self.files.values() if file.layout == layout]

    def reused(self, question: str, layout: str, kind: type[T], work_out: Callable[[], T]) -> T:
        """What follows from one layout's told files alone, and may quote them."""
        return self.reuse.answer(question, self.told_paths.get(layout, ()), kind, work_out, quotes=True)

    @cached_property
    def told_paths(self) -> Mapping[str, Sequence[str]]:
        """By layout, the files that a payload draws on."""
        paths: dict[str, list[str]] = {}
        for file in self.files.values():
            if file.traits.is_told:
                paths.setdefault(file.layout, []).append(file.path)
        return paths

    def markdown(self) -> Iterator[MemoryFile]:
        """The files that may be served."""
        return (file for file in self.files.values() if file.traits.served)

    @property
    def handbook(self) -> Handbook | None:
        def make(files: list[MemoryFile]) -> Handbook:
            return Handbook(files, self.document, self.settings.handbook)

        return self._view("handbook", make)

    @property
    def notebook(self) -> Notebook | None:
        def make(files: list[MemoryFile]) -> Notebook:
            return Notebook(self.homes["notebook"], files, self.document, self.settings.notebook, self.reuse)

        return self._view("notebook", make)

    @property
    def store(self) -> Store | None:
        return self._view("store", lambda files: Store(self.homes["store"], files, self.document))

    def _view(self, layout: str, make: Callable[[list[MemoryFile]], T]) -> T | None:
        if layout not in self._views:
            self._views[layout] = make(self.files_of(layout)) if layout in self.homes else None
        return cast("T | None", self._views[layout])

    def need_handbook(self) -> Handbook:
        handbook = self._need("handbook", self.handbook)
        handbook.document.readable()
        return handbook

    def need_notebook(self) -> Notebook:
        return self._need("notebook", self.notebook)

    def need_store(self) -> Store:
        return self._need("store", self.store)

    def _need(self, layout: str, view: T | None) -> T:
        if view is None:
            raise self.absent(layout)
        return view

    def absent(self, layout: str | None = None) -> Refusal:
        """The refusal for a layout that is not here, or for a workspace with no memory at all."""
        if not self.homes and self.faults and self.faults[0].code == "too-large":
            return Refusal("too-large", self.faults[0].message)
        causes = "".join(f" {fault.path}: {fault.message}" for fault in self.faults[:3])
        message = (
            tr(
                "There is no {layout} in this workspace. Run `memo-lsp init {layout}` to start one.",
                layout=layout,
            )
            if layout
            else tr("There is no memory in this workspace. Run `memo-lsp init notebook` to start one.")
        )
        return Refusal("no-layout", message + causes)

    def tokens(self, text: str | Size) -> int:
        """What a text costs a model, by the user's own ratio if they set one."""
        if ratio := self.settings.token_chars:
            return math.ceil((len(text) if isinstance(text, str) else text.chars) / ratio)
        return count_tokens(text) if isinstance(text, str) else text.tokens
