"""Search by meaning for one workspace. While it is off, nothing of the `meaning` extra is imported."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from ...index.refusal import Refusal
from ...locale import later, tr
from ...workspace.workspace import Workspace
from ..filter import Filter
from ..ranking.ranked import Likeness
from ..storage.database import SearchDatabase
from ..storage.search_index import Source, search_index
from .choice import choice_file, chosen
from .embedder import Embedder, Job

if TYPE_CHECKING:
    from .table import Table

NEEDS_EXTRA = later('Search by meaning needs its extra: install "memo-lsp[meaning]".')

_FEW = 100  # passages without vectors, which a search waits for
_PATIENCE_SECONDS = 3
_READY = 0.9  # with fewer vectors than this share, meaning would favour the passages that have them


def meaning_of(workspace: Workspace) -> Keeper:
    return workspace.derived(Keeper)


class Keeper:
    """Keeps the vectors in step with the word index. Unsaved text is never embedded."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._choice_file = choice_file()
        self._embedder: Embedder | None = None
        self._seen: object = None  # the state of the database that `_keys` is of
        self._keys: dict[int, int] = {}  # by row
        self._table: Table | None = None

    def likeness(self, sources: Sequence[Source], query: str) -> tuple[Likeness | None, list[str]]:
        """With none, search goes by words alone. The notes say why, if meaning is on."""
        try:
            if not (embedder := self._current()) or sources[0].wanted.where == "index":
                return None, []
            model = embedder.model()
            self._check()
        except Refusal as refusal:
            return None, [refusal.message]
        if self._follow(embedder, sources[0].database) in range(1, _FEW):
            embedder.wait(_PATIENCE_SECONDS)
        done, total = self._counts()
        if done < _READY * total:
            note = tr(
                "Searched by words alone: {done:,} of {total:,} passages are embedded so far. `memo-lsp "
                "meaning on` does the rest.",
                done=done,
                total=total,
            )
            return None, [note]
        if not (model and done):
            return None, []
        from .table import Table

        if not self._table or self._table.passages != done:
            self._table = Table(self._keys, embedder.embedded)
        return self._table.likeness(sources[0], model.query(query)), []

    def catch_up(self) -> None:
        """Have the model loaded and the new passages embedded, without waiting for either."""
        try:
            embedder = self._current()
        except Refusal:
            return  # the next search reports it
        if embedder:
            self._with_database(lambda database: self._follow(embedder, database))

    def finish(self, progress: Callable[[int, int], None]) -> tuple[int, int]:
        """Embed all that is left. Returns the passages that have vectors, and all passages."""
        self.catch_up()
        try:
            while self._embedder and not self._embedder.wait(0.2):
                progress(*self._counts())
        finally:
            self.stop()
        self._check()
        return self._counts()

    def status(self) -> tuple[int, int]:
        """The same counts, with nothing embedded. Raises `Refusal` if the model cannot be used."""
        if embedder := self._current():
            embedder.model()
            self._check()
            self._with_database(lambda database: self._read_keys(embedder, database))
        return self._counts()

    def stop(self) -> None:
        """Returns once nothing more will be written."""
        if self._embedder:
            self._embedder.stop()
            while not self._embedder.wait(1):
                pass
        self._seen = None

    def _current(self) -> Embedder | None:
        """The setting is read each time, so that running servers follow `meaning on` and `off`."""
        try:
            choice = chosen(self._choice_file)
        except (OSError, ValueError):
            message = tr(
                "{choice_file} is damaged, so search goes by words alone. Run `memo-lsp meaning on`.",
                choice_file=self._choice_file,
            )
            raise Refusal("bad-setting", message) from None
        if choice != (self._embedder and self._embedder.choice):
            self.stop()
            self._embedder, self._table = Embedder(self._workspace.root, choice) if choice else None, None
        return self._embedder

    def _check(self) -> None:
        failure = self._embedder and self._embedder.failure
        if failure:
            self._seen = None  # so that the work is started again once the model is back
        if isinstance(failure, ImportError):
            raise Refusal("needs-extra", tr(NEEDS_EXTRA))
        if failure:
            message = tr(
                "The model is missing or damaged, so search goes by words alone. Run `memo-lsp meaning on`."
            )
            raise Refusal("bad-model", message)

    def _with_database(self, action: Callable[[SearchDatabase], object]) -> None:
        search_index(self._workspace).read(
            Filter(), lambda sources: action(sources[0].database), lambda *_: None
        )

    def _read_keys(self, embedder: Embedder, database: SearchDatabase) -> None:
        self._keys, self._table = database.meaning_keys(), None
        embedder.hold(set(self._keys.values()))

    def _follow(self, embedder: Embedder, database: SearchDatabase) -> int:
        """Set the embedder to work on what has changed. Returns how many passages wait for it."""
        if self._seen is not database.counts:
            self._read_keys(embedder, database)
            missing = [row for row, key in self._keys.items() if key not in embedder.embedded]
            location_of = self._workspace.catalog.location_of
            embedder.start(
                Job(key, str(location_of(path)), context, body)
                for key, path, context, body in database.wordings(missing)
            )
            self._seen = database.counts
        done, total = self._counts()
        return total - done

    def _counts(self) -> tuple[int, int]:
        embedded = self._embedder.embedded if self._embedder else {}
        return sum(map(embedded.__contains__, self._keys.values())), len(self._keys)
