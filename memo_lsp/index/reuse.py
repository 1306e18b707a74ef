"""Answers that follow from some files alone, and so need no working out while those files stay as they are."""

from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Reuse:
    """This one keeps nothing. A hook's keeps answers for the next process: see `workspace/reusing.py`."""

    def answer(
        self, question: str, paths: Sequence[str], kind: type[T], work_out: Callable[[], T], *, quotes: bool
    ) -> T:
        """`question` must say all that the answer depends on besides the files at `paths`.

        `quotes` says whether the answer has any of their words. msgspec must be able to convert its `kind`.
        """
        return work_out()
