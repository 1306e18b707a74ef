"""What one hook has worked out from the files, kept for the next. That one then parses only what has changed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

import msgspec

from ..index.reuse import Reuse
from ..state.prepared import can_rest_on, load_prepared, save_prepared
from ..state.stamps import Stamp
from ..state.user_folders import digest
from .workspace import Workspace

T = TypeVar("T")


class _Answers:
    """One prepared file. Each answer is under a digest of its question and of its files' stamps."""

    def __init__(self, name: str) -> None:
        found = load_prepared(name)
        self.kept: dict[str, Any] = found.value if found and isinstance(found.value, dict) else {}
        self.used: dict[str, Any] = {}
        #: Of the files that the answers quote, so that a change to one, which may be a forgetting, deletes them.
        self.quoted: dict[str, Stamp | None] = {}


class KeptAnswers(Reuse):
    """For a workspace with no buffers. `begun` is the time, in nanoseconds, before it looked at the disk."""

    def __init__(self, workspace: Workspace, begun: int) -> None:
        self._workspace, self._begun = workspace, begun
        self._files: dict[str, _Answers] = {}

    def answer(
        self, question: str, paths: Sequence[str], kind: type[T], work_out: Callable[[], T], *, quotes: bool
    ) -> T:
        catalog = self._workspace.catalog
        stamps = {path: catalog.stamps.get(path) for path in paths}
        if not (paths and all(stamps.values()) and can_rest_on(stamps, self._begun)):
            return work_out()
        name = f"reused {catalog.root} {question if quotes else ''}"
        answers = self._files[name] = self._files.get(name) or _Answers(name)
        if quotes:
            answers.quoted = {catalog.location_of(path): known for path, known in stamps.items()}
        key = digest(repr((question, stamps, [catalog.files[path].role for path in paths])))
        with suppress(KeyError, msgspec.ValidationError):
            answers.used[key] = answers.kept[key]
            return msgspec.convert(answers.used[key], kind)
        answer = work_out()
        # A file that cannot be read now may be readable later, with the same stamp.
        if not any(map(self._workspace.could_not_read, paths)):
            answers.used[key] = msgspec.to_builtins(answer)
        return answer

    def save(self) -> None:
        """Answers that were not asked for are dropped."""
        for name, answers in self._files.items():
            if any(value is not answers.kept.get(key) for key, value in answers.used.items()):
                save_prepared(name, self._workspace.root, answers.quoted, {"": answers.used})
